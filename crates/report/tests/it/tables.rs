//! The tables, and their CSV.

use upsilon_engine::examples::ALL;
use upsilon_engine::model::{Better, Consistency, Effects};
use upsilon_engine::table::TreatmentId;
use upsilon_report::{Cell, DataTable, League, Tone, checks, csv, findings, model_comparison, tables};

use crate::{Case, assert_says};

const A: TreatmentId = TreatmentId(0);
const C: TreatmentId = TreatmentId(2);

#[test]
fn the_league_table_is_column_against_row_and_shaded_by_benefit() {
    for (better, tones) in
        [(Better::Higher, [Tone::Benefit, Tone::Harm]), (Better::Lower, [Tone::Harm, Tone::Benefit])]
    {
        let case = Case::example("three-trials", |spec| {
            (spec.effects, spec.better) = (Some(Effects::Fixed), Some(better))
        });
        let league = League(case.subject());
        let [above, below] = [league.cell(A, C).unwrap(), league.cell(C, A).unwrap()];
        // C has 50 events in 100 and A has 20: an odds ratio near 4.
        assert!((above.median.parse::<f64>().unwrap() - 4.1).abs() < 0.15);
        assert!((below.median.parse::<f64>().unwrap() - 0.245).abs() < 0.015);
        assert_eq!([above.tone, below.tone], tones);
        assert_eq!(league.read(A, C).unwrap(), format!("C has {} times the odds of A", above.median));
        assert_says(&league.table().rows[0][3].text, &above.median);
        let upsilon = &tables::upsilon_matrix(case.subject()).rows[0][3].text;
        assert_eq!(upsilon, if better == Better::Higher { ">0.999" } else { "<0.001" });
    }
}

#[test]
fn a_negative_difference_is_read_as_lower() {
    let case = Case::example("parkinsons", |_| {});
    let read = League(case.subject())
        .read(case.results.reference(), case.results.id("Pramipexole").unwrap())
        .unwrap();
    assert!(read.starts_with("Pramipexole has a mean 1.") && read.ends_with("lower than Placebo"), "{read}");
}

#[test]
fn every_table_of_every_kind_of_fit_is_rectangular() {
    let split = Consistency::Split(["A".into(), "B".into()]);
    let others = [Consistency::Ume, split]
        .map(|kind| Case::example("three-trials", |spec| spec.consistency = Some(kind)));
    for case in
        ALL.iter().map(|example| Case::example(example.id, |spec| spec.draws = Some(200))).chain(others)
    {
        let subject = case.subject();
        let all = [
            tables::league,
            tables::pairs,
            tables::upsilon_matrix,
            tables::decisions,
            tables::ranks,
            tables::study_effects,
            tables::against_reference,
        ];
        let more = [
            tables::diagnostics(subject, &case.fit.parameters()),
            model_comparison(&[("Base", &case.results)]),
        ];
        for table in all.map(|make| make(subject)).into_iter().chain(more) {
            assert_eq!(read(&table).len(), table.rows.len() + 1, "{}", table.title);
            assert!(!csv(&table).contains("NaN") && !table.caption.is_empty(), "{}", table.title);
        }
        assert!(
            findings(subject).ends_with('.')
                && checks(subject).iter().all(|check| check.sentence.ends_with('.'))
        );
    }
}

/// It refuses rows of unequal length.
fn read(table: &DataTable) -> Vec<Vec<String>> {
    let text = csv(table);
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.into_records().map(|record| record.unwrap().iter().map(String::from).collect()).collect()
}

#[test]
fn text_never_becomes_a_formula_and_numbers_stay_numbers() {
    let names = ["=1+1", "+ placebo", "-ve control", "@home", " =A1", "low;=2", "A + B, \"high\""];
    let rows = names.map(|name| vec![Cell::text(name), Cell::number(-1234.5678)]);
    let read = read(&DataTable::new(&["=Name", "Value"], rows.into()));
    let first: Vec<&str> = read.iter().map(|row| &row[0][..]).collect();
    assert_eq!(
        first,
        ["'=Name", "'=1+1", "'+ placebo", "'-ve control", "'@home", "' =A1", "low;'=2", "A + B, \"high\""]
    );
    assert_eq!(read[1][1], "-1234.5678");
}
