//! Every file of `inputs/` does what the manifest says.

use serde_json::Value;
use upsilon_engine::Plan;
use upsilon_engine::model::ModelSpec;

use crate::{assert_same, input, read, text_of};

/// These are read without remark: their weakness is the model's to report.
const WEAK: [&str; 4] =
    ["single-arm-study.csv", "all-zero-study.csv", "treatment-without-events.csv", "one-study.csv"];

#[test]
fn each_file_is_read_refused_or_doubted() {
    let manifest: Vec<Value> = serde_json::from_slice(&input("manifest.json")).unwrap();
    for entry in manifest {
        let file = entry["file"].as_str().unwrap();
        let spec: ModelSpec = entry
            .get("model")
            .map(|model| serde_json::from_value(model.clone()).unwrap())
            .unwrap_or_default();
        let text = text_of(file);
        if let Some(clean) = entry["same_as"].as_str() {
            let mut table = read(&text);
            for name in &mut table.treatments {
                *name = entry["treatments"][&*name].as_str().unwrap_or(name).to_owned();
            }
            assert_same(&table, &read(&text_of(clean)), file);
            assert_eq!(table.warnings, [], "{file}");
        } else if WEAK.contains(&file) {
            assert_eq!(read(&text).warnings, [], "{file}");
        } else {
            let (said, words) = match Plan::read(&text, &spec) {
                Ok(plan) => (plan.warnings.join(" "), &entry["warns"]),
                Err(problems) => (problems.to_string(), &entry["refused"]),
            };
            for word in words.as_array().unwrap_or_else(|| panic!("{file}: {said}")) {
                assert!(said.contains(word.as_str().unwrap()), "{file}: {said}");
            }
        }
    }
}
