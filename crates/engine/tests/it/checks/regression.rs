//! A regression's bands, its neighbours, and what it does to the checks of consistency.

use serde_json::{Value, json};
use upsilon_engine::Plan;
use upsilon_engine::checks::{
    BaselineScale, ConsistencyChecks, Weighting, regressions_beside, regressions_to_try,
};
use upsilon_engine::examples::{self, Example};
use upsilon_engine::model::ModelSpec;
use upsilon_engine::posterior::{Detail, Question};
use upsilon_engine::table::Table;

use super::example;
use crate::{fitted, near, plan};

/// B gains x and C gains 2x. The trials of B against C have the highest x, so only the covariate makes a conflict.
const TRIALS: &str = "study,treatment,diff,se,x\n1,A,,,0\n1,B,0,0.1,0\n2,A,,,1\n2,B,1,0.1,1\n3,A,,,0\n3,C,0,0.1,0\n\
                      4,A,,,1\n4,C,2,0.1,1\n5,B,,,4\n5,C,4,0.1,4\n6,B,,,5\n6,C,5,0.1,5\n";

fn on_x() -> Value {
    json!({"effects": "fixed", "reference": "A", "regression": {"covariate": "x", "interaction": "unrelated"}})
}

#[test]
fn a_band_is_the_effect_at_each_value() {
    let (fit, results) = fitted(TRIALS, on_x());
    let bubbles = fit.bubbles().unwrap();
    assert_eq!((bubbles.unplotted, bubbles.regressor.range), (2, [0.0, 5.0]));
    let trend = &bubbles.trends[1];
    assert_eq!(
        trend.studies.iter().map(|own| (own.x, own.effect.estimate.round())).collect::<Vec<_>>(),
        [(0.0, 0.0), (1.0, 2.0)]
    );
    for &(x, band) in trend.band.iter().step_by(6) {
        let there = fit.results(&Question { at: Some(x), ..results.question() }, Detail::Screen);
        let want = there.effect(there.id("C").unwrap(), there.reference()).unwrap().summary;
        near("the median", band.median, 2.0 * x, 0.06 * want.sd);
        near("the upper limit", band.q975, want.q975, 0.1 * want.sd);
    }
}

#[test]
fn a_conflict_that_the_covariate_explains_is_not_flagged() {
    let (fit, results) = fitted(TRIALS, on_x());
    let least_p = |weighting| {
        let checks = ConsistencyChecks::screen(fit.plan(), &weighting).unwrap();
        checks.splits.iter().map(|split| split.p_value()).fold(checks.loops[0].p_value, f64::min)
    };
    assert!(least_p(Weighting::default()) < 1e-9);
    assert!(least_p(Weighting::of(&results)) > 0.9);
}

#[test]
fn a_split_is_given_at_the_value_asked() {
    let mut model = on_x();
    model["consistency"] = json!({"split": ["B", "C"]});
    let (fit, results) = fitted(TRIALS, model);
    let split = fit.results(&Question { at: Some(5.0), ..results.question() }, Detail::Screen).split.unwrap();
    near("direct", split.direct.mean, 5.0, 0.02);
    near("indirect", split.indirect.mean, 5.0, 0.04);
    near("their difference", split.difference.mean, results.split.unwrap().difference.mean, 1e-9);
}

#[test]
fn every_regression_offered_can_be_fitted() {
    for Example { table: text, id, .. } in examples::ALL {
        let (base, table) = (plan(text, json!({})), Table::read(text, &Default::default()).unwrap());
        for related in regressions_to_try(&base, &Default::default()) {
            let plan = Plan::new(&table, &related.model).unwrap_or_else(|why| panic!("{id}: {why}"));
            let chosen = crate::plan(text, json!({"regression": related.model.regression}));
            assert_eq!(plan.model.priors, chosen.model.priors, "{id}");
            let beside = regressions_beside(&plan);
            assert!(
                beside[0].model.regression.is_none()
                    && beside.iter().all(|own| Plan::new(&table, &own.model).is_ok())
            );
        }
    }
    let names = |id| {
        regressions_to_try(&example(id, json!({})), &Default::default())
            .into_iter()
            .map(|own| own.name)
            .collect::<Vec<_>>()
    };
    assert_eq!(names("depression"), ["year", "baseline risk"]);
    assert!(names("diabetes-hba1c-pairwise").is_empty());
}

#[test]
fn baselines_come_back_from_their_link() {
    use BaselineScale::*;
    for scale in [Logit, LogRisk, Risk, Cloglog, LogRate, Probit, Mean, StandardisedMean] {
        near(scale.link_name(), scale.natural(scale.link(0.3).unwrap()), 0.3, 1e-9);
    }
    assert_eq!([Logit.link(1.0), LogRate.link(0.0), Mean.link(-2.0)], [None, None, Some(-2.0)]);
}

#[test]
fn a_covariate_that_is_tried_gets_a_prior_in_its_own_units() {
    let table =
        "study,treatment,events,n,dose\n1,A,5,50,1e-6\n1,B,6,50,1e-6\n2,A,5,50,5e-6\n2,B,20,50,5e-6\n";
    let slope_sd = |model: Value| {
        let spec: ModelSpec = serde_json::from_value(model).unwrap();
        let tried = regressions_to_try(&Plan::read(table, &spec).unwrap(), &spec.priors).remove(0).model;
        Plan::read(table, &tried).unwrap().model.priors.coefficient_sd
    };
    assert_eq!(slope_sd(json!({})), Some(1e7));
    assert_eq!(slope_sd(json!({"priors": {"coefficient_sd": 3}})), Some(3.0));
}

/// A baseline far out in a vague prior fits a control arm without events, and holds the slope at −1.
#[test]
fn a_control_arm_without_events_does_not_pin_the_slope() {
    let arms = [(0, 40, 9), (20, 200, 50), (9, 100, 27), (30, 150, 45), (6, 120, 24), (45, 160, 56)];
    let rows = arms.iter().enumerate().map(|(study, (control, n, treated))| {
        format!("{study},Placebo,{control},{n}\n{study},B,{treated},{n}\n")
    });
    let table = format!("study,treatment,events,n\n{}", rows.collect::<String>());
    let model = json!({"effects": "fixed", "regression": {"baseline_risk": true}, "draws": 2000});
    let (_, results) = fitted(&table, model);
    assert_eq!(results.model.priors.baseline_sd, Some(10.0));
    let slope = results.coefficients.unwrap()[0].summary;
    assert!(slope.median > -0.9 && slope.sd > 0.05, "{slope:?}");
}
