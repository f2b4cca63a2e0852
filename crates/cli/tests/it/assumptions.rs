//! `upsilon fit --checks` and `--at`.

use upsilon_engine::examples::{Example, SMOKING};

use crate::Folder;

#[test]
fn checks_are_run_only_when_asked_and_never_depend_on_threads() {
    let folder = Folder::with(&[("t.csv", SMOKING.table), ("m.json", r#"{"draws": 500}"#)]);
    assert!(folder.json("fit t.csv --model m.json --json").get("checks").is_none());
    let checks = &folder.json("fit --checks t.csv --model m.json --json")["checks"];
    assert_eq!(checks, &folder.json("fit t.csv --model m.json --json --checks=all --threads 1")["checks"]);
    let splits = checks["consistency"]["splits"].as_array().unwrap();
    assert!(
        splits.len() == 6
            && splits.iter().all(|split| split["posterior"]["split"]["p_value"].as_f64() > Some(0.04))
    );
    assert_eq!(checks["frequentist"]["total"]["df"], 23);

    let printed = folder.printed("fit t.csv --model m.json --checks");
    for words in [
        "No inconsistency detected",
        "Unrelated mean effects",
        "Loop differences",
        "Contribution matrix",
        "P-scores",
    ] {
        assert!(printed.contains(words), "\"{words}\" is not in: {printed}");
    }
}

#[test]
fn a_regression_is_given_at_any_value() {
    let model = r#"{"draws": 200, "regression": {"covariate": "year", "center": 2000}}"#;
    let folder = Folder::with(&[("t.csv", Example::named("depression").unwrap().table), ("m.json", model)]);
    let [centre, earlier] =
        ["", " --at 1990"].map(|at| folder.json(&format!("fit t.csv --model m.json --json{at}")));
    let mean = |summary: &serde_json::Value| summary["mean"].as_f64().unwrap();
    let moved = mean(&centre["effects"][0]) - 10.0 * mean(&centre["coefficients"][0]);
    assert!((mean(&earlier["effects"][0]) - moved).abs() < 1e-9 && earlier["at"] == 1990.0);
    folder.assert_refuses("fit t.csv --at 1990", "a model with a regression");
    folder.assert_refuses("fit t.csv --model m.json --at NaN", "needs a number");
}
