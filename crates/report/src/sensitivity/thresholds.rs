//! A threshold analysis in words.

use upsilon_engine::decision::{Conclusions, Evidence, Thresholds};
use upsilon_engine::words::listed;
use upsilon_figures::sensitivity::{Moved, threshold_plot};

use crate::numbers::effect;
use crate::{DataTable, Section, Subject};

/// The headline, then the most fragile study and comparison.
pub fn thresholds_in_words(subject: Subject, thresholds: &Thresholds) -> Vec<String> {
    let fragile =
        |moved: Moved| moved.evidence(thresholds).iter().filter(|evidence| evidence.is_fragile()).count();
    let share = |moved: Moved, one: &str, many: &str| match (fragile(moved), moved.evidence(thresholds).len())
    {
        (0, _) => None,
        (1, 1) => Some(format!("the one {one}")),
        (some, all) => Some(format!("{some} of the {all} {many}")),
    };
    let shares = [
        share(Moved::Comparison, "direct comparison", "direct comparisons"),
        share(Moved::Study, "study estimate", "study estimates"),
    ];
    let verdict = match listed(shares.into_iter().flatten()) {
        none if none.is_empty() => {
            "No study or comparison could overturn that by moving within its own 95% interval.".into()
        }
        some => format!("That could be overturned by {some}, each moving alone within its own 95% interval."),
    };
    let mut sentences =
        vec![format!("{} has the {} mean effect. {verdict}", thresholds.recommended, subject.best())];
    for (moved, kind) in [(Moved::Study, "study estimate"), (Moved::Comparison, "comparison")] {
        sentences.extend(
            moved.evidence(thresholds).first().and_then(|first| most_fragile(subject, moved, kind, first)),
        );
    }
    let tied = listed(Conclusions::of(subject.results).tied.iter().map(|&id| subject.results.name(id)));
    if !tied.is_empty() {
        sentences.push(format!(
            "The lead over {tied} is within Monte Carlo error, so read the nearest thresholds as 0."
        ));
    }
    if subject.model().margin != 0.0 {
        sentences.push("The lead goes by mean effect alone: the margin plays no part.".into());
    }
    sentences
}

fn most_fragile(subject: Subject, moved: Moved, kind: &str, evidence: &Evidence) -> Option<String> {
    let (threshold, measure) = (evidence.nearest()?, subject.measure());
    Some(format!(
        "The most fragile {kind} is {}: if its {} {} from {} to {}, {} would take the lead.",
        moved.name(evidence),
        measure.name(),
        if threshold.shift > 0.0 { "rose" } else { "fell" },
        effect(measure, evidence.estimate),
        effect(measure, evidence.estimate + threshold.shift),
        threshold.then
    ))
}

pub fn thresholds_section(subject: Subject, thresholds: &Thresholds) -> Section {
    let section =
        Section::new("Threshold analysis").paragraph(thresholds_in_words(subject, thresholds).join(" "));
    [Moved::Comparison, Moved::Study].into_iter().fold(section, |section, moved| {
        let figure = threshold_plot(subject, thresholds, moved);
        section.figure(&figure).table(DataTable::clone(&figure.table))
    })
}
