//! An outcome's results, draws and scripts, as files for the archive.

use upsilon_engine::posterior::Results;
use upsilon_engine::{Plan, Problems};

use super::Attachment;
use super::base::Base;
use crate::{file_stem, scripts};

/// `absolute` is the joint draws of absolute effects, as CSV.
pub fn files<F>(
    base: &Base<F>,
    scenarios: &[Result<Results, Problems>],
    absolute: Option<String>,
) -> Vec<Attachment> {
    let mut files = of_fit("", "The base case", base.fit.plan(), base.subject.results);
    files.push(file(
        "draws.csv",
        "One row for each joint draw of the base case, on the link scale.",
        base.fit.draws_csv(),
    ));
    files.extend(absolute.map(|draws| {
        file("absolute-draws.csv", "The same for each treatment's absolute and relative effect.", draws)
    }));
    for (number, (scenario, results)) in (1..).zip(base.outcome.scenarios.iter().zip(scenarios)) {
        if let (Ok(results), Ok(plan)) = (results, base.outcome.plan(Some(scenario))) {
            let folder = file_stem(&format!("scenario {number} {}", scenario.name)) + "/";
            files.extend(of_fit(&folder, &format!("The scenario “{}”", scenario.name), &plan, results));
        }
    }
    files
}

fn of_fit(folder: &str, name: &str, plan: &Plan, results: &Results) -> Vec<Attachment> {
    let json = serde_json::to_string_pretty(results).expect("results are plain data");
    let about = format!("{name}: its results on the link scale, and its model with every default filled in.");
    let mut files = vec![file(&format!("{folder}results.json"), &about, json)];
    for script in scripts::files(plan) {
        let about = if script.path == "README.txt" {
            "How to repeat that fit with the scripts beside this file."
        } else {
            ""
        };
        files.push(file(&format!("{folder}scripts/{}", script.path), about, script.text));
    }
    files
}

fn file(path: &str, about: &str, text: String) -> Attachment {
    Attachment { path: path.into(), about: about.into(), text }
}
