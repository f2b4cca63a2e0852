//! An outcome's scenarios in one forest plot.

use upsilon_engine::decision::PairEstimate;
use upsilon_engine::posterior::Results;
use upsilon_engine::words::listed;

use crate::forest::reaching;
use crate::kit::{Colour, Forest, Mark, Row};
use crate::numbers::{estimate, probability};
use crate::{Cell, DataTable, Figure, Subject, Words, capitalised};

/// Each treatment against the base case's reference. A scenario on another measure cannot share the axis.
pub fn scenario_forest(base: Subject, scenarios: &[(&str, &Results)]) -> Figure {
    let (measure, versus) = (base.measure(), &base.model().reference);
    let all = [("Base case", base.results)].into_iter().chain(scenarios.iter().copied());
    let (drawn, apart): (Vec<_>, Vec<_>) =
        all.partition(|(_, results)| results.model.measure == measure && results.id(versus).is_some());
    let mut treatments: Vec<&String> = Vec::new();
    for name in drawn.iter().flat_map(|(_, results)| &results.treatments).filter(|&name| name != versus) {
        if !treatments.contains(&name) {
            treatments.push(name);
        }
    }

    let (mut rows, mut cells, mut limits) = (Vec::new(), Vec::new(), Vec::new());
    for treatment in treatments {
        rows.push(Row::heading(treatment));
        for (index, &(name, results)) in drawn.iter().enumerate() {
            let ids = results.id(treatment).zip(results.id(versus));
            let Some(pair) = ids.and_then(|(a, b)| PairEstimate::of(results, a, b)) else { continue };
            let colour = index.checked_sub(1).map_or(Colour::MUTED, Colour::series);
            let figures = vec![estimate(measure, pair.effect), probability(pair.upsilon)];
            let tip = format!("{treatment}, {name}: {}; υ {}", figures[0], figures[1]);
            rows.push(Row::new(name, vec![Mark::estimate(pair.effect, colour)], figures).with_tip(tip));
            let named = [Cell::text(treatment), Cell::text(name)].into_iter();
            cells.push(
                named
                    .chain(Cell::estimate(measure, pair.effect))
                    .chain([Cell::probability(pair.upsilon)])
                    .collect(),
            );
            limits.push([pair.effect.q025, pair.effect.q975]);
        }
    }

    let name = capitalised(measure.name());
    let drawing =
        Forest::new(reaching(measure, &limits, 0.0), &[&format!("{name} (95%\u{a0}CrI)"), "υ"], rows)
            .with_sides(base.sides("the treatment", versus));
    let missing = match listed(apart.iter().map(|(name, _)| format!("“{name}”"))) {
        names if names.is_empty() => names,
        names => format!(" Not drawn, for having another measure or no {versus}: {names}."),
    };
    let words = Words {
        title: format!("{name} against {versus}, by scenario"),
        hint: format!(
            "υ: the probability of being {} than {versus}, by each scenario's own margin.{missing}",
            base.better()
        ),
        setting: format!("The base case follows. {}", base.setting()),
        alt: format!(
            "A forest plot of each treatment against {versus} under {}.",
            listed(drawn.iter().map(|(name, _)| name))
        ),
    };
    Figure::new(
        words,
        DataTable::new(&["Treatment", "Scenario", &name, "Lower 95%", "Upper 95%", "υ"], cells),
        drawing,
    )
}
