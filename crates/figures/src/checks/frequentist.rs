//! The posterior beside the frequentist estimates.

use upsilon_engine::checks::Frequentist;
use upsilon_engine::model::Effects;
use upsilon_engine::table::TreatmentId;

use super::axis;
use crate::kit::{Colour, Font, Forest, Key, Legend, Mark, Row};
use crate::numbers::estimate;
use crate::{Cell, DataTable, Figure, Subject, Words, capitalised};

/// Each treatment against the reference, both ways of estimating it, under the model's kind of effects.
pub fn beside_frequentist(subject: Subject, frequentist: &Frequentist) -> Figure {
    let (measure, results, versus) = (subject.measure(), subject.results, subject.results.reference());
    let is_random = subject.model().effects == Effects::Random;
    let model = if is_random { &frequentist.random } else { &frequentist.fixed };
    let both = |id: TreatmentId| {
        (
            results.name(id),
            results.effect(id, versus).map(|effect| effect.summary.interval()),
            model.effects[id.0][versus.0].interval(),
        )
    };
    let lines: Vec<_> = results.ids().filter(|&id| id != versus).map(both).collect();
    let (mut rows, mut cells) = (Vec::new(), Vec::new());
    for &(name, posterior, least_squares) in &lines {
        let colour = subject.colour(name);
        let row = |label: &str, method: &str, mark: Mark, interval| {
            let shown = estimate(measure, interval);
            Row::new(label, vec![mark], vec![shown.clone()]).with_tip(format!("{name}, {method}: {shown}"))
        };
        rows.push(posterior.map_or(Row::heading(name), |own| {
            row(name, "Bayesian", Mark::estimate(own, colour), own).bold()
        }));
        rows.push(Row {
            font: Font::NOTE,
            ..row("Frequentist", "frequentist", Mark::hollow(least_squares, colour), least_squares)
        });
        let figures = [posterior, Some(least_squares)]
            .map(|own| own.map_or_else(Default::default, |own| Cell::estimate(measure, own)));
        cells.push([Cell::text(name)].into_iter().chain(figures.into_iter().flatten()).collect());
    }
    let reach = axis(measure, lines.iter().flat_map(|line| line.1.into_iter().chain([line.2])));
    let forest = Forest::new(reach, &[&format!("{} (95%\u{a0}interval)", capitalised(measure.name()))], rows)
        .with_sides(subject.sides("the treatment", results.name(versus)));
    let legend = Legend::default()
        .with(Key::Dot(Colour::MUTED), "Bayesian")
        .with(Key::Ring(Colour::MUTED), "Frequentist");
    let notes = [
        (
            subject.network.studies.iter().any(|study| study.arms[0].data.counts().is_some()),
            "Least squares is biased where events are few. ",
        ),
        (is_random, "Frequentist intervals take τ as known, so they tend to be narrower. "),
        (subject.model().regression.is_some(), "The frequentist model has no covariate. "),
    ];
    let notes: String = notes.iter().filter(|note| note.0).map(|note| note.1).collect();
    let words = Words {
        title: format!("{} against {}, by both methods", capitalised(measure.name()), results.name(versus)),
        hint: format!("{notes}Any large gap is worth tracing."),
        setting: format!("The frequentist estimates are by weighted least squares. {}", subject.setting()),
        alt: format!("A forest plot of Bayesian and frequentist estimates for {} treatments.", lines.len()),
    };
    let columns = [
        "Treatment",
        "Bayesian",
        "Bayesian lower",
        "Bayesian upper",
        "Frequentist",
        "Frequentist lower",
        "Frequentist upper",
    ];
    Figure::new(words, DataTable::new(&columns, cells), (forest, legend))
}
