//! One point of a simulation, and its replicates.

use std::borrow::Cow;
use std::ops::Range;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use super::trial::{Trial, Truth, is_binary};
use super::{CaseResults, Design, FullFit, Level, MOST_FULL_FITS, MOST_REPLICATES, StoppingRule, Tally};
use crate::model::{Consistency, Measure, Model, ModelSpec};
use crate::network::Network;
use crate::posterior::{Draws, Parameter};
use crate::table::{MOST_STUDIES, Table, TreatmentId};
use crate::words::listed;
use crate::{Fit, Plan, Problems};

/// A draw of the truth is the last of so many from one chain, after the model's warm-up.
const TRUTH_DRAWS: usize = 64;
/// Beyond this on the link scale, sums of effects are no longer ordinary numbers.
const LARGEST_EFFECT: f64 = 1e30;

/// What a case tests, and whether that is true.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hypothesis {
    pub measure: Measure,
    /// Δ on the link scale, in the direction of benefit.
    pub margin: f64,
    pub threshold: f64,
    /// Of the treatment minus its comparator. `None` if each replicate draws its own.
    pub true_effect: Option<f64>,
    /// Whether the true effect does not pass the margin, so that a rejection is an error.
    pub is_null: bool,
}

/// The data of one replicate, ready to fit.
pub struct Replicate {
    pub plan: Plan,
    /// Of the treatment minus its comparator.
    pub true_effect: f64,
}

enum Truths {
    Given(Truth),
    /// From the posterior of the finished trials.
    Drawn(Box<Plan>),
}

pub struct Case {
    /// The value of each of the design's sweeps.
    pub levels: Vec<Level>,
    pub hypothesis: Hypothesis,
    /// The treatments, and any finished trials.
    network: Network,
    trials: Vec<(String, Trial)>,
    truths: Truths,
    spec: ModelSpec,
    /// The tested treatment and its comparator.
    pair: [TreatmentId; 2],
    full_fits: u64,
    /// Replicate `i` takes the stream of this plus `i`. Every case has the same, so that those which
    /// differ only in the model are fitted to the same data.
    streams: u64,
}

impl Case {
    pub(super) fn new(design: &Design, levels: Vec<Level>) -> Result<Self, Problems> {
        let mut spec = design.model.clone();
        spec.measure = spec.measure.or(design.table.is_none().then(|| design.measure()));
        let design = design.at(&levels)?;
        Problems::unless_empty(faults(&design))?;
        let threshold = design.test.threshold.or(design.model.threshold);
        let spec = ModelSpec { measure: spec.measure, threshold, ..design.model.clone() };
        let base = match &design.table {
            Some(table) => Plan::read(table, &spec)?,
            None => outline(&design, &spec)?,
        };
        let (mut network, measure) = (base.network.clone(), base.model.measure);
        if design.table.is_none() {
            network.studies.clear();
        }
        let id = |name: &String| {
            network.id(name).ok_or_else(|| {
                Problems::one(format!(
                    "The test names \"{name}\", which is in no trial. Choose among {}.",
                    listed(&network.treatments)
                ))
            })
        };
        let pair = [id(&design.test.treatment)?, id(&design.test.versus)?];
        let trials = trials(&design, measure, &network.treatments)?;
        if design.sd.is_some() && is_binary(measure) || design.baseline_risk.is_some() && !is_binary(measure)
        {
            return Err(Problems::one(format!(
                "The measure is the {}. Give baseline_risk only for a binary outcome, and sd only for a continuous one.",
                measure.name()
            )));
        }

        let Model { margin, threshold, .. } = base.model;
        let sign = base.model.benefit_sign();
        let given = given_truth(&design, &network, &trials, pair, sign * margin)?;
        let true_effect = given.as_ref().map(|truth| truth.effects[pair[0].0] - truth.effects[pair[1].0]);
        // A margin and an effect that were typed to four decimals are meant to be equal.
        let is_null = true_effect.is_some_and(|effect| sign * effect <= margin + 1e-3 * margin.abs());
        Ok(Self {
            levels,
            hypothesis: Hypothesis { measure, margin, threshold, true_effect, is_null },
            network,
            trials,
            truths: given.map_or_else(|| Truths::Drawn(base.into()), Truths::Given),
            spec: ModelSpec { measure: Some(measure), ..spec },
            pair,
            full_fits: design.full_fits,
            streams: Xoshiro256PlusPlus::seed_from_u64(design.seed).next_u64(),
        })
    }

    /// The trials that one replicate fits.
    pub(super) fn size(&self) -> usize {
        self.network.studies.len() + self.trials.len()
    }

    /// The data of this replicate, with the model that the design gives them.
    pub fn replicate(&self, number: u64) -> Result<Replicate, Problems> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.streams.wrapping_add(number));
        let seeds = [rng.next_u64(), rng.next_u64()];
        let truth = match &self.truths {
            Truths::Given(truth) => Cow::Borrowed(truth),
            Truths::Drawn(plan) => Cow::Owned(drawn_truth(plan, self.pair[1], seeds[0])?),
        };
        let mut network = self.network.clone();
        let notes = network.notes.len();
        let studies =
            self.trials.iter().map(|(name, trial)| trial.run(name.clone(), notes, &truth, &mut rng));
        network.studies.extend(studies);
        let model = Model { seed: seeds[1], ..Model::resolve(&self.spec, &network, None)? };
        Ok(Replicate {
            plan: Plan { network, model, warnings: Vec::new() },
            true_effect: truth.effects[self.pair[0].0] - truth.effects[self.pair[1].0],
        })
    }

    /// Fits these replicates, counted from 0.
    pub fn run(&self, replicates: Range<u64>) -> CaseResults {
        let mut results = CaseResults {
            levels: self.levels.clone(),
            hypothesis: self.hypothesis,
            tally: Tally::default(),
            full_fits: Vec::new(),
        };
        let rule = StoppingRule::new(self.hypothesis.threshold);
        for number in replicates {
            results.tally.replicates += 1;
            let outcome = self.replicate(number).ok().and_then(|Replicate { plan, true_effect }| {
                let again = (number < self.full_fits).then(|| plan.clone());
                let (is_rejected, draws) = rule.decide(plan, self.spec.warmup, self.pair)?;
                let full = again.map(|plan| FullFit::of(plan, self.pair, number, true_effect, is_rejected));
                Some((is_rejected, draws, full))
            });
            match outcome {
                Some((is_rejected, draws, full)) => {
                    results.tally.rejected += u64::from(is_rejected);
                    results.tally.draws += draws as u64;
                    results.full_fits.extend(full.flatten());
                }
                None => results.tally.failed += 1,
            }
        }
        results
    }
}

/// The chains of a treatment's effect against the reference, which itself has none.
pub(super) fn effect_chains<'a, 'b>(
    draws: &'b Draws<'a>,
    network: &Network,
    treatment: TreatmentId,
) -> Option<&'b [&'a [f64]]> {
    draws.of(Parameter::Effect { treatment, versus: network.reference })
}

/// What is wrong with a design in which nothing varies, before any trial is looked at.
fn faults(design: &Design) -> Vec<String> {
    let (model, test) = (&design.model, &design.test);
    let studies = design.studies.iter().fold(0, |sum: u64, trials| sum.saturating_add(trials.count));
    let is_drawn = design.effects.is_empty();
    let checks = [
        (!(1..=MOST_STUDIES as u64).contains(&studies), "A design needs from 1 to 5,000 trials."),
        (!(1..=MOST_REPLICATES).contains(&design.replicates), "Give from 1 to 100,000,000 replicates."),
        (design.full_fits > MOST_FULL_FITS, "At most 10,000 replicates can have full-length fits."),
        (!(0.0..LARGEST_EFFECT).contains(&design.tau), "The true τ (tau) is an SD. Give 0 or more."),
        (
            design.size.is_some_and(|size| !(1e-6..1e6).contains(&size)),
            "The size multiplies each trial's. Give a number above 0, and below a million.",
        ),
        (test.treatment == test.versus, "The test compares a treatment with itself. Choose two."),
        (
            test.threshold.zip(model.threshold).is_some_and(|(own, other)| own != other),
            "The test and the model have different thresholds. Give one of them.",
        ),
        (
            model.regression.is_some(),
            "Simulated trials have no covariates. Use a model without a regression.",
        ),
        (
            model.consistency.as_ref().is_some_and(|kind| *kind != Consistency::Consistent),
            "The test is simulated only under consistency. Use a model that assumes it.",
        ),
        (
            design.table.is_none() && !(model.exclude.is_empty() && model.merge.is_empty()),
            "The model's exclude and merge apply only to a table. Change the design's studies instead.",
        ),
        (is_drawn && design.table.is_none(), "Give each treatment's true effect in \"effects\"."),
        (
            is_drawn && design.table.is_some() && (design.tau != 0.0 || test.at_margin),
            "Without \"effects\", the effects and τ are drawn from the table's posterior. Give effects, or leave out tau and at_margin.",
        ),
    ];
    checks.into_iter().filter(|check| check.0).map(|check| check.1.into()).collect()
}

/// Every trial, with its name.
fn trials(design: &Design, measure: Measure, names: &[String]) -> Result<Vec<(String, Trial)>, Problems> {
    let mut all = Vec::new();
    for trials in design.studies.iter().filter(|trials| trials.count > 0) {
        let trial = Trial::new(design, trials, measure, names)?;
        for _ in 0..trials.count {
            all.push((format!("Simulated trial {}", all.len() + 1), trial.clone()));
        }
    }
    Ok(all)
}

/// The plan of the design's trials with no effects, which checks the network and the model once.
fn outline(design: &Design, spec: &ModelSpec) -> Result<Plan, Problems> {
    let treatments = design.treatments();
    let truth = Truth { effects: vec![0.0; treatments.len()], tau: 0.0 };
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let trials = trials(design, spec.measure.unwrap_or(Measure::OddsRatio), &treatments)?;
    let studies = trials.into_iter().map(|(name, trial)| trial.run(name, 0, &truth, &mut rng)).collect();
    Plan::new(&Table { treatments, studies, ..Table::default() }, spec)
}

/// The truth that the design states, if it does. `boundary` is the margin as an effect.
fn given_truth(
    design: &Design,
    network: &Network,
    trials: &[(String, Trial)],
    [treatment, versus]: [TreatmentId; 2],
    boundary: f64,
) -> Result<Option<Truth>, Problems> {
    if design.effects.is_empty() {
        return Ok(None);
    }
    let mut needed = design.treatments();
    let unknown = design.effects.keys().filter(|name| !needed.contains(name) && network.id(name).is_none());
    let mut faults: Vec<String> = unknown
        .map(|name| {
            format!("The effects name \"{name}\", which is in no trial. Check the spelling, or remove it.")
        })
        .collect();
    needed.extend([treatment, versus].map(|id| network.name(id).to_owned()));
    let mut truth = Truth { effects: vec![0.0; network.treatments.len()], tau: design.tau };
    for (id, name) in network.ids().zip(&network.treatments).filter(|(_, name)| needed.contains(name)) {
        match design.effects.get(name) {
            _ if id == treatment && design.test.at_margin => {}
            Some(&effect) if effect.abs() < LARGEST_EFFECT => truth.effects[id.0] = effect,
            _ => faults.push(format!("Give the true effect of {name} in \"effects\".")),
        }
    }
    if design.test.at_margin {
        truth.effects[treatment.0] = truth.effects[versus.0] + boundary;
    }
    faults.extend(trials.iter().find_map(|(_, trial)| trial.impossible_risk(&truth)).map(|(id, risk)| {
        format!(
            "The baseline risk and the true effect give {} a risk of {risk:.3}. Change one of them, so that it lies from 0 to 1.",
            network.name(id)
        )
    }));
    Problems::unless_empty(faults).map(|()| Some(truth))
}

/// One draw from a posterior, with the effects against `versus`. A fit of its own makes it
/// independent of every other replicate's.
fn drawn_truth(plan: &Plan, versus: TreatmentId, seed: u64) -> Result<Truth, Problems> {
    let mut plan = plan.clone();
    (plan.model.chains, plan.model.draws, plan.model.seed) = (1, Some(TRUTH_DRAWS), seed);
    let fit = Fit::run(plan)?;
    let (draws, network) = (fit.draws(), &fit.plan().network);
    let last = |chains: Option<&[&[f64]]>| chains.map_or(0.0, |chains| chains[0][TRUTH_DRAWS - 1]);
    let effect = |treatment| last(effect_chains(&draws, network, treatment));
    let effects = network.ids().map(|treatment| effect(treatment) - effect(versus)).collect();
    Ok(Truth { effects, tau: last(draws.of(Parameter::Tau)) })
}
