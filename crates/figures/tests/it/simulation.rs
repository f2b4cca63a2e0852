//! A simulation's figure is legible whatever is varied.

use upsilon_engine::simulate::{Design, Factor, PRESETS, Simulation, Sweep};
use upsilon_figures::Figure;
use upsilon_figures::simulation::{Simulated, rates};

use crate::legible::assert_legible;

fn figure(design: &Design) -> Figure {
    rates(Simulated { design, results: &Simulation::new(design).unwrap().run(0..3) })
}

#[test]
fn the_presets() {
    for preset in PRESETS {
        let figure = figure(&(preset.design)());
        assert_legible(preset.id, &figure);
        assert_eq!(figure.svg(800).contains("Nominal 2.5%"), preset.id != "power");
    }
}

#[test]
fn nothing_or_no_number_along_the_curve() {
    let plain = Design::of_paper(100.0, 0.2);
    let thresholds = Sweep::of(Factor::Threshold, [0.9, 0.975]);
    for (name, sweep, series, rows) in [
        ("one", None, vec![], 1),
        ("models", Some(Sweep::models()), vec![thresholds, Sweep::likelihoods()], 8),
        ("single", Some(Sweep::of(Factor::Tau, [0.1])), vec![], 1),
    ] {
        let figure = figure(&Design { sweep, series, ..plain.clone() });
        assert_legible(name, &figure);
        assert_eq!(figure.table.rows.len(), rows);
    }
}

#[test]
fn a_margin_is_read_as_the_effect_that_must_be_passed() {
    let mut design =
        Design { sweep: Some(Sweep::of(Factor::Margin, [0.0, 2f64.ln()])), ..Design::of_paper(100.0, 0.2) };
    design.model.better = Some(upsilon_engine::model::Better::Lower);
    assert_eq!(figure(&design).table.rows[1][0].text, "0.5");
}
