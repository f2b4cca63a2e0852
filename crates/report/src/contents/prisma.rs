//! The items of the PRISMA-NMA checklist for which a report has evidence, and what each still needs.

use upsilon_engine::checks::RiskOfBias;

use super::chapter::Chapter;
use super::sources::{self, Citations};
use crate::{Cell, DataTable, Section};

struct Item {
    number: &'static str,
    topic: &'static str,
    /// The titles of the sections that bear on it.
    sections: &'static [&'static str],
    /// What only a person can give.
    lacks: &'static str,
}

const fn item(
    number: &'static str,
    topic: &'static str,
    sections: &'static [&'static str],
    lacks: &'static str,
) -> Item {
    Item { number, topic, sections, lacks }
}

/// The item that needs a column of ratings in the table.
const RISK_OF_BIAS: &str = "19";

/// In the checklist's order.
const ITEMS: [Item; 17] = [
    item("6", "Eligibility criteria", &["Data"], "The criteria, and the reason for any merged treatments."),
    item(
        "11",
        "Data items",
        &["Data"],
        "The definition of each variable, and any assumptions in extracting it.",
    ),
    item("S1", "Geometry of the network", &["Network"], "Which biases the geometry might reflect."),
    item("13", "Summary measures", &["Methods"], "The reason for the measure, and for any margin."),
    item(
        "14",
        "Planned methods of analysis",
        &["Methods"],
        "The reasons for the model and its priors, and what was planned.",
    ),
    item(
        "S2",
        "Assessment of inconsistency",
        &["Consistency"],
        "What was to be done if inconsistency was found.",
    ),
    item(
        "15",
        "Risk of bias across studies: methods",
        &["Small-study effects"],
        "How selective reporting was assessed.",
    ),
    item(
        "16",
        "Additional analyses: methods",
        &["Meta-regression", "Sensitivity"],
        "Which were specified in advance.",
    ),
    item("S3", "Presentation of network structure", &["Network"], "Nothing."),
    item("S4", "Summary of network geometry", &["Network"], "Comment on the gaps in the evidence."),
    item(
        "18",
        "Study characteristics",
        &["Data", "Transitivity"],
        "Citations, and characteristics that the table lacks.",
    ),
    item(RISK_OF_BIAS, "Risk of bias within studies", &["Data"], "The grounds for each rating."),
    item("20", "Results of individual studies", &["Data", "Individual trials"], "Nothing."),
    item(
        "21",
        "Synthesis of results",
        &["Results", "Model fit", "Absolute effects"],
        "The certainty of each comparison.",
    ),
    item("S5", "Exploration for inconsistency", &["Consistency"], "An explanation of any conflict."),
    item("22", "Risk of bias across studies: results", &["Small-study effects"], "The judgement."),
    item(
        "23",
        "Results of additional analyses",
        &["Meta-regression", "Sensitivity"],
        "What they mean for the conclusions.",
    ),
];

pub fn items(chapters: &[Chapter], citations: &mut Citations) -> Section {
    let is_rated = chapters.iter().any(|chapter| RiskOfBias::column(chapter.subject().network).is_some());
    let row = |item: &Item| {
        let is_present = |title: &&str| chapters.iter().any(|chapter| chapter.has(title));
        let sections = if item.number == RISK_OF_BIAS && !is_rated { &[] } else { item.sections };
        let places: Vec<&str> = sections.iter().copied().filter(is_present).collect();
        let (places, lacks) = if places.is_empty() {
            ("Not in this report".into(), "All of it.")
        } else {
            (places.join("; "), item.lacks)
        };
        [item.number, item.topic, &places, lacks].map(Cell::text).into()
    };
    let table = DataTable::new(
        &["Item", "Topic", "Sections", "For the analyst to add"],
        ITEMS.iter().map(row).collect(),
    );
    Section::new("PRISMA-NMA items")
        .paragraph(format!(
            "This report supplies evidence for these items of the checklist for network meta-analyses {}. It ticks \
             none of them. The others (1 to 5, 7 to 10, 12, 17 and 24 to 27) concern the question, the search, the \
             selection and appraisal of trials, the discussion and the funding, and are wholly the analyst's.",
            citations.cite(&[sources::PRISMA])
        ))
        .table(table.titled("Where each item is reported", ""))
}
