//! Draws a model's parameters from their priors, and a table of trials from the parameters. It follows
//! the models' definitions as they are usually written, and shares no code with the engine.

use std::collections::BTreeMap;
use std::fmt::Write;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand_distr::{Binomial, Cauchy, Poisson, StandardNormal, StudentT};
use serde_json::{Value, json};
use statrs::distribution::{ContinuousCDF, Normal};
use upsilon_engine::model::{Interaction, TauPrior};
use upsilon_engine::posterior::Parameter;
use upsilon_engine::table::TreatmentId;

pub type Rng = Xoshiro256PlusPlus;

const NAMES: [&str; 4] = ["A", "B", "C", "D"];
/// A loop, a three-arm trial, a repeated treatment and a treatment in one trial.
const NETWORK: &[&[usize]] = &[&[0, 1], &[0, 2], &[1, 2], &[0, 1, 2], &[0, 1, 1], &[2, 3]];
/// The same with the reference in every trial, as baseline risk needs unless its slope is shared.
const STAR: &[&[usize]] = &[&[0, 1], &[0, 2], &[0, 2], &[0, 1, 2], &[0, 1, 1], &[0, 3]];
const COVARIATE: [f64; 6] = [-1.0, 0.5, 2.0, 1.5, 0.0, -0.5];
pub const CENTER: f64 = 0.25;
const SPLIT: [usize; 2] = [1, 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Data {
    Logit,
    Log,
    Identity,
    Cloglog,
    Poisson,
    Probit,
    Means,
    Standardised,
    Contrasts,
    /// Every other study as log odds ratios, the rest as counts.
    Mixed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Structure {
    Consistent,
    Ume,
    Split,
    Covariate(Interaction),
    /// A covariate of two words.
    Subgroup(Interaction),
    BaselineRisk(Interaction),
}

#[derive(Clone, Copy, Debug)]
pub struct World {
    pub data: Data,
    pub structure: Structure,
    /// `None` is a fixed effect.
    pub tau: Option<TauPrior>,
    /// People in the smallest arm.
    pub size: u64,
}

fn normal(rng: &mut Rng, sd: f64) -> f64 {
    sd * rng.sample::<f64, _>(StandardNormal)
}

fn binomial(rng: &mut Rng, n: u64, p: f64) -> Option<u64> {
    Binomial::new(n, p).ok().map(|binomial| rng.sample(binomial))
}

fn spread(rng: &mut Rng, prior: TauPrior) -> f64 {
    match prior {
        TauPrior::Uniform(bound) => bound * rng.random::<f64>(),
        TauPrior::HalfNormal(sd) => normal(rng, sd).abs(),
        TauPrior::HalfCauchy(scale) => rng.sample(Cauchy::new(0.0, scale).unwrap()).abs(),
        TauPrior::LogNormalVariance([mean, sd]) => (mean + normal(rng, sd)).exp().sqrt(),
        TauPrior::LogT5Variance([at, scale]) => {
            (at + scale * rng.sample(StudentT::new(5.0).unwrap())).exp().sqrt()
        }
    }
}

fn effect(treatment: usize, versus: usize) -> Parameter {
    Parameter::Effect { treatment: TreatmentId(treatment), versus: TreatmentId(versus) }
}

impl World {
    /// The prior SDs of baselines and of effects. The first is wide, so that many arms have few events.
    fn sds(&self) -> (f64, f64) {
        match self.data {
            Data::Identity => (0.5, 0.15),
            Data::Log => (2.0, 0.5),
            Data::Cloglog | Data::Poisson | Data::Probit => (1.5, 0.8),
            _ => (2.5, 1.0),
        }
    }

    fn slope_sd(&self) -> f64 {
        if matches!(self.structure, Structure::BaselineRisk(_)) { 0.4 } else { self.sds().1 / 2.0 }
    }

    /// The prior of τ, which is also that of the SD of exchangeable slopes.
    fn spread_prior(&self) -> TauPrior {
        self.tau.unwrap_or(TauPrior::HalfNormal(0.3))
    }

    pub fn model(&self) -> Value {
        let measure = match self.data {
            Data::Logit | Data::Mixed => "odds_ratio",
            Data::Log => "risk_ratio",
            Data::Identity => "risk_difference",
            Data::Cloglog => "hazard_ratio",
            Data::Poisson => "rate_ratio",
            Data::Probit => "ordered_probit",
            Data::Means => "mean_difference",
            Data::Standardised => "smd",
            Data::Contrasts => "as_given",
        };
        let (key, value) = match self.structure {
            Structure::Consistent => ("consistency", json!("consistent")),
            Structure::Ume => ("consistency", json!("ume")),
            Structure::Split => ("consistency", json!({"split": SPLIT.map(|id| NAMES[id])})),
            Structure::Covariate(kind) | Structure::Subgroup(kind) => {
                ("regression", json!({"covariate": "x", "interaction": kind, "center": CENTER}))
            }
            Structure::BaselineRisk(kind) => {
                ("regression", json!({"baseline_risk": true, "interaction": kind, "center": CENTER}))
            }
        };
        json!({
            "measure": measure, "reference": "A", "order": NAMES, key: value,
            "effects": if self.tau.is_some() { "random" } else { "fixed" },
            "priors": {
                "baseline_sd": self.sds().0, "effect_sd": self.sds().1, "coefficient_sd": self.slope_sd(), "tau": self.spread_prior(),
            },
        })
    }

    /// The true parameters and a table. Where a risk leaves 0 to 1 the prior is zero, and all is drawn again.
    pub fn draw(&self, rng: &mut Rng) -> (Vec<(Parameter, f64)>, String) {
        std::iter::repeat_with(|| self.attempt(rng)).flatten().next().unwrap()
    }

    fn attempt(&self, rng: &mut Rng) -> Option<(Vec<(Parameter, f64)>, String)> {
        let mut truth = Vec::new();
        let studies = match self.structure {
            Structure::BaselineRisk(kind) if kind != Interaction::Shared => STAR,
            _ => NETWORK,
        };
        let means = self.means(rng, studies, &mut truth);
        let slopes = self.slopes(rng, &mut truth);
        let tau = self.tau.map_or(0.0, |prior| spread(rng, prior));
        truth.extend(self.tau.map(|_| (Parameter::Tau, tau)));
        let mut cuts = [0.0; 3];
        if self.data == Data::Probit {
            for category in [2, 3] {
                cuts[category - 1] = cuts[category - 2] + 5.0 * rng.random::<f64>();
                truth.push((Parameter::CutPoint(category), cuts[category - 1]));
            }
        }

        let mut table = format!("study,treatment,x,{}\n", self.columns());
        for (study, &arms) in studies.iter().enumerate() {
            // A split uses only the pair's arms of a study with both, so the others are made up here.
            let is_cut = self.structure == Structure::Split && SPLIT.iter().all(|id| arms.contains(id));
            let base = if is_cut { SPLIT[0] } else { arms[0] };
            let baseline = normal(rng, self.sds().0);
            let (x, cell) = match (self.structure, COVARIATE[study]) {
                (Structure::BaselineRisk(_), _) => (baseline, String::new()),
                (Structure::Subgroup(_), ..1.0) => (0.0, "no".into()),
                (Structure::Subgroup(_), _) => (1.0, "yes".into()),
                (_, x) => (x, x.to_string()),
            };
            // Half of each contrast's variance is shared, which makes them correlate at ½.
            let shared = normal(rng, tau / 2f64.sqrt());
            let mut linear = |(arm, &id): (usize, &usize)| {
                if Some(arm) == arms.iter().position(|&other| other == base) || id < base {
                    return baseline;
                }
                let mean = if id == base { 0.0 } else { means[&(id, base)] };
                baseline
                    + mean
                    + (slopes[id] - slopes[base]) * (x - CENTER)
                    + shared
                    + normal(rng, tau / 2f64.sqrt())
            };
            let predictors: Vec<f64> = arms.iter().enumerate().map(&mut linear).collect();
            for (id, cells) in arms.iter().zip(self.cells(rng, study, &predictors, cuts)?) {
                writeln!(table, "S{study},{},{cell},{cells}", NAMES[*id]).unwrap();
            }
        }
        Some((truth, table))
    }

    /// The mean effect of each `(treatment, baseline)`.
    fn means(
        &self,
        rng: &mut Rng,
        studies: &[&[usize]],
        truth: &mut Vec<(Parameter, f64)>,
    ) -> BTreeMap<(usize, usize), f64> {
        let sd = self.sds().1;
        let d = [0.0, normal(rng, sd), normal(rng, sd), normal(rng, sd)];
        let pairs = studies.iter().flat_map(|arms| arms[1..].iter().map(|&id| (id, arms[0])));
        let mut means: BTreeMap<_, _> = pairs.map(|(id, base)| ((id, base), d[id] - d[base])).collect();
        match self.structure {
            Structure::Ume => {
                means.values_mut().for_each(|mean| *mean = normal(rng, sd));
                truth.extend(means.iter().map(|(&(id, base), &mean)| (effect(id, base), mean)));
            }
            Structure::Split => {
                let direct = normal(rng, sd);
                means.insert((SPLIT[1], SPLIT[0]), direct);
                truth.extend([(Parameter::Direct, direct), (Parameter::Indirect, d[SPLIT[1]] - d[SPLIT[0]])]);
            }
            _ => truth.extend((1..4).map(|id| (effect(id, 0), d[id]))),
        }
        means
    }

    /// Each treatment's interaction with the covariate.
    fn slopes(&self, rng: &mut Rng, truth: &mut Vec<(Parameter, f64)>) -> [f64; 4] {
        let (Structure::Covariate(kind) | Structure::Subgroup(kind) | Structure::BaselineRisk(kind)) =
            self.structure
        else {
            return [0.0; 4];
        };
        let (mean, sd) = match kind {
            Interaction::Shared => (normal(rng, self.slope_sd()), 0.0),
            Interaction::Exchangeable => (normal(rng, self.slope_sd()), spread(rng, self.spread_prior())),
            Interaction::Unrelated => (0.0, self.slope_sd()),
        };
        let slopes = std::array::from_fn(|id| if id == 0 { 0.0 } else { mean + normal(rng, sd) });
        if kind == Interaction::Shared {
            truth.push((Parameter::Coefficient(None), mean));
        } else {
            truth.extend((1..4).map(|id| (Parameter::Coefficient(Some(TreatmentId(id))), slopes[id])));
        }
        if kind == Interaction::Exchangeable {
            truth.extend([(Parameter::CoefficientMean, mean), (Parameter::CoefficientSd, sd)]);
        }
        slopes
    }

    fn columns(&self) -> &'static str {
        match self.data {
            Data::Logit | Data::Log | Data::Identity => "events,n",
            Data::Cloglog => "events,n,time",
            Data::Poisson => "events,exposure",
            Data::Probit => "cat0,cat1,cat2,cat3",
            Data::Means | Data::Standardised => "mean,sd,n",
            Data::Contrasts => "diff,se",
            Data::Mixed => "events,n,diff,se",
        }
    }

    /// The outcome cells of each arm of one study.
    fn cells(&self, rng: &mut Rng, study: usize, predictors: &[f64], cuts: [f64; 3]) -> Option<Vec<String>> {
        let size = |arm: usize| self.size + self.size * ((study + arm) % 3) as u64 / 2;
        let sd = |arm: usize| 2.0 + arm as f64 / 2.0;
        let se = |arm: usize| sd(arm) / (size(arm) as f64).sqrt();
        let df: f64 = (0..predictors.len()).map(|arm| size(arm) as f64 - 1.0).sum();
        let squares: f64 = (0..predictors.len()).map(|arm| (size(arm) as f64 - 1.0) * sd(arm).powi(2)).sum();
        let unit = (squares / df).sqrt() / (1.0 - 3.0 / (4.0 * df - 1.0));
        let seen_baseline = predictors[0] + normal(rng, se(0));
        let contrast = |rng: &mut Rng, arm: usize| match arm {
            0 => format!(",{}", se(0)),
            _ => {
                format!("{},{}", predictors[arm] + normal(rng, se(arm)) - seen_baseline, se(arm).hypot(se(0)))
            }
        };
        let arm = |(arm, &eta): (usize, &f64)| {
            let (n, time) = (size(arm), 0.1 * (1 + study + arm) as f64);
            let expit = 1.0 / (1.0 + (-eta).exp());
            Some(match self.data {
                Data::Logit => format!("{},{n}", binomial(rng, n, expit)?),
                Data::Log => format!("{},{n}", binomial(rng, n, eta.exp())?),
                Data::Identity => format!("{},{n}", binomial(rng, n, eta)?),
                Data::Cloglog => format!("{},{n},{time}", binomial(rng, n, 1.0 - (-time * eta.exp()).exp())?),
                Data::Poisson => {
                    let exposure = time * n as f64;
                    format!("{},{exposure}", rng.sample(Poisson::new(exposure * eta.exp()).unwrap()))
                }
                Data::Probit => {
                    ordered(rng, n, cuts.map(|cut| Normal::standard().cdf(eta - cut)), study == 1)
                }
                Data::Means => format!("{},{},{n}", eta + normal(rng, se(arm)), sd(arm)),
                Data::Standardised => format!("{},{},{n}", eta * unit + normal(rng, se(arm)), sd(arm)),
                Data::Contrasts => contrast(rng, arm),
                Data::Mixed if study % 2 == 1 => format!(",,{}", contrast(rng, arm)),
                Data::Mixed => format!("{},{n},,", binomial(rng, n, expit)?),
            })
        };
        predictors.iter().enumerate().map(arm).collect()
    }
}

/// Counts in four categories, given the chance of reaching each of the upper three.
fn ordered(rng: &mut Rng, n: u64, reaches: [f64; 3], merges_middle: bool) -> String {
    let mut counts = [0; 4];
    for _ in 0..n {
        let chance: f64 = rng.random();
        counts[reaches.iter().filter(|&&p| chance < p).count()] += 1;
    }
    let [worst, low, high, best] = counts;
    if merges_middle {
        format!("{worst},{},,{best}", low + high)
    } else {
        format!("{worst},{low},{high},{best}")
    }
}
