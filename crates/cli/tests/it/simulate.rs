use crate::Folder;

const DESIGN: &str = r#"{"studies": [{"treatments": ["P", "S"], "count": 4}, {"treatments": ["P", "S", "E"], "count": 4}],
    "n": 500, "baseline_risk": 0.1, "effects": {"P": 0, "S": 0, "E": 0.14}, "tau": 0,
    "test": {"treatment": "E", "versus": "S", "threshold": 0.975},
    "model": {"effects": "fixed", "likelihood": "arm", "margin": 0}, "replicates": 500, "seed": 1}"#;

#[test]
fn threads_and_ranges_never_change_a_rate() {
    let whole = Folder::with(&[("design.json", DESIGN)]);
    let results = whole.json("simulate design.json --json --threads 1");
    // By the normal approximation the effect's SE is 0.097, and the power 0.30.
    assert!(
        (results["rejection_rate"].as_f64().unwrap() - 0.30).abs() < 4.0 * results["mcse"].as_f64().unwrap()
    );
    assert_eq!((&results["replicates"], &results["failed"]), (&500.into(), &0.into()));
    assert!(results["timing"]["seconds"].as_f64().unwrap() > 0.0);

    let part =
        |range: &str| whole.printed(&format!("simulate design.json --json --threads 2 --range {range}"));
    let (first, second) = (part("1-123"), part("124-500"));
    let parts =
        Folder::with(&[("a", &first), ("b", &second), ("c", &first.replace("\"seed\": 1", "\"seed\": 2"))]);
    let sum = parts.json("simulate --json --add b a");
    for key in ["rejection_rate", "cases", "ranges", "design"] {
        assert_eq!(sum[key], results[key]);
    }
    parts.assert_refuses("simulate --add a b a", "Replicates 1 to 123 would be counted twice");
    parts.assert_refuses("simulate --add b c", "its design is not that of b");
    assert!(
        String::from_utf8(parts.run("simulate --add a", 0).stderr)
            .unwrap()
            .contains("123 of the design's 500")
    );
}

#[test]
fn a_preset_is_printed_as_findings_and_a_table() {
    let printed = Folder::with(&[]).printed("simulate --preset power --replicates 20");
    assert!(printed.starts_with("With arms, power runs from"), "{printed}");
    assert_eq!(printed.lines().filter(|line| line.starts_with("Contrasts ")).count(), 10);
}

#[test]
fn faulty_input_is_refused() {
    let folder = Folder::with(&[
        ("design.json", DESIGN),
        ("risk.json", &DESIGN.replace("0.1,", "10,")),
        ("table.csv", "study,treatment"),
    ]);
    folder.assert_refuses("simulate risk.json", "baseline_risk = 10");
    folder.assert_refuses("simulate table.csv", "design cannot be read");
    folder.assert_refuses("simulate absent.json", "Cannot read absent.json");
    folder.assert_refuses("simulate design.json --range 0-5", "counted from 1");
    folder.assert_refuses("simulate design.json --range 1-501", "has 500 replicates");
    folder.assert_refuses("simulate --add design.json", "results cannot be read");
}
