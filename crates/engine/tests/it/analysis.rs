//! Saved analyses and their scenarios.

use serde_json::{Value, json};
use upsilon_engine::analysis::{Analysis, Outcome, Scenario};
use upsilon_engine::examples::{self, Example};
use upsilon_engine::model::{Effects, Measure, Model, ModelSpec, TauPrior};

fn parkinsons(model: Value) -> Outcome {
    Outcome {
        model: serde_json::from_value(model).unwrap(),
        ..Example::named("parkinsons").unwrap().to_outcome()
    }
}

fn fitted(outcome: &Outcome, changes: Value) -> Model {
    let scenario = Scenario { name: "Changed".into(), model: serde_json::from_value(changes).unwrap() };
    outcome.plan(Some(&scenario)).unwrap().model
}

#[test]
fn every_example_survives_saving() {
    let analysis = Analysis::new(examples::ALL.iter().map(Example::to_outcome).collect());
    let text = format!("\u{feff}{}", analysis.to_json());
    assert!(Analysis::is_one(&text));
    assert_eq!(Analysis::read(&text), Ok(analysis));
    assert!(!examples::ALL.iter().any(|example| Analysis::is_one(example.table)));
    assert!(!Analysis::is_one("{study},treatment,events,n"));
}

#[test]
fn a_bad_file_gets_its_cause() {
    for (text, cause) in [
        (r#"{"format": 1, "outcomes": [{"name": "#, "ends too soon"),
        (r#"{"format": 1,, }"#, "line 1"),
        (r#"{"format": 2, "studies": []}"#, "newer"),
        (r#"{"effects": "fixed"}"#, "not a saved analysis"),
        (r#"{"format": 1, "outcomes": []}"#, "no outcomes"),
        (r#"{"format": 1, "outcomes": [{"name": "A"}]}"#, "table"),
        (r#"{"format": 1, "outcomes": [{"table": "", "model": {"efects": "fixed"}}]}"#, "efects"),
        (
            r#"{"format": 1, "outcomes": [{"table": "", "scenarios": [{"name": "Odd", "model": {"effects": 3}}]}]}"#,
            "Odd",
        ),
    ] {
        assert!(Analysis::is_one(text));
        let message = Analysis::read(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_scenario_keeps_the_priors_that_it_does_not_change() {
    let outcome = parkinsons(json!({"priors": {"coefficient_sd": 3}}));
    let base = outcome.plan(None).unwrap();
    let moves_defaults = |study: &String| {
        parkinsons(json!({"exclude": [study]}))
            .plan(None)
            .is_ok_and(|plan| plan.model.priors.tau != base.model.priors.tau)
    };
    let largest =
        base.network.studies.iter().map(|study| &study.name).find(|study| moves_defaults(study)).unwrap();
    assert_eq!(fitted(&outcome, json!({"exclude": [largest]})).priors, base.model.priors);

    let mut expected = base.model.priors;
    expected.tau = TauPrior::Uniform(5.0);
    assert_eq!(fitted(&outcome, json!({"priors": {"tau": {"uniform": 5}}})).priors, expected);
    assert_eq!(
        fitted(&outcome, json!({"priors": {"preset": "nice_tsd"}})).priors.coefficient_sd,
        Some(100.0)
    );
}

#[test]
fn another_measure_drops_what_was_on_the_old_scale() {
    let outcome = parkinsons(json!({"margin": 0.5, "priors": {"tau": {"uniform": 7}}}));
    let smd = fitted(&outcome, json!({"measure": "smd"}));
    assert_eq!((smd.measure, smd.priors.tau, smd.margin), (Measure::Smd, TauPrior::HalfNormal(1.0), 0.0));
    let same = fitted(&outcome, json!({"measure": "mean_difference"}));
    assert_eq!((same.priors.tau, same.margin), (TauPrior::Uniform(7.0), 0.5));
}

#[test]
fn a_scenario_is_the_difference_between_two_requests() {
    let outcome = parkinsons(json!({"seed": 5, "effects": "fixed"}));
    let scenario = Scenario::between(
        "Two chains",
        &outcome.model,
        &ModelSpec { seed: Some(5), chains: Some(2), ..ModelSpec::default() },
    );
    assert_eq!(Value::Object(scenario.model.clone()), json!({"chains": 2, "effects": null}));
    let model = outcome.plan(Some(&scenario)).unwrap().model;
    assert_eq!((model.seed, model.chains, model.effects), (5, 2, Effects::Random));
}
