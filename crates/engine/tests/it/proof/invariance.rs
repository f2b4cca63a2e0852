//! Units, origin, the order of rows and the choice of reference change no result.

use serde_json::json;
use upsilon_engine::examples::{Example, SMOKING};
use upsilon_engine::posterior::Results;

use super::{SIGMAS, ess};
use crate::{fitted, near};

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
