//! `upsilon simulate`: the error rates and power of a design, whole or in parts to be added up.

use std::io::{self, IsTerminal};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::builder::PossibleValuesParser;
use rayon::prelude::*;
use upsilon_engine::simulate::{Case, CaseResults, Design, PRESETS, Results, Simulation};
use upsilon_report::numbers::count;
use upsilon_report::simulation::{Simulated, accuracy, findings, warnings};

use crate::failure::Failure;
use crate::terminal::{list, paragraph, print, table};
use crate::threads::Threads;

/// Progress is shown after each of this many shares of the work.
const ROUNDS: u64 = 50;
const LEAST_ROUND: u64 = 200;

/// Simulate the error rates and power of the test by υ
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Replicates of each case, in place of the design's
    #[arg(long, value_name = "N", conflicts_with = "add")]
    replicates: Option<u64>,
    /// Run only these replicates, counted from 1, such as 1-25000
    #[arg(long, value_name = "FIRST-LAST", value_parser = range, conflicts_with = "add")]
    range: Option<Range<u64>>,
    /// Print the results as JSON, in place of readable tables
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Source {
    /// A simulation design
    #[arg(value_name = "DESIGN.json")]
    design: Option<PathBuf>,
    /// A part of the study by Uhlmann, Jensen and Kieser (2018)
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(PRESETS.map(|preset| preset.id)))]
    preset: Option<String>,
    /// Add up the JSON results of ranges of one design
    #[arg(long, value_name = "RESULTS.json", num_args = 1..)]
    add: Vec<PathBuf>,
}

fn range(text: &str) -> Result<Range<u64>, &'static str> {
    let ends = text.split_once('-').and_then(|(first, last)| first.parse().ok().zip(last.parse().ok()));
    let ends = ends.filter(|&(first, last)| 1 <= first && first <= last);
    ends.map(|(first, last): (u64, u64)| first - 1..last)
        .ok_or("give the first and the last replicate, counted from 1, such as 1-25000")
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Source { design, preset, add } = &arguments.source;
    let (design, results) = match (design, PRESETS.iter().find(|known| Some(known.id) == preset.as_deref())) {
        (Some(path), _) => simulate(Design::read(&text(path)?)?, arguments)?,
        (_, Some(preset)) => simulate((preset.design)(), arguments)?,
        _ => sum(add)?,
    };
    print(&if arguments.json {
        results.to_json(&design)
    } else {
        readable(Simulated { design: &design, results: &results })
    })
}

fn text(path: &Path) -> Result<String, Failure> {
    Ok(upsilon_import::import(&crate::input::bytes(path)?, None)?.text)
}

fn simulate(mut design: Design, arguments: &Arguments) -> Result<(Design, Results), Failure> {
    design.replicates = arguments.replicates.unwrap_or(design.replicates);
    let start = Instant::now();
    let simulation = Simulation::new(&design)?;
    let range = arguments.range.clone().unwrap_or(0..design.replicates);
    if range.end > design.replicates {
        return Err(Failure::Refused(format!(
            "The range ends at {}, but the design has {} replicates.",
            range.end, design.replicates
        )));
    }
    let (mut results, total) = (Results::default(), range.end - range.start);
    let (round, shows_progress) = (total.div_ceil(ROUNDS).max(LEAST_ROUND), io::stderr().is_terminal());
    arguments.threads.run(|| {
        for first in range.clone().step_by(round as usize) {
            let part = first..range.end.min(first + round);
            let cases = simulation.cases.par_iter().map(|case| side_by_side(case, part.clone())).collect();
            results.add(Results::new(part, cases))?;
            if shows_progress {
                eprint!("\r{} of {} replicates", count(results.replicates() as f64), count(total as f64));
            }
        }
        Ok(())
    })?;
    if shows_progress {
        eprintln!();
    }
    results.timing.seconds = start.elapsed().as_secs_f64();
    Ok((design, results))
}

fn side_by_side(case: &Case, replicates: Range<u64>) -> CaseResults {
    let add = |mut sum: CaseResults, more| {
        sum.add(more);
        sum
    };
    let each = replicates.into_par_iter().map(|replicate| case.run(replicate..replicate + 1));
    each.reduce_with(add).expect("a range is not empty")
}

fn sum(paths: &[PathBuf]) -> Result<(Design, Results), Failure> {
    let (mut first, mut sum) = (None, Results::default());
    for path in paths {
        let within = |cause: String| Failure::Refused(format!("{}: {cause}", path.display()));
        let (design, results) =
            Results::read(&text(path)?).map_err(|problems| within(problems.to_string()))?;
        let first: &mut Design = first.get_or_insert_with(|| design.clone());
        if !first.shares_replicates_with(&design) {
            return Err(within(format!(
                "its design is not that of {}. Add only results of one design.",
                paths[0].display()
            )));
        }
        first.replicates = first.replicates.max(design.replicates);
        sum.add(results).map_err(|problems| within(problems.to_string()))?;
    }
    let design = first.expect("the option takes at least one file");
    if sum.replicates() < design.replicates {
        eprintln!("These files hold {} of the design's {} replicates.", sum.replicates(), design.replicates);
    }
    Ok((design, sum))
}

fn readable(simulated: Simulated) -> String {
    let mut sections = vec![paragraph(&findings(simulated).join(" ")), paragraph(&simulated.setting())];
    let warnings = warnings(simulated);
    if !warnings.is_empty() {
        sections.push(list("Warnings", &warnings));
    }
    sections.push(table(&simulated.table()));
    sections
        .extend(accuracy(simulated).map(|shown| format!("{}\n{}", table(&shown), paragraph(&shown.caption))));
    sections.join("\n\n")
}
