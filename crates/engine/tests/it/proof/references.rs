//! The examples against long runs of JAGS 4.3, whose summaries are in `tests/cases`.

use serde_json::{Value, json};
use upsilon_engine::examples::Example;
use upsilon_engine::posterior::{Results, Summary};
use upsilon_engine::table::TreatmentId;

use super::{SIGMAS, ess, same_share};
use crate::{fitted, near};

fn number(value: &Value, key: &str) -> f64 {
    value[key].as_f64().unwrap()
}

fn each<'a>(case: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    case[key].as_array().into_iter().flatten()
}

fn id(results: &Results, value: &Value, key: &str) -> TreatmentId {
    results.id(value[key].as_str().unwrap()).unwrap()
}

/// Allows for the Monte Carlo error of both sides, and returns the effective size of their difference.
fn same_summary(name: &str, got: &Summary, want: &Value) -> f64 {
    let (ours, figures) = (ess(name, got), json!(got));
    for key in ["mean", "sd", "q025", "median", "q975"] {
        let theirs = number(want, if key.starts_with('q') { "ess_tail" } else { "ess_bulk" });
        let error = number(want, &format!("mcse_{key}")) * (1.0 + theirs / ours).sqrt();
        // The stored errors are estimates too, and that of an extreme quantile can be a third too small.
        let tolerance = SIGMAS * error + 0.005 * number(want, "sd");
        near(&format!("{name}: {key}"), number(&figures, key), number(want, key), tolerance);
    }
    1.0 / (1.0 / ours + 1.0 / number(want, "ess_bulk"))
}

fn check(name: &str, case: &Value) {
    let mut model = case["model"].clone();
    model["draws"] = json!(5_000);
    let (_, results) = fitted(Example::named(case["example"].as_str().unwrap()).unwrap().table, model);
    let pair = |value: &Value| (id(&results, value, "treatment"), id(&results, value, "versus"));

    let mut summaries: Vec<(Summary, &Value)> =
        results.tau.map(|tau| (tau, &case["tau"])).into_iter().collect();
    assert_eq!(results.tau.is_some(), case["tau"].is_object());
    summaries.extend(
        each(case, "effects").map(|want| (results.effect(pair(want).0, pair(want).1).unwrap().summary, want)),
    );
    if let Some(split) = &results.split {
        let parts =
            [(split.direct, "direct"), (split.indirect, "indirect"), (split.difference, "difference")];
        summaries.extend(parts.map(|(summary, key)| (summary, &case["split"][key])));
    }
    let ess = summaries.iter().map(|(got, want)| same_summary(name, got, want)).reduce(f64::min).unwrap();

    if let Some(p_value) = case["split"]["p_value"].as_f64() {
        same_share(
            &format!("{name}: half of p"),
            results.split.as_ref().unwrap().p_value / 2.0,
            p_value / 2.0,
            ess,
        );
    }
    for want in each(case, "superiority") {
        let got = json!(results.superiority_of(pair(want).0, pair(want).1).unwrap());
        for key in ["probability", "normal_approximation"] {
            same_share(&format!("{name}: {key} of {want}"), number(&got, key), number(want, key), ess);
        }
    }
    for want in each(case, "ranks") {
        let got = &results.ranks[id(&results, want, "treatment").0];
        same_share(&format!("{name}: SUCRA of {want}"), got.sucra, number(want, "sucra"), ess);
        same_share(
            &format!("{name}: best of {want}"),
            got.probabilities[0],
            number(want, "probability_best"),
            ess,
        );
    }
    let (got, want) = (json!(results.fit), &case["fit"]);
    assert_eq!(number(&got, "data_points"), number(want, "data_points"), "{name}");
    for key in ["residual_deviance", "pd"] {
        let tolerance = SIGMAS * (2.0 * number(want, "data_points") / ess).sqrt();
        near(&format!("{name}: {key}"), number(&got, key), number(want, key), tolerance);
    }
}

#[test]
fn the_examples_match_jags() {
    let files: Vec<_> =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap().collect();
    assert!(!files.is_empty());
    for path in files.into_iter().map(|entry| entry.unwrap().path()) {
        let case = serde_json::from_str(&std::fs::read_to_string(&path).unwrap()).unwrap();
        check(&path.file_stem().unwrap().to_string_lossy(), &case);
    }
}
