//! What a report holds. The page and the command line both ask [`Report::of`], and differ only in how their
//! [`Fitter`] runs the fits.

mod base;
mod chapter;
mod data;
mod decisions;
mod files;
mod format;
mod further;
mod likelihood;
mod methods;
mod network;
mod prisma;
mod results;
mod sources;

use serde::{Deserialize, Serialize};
use upsilon_engine::analysis::{Analysis, Outcome};
use upsilon_engine::checks::Appraise;
use upsilon_engine::decision::Survives;
use upsilon_engine::model::PriorSpec;
use upsilon_engine::posterior::Question;
use upsilon_engine::related::{Ask, Related};
use upsilon_engine::table::Table;
use upsilon_engine::words::listed;
use upsilon_engine::{Fit, Plan, Problem, Problems};

pub use format::Format;

use crate::sensitivity::outcomes_section;
use crate::{Section, Subject, file_stem};
use chapter::Chapter;
use sources::Citations;

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub title: String,
    pub subtitle: String,
    pub sections: Vec<Section>,
    /// Tables and figures for the workbook and the archive, but not for the report's pages.
    pub supplement: Vec<Section>,
    /// Further files for the archive.
    pub attachments: Vec<Attachment>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attachment {
    /// Relative, with `/` between folders.
    pub path: String,
    /// What it is, or nothing if another file says.
    pub about: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Depth {
    /// Every node split, and the robustness grid.
    Full,
    /// No grid, and in a large network only the most suspect splits.
    Quick,
}

/// Runs the related fits that ask one kind of question.
pub trait Answers<Q: Ask> {
    /// One answer for each fit, in order. `stage` names the work, for whoever is waiting.
    fn answers(
        &self,
        stage: &str,
        data: Data,
        fits: &[Related<Q>],
    ) -> impl Future<Output = Vec<Result<Q::Answer, Problems>>>;
}

pub trait Fitter: Answers<Question> + Answers<Appraise> + Answers<Survives> {
    /// Samples a base case to the end.
    fn fit(&self, stage: &str, plan: Plan) -> Result<Fit, Problems>;
}

/// An outcome's table, as it was given and as it was read.
#[derive(Clone, Copy)]
pub struct Data<'a> {
    pub text: &'a str,
    pub table: &'a Table,
}

impl Report {
    /// Every outcome's base case, with its checks and scenarios. An outcome that cannot be fitted refuses the
    /// whole report, which would otherwise pass for complete.
    pub async fn of(analysis: &Analysis, depth: Depth, fitter: &impl Fitter) -> Result<Self, Problems> {
        let is_single = analysis.outcomes.len() == 1;
        let names: Vec<String> =
            (1..).zip(&analysis.outcomes).map(|(number, outcome)| name(outcome, number, is_single)).collect();
        let outcomes = || analysis.outcomes.iter().zip(&names);
        let planned =
            outcomes().map(|(outcome, name)| planned(outcome).map_err(|problems| within(name, problems)));
        let planned: Vec<(Table, Plan)> = planned.collect::<Result<_, _>>()?;

        let mut citations = Citations::default();
        let mut chapters = Vec::new();
        for ((outcome, name), planned) in outcomes().zip(planned) {
            let chapter = Chapter::of(name, outcome, planned, depth, fitter, &mut citations).await;
            chapters.push(chapter.map_err(|problems| within(name, problems))?);
        }
        Ok(Self::bind(analysis, chapters, citations))
    }

    fn bind(analysis: &Analysis, chapters: Vec<Chapter>, mut citations: Citations) -> Self {
        let is_single = chapters.len() == 1;
        let is_network = chapters.iter().any(|chapter| chapter.results.treatments.len() > 2);
        let kind = if is_network { "Bayesian network meta-analysis" } else { "Bayesian meta-analysis" };
        let mut seeds: Vec<String> =
            chapters.iter().map(|chapter| chapter.results.model.seed.to_string()).collect();
        if seeds.iter().all(|seed| *seed == seeds[0]) {
            seeds.truncate(1);
        }
        let (title, made) = match &chapters[..] {
            [only] if only.name.is_empty() => (kind.into(), "Made".into()),
            all => (listed(all.iter().map(|chapter| &chapter.name)), format!("A {kind}, made")),
        };
        let mut report = Self {
            title,
            subtitle: format!("{made} by Upsilon {VERSION} with seed {}.", listed(seeds)),
            sections: Vec::new(),
            supplement: Vec::new(),
            attachments: vec![Attachment {
                path: "analysis.json".into(),
                about: "The saved analysis: the tables as given, the models and the scenarios.".into(),
                text: analysis.to_json(),
            }],
        };
        let beside_first = |other: &Chapter| outcomes_section([chapters[0].subject(), other.subject()]);
        let pairs: Vec<Section> = chapters[1..].iter().filter_map(beside_first).collect();
        let checklist = prisma::items(&chapters, &mut citations);
        for (number, chapter) in (1..).zip(chapters) {
            let folder = if is_single {
                String::new()
            } else {
                file_stem(&format!("outcome {number} {}", chapter.name)) + "/"
            };
            let filed = |file: Attachment| Attachment { path: format!("{folder}{}", file.path), ..file };
            report.attachments.extend(chapter.attachments.into_iter().map(filed));
            report.supplement.push(chapter.supplement);
            if is_single {
                report.sections = chapter.sections;
            } else {
                report
                    .sections
                    .push(chapter.sections.into_iter().fold(Section::new(chapter.name), Section::section));
            }
        }
        report.sections.extend(pairs);
        report.sections.extend([repeating(), checklist, citations.section()]);
        report
    }
}

/// The methods of one fit and their references, without those of the checks that a report adds.
pub fn methods_of(subject: Subject, chosen: &PriorSpec) -> [Section; 2] {
    let mut citations = Citations::default();
    [methods::methods(subject, chosen, &mut citations), citations.section()]
}

/// Among several outcomes, each needs a name.
fn name(outcome: &Outcome, number: usize, is_single: bool) -> String {
    match outcome.name.trim() {
        "" if !is_single => format!("Outcome {number}"),
        name => name.into(),
    }
}

fn planned(outcome: &Outcome) -> Result<(Table, Plan), Problems> {
    let table = Table::read_for(&outcome.table, &outcome.model)?;
    let plan = Plan::new(&table, &outcome.model)?;
    Ok((table, plan))
}

fn within(outcome: &str, mut problems: Problems) -> Problems {
    if !outcome.is_empty() {
        problems
            .0
            .insert(0, Problem::new(format!("There is no report, because “{outcome}” cannot be fitted.")));
    }
    problems
}

fn repeating() -> Section {
    let ways = [
        "In Upsilon: open analysis.json in the page, or run “upsilon report analysis.json”. The same version and seed \
         give the same numbers on the same system. Between the page and the command line, or between systems, \
         they agree within Monte Carlo error.",
        "Without Upsilon: the folder “scripts” of each base case and scenario has its model and data for JAGS, and for Stan where the \
         model allows, with instructions. Their results should agree with these within Monte Carlo error.",
        "In an economic model: draws.csv has one row for each joint draw, as has absolute-draws.csv where there is a \
         baseline. They keep the correlations that separate estimates and intervals lose.",
    ];
    Section::new("Repeating the analysis")
        .paragraph(format!(
            "This report was made by Upsilon {VERSION}. The files named here are in its archive."
        ))
        .list(ways.map(String::from).into())
}
