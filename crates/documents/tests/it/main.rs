//! Real reports, read back by other libraries than wrote them.

mod contents;
mod files;
mod layout;

use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use upsilon_documents::Pngs;
use upsilon_engine::analysis::{Analysis, Outcome};
use upsilon_engine::examples::Example;
use upsilon_engine::related::{Ask, Related};
use upsilon_engine::{Fit, Plan, Problems};
use upsilon_report::contents::{Answers, Data, Depth, Fitter, Format, Report};
use upsilon_report::{Block, DataTable, Section};

struct InTurn;

impl Fitter for InTurn {
    fn fit(&self, _: &str, plan: Plan) -> Result<Fit, Problems> {
        Fit::run(plan)
    }
}

impl<Q: Ask> Answers<Q> for InTurn {
    async fn answers(
        &self,
        _: &str,
        data: Data<'_>,
        fits: &[Related<Q>],
    ) -> Vec<Result<Q::Answer, Problems>> {
        fits.iter().map(|related| related.run(data.table)).collect()
    }
}

/// The model is JSON, to which few draws are added.
fn outcome(name: &str, table: &str, model: &str) -> Outcome {
    let mut model: upsilon_engine::model::ModelSpec = serde_json::from_str(model).unwrap();
    model.draws.get_or_insert(400);
    Outcome { name: name.into(), table: table.into(), model, ..Outcome::default() }
}

fn example(id: &str) -> &'static str {
    Example::named(id).unwrap().table
}

fn try_report(outcomes: Vec<Outcome>, depth: Depth) -> Result<Report, Problems> {
    let analysis = Analysis::new(outcomes);
    match pin!(Report::of(&analysis, depth, &InTurn)).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(report) => report,
        Poll::Pending => unreachable!(),
    }
}

fn report(table: &str, model: &str) -> Report {
    try_report(vec![outcome("", table, model)], Depth::Quick).unwrap()
}

/// Each picture is its own SVG, by which a test can tell them apart.
fn written(report: &Report, format: Format) -> Vec<u8> {
    let drawings = upsilon_documents::drawings(report, format);
    let pngs: Pngs =
        drawings.iter().map(|drawing| (drawing.svg.clone(), drawing.svg.clone().into())).collect();
    upsilon_documents::write(report, format, &pngs).unwrap()
}

fn unzipped(bytes: &[u8]) -> BTreeMap<String, Vec<u8>> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let count = zip.len();
    let entry = |index| {
        let (mut file, mut content) = (zip.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut content).unwrap();
        (String::from_utf8(file.name_raw().to_vec()).unwrap(), content)
    };
    (0..count).map(entry).collect()
}

fn text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap()
}

fn blocks(report: &Report) -> impl Iterator<Item = &Block> {
    report.sections.iter().flat_map(Section::contents)
}

#[track_caller]
fn section<'a>(report: &'a Report, title: &str) -> &'a Section {
    let within =
        blocks(report).filter_map(|block| if let Block::Section(part) = block { Some(part) } else { None });
    report.sections.iter().chain(within).find(|section| section.title == title).expect(title)
}

#[track_caller]
fn table<'a>(report: &'a Report, title: &str) -> &'a DataTable {
    report
        .sections
        .iter()
        .flat_map(Section::tables)
        .find(|table| table.title.starts_with(title))
        .expect(title)
}

fn prose(section: &Section) -> String {
    let words = section.contents().into_iter().map(|block| match block {
        Block::Paragraph(text) => format!("{text}\n"),
        Block::List(items) => items.join("\n") + "\n",
        _ => String::new(),
    });
    words.collect()
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "\"{words}\" is not in: {text}");
}
