//! What can be known of the scripts without JAGS or Stan. `./run validate` runs them.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use upsilon_engine::model::Likelihood;
use upsilon_engine::posterior::Parameter;
use upsilon_engine::{Fit, Plan};
use upsilon_report::scripts::{Quantity, files, reported, why_not_stan};

use crate::assert_says;

const TABLE: &str = "study,treatment,events,n,dose
One,A,1,10,5
One,B,2,20,5
Two,A,3,30,7
Two,B,4,40,7
Two,C,5,50,7
Three,A,6,60,9
Three,C,7,70,9
Four,A,8,80,6
Four,B,9,90,6
";

fn plan(table: &str, model: Value) -> Plan {
    Plan::read(table, &serde_json::from_value(model).unwrap()).unwrap()
}

fn file(plan: &Plan, path: &str) -> String {
    files(plan).into_iter().find(|file| file.path == path).unwrap().text
}

fn without_comments(text: &str) -> String {
    text.lines().map(|line| line.split('#').next().unwrap()).collect::<Vec<_>>().join("\n")
}

fn squeezed(text: &str) -> String {
    without_comments(text).split_whitespace().collect()
}

/// Every structure with every kind of regression, for each likelihood that differs in its variables.
fn plans() -> Vec<Plan> {
    let mut regressions = vec![Value::Null];
    for interaction in ["shared", "exchangeable", "unrelated"] {
        regressions.push(json!({"covariate": "dose", "interaction": interaction}));
    }
    let mut plans = vec![plan(TABLE, json!({"regression": {"baseline_risk": true}}))];
    for consistency in [json!("consistent"), json!("ume"), json!({"split": ["B", "C"]})] {
        for (regression, effects) in regressions.iter().flat_map(|each| [(each, "fixed"), (each, "random")]) {
            for (key, value) in
                [("likelihood", "contrast"), ("measure", "risk_ratio"), ("measure", "hazard_ratio")]
            {
                let model = json!({
                    "consistency": consistency, "regression": regression, "effects": effects, key: value,
                    "chains": 1, "warmup": 0, "draws": 10,
                });
                plans.push(plan(TABLE, model));
            }
        }
    }
    plans
}

#[test]
fn the_data_are_the_table_with_the_reference_as_treatment_1() {
    let plan = plan(TABLE, json!({"reference": "C", "order": ["A", "B", "C"], "exclude": ["Four"]}));
    // The studies are in order of name: One, Three, Two.
    let data = squeezed(&file(&plan, "jags/data.R"));
    assert_says(&data, "t<-structure(c(2,2,2,3,1,3,NA,NA,1),.Dim=c(3,3))");
    assert_says(&data, "r<-structure(c(1,6,3,2,7,4,NA,NA,5),.Dim=c(3,3))");
    let data: Value = serde_json::from_str(&file(&plan, "stan/data.json")).unwrap();
    assert_eq!((&data["na"], &data["t"]), (&json!([2, 2, 3]), &json!([2, 3, 2, 1, 2, 3, 1])));
    assert_eq!(data["n"], json!([10, 20, 60, 70, 30, 40, 50]));
    assert_says(&file(&plan, "jags/parameters.csv"), "d[2],A vs C\nd[3],B vs C\n");
    assert_says(&file(&plan, "README.txt"), "Four is excluded.");
}

#[test]
fn contrasts_keep_their_covariance_in_full() {
    let table = "study,treatment,diff,se\nOne,A,,0.5\nOne,B,1.2345678912e-9,1\nOne,C,-2,2\n";
    let data = squeezed(&file(&plan(table, json!({})), "jags/data.R"));
    assert_says(&data, "diff<-structure(c(NA,1.2345678912e-9,-2),.Dim=c(1,3))");
    assert_says(&data, "V<-structure(c(NA,NA,NA,NA,1,0.25,NA,0.25,4),.Dim=c(1,3,3))");
}

#[test]
fn the_scripts_report_every_parameter_that_a_fit_has() {
    // The likelihood has no bearing on which parameters there are, and this one is the quickest to set up.
    for plan in plans().into_iter().filter(|plan| plan.model.likelihood == Likelihood::Contrast) {
        let parameter =
            |quantity| if let Quantity::Parameter(parameter) = quantity { Some(parameter) } else { None };
        let named: Vec<Parameter> =
            reported(&plan).into_iter().filter_map(|row| parameter(row.quantity)).collect();
        let fit = Fit::run(plan).unwrap();
        let sampled = fit.draws().parameters;
        assert!(named.len() == sampled.len() && sampled.iter().all(|each| named.contains(each)), "{named:?}");
    }
}

#[test]
fn the_model_uses_every_variable_that_is_given_or_monitored() {
    for plan in plans() {
        let model = without_comments(&file(&plan, "jags/model.txt"));
        let used: BTreeSet<&str> =
            model.split(|letter: char| !letter.is_alphanumeric() && letter != '.').collect();
        let given = without_comments(&(file(&plan, "jags/data.R") + &file(&plan, "jags/inits1.R")));
        let given = given.lines().filter_map(|line| Some(line.split_once(" <- ")?.0.to_owned()));
        let monitored = reported(&plan).into_iter().map(|row| row.node.split('[').next().unwrap().to_owned());
        for name in given.chain(monitored).filter(|name| !name.starts_with(".RNG")) {
            assert!(used.contains(name.as_str()), "{name} is not in {model}");
        }
    }
}

#[test]
fn names_never_reach_the_code() {
    let odd = "=x\\\"); stop() */\r\n#line 1\u{2028}\u{202e}$(y)";
    let quoted = |name: &str| format!("\"{}\"", format!("{name}{odd}").replace('"', "\"\""));
    let renamed = ["One", "A", "B", "dose"]
        .iter()
        .fold(TABLE.to_owned(), |table, name| table.replace(name, &quoted(name)));
    let covariate = plan(&renamed, json!({})).network.notes[0].clone();
    let strange = plan(&renamed, json!({"regression": {"covariate": covariate}}));
    let plain = plan(TABLE, json!({"regression": {"covariate": "dose"}}));
    for (strange, plain) in files(&strange).iter().zip(files(&plain)) {
        assert!(!strange.text.contains(['\r', '\u{2028}', '\u{202e}']), "{}", strange.path);
        assert_eq!(strange.text.lines().count(), plain.text.lines().count(), "{}", strange.path);
        if !strange.path.ends_with(".csv") && strange.path != "README.txt" {
            assert_eq!(without_comments(&strange.text), without_comments(&plain.text), "{}", strange.path);
        }
    }
    let formula = plan(&TABLE.replace('B', "=B1"), json!({"reference": "A"}));
    assert_says(&file(&formula, "jags/parameters.csv"), ",'=B1 vs A");
}

#[test]
fn stan_is_offered_for_consistency_models_of_arms_and_otherwise_says_why_not() {
    for (model, is_offered) in [
        (json!({"regression": {"covariate": "dose"}}), true),
        (json!({"consistency": "ume"}), false),
        (json!({"likelihood": "contrast"}), false),
    ] {
        let plan = plan(TABLE, model);
        assert_eq!(files(&plan).iter().any(|file| file.path == "stan/nma.stan"), is_offered);
        assert_says(&file(&plan, "README.txt"), why_not_stan(&plan).unwrap_or("sh run.sh"));
    }
}
