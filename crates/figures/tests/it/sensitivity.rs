//! The figures of sensitivity analyses and absolute effects are legible, and count truly.

use upsilon_engine::decision::{Baseline, Grid};
use upsilon_engine::model::{Effects, Measure, ModelSpec};
use upsilon_engine::table::{Table, TreatmentId};
use upsilon_figures::sensitivity::{
    Moved, absolute_effects, across_the_grid, icon_array, scenario_forest, threshold_plot, two_outcomes,
};
use upsilon_figures::tau_prior;

use crate::cases::Case;
use crate::legible::assert_legible;

fn assert_all_legible(name: &str, case: &Case, other: &Case) {
    let (subject, question) = (case.subject(), case.results.question());
    let thresholds = case.fit.thresholds(&question).unwrap();
    let absolute = case.fit.absolute(&Baseline::default(), &question).unwrap().summary();
    let mut figures = vec![
        ("study-thresholds", threshold_plot(subject, &thresholds, Moved::Study)),
        ("comparison-thresholds", threshold_plot(subject, &thresholds, Moved::Comparison)),
        ("absolute", absolute_effects(subject, &absolute)),
        (
            "scenarios",
            scenario_forest(subject, &[("Without the trials that were never published", &other.results)]),
        ),
        ("outcomes", two_outcomes([subject, other.subject()], &subject.model().reference)),
    ];
    figures.extend(icon_array(subject, &absolute, &absolute.treatments[1]).map(|figure| ("icons", figure)));
    figures.iter().for_each(|(kind, figure)| assert_legible(&format!("{name}-{kind}"), figure));
}

#[test]
fn with_any_outcome_and_long_names() {
    for id in ["smoking", "parkinsons", "warfarin", "copd"] {
        assert_all_legible(id, &Case::example(id, |_| {}), &Case::example(id, |spec| spec.better = None));
    }
    for count in [2, 41] {
        let name = |index| {
            format!("Cognitive behavioural therapy with sertraline-hydrochloride {index} mg twice daily")
        };
        let case = Case::of_names(&(0..count).map(name).collect::<Vec<_>>());
        assert_all_legible(&format!("long{count}"), &case, &case);
    }
}

#[test]
fn the_grid_marks_the_rows_that_change_the_decision() {
    let case = Case::example("smoking", |_| {});
    let grid = Grid::new(case.fit.plan(), &case.results, tau_prior).unwrap();
    let table = Table::read_for(upsilon_engine::examples::SMOKING.table, &Default::default()).unwrap();
    let answers: Vec<_> = grid.fits().iter().take(7).map(|fit| fit.run(&table)).collect();
    let findings = grid.findings(answers.iter().map(|answer| answer.as_ref().into()));
    let figure = across_the_grid(case.subject(), &findings, [TreatmentId(2), TreatmentId(3)]);
    assert_legible("grid", &figure);
    let changed = figure.table.rows.iter().filter(|row| row[5].text == "Yes").map(|row| row[0].text.as_str());
    assert_eq!((changed.collect::<Vec<_>>(), figure.table.rows.len()), (vec!["Fixed effect"], 8));
}

#[test]
fn an_icon_array_counts_those_who_are_spared() {
    let model = ModelSpec {
        effects: Some(Effects::Fixed),
        measure: Some(Measure::RiskRatio),
        ..ModelSpec::default()
    };
    let table = "study,treatment,events,n\n1,A,400000,1000000\n1,B,300000,1000000";
    let case = Case::new(table, model);
    let baseline = Baseline { value: Some(0.2), ..Baseline::default() };
    let absolute = case.fit.absolute(&baseline, &case.results.question()).unwrap().summary();
    let figure = icon_array(case.subject(), &absolute, &absolute.treatments[1]).unwrap();
    assert!(
        figure.alt.contains("150 with the event either way; 50 with it only on A; 800 without"),
        "{}",
        figure.alt
    );
}
