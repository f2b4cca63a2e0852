use serde_json::{Value, json};
use upsilon_engine::model::{Measure, ModelSpec};
use upsilon_engine::posterior::{Detail, Question};
use upsilon_engine::simulate::{Design, PRESETS, Simulation};
use upsilon_engine::table::TreatmentId;
use upsilon_engine::{Fit, Plan, examples};

use super::{assert_rate, design, run};

#[test]
fn every_preset_runs_and_survives_its_file() {
    for preset in PRESETS {
        let design = Design { replicates: 1, ..(preset.design)() };
        assert_eq!(Design::read(&design.to_json()).unwrap(), design);
        let is_null = preset.id != "power";
        assert!(run(&design).cases.iter().all(|case| case.hypothesis.is_null == is_null), "{}", preset.id);
    }
}

#[test]
fn a_faulty_design_is_refused_with_its_cause() {
    let sweep = |factor: &str, values: Value| json!({"factor": factor, "values": values});
    let trials = |trials: Value| json!({"studies": [trials]});
    for (changes, cause) in [
        (json!({"replicats": 5}), "unknown field `replicats`"),
        (json!({"replicates": 0}), "from 1 to 100,000,000 replicates"),
        (json!({"replicates": 2.5}), "2.5 is not a count"),
        (json!({"n": null}), "needs \"n\""),
        (json!({"n": 10.5}), "10.5 people"),
        (json!({"n": -3}), "n = -3"),
        (json!({"n": 1e12}), "whole number from 1"),
        (json!({"baseline_risk": 10}), "such as 0.1 for 10%"),
        (json!({"baseline_risk": 0}), "baseline_risk = 0"),
        (json!({"sd": 2}), "baseline_risk only for a binary outcome"),
        (json!({"tau": -1}), "Give 0 or more"),
        (json!({"size": 0}), "above 0"),
        (json!({"effects": null}), "true effect"),
        (json!({"effects": {"S": 0}}), "true effect of E"),
        (json!({"effects": {"S": 0, "E": 0, "e": 1}}), "\"e\", which is in no trial"),
        (json!({"effects": {"S": 0, "E": 2}, "model": {"measure": "risk_ratio"}}), "give E a risk of 2.217"),
        (json!({"test": {"treatment": "X", "versus": "S"}}), "\"X\", which is in no trial"),
        (json!({"test": {"treatment": "S", "versus": "S"}}), "with itself"),
        (json!({"test": {"treatment": "E", "versus": "S", "threshold": 97.5}}), "from 0.5 to below 1"),
        (json!({"model": {"consistency": "ume"}}), "only under consistency"),
        (json!({"model": {"regression": {"baseline_risk": true}}}), "without a regression"),
        (json!({"studies": []}), "from 1 to 5,000 trials"),
        (trials(json!({"treatments": ["S", "E"], "count": 1e18})), "from 1 to 5,000 trials"),
        (trials(json!({"treatments": []})), "two different treatments"),
        (trials(json!({"treatments": ["S", "E"], "n": [1, 2, 3]})), "2 arms but 3 values of n"),
        (json!({"studies": [{"treatments": ["S", "P"]}, {"treatments": ["E", "Q"]}]}), "disconnected"),
        (json!({"sweep": sweep("n", json!([]))}), "no values"),
        (json!({"sweep": sweep("n", json!([5, 5]))}), "same value twice"),
        (json!({"sweep": sweep("n", json!(["arm"]))}), "needs numbers"),
        (json!({"sweep": sweep("model", json!([1]))}), "\"fixed\" or \"random\""),
        (json!({"sweep": sweep("n", (1..1000).collect())}), "limit is 360"),
        (
            json!({"sweep": sweep("tau", json!([1])), "series": [sweep("tau_squared", json!([1]))]}),
            "varied twice",
        ),
    ] {
        let refusal =
            Design::read(&design(changes.clone()).to_string()).and_then(|design| Simulation::new(&design));
        let said = refusal.err().unwrap_or_else(|| panic!("{changes} is accepted")).to_string();
        assert!(said.contains(cause), "{changes}: {said}");
    }
}

fn analysed(table: &str, spec: &ModelSpec) -> (Plan, upsilon_engine::posterior::Results) {
    let fit = Fit::run(Plan::read(table, spec).unwrap()).unwrap();
    (fit.plan().clone(), fit.results(&Question::of(&fit.plan().model), Detail::Screen))
}

#[test]
fn every_binary_and_continuous_example_gives_designs_that_run() {
    for example in examples::ALL {
        let outcome = example.to_outcome();
        let usual = outcome.plan(None).unwrap();
        for measure in Measure::suiting(&usual.network.studies).into_iter().take(4) {
            let spec = ModelSpec { measure: Some(measure), draws: Some(200), ..outcome.model.clone() };
            // Any measure suits a table of contrasts, but these mean differences are too large to be of risks.
            if (usual.model.measure, measure) == (Measure::MeanDifference, Measure::RiskDifference) {
                let refusal = Plan::read(&outcome.table, &spec).unwrap_err();
                assert!(refusal.to_string().contains("between −1 and 1"));
                continue;
            }
            let (plan, results) = analysed(&outcome.table, &spec);
            let pair = [TreatmentId(1), TreatmentId(0)];
            let own = Design::of_network(&plan, &results, &spec, pair);
            if matches!(measure, Measure::RateRatio | Measure::OrderedProbit) {
                assert!(own.unwrap_err().to_string().contains("binary and continuous"));
                continue;
            }
            let own = Design { replicates: 1, ..own.unwrap() };
            assert_eq!(own.studies.len(), plan.network.studies.len());
            let nulls: Vec<bool> = run(&own).cases.iter().map(|case| case.hypothesis.is_null).collect();
            assert!(
                nulls[0] && nulls.len() > 1 && !nulls[1..].contains(&true),
                "{} {measure:?}",
                example.title
            );

            let mut next = Design::of_next_trial(&outcome.table, &plan, &results, &spec, pair).unwrap();
            if next.baseline_risk.is_none() && next.sd.is_none() {
                *(if next.is_binary() { &mut next.baseline_risk } else { &mut next.sd }) = Some(0.5);
            }
            run(&Design { replicates: 1, sweep: None, n: Some(50.0), ..next });
        }
    }
}

#[test]
fn a_network_of_contrasts_is_simulated_with_its_own_precision() {
    let table = "study,treat1,treat2,TE,seTE\n1,B,A,1,0.5\n1,C,A,2,0.6\n1,C,B,1,0.7\n2,C,A,1.5,0.4";
    let spec = serde_json::from_value(json!({"effects": "fixed", "margin": 0.2})).unwrap();
    let (plan, results) = analysed(table, &spec);
    let pair = ["C", "B"].map(|name| plan.network.id(name).unwrap());
    let sd = results.effect(pair[0], pair[1]).unwrap().summary.sd;
    let design = Design { replicates: 1500, ..Design::of_network(&plan, &results, &spec, pair).unwrap() };
    for case in run(&design).cases {
        let z = (case.hypothesis.true_effect.unwrap() - 0.2) / sd - 1.96;
        assert_rate("the power", case.tally, 0.5 * statrs::function::erf::erfc(-z / 2f64.sqrt()), 0.002);
    }
}

#[test]
fn a_treatment_without_events_leaves_the_other_risks_as_they_were() {
    let table = "study,treatment,events,n\n1,A,10,100\n1,B,20,100\n2,A,30,100\n2,Placebo,0,100";
    let spec = serde_json::from_value(json!({"effects": "fixed"})).unwrap();
    let (plan, results) = analysed(table, &spec);
    let own = |pair: [&str; 2]| {
        Design::of_network(&plan, &results, &spec, pair.map(|name| plan.network.id(name).unwrap()))
    };
    let risks: Vec<f64> =
        own(["B", "A"]).unwrap().studies.iter().filter_map(|trials| trials.baseline_risk).collect();
    crate::near("the first trial's risk on A", risks[0], 0.1, 0.01);
    crate::near("the second's", risks[1], 0.3, 0.01);
    assert!(own(["A", "Placebo"]).unwrap_err().to_string().contains("next to nothing"));
}
