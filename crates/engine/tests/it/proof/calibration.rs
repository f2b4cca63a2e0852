//! Simulation-based calibration (Talts et al. 2018): when the truth is drawn from the prior and the data
//! from the truth, the truth's rank among the draws of an exact sampler is uniform.
//!
//! `UPSILON_REPLICATES=2000` turns the quick tier into the long one.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use rand::{RngExt, SeedableRng};
use serde_json::json;
use upsilon_engine::Fit;
use upsilon_engine::model::Interaction::{Exchangeable, Shared, Unrelated};
use upsilon_engine::model::TauPrior::{
    self, HalfCauchy, HalfNormal, LogNormalVariance, LogT5Variance, Uniform,
};

use super::world::Data::{self, *};
use super::world::Structure::{self, *};
use super::world::{Rng, World};
use crate::plan;

const QUICK_REPLICATES: u64 = 60;
/// An exact sampler passes all of the 2,000 or so scores in 99% of runs.
const MOST_Z: f64 = 4.6;
/// People in the smallest arm. With so few, about a third of arms have a zero cell.
const RARE: u64 = 8;
const COMMON: u64 = 150;
const RANDOM: Option<TauPrior> = Some(HalfNormal(0.6));

/// Neyman's smooth test: the first four Legendre polynomials of a uniform value have mean 0 and
/// variance 1. They show bias, a wrong spread, skew and wrong tails.
#[derive(Clone, Copy, Default)]
struct Ranks {
    sums: [f64; 4],
    count: f64,
}

impl Ranks {
    fn add(&mut self, rank: f64) {
        let x = 2.0 * rank - 1.0;
        let polynomials = [
            x,
            (3.0 * x * x - 1.0) / 2.0,
            (5.0 * x * x - 3.0) * x / 2.0,
            ((35.0 * x * x - 30.0) * x * x + 3.0) / 8.0,
        ];
        for ((sum, value), norm) in self.sums.iter_mut().zip(polynomials).zip([3f64, 5.0, 7.0, 9.0]) {
            *sum += value * norm.sqrt();
        }
        self.count += 1.0;
    }

    fn scores(&self) -> [f64; 4] {
        self.sums.map(|sum| sum / self.count.sqrt())
    }
}

/// Judges each parameter in each world, and again pooled over the worlds, which finds smaller errors.
fn calibrate(worlds: impl IntoIterator<Item = World>) {
    let replicates =
        std::env::var("UPSILON_REPLICATES").map_or(QUICK_REPLICATES, |count| count.parse().unwrap());
    // More replicates would also detect the draws' slight autocorrelation, so they are thinned more.
    let thin = if replicates > QUICK_REPLICATES { 12 } else { 4 };
    let mut ranks: BTreeMap<String, Ranks> = BTreeMap::new();
    for world in worlds {
        let mut name = DefaultHasher::new();
        format!("{world:?}").hash(&mut name);
        let mut rng = Rng::seed_from_u64(name.finish());
        for _ in 0..replicates {
            let (truth, table) = world.draw(&mut rng);
            let mut model = world.model();
            let sampling = [("chains", 1), ("draws", 40), ("thin", thin), ("seed", rng.random::<u32>())];
            sampling.into_iter().for_each(|(key, value)| model[key] = json!(value));
            let fit =
                Fit::run(plan(&table, model.clone())).unwrap_or_else(|why| panic!("{why}\n{model}\n{table}"));
            let draws = fit.draws();
            assert_eq!(draws.parameters.len(), truth.len(), "{world:?} has {:?}", draws.parameters);
            for (parameter, value) in truth {
                let draws = draws.of(parameter).unwrap().concat();
                assert!(draws.iter().all(|draw| draw.is_finite()), "{model}\n{table}");
                let below = draws.iter().filter(|&&draw| draw < value).count() as f64;
                let rank = (below + rng.random::<f64>()) / (draws.len() + 1) as f64;
                let label = parameter.label(&fit.plan().network);
                ranks.entry(format!("{label} in {world:?}")).or_default().add(rank);
                ranks.entry(format!("{label}, pooled")).or_default().add(rank);
            }
        }
    }
    let worst = |ranks: &Ranks| ranks.scores().into_iter().map(f64::abs).fold(0.0, f64::max);
    println!("{} scores, the largest {:.2}", 4 * ranks.len(), ranks.values().map(worst).fold(0.0, f64::max));
    let failed = ranks.iter().filter(|(_, ranks)| worst(ranks) > MOST_Z);
    let failed: Vec<String> =
        failed.map(|(name, ranks)| format!("{name}: z = {:.1?}", ranks.scores())).collect();
    assert!(failed.is_empty(), "ranks are not uniform:\n{}", failed.join("\n"));
}

fn fixed_and_random(data: Data, structure: Structure, size: u64) -> [World; 2] {
    let random = match data {
        Identity => Some(HalfNormal(0.1)),
        Log => Some(HalfNormal(0.4)),
        _ => RANDOM,
    };
    [None, random].map(|tau| World { data, structure, tau, size })
}

fn rare_and_common(links: &[Data]) -> impl Iterator<Item = World> {
    links
        .iter()
        .flat_map(|&data| [RARE, COMMON].map(|size| fixed_and_random(data, Consistent, size)))
        .flatten()
}

#[test]
fn counts() {
    calibrate(rare_and_common(&[Logit, Cloglog, Poisson, Mixed]));
}

#[test]
fn bounded_links() {
    calibrate(rare_and_common(&[Log, Identity]));
}

#[test]
fn ordered_categories() {
    calibrate(rare_and_common(&[Probit]));
}

#[test]
fn normal_data() {
    calibrate(
        [Means, Standardised, Contrasts].into_iter().flat_map(|data| fixed_and_random(data, Consistent, 20)),
    );
}

#[test]
fn priors_for_tau() {
    let priors =
        [Uniform(2.0), HalfCauchy(0.3), LogNormalVariance([-2.56, 1.74]), LogT5Variance([-3.44, 2.59])];
    let worlds =
        |prior| [Logit, Means].map(|data| World { data, structure: Consistent, tau: Some(prior), size: 20 });
    calibrate(priors.into_iter().flat_map(worlds));
}

fn structures(structures: &[Structure]) -> impl Iterator<Item = World> {
    structures
        .iter()
        .flat_map(|&structure| [Logit, Means].map(|data| fixed_and_random(data, structure, 30)))
        .flatten()
}

#[test]
fn inconsistency_models() {
    calibrate(structures(&[Ume, Split]));
}

#[test]
fn covariate_regressions() {
    calibrate(structures(&[Shared, Exchangeable, Unrelated].map(Covariate)));
}

#[test]
fn baseline_risk_regressions() {
    calibrate(structures(&[Shared, Exchangeable, Unrelated].map(BaselineRisk)));
}

#[test]
fn structures_with_other_likelihoods() {
    let pairs = [
        (Log, Covariate(Shared)),
        (Identity, Ume),
        (Identity, BaselineRisk(Shared)),
        (Probit, Split),
        (Probit, Covariate(Unrelated)),
        (Poisson, BaselineRisk(Shared)),
        (Mixed, Covariate(Exchangeable)),
        (Contrasts, Split),
    ];
    calibrate(pairs.map(|(data, structure)| fixed_and_random(data, structure, 15)[1]));
}
