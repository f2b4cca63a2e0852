//! `upsilon report`: the documents of a whole analysis.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use upsilon_engine::related::{Ask, Related};
use upsilon_engine::{Fit, Plan, Problems};
use upsilon_report::contents::{Answers, Data, Depth, Fitter, Format, Report};

use crate::failure::Failure;
use crate::input::Input;
use crate::raster;
use crate::terminal::{harmless, print};
use crate::threads::{Threads, answers, sample};

/// Write the report, the workbook and the archive of a saved analysis or a table
#[derive(clap::Args)]
#[command(mut_arg("path", |path| path.value_name("ANALYSIS")))]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The folder to write in
    #[arg(long, value_name = "FOLDER", default_value = "report")]
    out: PathBuf,
    /// Write only these, separated by commas [default: all]
    #[arg(long, value_name = "FORMATS", value_delimiter = ',')]
    format: Vec<Choice>,
    /// Leave out the robustness grid, and in a large network fit only the most suspect node splits
    #[arg(long)]
    quick: bool,
    /// Replace files of the same names, with any edits that they hold
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    threads: Threads,
}

/// In the order of [`Format::ALL`].
#[derive(Clone, Copy, clap::ValueEnum)]
enum Choice {
    Word,
    Html,
    Excel,
    Archive,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let analysis = arguments.input.read()?;
    let is_chosen = |format: &Format| {
        arguments.format.is_empty()
            || arguments.format.iter().any(|&choice| Format::ALL[choice as usize] == *format)
    };
    let files: Vec<(Format, PathBuf)> = Format::ALL
        .into_iter()
        .filter(is_chosen)
        .map(|format| (format, arguments.out.join(format.file())))
        .collect();
    for (_, path) in &files {
        arguments.input.protect_from(path)?;
        if path.exists() && !arguments.overwrite {
            return Err(Failure::Refused(format!(
                "{} exists, and may have been edited. Choose another folder with --out, or add --overwrite.",
                path.display()
            )));
        }
    }
    let depth = if arguments.quick { Depth::Quick } else { Depth::Full };
    let contents: Vec<Vec<u8>> = arguments.threads.run(|| {
        let report = finished(Report::of(&analysis, depth, &OnThreads))?;
        let mut drawings: Vec<_> =
            files.iter().flat_map(|(format, _)| upsilon_documents::drawings(&report, *format)).collect();
        drawings.sort_by_key(|drawing| &drawing.svg);
        drawings.dedup();
        say("Writing the documents");
        let pngs = raster::pngs(&drawings)?;
        files.iter().map(|(format, _)| Ok(upsilon_documents::write(&report, *format, &pngs)?)).collect()
    })?;
    fs::create_dir_all(&arguments.out).map_err(|error| Failure::writing(&arguments.out, &error))?;
    for ((_, path), content) in files.iter().zip(contents) {
        fs::write(path, content).map_err(|error| Failure::writing(path, &error))?;
        print(&path.display().to_string())?;
    }
    Ok(())
}

/// Progress is for a person, and would only clutter a log.
fn say(stage: &str) {
    if io::stderr().is_terminal() {
        eprintln!("{}…", harmless(stage));
    }
}

struct OnThreads;

impl Fitter for OnThreads {
    fn fit(&self, stage: &str, plan: Plan) -> Result<Fit, Problems> {
        say(stage);
        sample(plan)
    }
}

impl<Q: Ask<Answer: Send> + Sync> Answers<Q> for OnThreads {
    async fn answers(
        &self,
        stage: &str,
        data: Data<'_>,
        fits: &[Related<Q>],
    ) -> Vec<Result<Q::Answer, Problems>> {
        say(stage);
        answers(data.table, fits)
    }
}

/// A report waits only for its fitter, and [`OnThreads`] answers at once.
fn finished<T>(work: impl Future<Output = T>) -> T {
    match pin!(work).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(done) => done,
        Poll::Pending => unreachable!("threads block, and never yield"),
    }
}
