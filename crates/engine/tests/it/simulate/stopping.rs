use serde_json::json;
use statrs::distribution::{Binomial, ContinuousCDF, Discrete, Normal};
use upsilon_engine::simulate::{Design, StoppingRule, Verdict};

use super::{read, run};
use crate::near;

/// The exact chance of rejecting, and the expected draws, when each draw misses with this chance.
fn operating(rule: StoppingRule, miss: f64) -> (f64, f64) {
    // The chance of each count of misses from `least`, among the chains that are still sampling.
    let (mut least, mut chances) = (0, vec![1.0]);
    let (mut drawn, mut rejected, mut cost) = (0, 0.0, 0.0);
    for draws in rule.looks() {
        let binomial = Binomial::new(miss, (draws - drawn) as u64).unwrap();
        let steps: Vec<f64> = (0..=draws - drawn).map(|misses| binomial.pmf(misses as u64)).collect();
        let mut next = vec![0.0; chances.len() + steps.len()];
        for (before, chance) in chances.iter().enumerate() {
            next[before..].iter_mut().zip(&steps).for_each(|(sum, step)| *sum += chance * step);
        }
        cost += (draws - drawn) as f64 * chances.iter().sum::<f64>();
        let first = std::mem::take(&mut least);
        chances.clear();
        for (misses, chance) in (first..=draws).zip(next) {
            match rule.verdict(misses as f64, draws as f64) {
                Verdict::Reject => (rejected, least) = (rejected + chance, misses + 1),
                Verdict::Unclear => chances.push(chance),
                Verdict::Retain => break,
            }
        }
        if chances.iter().sum::<f64>() < 1e-9 {
            break;
        }
        (least, drawn) = (least.max(first), draws);
    }
    (rejected, cost)
}

#[test]
fn stopping_early_moves_no_rate_by_half_of_its_error_at_50_000_replicates() {
    let normal = Normal::standard();
    for threshold in [0.9, 0.975, 0.99] {
        // υ is Φ(z), and z is normal about `shift`. The grid is finest at the threshold, which is an edge of it.
        let critical = normal.inverse_cdf(threshold);
        let edge = |step: f64| critical + 0.2 * (step / 10.0).sinh();
        let cell = |step: i32| {
            (
                f64::from(step),
                operating(StoppingRule::new(threshold), normal.cdf(-edge(f64::from(step) + 0.5))),
            )
        };
        let cells: Vec<_> = (-45..45).map(cell).collect();
        for shift in [0.0, 1.0, 2.0, 3.0] {
            let weight = |step: f64| normal.cdf(edge(step + 1.0) - shift) - normal.cdf(edge(step) - shift);
            let rate: f64 = cells.iter().map(|&(step, (rejected, _))| weight(step) * rejected).sum();
            let draws: f64 = cells.iter().map(|&(step, (_, draws))| weight(step) * draws).sum();
            let exact = normal.cdf(shift - critical);
            println!("threshold {threshold}: {exact:.5} becomes {rate:.5}, in {draws:.0} draws");
            near("the rate", rate, exact, 0.5 * (exact * (1.0 - exact) / 50_000.0).sqrt());
        }
    }
}

/// The same data are decided early and from 20,000 draws.
fn rates_stay(replicates: u64) {
    let paper = |n: f64, risk: f64, effect: f64, tau: f64, model: &str| {
        let mut design = Design { tau, replicates, ..Design::of_paper(n, risk) };
        design.effects.insert("E".into(), effect);
        design.model.effects = serde_json::from_value(json!(model)).unwrap();
        design
    };
    let sparse = json!({"n": 30, "baseline_risk": 0.04, "effects": {"S": 0, "E": 1.4}, "model": {}, "replicates": replicates});
    for (name, mut design) in [
        ("fixed", paper(500.0, 0.1, 0.14, 0.0, "fixed")),
        ("random", paper(50.0, 0.1, 0.7, 0.7, "random")),
        ("sparse", read(sparse)),
    ] {
        let early = run(&design).cases[0].tally;
        (design.model.chains, design.model.draws) = (Some(1), Some(20_000));
        let long = run(&design).cases[0].tally;
        println!(
            "{name}: {} in {} draws, and {} in 20,000",
            early.rejected,
            early.draws / replicates,
            long.rejected
        );
        assert!((0.2..0.8).contains(&long.rate().unwrap()), "{name} does not test the rule");
        // About 3% of the decisions are close enough to differ, and those go either way.
        near(name, early.rejected as f64, long.rejected as f64, 4.0 * (0.03 * replicates as f64).sqrt());
    }
}

#[test]
fn real_chains_decide_early_as_they_would_at_length() {
    rates_stay(40);
}

#[test]
#[ignore = "takes minutes"]
fn real_chains_decide_early_as_they_would_at_length_in_1_000_replicates() {
    rates_stay(1_000);
}

#[test]
fn a_fixed_short_run_would_not_do() {
    let design = read(json!({
        "studies": [{"treatments": ["S", "E"], "se": 1}], "n": null, "baseline_risk": null, "replicates": 10_000,
        "model": {"effects": "fixed", "chains": 1, "warmup": 0, "draws": 20},
    }));
    // Under the null υ is uniform, and so is the count of misses: none of 20 has a chance of 1 in 21.
    super::assert_rate("the error", run(&design).cases[0].tally, 1.0 / 21.0, 0.0);
}
