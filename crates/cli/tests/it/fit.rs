//! `upsilon fit`.

use std::process::Stdio;

use serde_json::json;
use upsilon_engine::examples::Example;

use crate::Folder;

const FIXED: &str = r#"{"effects": "fixed", "better": "higher", "draws": 2000}"#;

fn trials() -> &'static str {
    Example::named("three-trials").unwrap().table
}

fn folder(model: &str) -> Folder {
    Folder::with(&[("trials.csv", trials()), ("model.json", model)])
}

#[test]
fn json_holds_the_three_trials_odds_ratios() {
    let results = folder(FIXED).json("fit trials.csv --model model.json --json");
    for (effect, expected) in results["effects"].as_array().unwrap().iter().zip([2.6f64, 4.1, 1.55]) {
        assert!((effect["median"].as_f64().unwrap() - expected.ln()).abs() < 0.04, "{effect}");
    }
    assert!(results["tau"].is_null() && results["timing"]["sampling_seconds"].as_f64().unwrap() > 0.0);
}

#[test]
fn the_default_is_readable() {
    let printed = folder(FIXED).printed("fit trials.csv --model model.json");
    for words in ["B and C do better than A", "League table", "SUCRA", "R-hat", "normal prior"] {
        assert!(printed.contains(words), "{words} is not in: {printed}");
    }
}

#[test]
fn threads_and_the_printed_model_repeat_a_fit() {
    let mut first = folder("{}").json("fit trials.csv --json --threads 1");
    let mut again =
        folder(&first["model"].to_string()).json("fit trials.csv --model model.json --json --threads 4");
    (first["timing"], again["timing"]) = (json!(null), json!(null));
    assert_eq!(first, again);
}

#[test]
fn draws_are_written_but_never_over_an_input() {
    let folder = folder(r#"{"draws": 50, "chains": 2}"#);
    folder.printed("fit trials.csv --model model.json --draws-csv draws.csv");
    let draws = folder.read("draws.csv");
    assert_eq!((draws.lines().next(), draws.lines().count()), (Some("chain,draw,d[B],d[C],tau"), 101));
    folder.assert_refuses("fit trials.csv --draws-csv ./trials.csv", "is an input");
    assert_eq!(folder.read("trials.csv"), trials());
    folder.run("fit trials.csv --model model.json --draws-csv absent/draws.csv", 1);
}

#[test]
fn a_saved_analysis_stands_in_for_a_table() {
    let scenarios = json!([{"name": "Fixed", "model": {"effects": "fixed"}}]);
    let outcome = |name, reference| json!({"name": name, "table": trials(), "model": {"reference": reference, "draws": 100}, "scenarios": scenarios});
    let saved =
        json!({"format": 1, "outcomes": [outcome("Response", "B"), outcome("Dropout", "C")]}).to_string();
    let folder = Folder::with(&[("saved.json", &saved), ("model.json", r#"{"chains": 2}"#)]);
    let model = |options: &str| {
        let results = folder.json(&format!("fit saved.json --json{options}"));
        json!(["reference", "effects", "chains"].map(|key| &results["model"][key]))
    };
    assert_eq!(model(""), json!(["B", "random", 4]));
    assert_eq!(model(" --outcome Dropout --scenario Fixed --model model.json"), json!(["C", "fixed", 2]));
    folder.assert_refuses("fit saved.json --outcome Death", "\"Response\" and \"Dropout\"");
}

#[test]
fn a_bad_model_is_refused_with_its_cause() {
    for (model, cause) in [
        ("", "not JSON"),
        ("{\"effects\": \"fixed\",}", "line 1"),
        ("[]", "must be a JSON object"),
        (r#"{"efects": "fixed"}"#, "efects"),
        (r#"{"effects": "mixed"}"#, "`fixed` or `random`"),
        (r#"{"priors": {"effect_sd": "wide"}}"#, "priors.effect_sd"),
        (r#"{"reference": "Z"}"#, "\"Z\""),
    ] {
        folder(model).assert_refuses("fit trials.csv --model model.json", cause);
    }
}

#[test]
fn a_model_saved_on_windows_is_read() {
    let results = folder(&format!("\u{feff}{FIXED}\r\n")).json("fit trials.csv --model model.json --json");
    assert_eq!(results["model"]["effects"], "fixed");
}

#[test]
fn a_bad_table_or_option_is_refused_with_its_cause() {
    let apart = "study,treatment,events,n\n1,A,1,9\n1,B,2,9\n2,C,1,9\n2,D,3,9\n";
    let folder = Folder::with(&[("apart.csv", apart), ("short.csv", "study,treatment\n1,A\n1,B\n")]);
    folder.assert_refuses("fit apart.csv --json", "disconnected");
    folder.assert_refuses("fit short.csv", "events");
    folder.assert_refuses("fit absent.csv", "Cannot read absent.csv");
    folder.assert_refuses("fit apart.csv --threads 0", "--threads");
}

#[test]
fn a_closed_pipe_is_no_failure_and_loses_no_draws() {
    let folder = folder(FIXED);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = folder.command("fit trials.csv --model model.json --json --draws-csv draws.csv");
    let output = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
    assert_eq!(folder.read("draws.csv").lines().count(), 8001);
}
