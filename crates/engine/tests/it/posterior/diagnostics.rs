//! Diagnostics against R's `posterior` 1.4.0, and the fast order statistics against a plain sort.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use upsilon_engine::posterior::{Curve, Diagnostics, Share, Summary};

use crate::near;
use Shape::*;

#[derive(Clone, Copy)]
enum Shape {
    Plain,
    Rounded,
    Hundredths,
    Reciprocal,
    Widening,
    Shifted,
}

/// A name; the chains and their length; the autocorrelation and the gap between chains; a shape; and
/// what `ess_bulk`, `ess_tail`, `rhat` and `mcse_mean` return in R for the draws that [`draws`] makes.
type Case = (&'static str, [usize; 2], [f64; 2], Shape, [f64; 4]);

const CASES: [Case; 13] = [
    ("independent", [4, 1000], [0.0, 0.0], Plain, [3818.929, 3819.737, 0.9999071, 0.004600202]),
    ("odd length", [3, 333], [0.5, 0.0], Plain, [335.9235, 433.2109, 1.004661, 0.01780671]),
    ("one chain", [1, 501], [0.3, 0.0], Plain, [296.3072, 307.7135, 1.001257, 0.01626975]),
    ("antithetic", [4, 500], [-0.7, 0.0], Plain, [6602.06, 1337.279, 1.000546, 0.00520333]),
    ("slow", [3, 5000], [0.998, 0.0], Plain, [13.84664, 91.72019, 1.162788, 1.077324]),
    ("apart", [4, 2001], [0.2, 0.5], Plain, [5.329436, 27.63975, 2.05547, 0.2811221]),
    ("ties", [4, 401], [0.6, 0.0], Rounded, [457.8705, 700.2322, 1.005285, 0.06827435]),
    ("few ties", [2, 100], [0.2, 0.0], Hundredths, [134.1296, 138.0461, 0.9925859, 2.321119]),
    ("heavy tails", [4, 800], [0.4, 0.0], Reciprocal, [3454.957, 3203.48, 0.9998005, 1.626952]),
    ("spreads differ", [4, 600], [0.0, 0.0], Widening, [2494.109, 69.30843, 1.227111, 0.01608588]),
    ("short", [2, 10], [0.0, 0.0], Plain, [10.0, 10.0, 1.110786, 0.08913903]),
    ("very short", [4, 13], [0.3, 0.0], Plain, [19.45805, 25.71429, 1.411149, 0.0713882]),
    ("far from zero", [2, 600], [0.5, 0.0], Shifted, [425.4637, 551.6264, 1.00295, 1.568832e-05]),
];

/// Autoregressive chains from the Park–Miller generator, which any language repeats exactly.
fn draws([chains, length]: [usize; 2], [correlation, gap]: [f64; 2], shape: Shape) -> Vec<f64> {
    let (mut state, mut pooled) = (12_345u64, Vec::new());
    for chain in (0..chains).map(|chain| chain as f64) {
        let mut value = 0.0;
        for _ in 0..length {
            state = state * 48_271 % 2_147_483_647;
            value = correlation * value + state as f64 / 2_147_483_647.0 - 0.5;
            let y = value + gap * chain;
            pooled.push(match shape {
                Plain => y,
                Rounded => (4.0 * y).floor(),
                Hundredths => (100.0 * y).floor(),
                Reciprocal => 1.0 / y,
                Widening => y * (chain + 1.0),
                Shifted => y / 1000.0 + 5000.0,
            });
        }
    }
    pooled
}

#[test]
fn diagnostics_match_r() {
    for (name, size, process, shape, expected) in CASES {
        let pooled = draws(size, process, shape);
        let Summary { ess_bulk, ess_tail, rhat, mcse_mean, .. } = Summary::of(&pooled, size[0]);
        for (got, want) in [ess_bulk, ess_tail, rhat, mcse_mean].into_iter().zip(expected) {
            near(name, got.unwrap(), want, 1e-5 * want);
        }
        let chains: Vec<&[f64]> = pooled.chunks(size[1]).collect();
        assert_eq!(Diagnostics::of(&chains), Diagnostics { ess_bulk, ess_tail, rhat });
    }
}

#[test]
fn degenerate_draws_have_no_diagnostics() {
    let spoilt = |value| [0.1, 0.5, 0.3, 0.9, value, 0.2, 0.7, 0.4];
    for chain in [&[0.1; 50][..], &spoilt(f64::NAN), &spoilt(f64::INFINITY), &[1.0, 2.0], &[]] {
        assert_eq!(Diagnostics::of(&[chain, chain]), Diagnostics::default());
    }
    assert_eq!(Diagnostics::of(&[]), Diagnostics::default());
    assert_eq!(Summary::of(&[2.0; 40], 4).median, 2.0);
}

#[test]
fn chains_stuck_apart_are_not_converged() {
    let stuck = Diagnostics::of(&[&[1.0; 100], &[2.0; 100], &[4.0; 100]]);
    assert!(stuck.rhat.is_some_and(|rhat| rhat > 10.0 && rhat.is_finite()), "{stuck:?}");
    assert!(!stuck.is_converged());
}

#[test]
fn quantiles_are_those_of_a_plain_sort() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..300 {
        let shape = [Plain, Rounded, Hundredths, Reciprocal, Shifted][rng.random_range(0..5)];
        let longest = [12, 3000][rng.random_range(0..2)];
        let mut values = draws([1, rng.random_range(2..longest)], [rng.random(), 0.0], shape);
        values[0] *= [1.0, 1e12][rng.random_range(0..2)];
        let summaries = [Summary::of(&values, 1), Summary::brief(&values)];
        values.sort_by(f64::total_cmp);
        for summary in summaries {
            for (got, p) in [(summary.q025, 0.025), (summary.median, 0.5), (summary.q975, 0.975)] {
                let place = p * (values.len() - 1) as f64;
                let (low, high) = (values[place as usize], values[place as usize + 1]);
                near("a quantile", got, low + place.fract() * (high - low), 1e-12 * (low.abs() + high.abs()));
            }
        }
    }
}

#[test]
fn the_error_of_a_share_matches_its_spread_over_runs() {
    let runs = draws([200, 6400], [0.8, 0.0], Plain);
    let shares: Vec<Share> = runs.chunks(6400).map(|run| Share::of(run, |draw| draw > 0.4)).collect();
    let spread = Summary::brief(&shares.iter().map(|share| share.value).collect::<Vec<_>>()).sd;
    near("the error", shares.iter().map(|share| share.mcse).sum::<f64>() / 200.0, spread, 0.2 * spread);
    assert!(Share::of(&runs, |_| true).mcse > 0.0);
}

#[test]
fn a_density_keeps_its_height_at_its_bounds() {
    let uniform = Curve::density(&draws([1, 200_000], [0.0, 0.0], Plain), [-0.5, 0.5]);
    assert_eq!(uniform.x[0], -0.5);
    uniform.y.iter().for_each(|&height| near("the density", height, 1.0, 0.05));
}
