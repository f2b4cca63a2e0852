//! Absolute effects in words.

use upsilon_engine::decision::{Absolute, BaselineSource, Quantity, leader};
use upsilon_engine::words::listed;
use upsilon_figures::sensitivity::{Amounts, absolute_effects, icon_array};

use crate::numbers::percent;
use crate::{DataTable, Section, Subject};

/// Below this share of draws, holding a risk within 0 to 1 moves no reported limit far.
const MOST_HELD: f64 = 0.005;

/// The baseline, and what the treatment at this place in the list does to it.
pub fn absolute_in_words(subject: Subject, absolute: &Absolute, treatment: usize) -> String {
    let (amounts, effect) = (Amounts(subject, absolute), &absolute.treatments[treatment]);
    let baseline = format!(
        "With {}, the {} is {}{}.",
        absolute.versus,
        amounts.name().to_lowercase(),
        amounts.text(amounts.baseline().value),
        amounts.unit()
    );
    let Some(difference) = effect.difference else { return baseline };
    let (size, way) = match (difference.median < 0.0, absolute.quantity) {
        (true, Quantity::Mean) => (difference.negated(), "lower"),
        (false, Quantity::Mean) => (difference, "higher"),
        (true, _) => (difference.negated(), "fewer"),
        (false, _) => (difference, "more"),
    };
    format!(
        "{baseline} With {} it is {}: {} {way}.",
        effect.treatment,
        amounts.text(effect.value),
        amounts.text(size)
    )
}

/// Reasons to doubt the figures.
pub fn absolute_cautions(subject: Subject, absolute: &Absolute) -> Vec<String> {
    let held = absolute.treatments.iter().filter(|effect| effect.held > MOST_HELD);
    let held = listed(held.map(|effect| format!("{} ({} of draws)", effect.treatment, percent(effect.held))));
    let mut cautions = Vec::new();
    if !held.is_empty() {
        cautions.push(format!(
            "At this baseline a constant {} gives a risk outside 0 to 1 for {held}. Those draws are held at the limit; an \
             odds ratio has no such fault.",
            subject.measure().name()
        ));
    }
    if let BaselineSource::Modelled { has_converged: false, .. } = absolute.source {
        cautions
            .push("The baseline's model has not converged. Ask for more draws, or type a baseline.".into());
    }
    cautions
}

pub fn absolute_section(subject: Subject, absolute: &Absolute) -> Section {
    let shown = absolute.featured(leader(subject.results));
    let figure = absolute_effects(subject, absolute);
    let words =
        format!("{} {}", absolute_in_words(subject, absolute, shown), Amounts(subject, absolute).source());
    let section = Section::new("Absolute effects")
        .paragraph(words)
        .list(absolute_cautions(subject, absolute))
        .figure(&figure)
        .table(DataTable::clone(&figure.table));
    icon_array(subject, absolute, &absolute.treatments[shown]).iter().fold(section, Section::figure)
}
