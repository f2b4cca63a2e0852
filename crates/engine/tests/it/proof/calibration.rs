//! Simulation-based calibration (Talts et al. 2018): when the truth is drawn from the prior and the data
//! from the truth, the truth's rank among the draws of an exact sampler is uniform.
//!
//! `./run calibrate` runs the long tier, by setting `UPSILON_REPLICATES`.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use serde_json::json;
use upsilon_engine::model::Interaction::{Exchangeable, Shared, Unrelated};
use upsilon_engine::model::TauPrior::{
    self, HalfCauchy, HalfNormal, LogNormalVariance, LogT5Variance, Uniform,
};
use upsilon_engine::posterior::{Parameter, Question};
use upsilon_engine::table::TreatmentId;
use upsilon_engine::{Fit, Plan};

use super::world::Data::{self, *};
use super::world::Structure::{self, *};
use super::world::{CENTER, Rng, World};
use crate::plan;

const QUICK_REPLICATES: u64 = 60;
/// An exact sampler passes all of the 2,000 or so scores in about 99% of runs.
const MOST_Z: f64 = 4.6;
/// People in the smallest arm. With so few, many arms have a zero cell.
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

/// A rough deviance of the table at some parameters. Ranks of parameters alone would pass a sampler that
/// ignored the data; those of any function of both do not (Modrák et al. 2023).
fn misfit(plan: &Plan) -> impl Fn(&dyn Fn(Parameter) -> f64) -> f64 {
    let mut contrasts = Vec::new();
    for study in &plan.network.studies {
        let (estimates, base) = (plan.estimates(study), study.arms[0].treatment);
        let contrast = |arm: usize| (study.arms[arm].treatment, base, estimates.contrast(arm, 0));
        contrasts.extend((1..study.arms.len()).map(contrast));
    }
    move |value| {
        let effect = |treatment, versus| value(Parameter::Effect { treatment, versus });
        let term = |&(treatment, base, (estimate, variance)): &(TreatmentId, TreatmentId, (f64, f64))| {
            let own = effect(treatment, TreatmentId(0)) - effect(base, TreatmentId(0));
            let mean = own + value(Parameter::Direct) - value(Parameter::Indirect);
            let variance = variance + value(Parameter::Tau).powi(2);
            (estimate - mean).powi(2) / variance + variance.ln()
        };
        contrasts.iter().map(term).sum()
    }
}

/// Fits one made-up table, and gives each true value's rank among its draws, spread evenly over 0 to 1.
fn replicate(world: &World, thin: u32, rng: &mut Rng) -> Vec<(String, f64)> {
    let (truth, table) = world.draw(rng);
    let mut model = world.model();
    for (key, value) in [("chains", 1), ("draws", 40), ("thin", thin), ("seed", rng.random())] {
        model[key] = json!(value);
    }
    let fit = Fit::run(plan(&table, model.clone())).unwrap_or_else(|why| panic!("{why}\n{model}\n{table}"));
    let draws = fit.draws();
    assert_eq!(draws.parameters.len(), truth.len(), "{world:?} has {:?}", draws.parameters);
    let mut rank = |value: f64, draws: &[f64]| {
        assert!(draws.iter().all(|draw| draw.is_finite()), "{model}\n{table}");
        let below = draws.iter().filter(|&&draw| draw < value).count() as f64;
        (below + rng.random::<f64>()) / (draws.len() + 1) as f64
    };
    let mut ranks = Vec::new();
    for &(parameter, value) in &truth {
        ranks.push((parameter.label(&fit.plan().network), rank(value, draws.of(parameter).unwrap()[0])));
    }
    let known = |parameter| truth.iter().find(|known| known.0 == parameter).map(|known| known.1);
    // Away from the centre, an effect is right only if its draws and its slope's are right jointly.
    let (treatment, versus) = (TreatmentId(2), TreatmentId(0));
    if let Some(slope) =
        known(Parameter::Coefficient(Some(treatment))).or(known(Parameter::Coefficient(None)))
    {
        let there = fit.effect_draws(&Question { at: Some(CENTER + 1.5), ..Question::of(&fit.plan().model) });
        let value = known(Parameter::Effect { treatment, versus }).unwrap() + 1.5 * slope;
        ranks.push(("An effect off the centre".into(), rank(value, &there.treatments[treatment.0])));
    }
    let misfit = misfit(fit.plan());
    let drawn = |draw: usize| misfit(&|parameter| draws.of(parameter).map_or(0.0, |chains| chains[0][draw]));
    let at_truth = misfit(&|parameter| known(parameter).unwrap_or(0.0));
    ranks.push(("Misfit".into(), rank(at_truth, &(0..draws.per_chain()).map(drawn).collect::<Vec<_>>())));
    ranks
}

/// Judges each quantity in each world, and again pooled over the worlds, which finds smaller errors.
fn calibrate(worlds: impl IntoIterator<Item = World>) {
    let replicates =
        std::env::var("UPSILON_REPLICATES").map_or(QUICK_REPLICATES, |count| count.parse().unwrap());
    // More replicates would also detect the draws' slight autocorrelation, so they are thinned more.
    let thin = if replicates > QUICK_REPLICATES { 12 } else { 4 };
    let mut ranks: BTreeMap<String, Ranks> = BTreeMap::new();
    for world in worlds {
        let seed = format!("{world:?}")
            .bytes()
            .fold(0u64, |seed, byte| seed.wrapping_mul(31).wrapping_add(byte.into()));
        let mut rng = Rng::seed_from_u64(seed);
        for (label, rank) in (0..replicates).flat_map(|_| replicate(&world, thin, &mut rng)) {
            ranks.entry(format!("{label} in {world:?}")).or_default().add(rank);
            ranks.entry(format!("{label}, pooled")).or_default().add(rank);
        }
    }
    let worst = |ranks: &Ranks| ranks.scores().into_iter().map(f64::abs).fold(0.0, f64::max);
    let (name, largest) = ranks.iter().max_by(|a, b| worst(a.1).total_cmp(&worst(b.1))).unwrap();
    println!("{} scores, the largest among {:.2?} for {name}", 4 * ranks.len(), largest.scores());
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
fn subgroup_regressions() {
    calibrate(structures(&[Shared, Exchangeable, Unrelated].map(Subgroup)));
}

#[test]
fn regressions_with_other_likelihoods() {
    let pairs = [
        (Cloglog, BaselineRisk(Unrelated)),
        (Cloglog, Covariate(Shared)),
        (Log, BaselineRisk(Shared)),
        (Identity, Subgroup(Shared)),
        (Poisson, Covariate(Exchangeable)),
        (Probit, BaselineRisk(Shared)),
        (Standardised, Covariate(Shared)),
        (Contrasts, Covariate(Unrelated)),
    ];
    calibrate(pairs.map(|(data, structure)| fixed_and_random(data, structure, 15)[1]));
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
