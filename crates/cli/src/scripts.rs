//! `upsilon scripts`: one model and its data, for JAGS and Stan.

use std::fs;
use std::path::PathBuf;

use upsilon_engine::Plan;
use upsilon_report::scripts::{files, why_not_stan};

use crate::failure::Failure;
use crate::input::{Choice, Input};
use crate::terminal::print;

/// Write a model and its data as scripts for JAGS and Stan
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    choice: Choice,
    /// The folder to write, which must be new or empty
    #[arg(long, value_name = "FOLDER", default_value = "upsilon-scripts")]
    out: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let analysis = arguments.input.read()?;
    let (outcome, spec) = arguments.choice.of(&analysis)?;
    let plan = Plan::read(&outcome.table, &spec)?;
    let folder = &arguments.out;
    // Scripts are there to be edited, and old draws beside a new model would mislead.
    if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(Failure::Refused(format!(
            "{} is not empty. Name a new folder with --out.",
            folder.display()
        )));
    }
    for file in files(&plan) {
        let path = folder.join(&file.path);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, file.text))
            .map_err(|error| Failure::writing(&path, &error))?;
    }
    let written = format!("{} says how to run the scripts.", folder.join("README.txt").display());
    print(&why_not_stan(&plan).map_or_else(|| written.clone(), |reason| format!("{written}\n{reason}")))
}
