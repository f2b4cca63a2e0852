use serde_json::{Value, json};
use upsilon_engine::examples::SMOKING;

use crate::Folder;

fn folder(scenarios: Value) -> Folder {
    let model = json!({"better": "higher", "draws": 1000, "baseline": {"value": 0.1}});
    let outcomes = json!([
        {"name": "Quit", "table": SMOKING.table, "model": model, "scenarios": scenarios},
        {"table": SMOKING.table, "model": {"measure": "risk_ratio", "effects": "fixed", "draws": 100}},
    ]);
    Folder::with(&[("saved.json", &json!({"format": 1, "outcomes": outcomes}).to_string())])
}

/// As one line, whatever the wrapping.
fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_saved_analysis_runs_with_all_its_outcomes_and_scenarios() {
    let folder = folder(json!([{"name": "Fixed", "model": {"effects": "fixed"}}]));
    let all = folder.json("fit saved.json --json");
    let [first, second] = [0, 1].map(|place| &all["outcomes"][place]);
    assert_eq!(all["effects"], first["results"]["effects"]);
    assert_eq!(
        (&second["name"], &second["results"]["model"]["measure"]),
        (&json!("Outcome 2"), &json!("risk_ratio"))
    );
    let alone = folder.json("fit saved.json --json --scenario Fixed");
    assert_eq!(first["scenarios"][0]["results"]["effects"], alone["effects"]);
    let text = unwrapped(&folder.printed("fit saved.json"));
    for part in ["# Quit", "# Outcome 2", "but passes in “Fixed”", "Quit (below) and Outcome 2 (above)"] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
}

#[test]
fn a_scenario_that_cannot_be_fitted_fails_the_command_but_not_the_others() {
    let folder = folder(json!([{"name": "Odd", "model": {"exclude": ["Nobody"]}}, {"name": "Same"}]));
    let output = folder.run("fit saved.json --json", 2);
    assert!(String::from_utf8_lossy(&output.stderr).contains("\"Odd\" cannot be fitted"));
    let all: Value = serde_json::from_slice(&output.stdout).unwrap();
    let scenarios = &all["outcomes"][0]["scenarios"];
    assert!(scenarios[0]["refused"].as_str().unwrap().contains("Nobody"));
    assert_eq!(scenarios[1]["results"]["effects"], all["effects"]);
}

#[test]
fn the_grid_is_the_same_on_any_number_of_threads() {
    let folder = folder(json!([]));
    let grid = folder.json("robustness saved.json --json --threads 1");
    assert_eq!(grid, folder.json("robustness saved.json --json --threads 2"));
    assert_eq!(
        (grid["rows"].as_array().unwrap().len(), &grid["rows"][5]["status"]),
        (30, &json!("does_not_apply"))
    );
    let findings = grid["findings"].to_string();
    assert!(
        findings.contains("Individual counselling over Self-help fails 0.975 in the base case"),
        "{findings}"
    );
}

#[test]
fn thresholds_name_the_treatment_that_takes_over() {
    let folder = folder(json!([]));
    let found = folder.json("thresholds saved.json --json");
    assert_eq!(
        (&found["recommended"], found["studies"].as_array().unwrap().len()),
        (&json!("Group counselling"), 26)
    );
    assert!(
        unwrapped(&folder.printed("thresholds saved.json"))
            .contains("Individual counselling would take the lead")
    );
}

#[test]
fn absolute_effects_use_the_saved_baseline_and_write_their_draws() {
    let folder = folder(json!([{"name": "Keen", "model": {"baseline": {"value": 0.25}}}]));
    let text = unwrapped(&folder.printed("absolute saved.json --scenario Keen --draws-csv joint.csv"));
    assert!(text.contains("With No contact, the risk is 250 per 1,000."), "{text}");
    let draws = folder.read("joint.csv");
    assert!(
        draws.starts_with("chain,draw,risk[No contact],risk[Group counselling],")
            && draws.lines().count() == 4001
    );
    folder.assert_refuses("absolute saved.json --draws-csv saved.json", "is an input");
}
