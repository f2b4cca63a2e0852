//! Units, origin, the order of rows and the choice of reference change no result.

use serde_json::json;
use upsilon_engine::analysis::Outcome;
use upsilon_engine::examples::{Example, SMOKING};
use upsilon_engine::posterior::Results;

use super::{SIGMAS, ess};
use crate::{fitted, near, plan};

#[track_caller]
fn same_results(got: &Results, want: &Results, unit: f64) {
    let id = |name: &String| got.id(name).unwrap();
    let effects = want.effects.iter().map(|effect| {
        (got.effect(id(&effect.treatment), id(&effect.versus)).unwrap().summary, effect.summary)
    });
    for (got, want) in effects.chain(got.tau.zip(want.tau)) {
        let error = SIGMAS * want.sd * (1.0 / ess("ours", &got) + 1.0 / ess("the original", &want)).sqrt();
        near("a mean", got.mean / unit, want.mean, error);
        // The error of an SD is within 1.5 times that of the mean, up to a kurtosis of 10.
        near("an SD", got.sd / unit, want.sd, 1.5 * error);
    }
    // A deviance has a variance of about twice its data points, and DIC moves twice as far as its mean.
    let draws = [got, want].map(|results| 1.0 / results.convergence().ess_bulk.unwrap());
    let error = 2.0 * (2.0 * want.fit.data_points as f64 * (draws[0] + draws[1])).sqrt();
    near("DIC", got.fit.dic, want.fit.dic, SIGMAS * error);
}

#[test]
fn units_and_origin() {
    let table = Example::named("parkinsons").unwrap().table;
    for measure in ["mean_difference", "smd"] {
        let original = fitted(table, json!({"measure": measure})).1;
        for (unit, origin) in [(1e4, 0.0), (1e-4, 0.0), (1e9, 0.0), (1.0, 5000.0), (1.0, -1e6)] {
            let convert = |line: &str| {
                let [n, sd, mean, arm] = line.rsplitn(4, ',').collect::<Vec<_>>()[..] else { unreachable!() };
                let (mean, sd) = (mean.parse::<f64>().unwrap(), sd.parse::<f64>().unwrap());
                format!("{arm},{},{},{n}\n", (mean + origin) * unit, sd * unit)
            };
            let rows: String = table.lines().skip(1).map(convert).collect();
            let converted =
                fitted(&format!("study,treatment,mean,sd,n\n{rows}"), json!({"measure": measure, "seed": 2}))
                    .1;
            same_results(&converted, &original, if measure == "smd" { 1.0 } else { unit });
        }
    }
}

/// Five trials whose effect grows with the covariate and the baseline, in the given units.
fn sloping(unit: f64, covariate_unit: f64) -> String {
    let trial = |(study, effect): (u8, f64)| {
        let (baseline, x) = (f64::from(study) * unit, f64::from(study) * covariate_unit);
        let (treated, se) = (baseline + effect * unit, 0.2 * unit);
        format!("S{study},A,{baseline:e},{se:e},{x:e}\nS{study},B,{treated:e},{se:e},{x:e}\n")
    };
    "study,treatment,mean,se,dose\n".to_owned()
        + &(1..).zip([0.4, 1.3, 1.4, 2.2, 2.4]).map(trial).collect::<String>()
}

#[test]
fn a_slope_is_the_same_in_any_units() {
    let slope = |table: &str, regression: serde_json::Value| {
        fitted(table, json!({"effects": "fixed", "regression": regression})).1.coefficients.unwrap()[0]
            .summary
    };
    for (regression, unit, covariate_unit, factor) in [
        (json!({"covariate": "dose"}), 1.0, 1e-6, 1e6),
        (json!({"covariate": "dose"}), 1e-3, 1e6, 1e-9),
        (json!({"baseline_risk": true}), 1e-6, 1.0, 1.0),
    ] {
        let want = slope(&sloping(1.0, 1.0), regression.clone());
        let got = slope(&sloping(unit, covariate_unit), regression);
        near("the slope", got.mean / factor, want.mean, SIGMAS * want.sd * (2.0 / ess("it", &want)).sqrt());
    }
}

#[test]
fn a_scenario_gives_a_new_covariate_its_own_prior() {
    let (text, regression) = (sloping(1.0, 1e-6), json!({"regression": {"covariate": "dose"}}));
    let outcome = Outcome { table: text.clone(), ..Outcome::default() };
    let scenario = serde_json::from_value(json!({"name": "Dose", "model": regression})).unwrap();
    assert_eq!(outcome.plan(Some(&scenario)).unwrap().model.priors, plan(&text, regression).model.priors);
    let exchangeable = json!({"regression": {"covariate": "dose", "interaction": "exchangeable"}});
    assert!(plan(&text, exchangeable).warnings.concat().contains("little room to differ"));
}

#[test]
fn row_order_changes_no_digit() {
    let mut lines: Vec<&str> = SMOKING.table.lines().collect();
    lines[1..].reverse();
    let split = json!({"split": ["Self-help", "Group counselling"]});
    for consistency in [json!("consistent"), json!("ume"), split] {
        let model = json!({"consistency": consistency, "draws": 200});
        assert_eq!(fitted(&lines.join("\n"), model.clone()).1, fitted(SMOKING.table, model).1);
    }
}

#[test]
fn any_reference() {
    let original = fitted(SMOKING.table, json!({})).1;
    for reference in &original.treatments[1..] {
        same_results(&fitted(SMOKING.table, json!({"reference": reference})).1, &original, 1.0);
    }
    let order = json!({"order": ["Self-help", "Group counselling", "No contact"]});
    same_results(&fitted(SMOKING.table, order).1, &original, 1.0);
}

#[test]
fn arms_and_their_pairwise_rows_agree() {
    let [arms, pairwise] =
        ["diabetes-hba1c", "diabetes-hba1c-pairwise"].map(|id| Example::named(id).unwrap().table);
    let reduced = fitted(arms, json!({"likelihood": "contrast"})).1;
    same_results(&fitted(pairwise, json!({"seed": 2})).1, &reduced, 1.0);
}
