//! `upsilon fit`: one model of one table.

use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use upsilon_engine::posterior::{Detail, Question};
use upsilon_engine::table::Table;
use upsilon_engine::{Fit, Plan, Problems};
use upsilon_report::{League, Subject, checks, findings, model_comparison, priors_in_words, tables};

use crate::assumptions::{self, Fits};
use crate::failure::Failure;
use crate::input::{Choice, Input};
use crate::terminal::{list, paragraph, print, table};
use crate::threads::{Threads, sample};

/// A matrix of more treatments than this is too wide for a terminal.
const MOST_IN_A_MATRIX: usize = 6;

/// Fit a model to a table of trials, or to a saved analysis
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    choice: Choice,
    /// Print all the results as JSON, in place of readable tables
    #[arg(long)]
    json: bool,
    /// Also check consistency, transitivity, contributions and small-study effects. In a large network, only
    /// --checks=all fits every node split
    #[arg(long, value_name = "FITS", num_args = 0..=1, require_equals = true, default_missing_value = "usual")]
    checks: Option<Fits>,
    /// Give a regression's results at this covariate value; a baseline is on the link scale [default: its centre]
    #[arg(long, value_name = "VALUE", allow_negative_numbers = true)]
    at: Option<f64>,
    /// Write every kept draw to this file
    #[arg(long, value_name = "FILE")]
    draws_csv: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let analysis = arguments.input.read()?;
    if let Some(path) = &arguments.draws_csv {
        arguments.input.protect_from(path)?;
    }
    let (outcome, spec) = arguments.choice.of(&analysis)?;
    let data = Table::read_for(&outcome.table, &spec)?;

    if arguments.at.is_some_and(|at| !at.is_finite() || spec.regression.is_none()) {
        return Err(Problems::one("--at needs a number, and a model with a regression.").into());
    }

    let start = Instant::now();
    let fit = arguments.threads.run(|| Ok(sample(Plan::new(&data, &spec)?)?))?;
    let seconds = start.elapsed().as_secs_f64();
    let detail = if arguments.json { Detail::Full } else { Detail::Screen };
    let mut results = fit.results(&Question { at: arguments.at, ..Question::of(&fit.plan().model) }, detail);
    results.timing.sampling_seconds = seconds;

    let check = |fits| arguments.threads.run(|| Ok(assumptions::run(&data, &fit, &results, fits)?));
    let checks = arguments.checks.map(check).transpose()?;

    let subject = Subject { outcome: &outcome.name, network: &fit.plan().network, results: &results };
    if arguments.json {
        print(&assumptions::json(&results, checks.as_ref()))?;
    } else {
        print(&format!(
            "{}\n\n{}",
            readable(subject, &fit),
            assumptions::readable(subject, &fit, checks.as_ref())
        ))?;
    }
    match &arguments.draws_csv {
        Some(path) => fs::write(path, fit.draws_csv()).map_err(|error| Failure::writing(path, &error)),
        None => Ok(()),
    }
}

fn readable(subject: Subject, fit: &Fit) -> String {
    let results = subject.results;
    let checks: Vec<String> = checks(subject).into_iter().map(|check| check.sentence).collect();
    let mut sections = vec![paragraph(&findings(subject)), paragraph(&subject.setting())];
    if !results.warnings.is_empty() {
        sections.push(list("Warnings", &results.warnings));
    }
    sections.push(list("Checks", &checks));
    let with_note = |shown: String, note: &str| format!("{shown}\n{}", paragraph(note));
    if !results.ranks.is_empty() {
        let claim = format!("υ is the probability of being {}.", subject.claim(&results.model.reference));
        sections.push(with_note(table(&tables::against_reference(subject)), &claim));
        if results.treatments.len() <= MOST_IN_A_MATRIX {
            sections.push(with_note(table(&tables::league(subject)), &League(subject).sentence()));
            sections
                .push(with_note(table(&tables::upsilon_matrix(subject)), &tables::upsilon_sentence(subject)));
        }
        sections.push(table(&tables::ranks(subject)));
    } else if !results.effects.is_empty() {
        sections.push(table(&tables::pairs(subject)));
    }
    sections.push(table(&model_comparison(&[("This fit", results)])));
    sections.push(table(&tables::diagnostics(subject, &fit.parameters())));
    sections.push(list("Priors", &priors_in_words(&results.model)));
    sections.join("\n\n")
}
