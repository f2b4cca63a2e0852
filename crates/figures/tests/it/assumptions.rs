//! The figures of the checks are legible, whatever the network.

use upsilon_engine::checks::{Checks, Evidence, Pair, Weighting};
use upsilon_engine::examples::{self, SMOKING};
use upsilon_engine::model::{Interaction, ModelSpec, Regression};
use upsilon_figures::checks::*;

use crate::cases::Case;
use crate::legible::assert_legible;

/// Returns how many figures applied.
#[track_caller]
fn assert_all_legible(name: &str, case: &Case) -> usize {
    let (plan, subject) = (case.fit.plan(), case.subject());
    let checks = Checks::without_refits(plan, &case.results).unwrap();
    let (consistency, matrix) = (checks.consistency.unwrap(), checks.contributions.unwrap());
    let evidence = Evidence::of(plan, &Weighting::of(&case.results), Pair::all(&plan.network)[0]).unwrap();
    let figures = [
        (!consistency.splits.is_empty()).then(|| node_splits(subject, &consistency.splits)),
        (!consistency.loops.is_empty()).then(|| loop_differences(subject, &consistency)),
        Some(deviance_against_deviance(subject, &case.results.fit)),
        Some(pairwise_forest(subject, &checks.pairwise[0])),
        Some(top_contributors(subject, &evidence)),
        contribution_matrix(subject, &matrix),
        risk_of_bias_shares(subject, &matrix),
        Some(funnel_plot(subject, &checks.funnel.unwrap())),
        Some(beside_frequentist(subject, &checks.frequentist.unwrap())),
        case.fit.bubbles().map(|bubbles| bubble_plot(subject, &bubbles)),
    ];
    let modifiers = checks.transitivity.iter().map(|modifier| modifier_by_comparison(subject, modifier));
    let figures: Vec<_> = figures.into_iter().flatten().chain(modifiers).collect();
    for (index, figure) in figures.iter().enumerate() {
        assert_legible(&format!("checks-{name}-{index}"), figure);
    }
    figures.len()
}

#[test]
fn the_examples() {
    for example in examples::ALL {
        assert_all_legible(example.id, &Case::example(example.id, |model| model.draws = Some(200)));
    }
}

#[test]
fn two_to_forty_one_long_names() {
    let long =
        |index| format!("Cognitive behavioural therapy with sertraline-hydrochloride {index} mg twice daily");
    for count in [2, 5, 41] {
        assert_all_legible(
            &format!("long{count}"),
            &Case::of_names(&(0..count).map(long).collect::<Vec<_>>()),
        );
    }
}

#[test]
fn regressions_and_ratings() {
    let rated = |line: &str| {
        let key = line.find(',').unwrap();
        format!("{line},{},{}\n", ["low", "unclear", "high"][key % 3], ["home", "ward"][key % 2])
    };
    let table = format!(
        "study,treatment,events,n,rob,care\n{}",
        SMOKING.table.lines().skip(1).map(rated).collect::<String>()
    );
    let on_care = Regression {
        covariate: Some("care".into()),
        interaction: Interaction::Exchangeable,
        ..Default::default()
    };
    for (name, regression) in
        [("care", on_care), ("baseline", Regression { baseline_risk: true, ..Default::default() })]
    {
        let model = ModelSpec { regression: Some(regression), draws: Some(200), ..SMOKING.spec() };
        assert_eq!(assert_all_legible(name, &Case::new(&table, model)), 13);
    }
}
