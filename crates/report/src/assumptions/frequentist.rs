//! The frequentist cross-check in words and tables.

use upsilon_engine::checks::{Frequentist, QTest};
use upsilon_engine::table::TreatmentId;
use upsilon_figures::checks::{SUSPECT, p_cell};

use crate::numbers::{fixed, number, p_is};
use crate::{Cell, DataTable, Subject};

pub fn frequentist_reading(subject: Subject, frequentist: &Frequentist) -> String {
    let Some((tau, share)) = frequentist.tau.zip(frequentist.total.i_squared) else {
        return "Every study is needed for an effect of its own, so none is left to measure heterogeneity or inconsistency.".into();
    };
    let posterior = subject
        .results
        .tau
        .map_or(String::new(), |own| format!(", beside a posterior median of {}", number(own.median)));
    let designs = match frequentist.between_designs.p_value.zip(frequentist.between_designs_random.p_value) {
        None => "No two designs estimate the same effect, so they cannot disagree.".into(),
        Some((_, p)) if p < SUSPECT => {
            format!("Designs disagree by more than the heterogeneity within them explains ({}).", p_is(p))
        }
        Some((raw, p)) if raw < SUSPECT => {
            format!(
                "Designs disagree ({}), but by no more than the heterogeneity within them explains ({}).",
                p_is(raw),
                p_is(p)
            )
        }
        Some((raw, _)) => format!("Designs do not clearly disagree ({}).", p_is(raw)),
    };
    format!(
        "Weighted least squares gives I² = {}% and τ = {}{posterior}. {designs}",
        fixed(100.0 * share, 0),
        number(tau)
    )
}

pub fn q_table(frequentist: &Frequentist) -> DataTable {
    let row = |(name, test): (&str, QTest)| {
        vec![Cell::text(name), Cell::fixed(test.q, 2), Cell::count(test.df), p_cell(test.p_value)]
    };
    let rows = [
        ("Total", frequentist.total),
        ("Within designs", frequentist.within_designs),
        ("Between designs", frequentist.between_designs),
        ("Between designs, allowing for heterogeneity", frequentist.between_designs_random),
    ];
    DataTable::new(&["Source", "Q", "df", "p"], rows.map(row).into()).titled(
        "Heterogeneity and inconsistency",
        "A design is the set of treatments that a trial compares. Q within designs measures heterogeneity, and Q between \
         them inconsistency. The first three rows assume a fixed effect; the last adds the τ found within designs.",
    )
}

/// `frequentist` must have the subject's direction of benefit.
pub fn p_scores(subject: Subject, frequentist: &Frequentist) -> DataTable {
    let row = |id: TreatmentId| {
        let sucra = subject.results.ranks.get(id.0).map(|rank| rank.sucra);
        let scores = [Some(frequentist.fixed.p_scores[id.0]), Some(frequentist.random.p_scores[id.0]), sucra];
        [Cell::text(subject.results.name(id))]
            .into_iter()
            .chain(scores.map(|score| Cell::fixed(score, 2)))
            .collect()
    };
    let columns = ["Treatment", "P-score, fixed", "P-score, random", "SUCRA"];
    DataTable::new(&columns, subject.results.ids().map(row).collect()).titled(
        "P-scores",
        format!(
            "A P-score is the mean certainty of being {} than another treatment: the frequentist counterpart of SUCRA. {}",
            subject.better(),
            subject.direction()
        ),
    )
}
