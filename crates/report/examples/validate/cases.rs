//! The tables and models that are compared. The tables beside this file are invented: small, with zero
//! cells, multi-arm trials and a repeated treatment, so that every part of a script bears on the posterior.

use serde_json::{Value, json};
use upsilon_engine::Plan;
use upsilon_engine::examples::Example;

const BINARY: &str = include_str!("tables/binary.csv");
const CONTRASTS: &str = include_str!("tables/contrasts.csv");
const MEANS: &str = include_str!("tables/means.csv");
const MIXED: &str = include_str!("tables/mixed.csv");
const NAMES: &str = include_str!("tables/names.csv");
const ORDERED: &str = include_str!("tables/ordered.csv");
const RATES: &str = include_str!("tables/rates.csv");

pub struct Case {
    /// Its group, a slash, and what sets it apart.
    pub name: String,
    pub plan: Plan,
}

fn case(name: &str, table: &str, model: Value) -> Case {
    let spec = serde_json::from_value(model).unwrap_or_else(|error| panic!("{name}: {error}"));
    Case { name: name.into(), plan: Plan::read(table, &spec).unwrap_or_else(|why| panic!("{name}: {why}")) }
}

fn example(id: &str) -> &'static str {
    Example::named(id).expect("it is built in").table
}

fn fixed_and_random(name: &str, table: &str, model: &Value) -> [Case; 2] {
    ["fixed", "random"].map(|effects| {
        let mut model = model.clone();
        model["effects"] = json!(effects);
        case(&format!("{name}-{effects}"), table, model)
    })
}

pub fn all() -> Vec<Case> {
    [measures(), contrasts(), priors(), inconsistency(), regressions(), tables()]
        .into_iter()
        .flatten()
        .collect()
}

/// A model, and one that differs a little: a comparison that passes them is too weak to trust.
pub fn near_miss() -> [Case; 2] {
    [0.5, 0.6].map(|sd| case("control/near-miss", BINARY, json!({"priors": {"tau": {"half_normal": sd}}})))
}

fn measures() -> Vec<Case> {
    let measures = [
        ("odds_ratio", BINARY),
        ("risk_ratio", BINARY),
        ("risk_difference", BINARY),
        ("hazard_ratio", BINARY),
        ("rate_ratio", RATES),
        ("mean_difference", MEANS),
        ("smd", MEANS),
        ("ordered_probit", ORDERED),
    ];
    let both = |(measure, table)| {
        fixed_and_random(&format!("measures/{measure}"), table, &json!({"measure": measure}))
    };
    measures.into_iter().flat_map(both).collect()
}

fn contrasts() -> Vec<Case> {
    let reduced = |measure: &str, table, zero_cells: &str| {
        let model = json!({"measure": measure, "likelihood": "contrast", "zero_cells": zero_cells});
        case(&format!("contrasts/{measure}-{zero_cells}"), table, model)
    };
    let mut cases = vec![
        case("contrasts/pairwise", example("diabetes-hba1c-pairwise"), json!({})),
        reduced("odds_ratio", BINARY, "half"),
        reduced("odds_ratio", BINARY, "one"),
        reduced("risk_ratio", BINARY, "half"),
        reduced("risk_difference", BINARY, "half"),
        reduced("hazard_ratio", BINARY, "half"),
        reduced("rate_ratio", RATES, "half"),
        reduced("mean_difference", MEANS, "half"),
        reduced("smd", MEANS, "half"),
        case("contrasts/mixed-hazard_ratio", MIXED, json!({"measure": "hazard_ratio"})),
    ];
    cases.extend(fixed_and_random("contrasts/given", CONTRASTS, &json!({})));
    cases.extend(fixed_and_random("contrasts/mixed", MIXED, &json!({})));
    cases
}

fn priors() -> Vec<Case> {
    let priors = [
        ("uniform", json!({"tau": {"uniform": 0.8}})),
        ("half-cauchy", json!({"tau": {"half_cauchy": 0.2}})),
        ("log-normal", json!({"tau": {"log_normal_variance": [-2.56, 1.74]}})),
        ("log-t", json!({"tau": {"log_t5_variance": [-3.44, 2.59]}})),
        ("informative", json!({"baseline_sd": 0.6, "effect_sd": 0.4})),
        ("nice-tsd", json!({"preset": "nice_tsd"})),
        ("gemtc", json!({"preset": "gemtc"})),
    ];
    let flat =
        json!({"priors": {"effect_sd": null, "coefficient_sd": null}, "regression": {"covariate": "dose"}});
    let binary =
        |(name, priors): (&str, Value)| case(&format!("priors/{name}"), BINARY, json!({"priors": priors}));
    priors.into_iter().map(binary).chain([case("priors/flat", MEANS, flat)]).collect()
}

fn inconsistency() -> Vec<Case> {
    let split = |a: &str, b: &str| json!({"consistency": {"split": [a, b]}});
    let ume = json!({"consistency": "ume"});
    let dose = json!({"covariate": "dose"});
    let mut cases = vec![
        case("inconsistency/ume-contrasts", CONTRASTS, ume.clone()),
        case("inconsistency/ume-regression", MEANS, json!({"consistency": "ume", "regression": dose})),
        case("inconsistency/split-reversed", BINARY, split("B", "A")),
        case("inconsistency/split-contrasts", CONTRASTS, split("B", "C")),
        case("inconsistency/split-mixed", MIXED, split("B", "C")),
        case("inconsistency/split-ordered", ORDERED, split("B", "C")),
        case(
            "inconsistency/split-smd",
            MEANS,
            json!({"measure": "smd", "consistency": {"split": ["B", "C"]}}),
        ),
        case(
            "inconsistency/split-regression",
            BINARY,
            json!({"measure": "odds_ratio", "consistency": {"split": ["C", "D"]}, "regression": dose}),
        ),
    ];
    cases.extend(fixed_and_random("inconsistency/ume", BINARY, &ume));
    cases.extend(fixed_and_random("inconsistency/split", BINARY, &split("B", "C")));
    cases
}

fn regressions() -> Vec<Case> {
    let mut cases = Vec::new();
    for interaction in ["shared", "exchangeable", "unrelated"] {
        let model = json!({
            "measure": "odds_ratio", "regression": {"covariate": "dose", "interaction": interaction},
            "priors": {"tau": {"half_normal": 0.5}},
        });
        cases.extend(fixed_and_random(&format!("regressions/{interaction}"), BINARY, &model));
        // The reference is last in the order, and must still be each study's baseline.
        let model = json!({
            "measure": "odds_ratio", "regression": {"baseline_risk": true, "interaction": interaction},
            "exclude": if interaction == "shared" { vec![] } else { vec!["Eight", "Nine"] },
            "reference": "A", "order": ["D", "C", "B", "A"], "priors": {"baseline_sd": 3, "coefficient_sd": 1},
            "draws": 4000,
        });
        cases.push(case(&format!("regressions/baseline-{interaction}"), BINARY, model));
    }
    let (dose, baseline) = (json!({"covariate": "dose", "center": 20}), json!({"baseline_risk": true}));
    for (name, table, measure, regression) in [
        ("subgroup", BINARY, "hazard_ratio", &json!({"covariate": "setting", "center": 0})),
        ("risk_ratio", BINARY, "risk_ratio", &dose),
        ("ordered", ORDERED, "ordered_probit", &dose),
        ("contrasts", CONTRASTS, "as_given", &dose),
        ("mixed", MIXED, "odds_ratio", &dose),
        ("baseline-risk_difference", BINARY, "risk_difference", &baseline),
        ("baseline-rates", RATES, "rate_ratio", &baseline),
        ("baseline-means", MEANS, "mean_difference", &baseline),
        ("baseline-mixed", MIXED, "odds_ratio", &baseline),
    ] {
        let model = json!({
            "measure": measure, "effects": "fixed", "regression": regression, "reference": "A", "draws": 4000,
        });
        cases.push(case(&format!("regressions/{name}"), table, model));
    }
    cases
}

fn tables() -> Vec<Case> {
    let changed = json!({
        "merge": {"C or D": ["C", "D"]}, "exclude": ["Six"], "reference": "B", "order": ["C or D", "A", "B"],
        "better": "lower", "margin": 0.3,
    });
    let one_study = "study,treatment,events,n\nOnly,A,4,30\nOnly,B,11,31\n";
    let two_categories = "study,treatment,cat0,cat1\nOne,A,20,10\nOne,B,12,19\nTwo,A,30,9\nTwo,B,28,12\n";
    let tiny =
        "study,treatment,mean,se\nOne,A,3e-7,2e-8\nOne,B,4e-7,3e-8\nTwo,A,5e-7,2e-8\nTwo,B,5.1e-7,2e-8\n";
    vec![
        case("tables/merged-and-excluded", BINARY, changed),
        case(
            "tables/names",
            NAMES,
            json!({"effects": "fixed", "regression": {"covariate": "x\"); stop(\"covariate"}}),
        ),
        case("tables/one-study", one_study, json!({"effects": "fixed"})),
        case("tables/two-categories", two_categories, json!({"effects": "fixed"})),
        case("tables/tiny-units", tiny, json!({"effects": "fixed"})),
        case("tables/smoking", example("smoking"), json!({})),
        case("tables/parkinsons", example("parkinsons"), json!({"effects": "fixed", "better": "lower"})),
        case("tables/copd", example("copd"), json!({"effects": "fixed", "better": "lower"})),
    ]
}
