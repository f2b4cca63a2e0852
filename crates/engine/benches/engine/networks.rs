//! Seeded random networks: awkward ones of every kind, and large ordinary ones.

use std::fmt::Write;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, index};
use rand::{RngExt, SeedableRng};
use rand_distr::{Binomial, Poisson, StandardNormal};
use upsilon_engine::Plan;
use upsilon_engine::model::{Effects, Measure, ModelSpec, PriorSpec, TauPrior};

const MEASURES: [Measure; 9] = [
    Measure::OddsRatio,
    Measure::RiskRatio,
    Measure::RiskDifference,
    Measure::HazardRatio,
    Measure::RateRatio,
    Measure::MeanDifference,
    Measure::Smd,
    Measure::OrderedProbit,
    Measure::AsGiven,
];

#[derive(Clone, Copy, Debug)]
enum Shape {
    Star,
    Chain,
    /// Every pair, once.
    Complete,
    /// A tree with further studies, some of three or four arms.
    Tangle,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Counts {
    Usual,
    /// 0 to 3 events an arm.
    Rare,
    /// A third of the arms have no events, or nothing else.
    Extreme,
    /// Tens of thousands an arm.
    Huge,
}

pub struct Network {
    pub description: String,
    table: String,
    spec: ModelSpec,
}

impl Network {
    pub fn plan(&self) -> Plan {
        Plan::read(&self.table, &self.spec)
            .unwrap_or_else(|problems| panic!("{}: {problems}", self.description))
    }

    /// Consecutive numbers run through every measure with every kind of counts.
    pub fn awkward(number: usize) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(number as u64);
        let measure = MEASURES[number % MEASURES.len()];
        let counts =
            [Counts::Rare, Counts::Usual, Counts::Extreme, Counts::Huge][number / MEASURES.len() % 4];
        let shape = pick(&mut rng, &[Shape::Star, Shape::Chain, Shape::Complete, Shape::Tangle]);
        let treatments =
            pick(&mut rng, if matches!(shape, Shape::Complete) { &[3, 4, 6] } else { &[2, 3, 5, 8, 12] });
        let tau = pick(&mut rng, &[0.0, 0.1, 0.5, 1.0, 2.0]);
        let tau_prior = pick(
            &mut rng,
            &[
                None,
                Some(TauPrior::Uniform(5.0)),
                Some(TauPrior::HalfNormal(0.5)),
                Some(TauPrior::HalfCauchy(0.5)),
                Some(TauPrior::LogNormalVariance([-2.56, 1.74])),
                Some(TauPrior::LogT5Variance([-3.44, 2.59])),
            ],
        );
        let effects = if rng.random_bool(0.2) { Effects::Fixed } else { Effects::Random };
        let studies = studies(&mut rng, shape, treatments);
        Self {
            description: format!(
                "{number}: {measure:?}, {counts:?}, {shape:?} of {treatments} in {} studies, τ {tau}, {effects:?}, {tau_prior:?}",
                studies.len()
            ),
            table: table(&mut rng, &studies, measure, counts, tau),
            spec: ModelSpec {
                measure: Some(measure),
                effects: Some(effects),
                priors: PriorSpec { tau: tau_prior, ..PriorSpec::default() },
                ..ModelSpec::default()
            },
        }
    }

    /// Binary outcomes in trials of usual size.
    pub fn large(studies: usize, treatments: usize) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let arms = tangle(&mut rng, treatments, studies + 1 - treatments);
        Self {
            description: format!("{studies} studies of {treatments}"),
            table: table(&mut rng, &arms, Measure::OddsRatio, Counts::Usual, 0.3),
            spec: ModelSpec::default(),
        }
    }
}

type Rng = Xoshiro256PlusPlus;

fn pick<T: Copy>(rng: &mut Rng, options: &[T]) -> T {
    *options.choose(rng).expect("there are options")
}

fn normal(rng: &mut Rng) -> f64 {
    rng.sample(StandardNormal)
}

/// Each study's treatments.
fn studies(rng: &mut Rng, shape: Shape, treatments: usize) -> Vec<Vec<usize>> {
    let copies = pick(rng, &[1, 1, 2, 4]);
    let others = (1..treatments).flat_map(|treatment| vec![treatment; copies]);
    match shape {
        Shape::Star => others.map(|treatment| vec![0, treatment]).collect(),
        Shape::Chain => others.map(|treatment| vec![treatment - 1, treatment]).collect(),
        Shape::Complete => (0..treatments).flat_map(|b| (0..b).map(move |a| vec![a, b])).collect(),
        Shape::Tangle => tangle(rng, treatments, copies * treatments / 2),
    }
}

fn tangle(rng: &mut Rng, treatments: usize, further: usize) -> Vec<Vec<usize>> {
    let mut studies: Vec<Vec<usize>> =
        (1..treatments).map(|new| vec![rng.random_range(0..new), new]).collect();
    for _ in 0..further {
        let arms = pick(rng, &[2, 2, 2, 2, 2, 2, 2, 3, 3, 4]).min(treatments);
        studies.push(index::sample(rng, treatments, arms).into_vec());
    }
    studies
}

fn table(rng: &mut Rng, studies: &[Vec<usize>], measure: Measure, counts: Counts, tau: f64) -> String {
    let treatments = studies.iter().flatten().max().expect("there are studies") + 1;
    let effects: Vec<f64> = (0..treatments).map(|_| 0.5 * normal(rng)).collect();
    let columns = match measure {
        Measure::HazardRatio => "events,n,time",
        Measure::RateRatio => "events,exposure",
        Measure::MeanDifference | Measure::Smd => "mean,sd,n",
        Measure::OrderedProbit => "cat0,cat1,cat2,cat3",
        Measure::AsGiven => "diff,se",
        _ => "events,n",
    };
    let mut table = format!("study,treatment,{columns}\n");
    for (study, arms) in studies.iter().enumerate() {
        let level = -1.0 + 0.5 * normal(rng);
        let n = if counts == Counts::Huge {
            rng.random_range(10_000..100_000)
        } else {
            rng.random_range(15..300)
        };
        let etas: Vec<f64> =
            arms.iter().map(|&arm| level + effects[arm] + tau * normal(rng) / 2f64.sqrt()).collect();
        for (arm, (&treatment, &eta)) in arms.iter().zip(&etas).enumerate() {
            let se = (n as f64).sqrt().recip();
            let cells = match measure {
                Measure::MeanDifference | Measure::Smd => format!("{:.4},1,{n}", eta + se * normal(rng)),
                Measure::AsGiven if arm == 0 => format!(",{se:.6}"),
                Measure::AsGiven => format!("{:.4},{:.6}", eta - etas[0] + 1.4 * se * normal(rng), 1.4 * se),
                _ => counted_cells(rng, measure, counts, eta, n),
            };
            writeln!(table, "Study {study},T{treatment},{cells}").expect("a string takes any text");
        }
    }
    table
}

fn counted_cells(rng: &mut Rng, measure: Measure, counts: Counts, eta: f64, n: u64) -> String {
    let binomial = |rng: &mut Rng, n: u64, logit: f64| {
        rng.sample(Binomial::new(n, 1.0 / (1.0 + (-logit).exp())).expect("that is a probability"))
    };
    let events = match counts {
        Counts::Rare => rng.random_range(0..=3),
        Counts::Extreme if rng.random_bool(1.0 / 3.0) => pick(rng, &[0, 0, n]),
        _ if measure == Measure::RateRatio => {
            rng.sample(Poisson::new(n as f64 * eta.exp()).expect("that is a rate")) as u64
        }
        _ => binomial(rng, n, eta),
    };
    match measure {
        Measure::HazardRatio => format!("{events},{n},{}", 1 + n % 5),
        Measure::OrderedProbit => {
            let good = binomial(rng, events, 1.0 + eta / 2.0);
            let best = binomial(rng, good, eta / 2.0);
            format!("{},{},{},{best}", n - events, events - good, good - best)
        }
        _ => format!("{events},{n}"),
    }
}
