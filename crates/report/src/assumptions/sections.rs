//! Every check as a part of a document.

use upsilon_engine::checks::{Checks, ConsistencyChecks, ContributionMatrix};
use upsilon_figures::{Figure, checks as figures};

use super::*;
use crate::{DataTable, Section, Subject};

/// A wider matrix fits neither a page nor a terminal.
const MOST_COLUMNS: usize = 12;

/// Whether a document can show figures. A terminal cannot, and gets the numbers that matter instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pictures {
    Drawn,
    Omitted,
}

impl Pictures {
    fn add(self, section: Section, figure: impl FnOnce() -> Option<Figure>) -> Section {
        match (self == Self::Drawn).then(figure).flatten() {
            Some(figure) => section.figure(&figure),
            None => section,
        }
    }

    fn or_numbers(self, section: Section, figure: Figure) -> Section {
        match self {
            Self::Drawn => section.figure(&figure),
            Self::Omitted => section.table(DataTable::clone(&figure.table)),
        }
    }
}

/// One section for each check that applies. In a regression, the subject's results must be at its centre.
pub fn sections(subject: Subject, checks: &Checks, pictures: Pictures) -> Vec<Section> {
    let consistency = checks.consistency.as_ref().map(|own| consistency(subject, own, pictures));
    let mut evidence =
        Section::new("Direct evidence and contributions").table(pairwise_table(subject, &checks.pairwise));
    if let Some(matrix) = &checks.contributions {
        evidence = contributions(evidence, subject, matrix, pictures);
    }
    let transitivity = (!checks.transitivity.is_empty()).then(|| {
        let readings = checks.transitivity.iter().filter_map(modifier_reading).collect();
        checks.transitivity.iter().fold(Section::new("Transitivity").list(readings), |section, modifier| {
            pictures.or_numbers(section, figures::modifier_by_comparison(subject, modifier))
        })
    });
    let regression = subject.results.coefficients.is_some().then(|| {
        let section = Section::new("Meta-regression")
            .paragraph(regression_reading(subject, checks.regression.first().map(|(_, without)| without)))
            .table(slope_table(subject))
            .table(regression_models(subject, &checks.regression));
        pictures.add(section, || Some(figures::bubble_plot(subject, checks.bubbles.as_ref()?)))
    });
    let funnel = checks.funnel.as_ref().map(|funnel| {
        let section = Section::new("Small-study effects").paragraph(funnel_reading(subject, funnel));
        pictures.add(section, || Some(figures::funnel_plot(subject, funnel)))
    });
    let frequentist = checks.frequentist.as_ref().map(|own| {
        let section = Section::new("Frequentist cross-check").paragraph(frequentist_reading(subject, own));
        pictures
            .or_numbers(section, figures::beside_frequentist(subject, own))
            .table(q_table(own))
            .table(p_scores(subject, own))
    });
    [consistency, Some(evidence), transitivity, regression, funnel, frequentist]
        .into_iter()
        .flatten()
        .collect()
}

fn consistency(subject: Subject, checks: &ConsistencyChecks, pictures: Pictures) -> Section {
    let verdict = consistency_check(subject, checks);
    let mut section = Section::new("Consistency")
        .paragraph(format!("{}. {}", verdict.label, verdict.sentence))
        .list(checks.failures.clone());
    if checks.splits.is_empty() {
        return section;
    }
    if let Some(unrelated) = &checks.ume {
        section = section
            .paragraph(unrelated_reading(subject, unrelated))
            .table(beside_unrelated(subject, unrelated));
        section = pictures.add(section, || Some(figures::deviance_against_deviance(subject, &unrelated.fit)));
    }
    section = pictures.add(section.table(split_table(subject, &checks.splits)), || {
        Some(figures::node_splits(subject, &checks.splits))
    });
    section = section.list(unsplit_pairs(checks));
    if checks.loops.is_empty() {
        section
    } else {
        pictures.or_numbers(section, figures::loop_differences(subject, checks))
    }
}

fn contributions(
    mut section: Section,
    subject: Subject,
    matrix: &ContributionMatrix,
    pictures: Pictures,
) -> Section {
    let heat_map = figures::contribution_matrix(subject, matrix);
    section = match heat_map.filter(|_| pictures == Pictures::Drawn) {
        Some(figure) => section.figure(&figure),
        None if matrix.columns.len() <= MOST_COLUMNS => {
            // Numbered columns keep the table narrow.
            let mut table = figures::contribution_table(subject, matrix);
            let key = (1..).zip(&matrix.columns).map(|(number, name)| format!("{number}: {name}")).collect();
            table
                .columns
                .iter_mut()
                .zip(0..)
                .skip(1)
                .for_each(|(name, number): (_, usize)| *name = number.to_string());
            section.table(table).list(key)
        }
        None => section.paragraph(
            "The contribution matrix is too wide to print. The workbook and the JSON of the checks have it.",
        ),
    };
    match figures::risk_of_bias_shares(subject, matrix) {
        Some(figure) => pictures.or_numbers(section, figure),
        None => section,
    }
}
