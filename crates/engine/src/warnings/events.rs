//! Warnings about arms in which nobody, or everybody, had the event.

use super::studies_where;
use crate::Plan;
use crate::model::{Likelihood, Measure, ZeroCells};
use crate::network::Network;
use crate::table::{Arm, ArmData, DataKind, Study, TreatmentId};
use crate::words::listed;

fn has_none(arm: &Arm) -> bool {
    arm.data.counts().is_some_and(|(events, _)| events == 0.0)
}

fn has_all(arm: &Arm) -> bool {
    arm.data.counts().is_some_and(|(events, n)| Some(events) == n)
}

/// Whether an arm's likelihood stays high however low, and however high, its linear predictor goes.
fn is_open(measure: Measure, arm: &Arm) -> [bool; 2] {
    match measure {
        Measure::RiskDifference => [false, false],
        Measure::RiskRatio => [has_none(arm), false],
        // Everybody past the worst category still leaves the higher cuts to bound the arm.
        Measure::OrderedProbit => [has_none(arm), is_all_in_best(arm)],
        _ => [has_none(arm), has_all(arm)],
    }
}

fn is_all_in_best(arm: &Arm) -> bool {
    let ArmData::Ordered { counts } = &arm.data else { return false };
    counts.iter().flatten().rev().skip(1).all(|&count| count == 0.0)
}

pub(super) fn uninformative_studies(plan: &Plan) -> Option<String> {
    let measure = plan.model.measure;
    let open =
        |side: usize| studies_where(plan, |study| study.arms.iter().all(|arm| is_open(measure, arm)[side]));
    let facts = [
        open(0).map(|studies| format!("There are no events in any arm of {studies}.")),
        open(1).map(|studies| format!("Everybody had the event in every arm of {studies}.")),
    ];
    let facts: Vec<String> = facts.into_iter().flatten().collect();
    let consequence = match plan.model.likelihood {
        Likelihood::Arm => "is kept, but says next to nothing about the",
        Likelihood::Contrast => "counts only through its zero-cell correction in the",
    };
    (!facts.is_empty())
        .then(|| format!("{} Such a study {consequence} {}s.", facts.join(" "), measure.name()))
}

/// Treatments whose effect the likelihood bounds on one side at most.
pub(super) fn unbounded_treatments(plan: &Plan) -> Option<String> {
    let (network, measure) = (&plan.network, plan.model.measure);
    let count = network.treatments.len();
    let (mut closed_arms, mut is_always_open) = (vec![0; count], vec![[true; 2]; count]);
    for study in &network.studies {
        for arm in &study.arms {
            let (id, [low, high]) = (arm.treatment.0, is_open(measure, arm));
            closed_arms[id] += usize::from(!low && !high);
            is_always_open[id] = [is_always_open[id][0] && low, is_always_open[id][1] && high];
        }
    }
    let anchor = (0..count).rev().max_by_key(|&id| closed_arms[id])?;
    let is_bounded = network.bounded_against(TreatmentId(anchor), measure);
    let names = |test: &dyn Fn(usize) -> bool| {
        let names = listed((0..count).filter(|&id| test(id)).map(|id| &network.treatments[id]));
        (!names.is_empty()).then_some(names)
    };
    let is_loose = |id: usize| !is_bounded[id] && is_always_open[id] == [false; 2];
    let facts = [
        names(&|id| is_always_open[id][0]).map(|names| format!("There are no events in any arm of {names}.")),
        names(&|id| is_always_open[id][1])
            .map(|names| format!("Everybody had the event in every arm of {names}.")),
        names(&is_loose).map(|names| {
            format!(
                "Only arms in which nobody, or everybody, had the event link {names} to {}.",
                network.treatments[anchor]
            )
        }),
    ];
    let facts: Vec<String> = facts.into_iter().flatten().collect();
    let source = if plan.model.likelihood == Likelihood::Arm { "prior" } else { "zero-cell correction" };
    (!facts.is_empty()).then(|| {
        format!(
            "{} The data limit such a treatment's effect on one side at most, so its size comes from the {source}.",
            facts.join(" ")
        )
    })
}

impl Network {
    /// For each treatment, whether the arms' likelihood bounds its effect against `versus` on both sides.
    pub fn bounded_against(&self, versus: TreatmentId, measure: Measure) -> Vec<bool> {
        // A study keeps one treatment from falling far below another, unless its arm may fall or the other may rise.
        let count = self.treatments.len();
        let (mut held_up_by, mut holds_up) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        for study in &self.studies {
            for arm in study.arms.iter().filter(|arm| !is_open(measure, arm)[0]) {
                for other in study.arms.iter().filter(|other| !is_open(measure, other)[1]) {
                    held_up_by[arm.treatment.0].push(other.treatment.0);
                    holds_up[other.treatment.0].push(arm.treatment.0);
                }
            }
        }
        let (below, above) = (reached(&held_up_by, versus.0), reached(&holds_up, versus.0));
        below.into_iter().zip(above).map(|(below, above)| below && above).collect()
    }
}

/// Which nodes can be reached from `start`.
fn reached(links: &[Vec<usize>], start: usize) -> Vec<bool> {
    let (mut seen, mut waiting) = (vec![false; links.len()], vec![start]);
    while let Some(node) = waiting.pop() {
        if !std::mem::replace(&mut seen[node], true) {
            waiting.extend(&links[node]);
        }
    }
    seen
}

pub(super) fn corrections(plan: &Plan) -> Option<String> {
    let is_reduced =
        plan.model.likelihood == Likelihood::Contrast && plan.network.kind() != DataKind::Relative;
    let has_zero = |study: &Study| study.arms.iter().any(|arm| has_none(arm) || has_all(arm));
    let studies = studies_where(plan, |study| is_reduced && has_zero(study))?;
    let rule = match plan.model.zero_cells {
        ZeroCells::Half => "0.5 is added to every cell of such a study",
        ZeroCells::One => {
            "a count of no events becomes 1, and where everybody had the event 0.5 is added to every cell"
        }
    };
    Some(format!(
        "There is a zero cell in {studies}. To form contrasts, {rule}. The arm likelihood needs no correction."
    ))
}
