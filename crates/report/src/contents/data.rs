//! The data as they were analysed, and all that was changed or left out on the way.

use upsilon_engine::Plan;
use upsilon_engine::examples::Example;
use upsilon_engine::network::Network;
use upsilon_engine::table::{Arm, ArmData, DataKind, Note, Study, Table};
use upsilon_engine::words::{counted, listed};
use upsilon_figures::link_name;

use crate::numbers::{MISSING, decimals, fixed};
use crate::{Cell, DataTable, Section};

/// `text` is the table as the analyst gave it.
pub fn data(text: &str, table: &Table, plan: &Plan) -> Section {
    let (network, model) = (&plan.network, &plan.model);
    let arms = network.studies.iter().map(|study| study.arms.len()).sum();
    let omitted = omitted(plan);
    let left_out = match omitted.len() {
        0 => "No trial in the table is left out.".into(),
        count => format!("{} left out.", counted(count, "further trial is", "further trials are")),
    };
    let merged = |(name, parts): (&String, &Vec<String>)| {
        format!("The treatment {name} stands for {}.", parts.join("; "))
    };
    let mut section = Section::new("Data")
        .paragraph(format!(
            "The analysis has {}, with {}. {left_out}",
            counted(network.studies.len(), "trial", "trials"),
            counted(arms, "arm", "arms")
        ))
        .paragraph(
            Example::with_table(text).map_or(String::new(), |example| format!("Source: {}", example.credit)),
        )
        .list(model.merge.iter().map(merged).collect());
    let conversions =
        table.conversions.iter().map(|conversion| vec![Cell::text(&conversion.message)]).collect();
    let tables = [
        DataTable::new(&["Trial", "Reason"], omitted).titled("Trials left out", ""),
        of_arms(network).titled("Data by arm", "The numbers that are analysed, before any correction."),
        of_contrasts(plan).titled(
            "Data given as contrasts",
            format!("Each {} is against the trial's baseline arm.", link_name(model.measure)),
        ),
        characteristics(network).titled("Characteristics of the trials", "As the table gives them."),
        DataTable::new(&["Conversion"], conversions)
            .titled("Conversions", "What was derived from the table's cells, or passed over."),
    ];
    for table in tables.into_iter().filter(|table| !table.rows.is_empty()) {
        section = section.table(table);
    }
    section
}

fn omitted(plan: &Plan) -> Vec<Vec<Cell>> {
    let reason = |study| plan.model.exclusion_reasons.get(study).filter(|reason| !reason.trim().is_empty());
    let excluded = plan
        .model
        .exclude
        .iter()
        .map(|study| (study, reason(study).map_or("No reason is given.", |reason| reason)));
    let lone =
        plan.network.single_arm.iter().map(|study| (study, "It has one arm, and so compares nothing."));
    excluded.chain(lone).map(|(study, reason)| vec![Cell::text(study), Cell::text(reason)]).collect()
}

/// As it was typed, or to six digits if it was derived.
fn datum(value: Option<f64>) -> Cell {
    let Some(value) = value else { return Cell::figures(MISSING) };
    let typed = value.to_string().split_once('.').map_or(0, |(_, decimals)| decimals.len());
    Cell::shown(value, fixed(value, typed.min(decimals(value, 6))))
}

/// Each of an arm's numbers, with its heading.
fn numbers(arm: &Arm) -> Vec<(String, Option<f64>)> {
    let named = match arm.data {
        ArmData::Binary { events, n, time } => {
            vec![("Events", Some(events)), ("People", Some(n)), ("Follow-up", time)]
        }
        ArmData::Rate { events, exposure } => {
            vec![("Events", Some(events)), ("Exposure", Some(exposure)), ("People", arm.people)]
        }
        ArmData::Continuous { mean, se, sd } => {
            vec![("Mean", Some(mean)), ("SD", sd), ("People", arm.people), ("SE", Some(se))]
        }
        ArmData::Ordered { ref counts } => {
            return counts
                .iter()
                .enumerate()
                .map(|(index, &count)| (format!("Category {index}"), count))
                .collect();
        }
        ArmData::Relative { .. } => Vec::new(),
    };
    named.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

fn of_arms(network: &Network) -> DataTable {
    let studies = network.studies.iter().filter(|study| study.kind() != DataKind::Relative);
    let arms: Vec<_> =
        studies.flat_map(|study| study.arms.iter().map(move |arm| (study, arm, numbers(arm)))).collect();
    let Some((.., first)) = arms.first() else { return DataTable::default() };
    let is_given = |&column: &usize| arms.iter().any(|(.., numbers)| numbers[column].1.is_some());
    let given: Vec<usize> = (0..first.len()).filter(is_given).collect();
    let columns: Vec<&str> =
        ["Trial", "Treatment"].into_iter().chain(given.iter().map(|&column| &*first[column].0)).collect();
    let rows = arms.iter().map(|(study, arm, numbers)| {
        let names = [&study.name, network.name(arm.treatment)].map(Cell::text);
        names.into_iter().chain(given.iter().map(|&column| datum(numbers[column].1))).collect()
    });
    DataTable::new(&columns, rows.collect())
}

fn of_contrasts(plan: &Plan) -> DataTable {
    let network = &plan.network;
    let mut rows = Vec::new();
    for study in network.studies.iter().filter(|study| study.kind() == DataKind::Relative) {
        let (estimates, covariance) = plan.estimates(study).against_baseline();
        let baseline = network.name(study.arms[0].treatment);
        for (index, arm) in study.arms[1..].iter().enumerate() {
            let others = (0..estimates.len())
                .filter(|&other| other != index)
                .map(|other| datum(Some(rounded(covariance[(index, other)]))));
            let others: Vec<String> = others.map(|cell| cell.text).collect();
            let mut row = Vec::from([&study.name, network.name(arm.treatment), baseline].map(Cell::text));
            row.extend(
                [estimates[index], covariance[(index, index)].sqrt()]
                    .map(|value| datum(Some(rounded(value)))),
            );
            row.push(Cell::figures(if others.is_empty() { MISSING.into() } else { others.join("; ") }));
            rows.push(row);
        }
    }
    DataTable::new(
        &["Trial", "Treatment", "Against", "Estimate", "SE", "Covariance with the trial's other rows"],
        rows,
    )
}

/// Without the last bits, which squaring and subtracting disturb.
fn rounded(value: f64) -> f64 {
    format!("{value:.11e}").parse().expect("a number reads back")
}

fn characteristics(network: &Network) -> DataTable {
    if network.notes.is_empty() {
        return DataTable::default();
    }
    let note = |note: &Note| match note {
        Note::Missing => Cell::text(MISSING),
        // Ungrouped, as it may be a year.
        Note::Number(value) => {
            let cell = datum(Some(*value));
            Cell { text: cell.text.replace(',', ""), ..cell }
        }
        Note::Text(text) => Cell::text(text),
        Note::Varies => Cell::text("Varies by arm"),
    };
    let row = |study: &Study| {
        let treatments = listed(study.arms.iter().map(|arm| network.name(arm.treatment)));
        [&study.name, &treatments].map(Cell::text).into_iter().chain(study.notes.iter().map(note)).collect()
    };
    let columns: Vec<&str> =
        ["Trial", "Treatments"].into_iter().chain(network.notes.iter().map(String::as_str)).collect();
    DataTable::new(&columns, network.studies.iter().map(row).collect())
}
