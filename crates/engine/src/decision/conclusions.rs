//! A fit's decisions on υ and its leading treatment, and whether another fit overturns them.

use serde::{Deserialize, Serialize};

use crate::posterior::{Decision, Results, Share};
use crate::table::TreatmentId;

/// A fit overturns a conclusion when it lies this many Monte Carlo errors beyond the line. The base case
/// lies two or more on the near side, so the two fits then differ by over three errors of their difference.
pub(super) const CLEAR: f64 = 3.0;
/// A treatment within this many Monte Carlo errors of the leader is tied with it.
const TIED: f64 = 2.0;

const SHOWN: u8 = b'+';
const NOT_SHOWN: u8 = b'-';
const UNDECIDED: u8 = b'?';

/// What a base case concludes. It travels with every related fit, so it is small.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conclusions {
    pub treatments: Vec<String>,
    /// A letter for each treatment over each, row by row.
    decisions: String,
    pub leader: TreatmentId,
    /// Those whose mean effect is within Monte Carlo error of the leader's.
    pub tied: Vec<TreatmentId>,
}

/// How a related fit departs from the base case, by whose numbers it names treatments.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shifts {
    pub changes: Vec<Change>,
    /// How many more decisions crossed the threshold, but by no more than Monte Carlo error.
    pub unclear: usize,
    /// The treatment that clearly takes the lead, if one does.
    pub new_leader: Option<TreatmentId>,
    /// Whether, failing that, another has edged ahead by no more than Monte Carlo error.
    pub is_lead_unclear: bool,
    /// The treatments that the related fit lacks.
    pub lost: Vec<TreatmentId>,
}

/// A decision that went the other way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub treatment: TreatmentId,
    pub versus: TreatmentId,
    /// In the related fit, as is `is_shown`.
    pub upsilon: f64,
    pub is_shown: bool,
}

/// How far an estimate lies past the line at which a conclusion turns; below 0 the conclusion holds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Excess {
    pub value: f64,
    pub mcse: f64,
}

impl Excess {
    pub fn errors(self) -> f64 {
        self.value / self.mcse
    }
}

/// A related fit, as far as its conclusions go. Treatments have its own numbers.
pub(super) trait Estimated {
    fn treatments(&self) -> &[String];
    fn threshold(&self) -> f64;
    fn upsilon(&self, treatment: TreatmentId, versus: TreatmentId) -> Option<Share>;
    /// How much better the treatment's mean effect is.
    fn advantage(&self, treatment: TreatmentId, versus: TreatmentId) -> Option<Excess>;
}

impl Estimated for Results {
    fn treatments(&self) -> &[String] {
        &self.treatments
    }

    fn threshold(&self) -> f64 {
        self.model.threshold
    }

    fn upsilon(&self, treatment: TreatmentId, versus: TreatmentId) -> Option<Share> {
        self.superiority_of(treatment, versus).map(|pair| Share { value: pair.probability, mcse: pair.mcse })
    }

    /// Most pairs carry no diagnostics, so the worst-mixing parameter stands in for each.
    fn advantage(&self, treatment: TreatmentId, versus: TreatmentId) -> Option<Excess> {
        let summary = self.effect(treatment, versus)?.summary;
        let draws = (self.sampling.draws * self.model.chains) as f64;
        let ess = self.monitored().filter_map(|summary| summary.ess_bulk).fold(draws, f64::min);
        Some(Excess { value: self.model.benefit_sign() * summary.mean, mcse: summary.sd / ess.sqrt() })
    }
}

/// The treatment with the best posterior mean effect, which a risk-neutral decision recommends.
pub fn leader(results: &Results) -> TreatmentId {
    let benefit = |id| {
        let effect = results.effect(id, results.reference());
        effect.map_or(0.0, |effect| results.model.benefit_sign() * effect.summary.mean)
    };
    results.ids().max_by(|&a, &b| benefit(a).total_cmp(&benefit(b))).expect("a network has treatments")
}

impl Conclusions {
    pub fn of(results: &Results) -> Self {
        let letter = |a, b| match results.superiority_of(a, b).map(|pair| pair.decision) {
            Some(Decision::Shown) => SHOWN,
            Some(Decision::NotShown) => NOT_SHOWN,
            Some(Decision::TooClose) | None => UNDECIDED,
        };
        let decisions = results.ids().flat_map(|a| results.ids().map(move |b| char::from(letter(a, b))));
        let leader = leader(results);
        let is_tied =
            |&id: &TreatmentId| results.advantage(leader, id).is_some_and(|lead| lead.errors() < TIED);
        Self {
            treatments: results.treatments.clone(),
            decisions: decisions.collect(),
            leader,
            tied: results.ids().filter(is_tied).collect(),
        }
    }

    /// How many claims that one treatment beats another are shown.
    pub fn shown(&self) -> usize {
        self.count(SHOWN)
    }

    /// How many are too close to call, and so can never count as changed.
    pub fn undecided(&self) -> usize {
        self.count(UNDECIDED) - self.treatments.len()
    }

    fn count(&self, letter: u8) -> usize {
        self.decisions.bytes().filter(|&other| other == letter).count()
    }

    /// What these results overturn.
    pub fn shifts_in(&self, results: &Results) -> Shifts {
        self.weigh(results).0
    }

    /// Each of the base case's treatments in a fit that lists them otherwise.
    pub(super) fn matched(&self, treatments: &[String]) -> Vec<Option<TreatmentId>> {
        let id = |name| treatments.iter().position(|other| other == name).map(TreatmentId);
        self.treatments.iter().map(id).collect()
    }

    /// The shifts, and how near the nearest of the other conclusions is to turning, in Monte Carlo errors.
    pub(super) fn weigh(&self, fit: &dyn Estimated) -> (Shifts, f64) {
        let (own, threshold) = (self.matched(fit.treatments()), fit.threshold());
        let ids = (0..own.len()).map(TreatmentId);
        let lost = ids.clone().filter(|id| own[id.0].is_none()).collect();
        let (mut shifts, mut nearest) = (Shifts { lost, ..Shifts::default() }, f64::NEG_INFINITY);

        let pairs = ids.clone().flat_map(|a| ids.clone().map(move |b| (a, b)));
        for ((treatment, versus), letter) in pairs.zip(self.decisions.bytes()) {
            let pair = own[treatment.0].zip(own[versus.0]).filter(|_| letter != UNDECIDED);
            let Some(upsilon) = pair.and_then(|(a, b)| fit.upsilon(a, b)) else { continue };
            let is_shown = letter == NOT_SHOWN;
            let errors = past(upsilon, threshold).errors() * if is_shown { 1.0 } else { -1.0 };
            if errors >= CLEAR {
                shifts.changes.push(Change { treatment, versus, upsilon: upsilon.value, is_shown });
            } else {
                shifts.unclear += usize::from(errors > 0.0);
                nearest = nearest.max(errors);
            }
        }

        let Some(leader) = own[self.leader.0] else { return (shifts, nearest) };
        let rivals = ids.filter_map(|id| Some((id, fit.advantage(own[id.0]?, leader)?)));
        let (clear, others): (Vec<_>, Vec<_>) =
            rivals.filter(|(id, _)| !self.tied.contains(id)).partition(|(_, lead)| lead.errors() >= CLEAR);
        shifts.new_leader = clear.iter().max_by(|a, b| a.1.value.total_cmp(&b.1.value)).map(|rival| rival.0);
        if clear.is_empty() {
            shifts.is_lead_unclear = others.iter().any(|(_, lead)| lead.value > 0.0);
            nearest = others.iter().map(|(_, lead)| lead.errors()).fold(nearest, f64::max);
        }
        (shifts, nearest)
    }
}

/// A share near 0 or 1 understates its own error, so the error is at least what it would be at the threshold.
fn past(upsilon: Share, threshold: f64) -> Excess {
    let variance = |p: f64| p * (1.0 - p);
    let widening = match variance(upsilon.value) {
        // The error of a share of none or all is 1/√2 of one draw's share.
        0.0 => variance(threshold) * std::f64::consts::SQRT_2 / upsilon.mcse,
        own => variance(threshold) / own,
    };
    Excess { value: upsilon.value - threshold, mcse: upsilon.mcse * widening.max(1.0).sqrt() }
}

impl Shifts {
    /// Whether a decision or the lead changed.
    pub fn any(&self) -> bool {
        !self.changes.is_empty() || self.new_leader.is_some()
    }
}
