use upsilon_engine::analysis::Scenario;
use upsilon_engine::decision::{Baseline, Grid};
use upsilon_engine::examples::SMOKING;
use upsilon_engine::model::{Better, Consistency, Effects, ModelSpec};
use upsilon_engine::posterior::Interval;
use upsilon_engine::table::Table;
use upsilon_figures::sensitivity::Amounts;
use upsilon_report::sensitivity::{
    Robustness, Scenarios, absolute_in_words, scenario_in_words, two_outcome_league,
};
use upsilon_report::{Subject, tau_prior};

use crate::{Case, assert_says};

fn fixed(better: Better) -> ModelSpec {
    ModelSpec { effects: Some(Effects::Fixed), better: Some(better), ..ModelSpec::default() }
}

#[test]
fn a_grid_says_what_changed_and_under_what() {
    let text = "study,treatment,diff,se\nP,A,,\nP,B,1,0.1\nQ,A,,\nQ,B,0.1,0.1\nR,A,,\nR,C,0.4,0.05";
    let case = Case::new(text, &fixed(Better::Higher));
    let grid = Grid::new(case.fit.plan(), &case.results, tau_prior).unwrap();
    let table = Table::read_for(text, &ModelSpec::default()).unwrap();
    let answers: Vec<_> = grid.fits().iter().map(|fit| fit.run(&table)).collect();
    let after = |count| {
        Robustness::new(case.subject(), &grid, answers.iter().take(count).map(|own| own.as_ref().into()))
    };
    assert_eq!(after(0).headline(), "No variation has been fitted yet.");
    assert_says(&after(2).headline(), "of the 2 variations so far");
    let all = after(answers.len());
    assert_says(&all.headline(), "B has the best mean effect, but loses that lead in 1 of the 7 variations.");
    let remarks = all.remarks().into_iter().map(|remark| remark.text).collect::<Vec<_>>().join("\n");
    assert_says(&remarks, "C takes the lead from B without P.");
    assert_says(
        &remarks,
        "B over A passes 0.975 in the base case (υ >0.999), but fails with random effects, ",
    );
    assert_says(&remarks, "Without R, the network loses C");
}

#[test]
fn a_scenario_is_described_and_its_dic_shown_only_on_the_same_data() {
    let changes: [fn(&mut ModelSpec); 2] =
        [|spec| spec.effects = Some(Effects::Fixed), |spec| spec.exclude = vec!["Reid 1974".into()]];
    let mut both = SMOKING.spec();
    changes.iter().for_each(|change| change(&mut both));
    let scenario = Scenario::between("", &SMOKING.spec(), &both);
    assert_eq!(scenario_in_words(&scenario, &SMOKING.spec()), "Fixed effect; without Reid 1974");
    let (base, [fixed, fewer]) =
        (Case::example("smoking", |_| {}), changes.map(|change| Case::example("smoking", change)));
    let table =
        Scenarios::new(base.subject(), vec![("F", Ok(&fixed.results)), ("W", Ok(&fewer.results))]).table();
    let column = |place: usize| table.rows.iter().map(|row| row[place].value).collect::<Vec<_>>();
    assert_eq!(column(1), [Some(24.0), Some(24.0), Some(23.0)]);
    assert_eq!(column(5), [Some(base.results.fit.dic), Some(fixed.results.fit.dic), None]);
}

#[test]
fn a_scenario_without_consistency_is_not_passed_as_unchanged() {
    let split = Consistency::Split(["No contact".into(), "Self-help".into()]);
    let (base, split) =
        (Case::example("smoking", |_| {}), Case::example("smoking", |spec| spec.consistency = Some(split)));
    let scenarios = Scenarios::new(base.subject(), vec![("Split", Ok(&split.results))]);
    assert_says(&scenarios.headline(), "No scenario's decisions can be compared");
    assert_says(&scenarios.table().rows[1][7].text, "Not compared");
}

#[test]
fn two_outcomes_share_a_league_table_by_name() {
    let first =
        Case::new("study,treatment,diff,se\n1,A,,\n1,B,1,0.01\n2,A,,\n2,C,2,0.01", &fixed(Better::Higher));
    let second =
        Case::new("study,treatment,diff,se\n1,D,,\n1,B,3,0.01\n2,D,,\n2,A,7,0.01", &fixed(Better::Lower));
    let table = two_outcome_league([
        Subject { outcome: "One", ..first.subject() },
        Subject { outcome: "Two", ..second.subject() },
    ]);
    assert_eq!(table.columns, ["Against", "A", "B", "C", "D"]);
    let cell = |row: usize, column: usize| table.rows[row][column + 1].text.split('.').next().unwrap();
    let rounded = |row: usize, column: usize| {
        table.rows[row][column + 1]
            .text
            .replace('−', "-")
            .split(' ')
            .next()
            .unwrap()
            .parse::<f64>()
            .unwrap()
            .round()
    };
    assert_eq!([rounded(1, 0), rounded(0, 1), rounded(0, 3)], [-1.0, -4.0, -7.0]);
    assert_eq!([cell(3, 0), cell(0, 2), cell(2, 2)], ["–", "–", "C"]);
}

#[test]
fn numbers_needed_to_treat_round_up_and_pass_through_infinity() {
    let case = Case::example("smoking", |spec| spec.better = Some(Better::Lower));
    let baseline = Baseline { value: Some(0.2), ..Baseline::default() };
    let absolute = case.fit.absolute(&baseline, &case.results.question()).unwrap().summary();
    let needed = |q025, median, q975| {
        Amounts(case.subject(), &absolute)
            .needed_to_treat(Interval { q025, median, q975 })
            .replace('\u{a0}', " ")
    };
    assert_eq!(needed(-0.2, -0.1, -0.03), "NNTB 10 (5 to 34)");
    assert_eq!(needed(-0.05, 0.1, 0.25), "NNTH 10 (4 to ∞ to NNTB 20)");
    assert_says(
        &absolute_in_words(case.subject(), &absolute, 1),
        "With No contact, the risk is 200 per 1,000. With Group",
    );
}
