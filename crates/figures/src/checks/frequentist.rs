//! The posterior beside the frequentist estimates.

use upsilon_engine::checks::Frequentist;
use upsilon_engine::model::Effects;
use upsilon_engine::table::TreatmentId;

use super::axis;
use crate::kit::{Colour, Forest, Key, Legend, Mark, Row};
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
        let marks = posterior
            .map(|posterior| Mark::estimate(posterior, colour))
            .into_iter()
            .chain([Mark::hollow(least_squares, colour)]);
        let [bayesian, other] = [posterior, Some(least_squares)]
            .map(|own| own.map_or(String::new(), |own| estimate(measure, own)));
        let tip = format!("{name}: Bayesian {bayesian}, frequentist {other}");
        rows.push(Row::new(name, marks.collect(), vec![bayesian, other]).bold().with_tip(tip));
        let figures = [posterior, Some(least_squares)]
            .map(|own| own.map_or_else(Default::default, |own| Cell::estimate(measure, own)));
        cells.push([Cell::text(name)].into_iter().chain(figures.into_iter().flatten()).collect());
    }
    let reach = axis(measure, lines.iter().flat_map(|line| line.1.into_iter().chain([line.2])));
    let forest = Forest::new(reach, &["Bayesian (95%\u{a0}CrI)", "Frequentist (95%\u{a0}CI)"], rows)
        .with_sides(subject.sides("the treatment", results.name(versus)));
    let legend = Legend::default()
        .with(Key::Dot(Colour::MUTED), "Bayesian")
        .with(Key::Ring(Colour::MUTED), "Frequentist");
    let words = Words {
        title: format!("{} against {}, by both methods", capitalised(measure.name()), results.name(versus)),
        hint: format!(
            "They differ where events are few{}.{}",
            if is_random {
                ", and frequentist intervals are narrower because they take τ as known"
            } else {
                ""
            },
            if subject.model().regression.is_some() {
                " The frequentist model has no covariate."
            } else {
                ""
            }
        ),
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
