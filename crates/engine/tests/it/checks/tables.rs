//! What the checks read from a table's other columns.

use serde_json::json;
use upsilon_engine::checks::RiskOfBias::{self, *};
use upsilon_engine::checks::{Flows, Sources, modifiers};

use crate::{fitted, near, plan};

/// Trials of A against B, the last of B against C.
fn with_column(header: &str, cells: &[&str]) -> String {
    let rows = |(study, cell): (usize, &&str)| {
        let [first, second] = if study + 1 == cells.len() { ["B,400", "C,600"] } else { ["A,200", "B,400"] };
        format!("S{study},{first},1000,{cell}\nS{study},{second},1000,{cell}\n")
    };
    format!("study,treatment,events,n,{header}\n{}", cells.iter().enumerate().map(rows).collect::<String>())
}

#[test]
fn ratings_are_read_as_people_write_them() {
    let read = |header, cells: &[&str]| RiskOfBias::of(&plan(&with_column(header, cells), json!({})).network);
    let all = Some(vec![Low, SomeConcerns, High, Unrated]);
    assert_eq!(read("Risk of bias", &["Low risk", "Some concerns", "HIGH", ""]), all);
    assert_eq!(read("Overall RoB", &["L", "unclear risk of bias", "Serious", "pending"]), all);
    assert_eq!(read("rob", &["1", "2", "3", ""]), all);
    assert_eq!(read("rob", &["0", "1", "2"]), None, "these codes could mean anything");
    assert_eq!(read("rob_blinding", &["low", "high"]), None);
}

#[test]
fn an_indirect_estimate_shares_its_risk_between_its_steps() {
    let plan = plan(&with_column("rob", &["low", "unclear", "high"]), json!({}));
    let matrix = Flows::new(&plan, 0.0).unwrap().matrix(&[super::pair(&plan, "C", "A")], Sources::Studies);
    for (got, want) in matrix.by_risk_of_bias.unwrap()[0].into_iter().zip([0.25, 0.25, 0.5, 0.0]) {
        near("a share", got, want, 1e-9);
    }
}

#[test]
fn modifiers_are_numbers_categories_and_the_baseline() {
    let cells =
        ["10,Yes,7,a", "30,no,7,b", "unknown,yes,7,c", "20,no,7,d", "20,no,7,e", "20,no,7,f", "50,,7,g"];
    let (fit, results) = fitted(
        &with_column("age,blinded,dose,remark", &cells),
        json!({"effects": "fixed", "reference": "A"}),
    );
    let [age, blinded, baseline] = &modifiers(fit.plan(), &results)[..] else {
        panic!("a constant and remarks are left out")
    };
    assert_eq!((age.missing, age.comparisons[0].median(), age.comparisons[1].median()), (1, 20.0, 50.0));
    assert_eq!(
        (&blinded.levels[1][..], blinded.comparisons[0].count(1), blinded.comparisons.len()),
        ("yes", 2, 1)
    );
    let (own, implied) = (&baseline.comparisons[0].studies[0], &baseline.comparisons[1].studies[0]);
    assert!(!own.is_implied && implied.is_implied);
    near("an observed baseline", own.value, 0.2, 1e-9);
    near("an implied one", implied.value, 0.2, 0.002);
}
