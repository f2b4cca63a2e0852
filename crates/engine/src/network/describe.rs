//! The network in counts: studies, people and events by treatment and by comparison.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Network, Parts};
use crate::table::{Arm, DataKind, Study, TreatmentId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Description {
    pub total: Tally,
    /// Indexed by [`TreatmentId`].
    pub treatments: Vec<TreatmentTally>,
    /// The pairs that some study compares directly, in the order of the treatments.
    pub comparisons: Vec<ComparisonTally>,
    /// Studies of three or more different treatments.
    pub multi_arm_studies: usize,
    /// Independent loops of evidence. The arms of one trial cannot disagree, so they make no loop.
    pub loops: usize,
    /// The treatments of each connected part, the largest first.
    pub parts: Vec<Vec<TreatmentId>>,
}

/// A sum over studies. People and events are `None` unless every arm in the sum gives them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub studies: usize,
    pub people: Option<f64>,
    pub events: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TreatmentTally {
    pub name: String,
    pub tally: Tally,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ComparisonTally {
    /// In ascending order.
    pub pair: [TreatmentId; 2],
    /// Counts the arms of these two treatments only.
    pub tally: Tally,
    /// How many of its studies have further treatments.
    pub multi_arm_studies: usize,
    /// The study, if the link rests on only one.
    pub only_study: Option<String>,
}

impl Tally {
    const NONE: Self = Self { studies: 0, people: Some(0.0), events: Some(0.0) };

    /// Adds the study's arms of the treatments that `counted` accepts.
    fn add(&mut self, study: &Study, counted: impl Fn(TreatmentId) -> bool) {
        let events = |arm: &Arm| {
            arm.data.counts().filter(|_| study.kind() != DataKind::Ordered).map(|(events, _)| events)
        };
        self.studies += 1;
        for arm in study.arms.iter().filter(|arm| counted(arm.treatment)) {
            self.people = self.people.zip(arm.people).map(|(sum, people)| sum + people);
            self.events = self.events.zip(events(arm)).map(|(sum, events)| sum + events);
        }
    }
}

impl Network {
    pub fn describe(&self) -> Description {
        let mut total = Tally::NONE;
        let mut tallies = vec![Tally::NONE; self.treatments.len()];
        let mut comparisons: BTreeMap<[TreatmentId; 2], ComparisonTally> = BTreeMap::new();
        let mut designs = BTreeSet::new();
        let mut multi_arm_studies = 0;
        for study in &self.studies {
            let mut design: Vec<TreatmentId> = study.arms.iter().map(|arm| arm.treatment).collect();
            design.dedup();
            let multi_arm = usize::from(design.len() > 2);
            multi_arm_studies += multi_arm;
            total.add(study, |_| true);
            for (index, &first) in design.iter().enumerate() {
                tallies[first.0].add(study, |treatment| treatment == first);
                for &second in &design[index + 1..] {
                    let pair = [first, second];
                    let comparison = comparisons.entry(pair).or_insert(ComparisonTally {
                        pair,
                        tally: Tally::NONE,
                        multi_arm_studies: 0,
                        only_study: None,
                    });
                    comparison.tally.add(study, |treatment| pair.contains(&treatment));
                    comparison.multi_arm_studies += multi_arm;
                    comparison.only_study = (comparison.tally.studies == 1).then(|| study.name.clone());
                }
            }
            designs.insert(design);
        }
        let named = |(name, tally): (&String, Tally)| TreatmentTally { name: name.clone(), tally };
        let parts = self.parts();
        let comparisons: Vec<ComparisonTally> = comparisons.into_values().collect();
        let links = comparisons.len() - within_trial_links(&designs, &comparisons, self.treatments.len());
        Description {
            total,
            treatments: self.treatments.iter().zip(tallies).map(named).collect(),
            loops: links + parts.len() - self.treatments.len(),
            comparisons,
            multi_arm_studies,
            parts,
        }
    }
}

/// How many comparisons only close a loop among the arms of one design of trial (Lu and Ades 2006).
/// Those are the cycles of the comparisons that no other design makes, once the comparisons that
/// other designs do make have been drawn.
fn within_trial_links(
    designs: &BTreeSet<Vec<TreatmentId>>,
    comparisons: &[ComparisonTally],
    treatments: usize,
) -> usize {
    let pairs = |design: &[TreatmentId]| -> Vec<[TreatmentId; 2]> {
        let later = |(index, &first): (usize, &TreatmentId)| {
            design[index + 1..].iter().map(|&second| [first, second]).collect::<Vec<_>>()
        };
        design.iter().enumerate().flat_map(later).collect()
    };
    let mut makers: BTreeMap<[TreatmentId; 2], usize> = comparisons.iter().map(|c| (c.pair, 0)).collect();
    for pair in designs.iter().flat_map(|design| pairs(design)) {
        *makers.entry(pair).or_default() += 1;
    }
    let closing = |design: &Vec<TreatmentId>| {
        let (shared, own): (Vec<_>, Vec<_>) = pairs(design).into_iter().partition(|pair| makers[pair] > 1);
        let mut parts = Parts::new(treatments);
        for [a, b] in shared {
            parts.join(a.0, b.0);
        }
        own.iter().filter(|[a, b]| !parts.join(a.0, b.0)).count()
    };
    designs.iter().filter(|design| design.len() > 2).map(closing).sum()
}
