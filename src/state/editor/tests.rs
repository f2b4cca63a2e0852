use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;
use upsilon_engine::analysis::{Analysis, Outcome};
use upsilon_engine::model::Effects;
use upsilon_engine::network::Network;
use upsilon_engine::table::{Column, Findings, Role, Sheet, Table};

use super::*;
use crate::state::Session;

const TRIALS: &str =
    "study,treatment,events,n\nS1,A,20,100\nS1,B,40,100\nS2,A,20,90\nS2,C,50,100\nS3,B,30,100\nS3,C,40,100\n";

fn session(table: &str, model: serde_json::Value) -> Session {
    let model = serde_json::from_value(model).unwrap();
    Session::new(Analysis::new(vec![Outcome { table: table.into(), model, ..Outcome::default() }]))
}

fn at(row: usize, column: usize) -> At {
    At { row, column }
}

fn typed(row: usize, column: usize, text: &str) -> Edit {
    Edit::Fill(Block::between(at(row, column), at(row, column)), text.into())
}

fn edit(session: &mut Session, edit: Edit) {
    session.undoably(|session| session.edit_cells(&edit));
}

fn treatments(session: &Session) -> Vec<String> {
    session.outcome().plan(session.scenario()).unwrap().network.treatments
}

#[test]
fn random_edits_agree_with_a_plain_array_and_undo_to_the_start() {
    const TEXTS: [&str; 12] = [
        "",
        "1,5",
        "a;b;c",
        "x|y",
        "\"",
        "study;treatment;events;n",
        "study treatment n",
        "=1+1",
        "a\nb",
        " ",
        "t[,1]",
        "安",
    ];
    let mut random = Random::seed_from_u64(1);
    for case in 0..60 {
        let start = ["", TRIALS][case % 2];
        let (mut session, sheet) = (session(start, json!({})), Sheet::parse(start));
        let mut plain: Vec<Vec<String>> =
            (0..40).map(|row| (0..40).map(|column| sheet.cell(row, column).to_owned()).collect()).collect();
        for _ in 0..20 {
            let (row, column) = (random.random_range(0..8), random.random_range(0..5));
            let text = *TEXTS.choose(&mut random).unwrap();
            let made = match random.random_range(0..8) {
                0 => (plain.insert(row, vec![String::new(); 40]), Edit::InsertRows(row..row + 1)).1,
                1 => {
                    (
                        plain.iter_mut().for_each(|row| row.insert(column, String::new())),
                        Edit::InsertColumns(column..column + 1),
                    )
                        .1
                }
                2 => {
                    (
                        plain.iter_mut().for_each(|row| drop(row.remove(column))),
                        Edit::DeleteColumns(column..column + 1),
                    )
                        .1
                }
                _ => (plain[row][column] = text.into(), typed(row, column, text)).1,
            };
            edit(&mut session, made);
            let sheet = Sheet::parse(&session.outcome().table);
            for (row, cells) in plain.iter().enumerate() {
                let agrees = cells.iter().enumerate().all(|(column, cell)| sheet.cell(row, column) == cell);
                assert!(agrees, "row {row} of {:?}", session.outcome().table);
            }
        }
        let end = session.outcome().clone();
        (0..20).for_each(|_| session.undo());
        assert_eq!(session.outcome().table, start);
        (0..20).for_each(|_| session.redo());
        assert_eq!(*session.outcome(), end);
    }
}

#[test]
fn undo_leaves_later_choices_and_other_tables_alone() {
    let mut session = session(TRIALS, json!({"reference": "C"}));
    edit(&mut session, Edit::DeleteRows(3..7));
    assert_eq!(session.chosen().reference, None);
    session.outcome_mut().model.effects = Some(Effects::Fixed);
    session.undo();
    assert_eq!(json!(session.chosen()), json!({"reference": "C", "effects": "fixed"}));
    session.outcome_mut().table = "another".into();
    session.redo();
    assert_eq!(session.outcome().table, "another");
}

#[test]
fn an_exclusion_outlives_respelling_and_moving_its_study() {
    let mut session = session(TRIALS, json!({"exclude": ["S3"], "exclusion_reasons": {"S3": "Retracted"}}));
    edit(&mut session, typed(5, 0, "S9"));
    edit(&mut session, typed(6, 0, "S9"));
    let expected = json!({"exclude": ["S9"], "exclusion_reasons": {"S9": "Retracted"}});
    assert_eq!(json!(session.chosen()), expected);
    edit(&mut session, Edit::DeleteRows(5..7));
    assert_eq!(json!(session.chosen()), json!({}));
    edit(&mut session, Edit::Write(at(8, 0), pasted("S9\tB\t30\t100\nS9\tC\t40\t100\n").cells));
    assert_eq!(json!(session.chosen()), expected);
}

#[test]
fn deleting_the_row_that_names_a_study_keeps_its_other_arms_together() {
    let mut session =
        session("study,treatment,events,n\nS1,A,1,9\n,B,2,9\nS2,A,3,9\n,B,4,9\n,C,5,9\n", json!({}));
    edit(&mut session, Edit::DeleteRows(3..4));
    assert!(session.outcome().table.ends_with("S2,B,4,9\n,C,5,9\n"));
}

#[test]
fn a_role_moves_with_its_column() {
    let mut session = session(&TRIALS.replacen("events", "", 1), json!({}));
    session.assign_role(Some(("Column C".into(), Column::of(Role::Events))));
    edit(&mut session, Edit::InsertColumns(1..2));
    assert_eq!(json!(session.chosen().reading), json!({"columns": {"Column D": {"role": "events"}}}));
    assert_eq!(treatments(&session), ["A", "B", "C"]);
}

#[test]
fn only_an_unrelated_table_forgets_the_direction_of_benefit() {
    let mut session = session(TRIALS, json!({"better": "lower"}));
    session.replace_table(TRIALS.replace("S3", "S4").replace(',', "\t"));
    assert_eq!(json!(session.chosen()), json!({"better": "lower"}));
    session.replace_table(TRIALS.replace("0\n", "1\n"));
    assert_eq!(json!(session.chosen()), json!({}));
}

#[test]
fn a_new_name_reaches_the_cells_and_every_scenario() {
    let mut session = session(TRIALS, json!({"reference": "B", "order": ["C", "B"]}));
    let scenario = json!({"name": "Lumped", "model": {"merge": {"Active": ["B", "C"]}, "reference": "A", "order": null}});
    session.outcome_mut().scenarios.push(serde_json::from_value(scenario).unwrap());
    session.rename_treatment("B", " Drug  b ");
    assert_eq!(session.outcome().table, TRIALS.replace(",B,", ",Drug b,"));
    assert_eq!(treatments(&session), ["C", "Drug b", "A"]);
    session.scenario = Some(0);
    assert_eq!(treatments(&session), ["A", "Active"]);
}

#[test]
fn a_name_that_is_taken_merges_and_can_be_separated() {
    let mut session = session(TRIALS, json!({"reference": "C", "order": ["C", "A", "B"]}));
    session.rename_treatment("C", "b");
    assert_eq!((&*session.outcome().table, treatments(&session)), (TRIALS, vec!["B".into(), "A".into()]));
    session.edit_model(|model| choices::separate(model, "B"));
    assert_eq!(treatments(&session), ["B", "C", "A"]);
}

#[test]
fn keeping_a_part_excludes_the_rest_with_a_reason() {
    let text = format!("{TRIALS}S4,X,1,9\nS4,Y,2,9\n");
    let mut session = session(&text, json!({"reference": "A"}));
    let network =
        Network::new(&Table::read_for(&text, &session.chosen()).unwrap(), &session.chosen()).unwrap();
    session.edit_model(|model| choices::keep_part(model, &network, &network.parts()[1]));
    assert_eq!(treatments(&session), ["X", "Y"]);
    assert_eq!(session.chosen().exclusion_reasons.keys().collect::<Vec<_>>(), ["S1", "S2", "S3"]);
}

#[test]
fn pasted_text_is_split_only_where_it_has_cells() {
    let cells = |text| pasted(text).cells;
    assert_eq!(cells("1,5\r\n2,5\r\n"), [["1,5"], ["2,5"]]);
    assert_eq!(cells("Smith, J, 2001"), [["Smith, J, 2001"]]);
    assert_eq!(cells("a\t\"b\nc\"\n1"), [["a", "b\nc"], ["1", ""]]);
    assert_eq!(cells("S1;A;1,5\nS1;B;2,5"), [["S1", "A", "1,5"], ["S1", "B", "2,5"]]);
    assert!(pasted(TRIALS).is_table && !pasted("S1\tA\t1\t9\nS1\tB\t2\t9").is_table);
}

#[test]
fn a_copy_holds_numbers_and_no_formula() {
    let sheet = Sheet::parse("=1+1,-0.5,-,@x\n");
    assert_eq!(
        copied(&sheet, &Block::between(at(0, 0), at(0, 3)), b'\t', spreadsheet_safe),
        "'=1+1\t-0.5\t-\t'@x\n"
    );
}

#[test]
fn the_cursor_moves_as_in_a_spreadsheet() {
    let sheet = Sheet::parse("a,b,c\n1,,3\n1,,3\n,,\n1,2,3\n");
    let after = |motions: &[Motion]| {
        motions
            .iter()
            .fold(Cursor::default(), |cursor, &motion| cursor.moved(motion, false, &sheet, at(9, 4)))
            .at
    };
    let down = Motion::Leap(1, 0);
    assert_eq!([after(&[down]), after(&[down; 2]), after(&[down; 3])], [at(2, 0), at(4, 0), at(4, 0)]);
    assert_eq!(after(&[Motion::Step(0, 1), Motion::Tab, Motion::Tab, Motion::Enter]), at(1, 1));
    assert_eq!(after(&[Motion::Step(-1, -1), Motion::Step(50, 50)]), at(9, 4));
}

#[test]
fn every_template_is_understood_and_replaces_the_last() {
    let mut text = String::new();
    for template in TEMPLATES {
        text = template.heading(&Sheet::parse(&text));
        let findings = Findings::of(&Sheet::parse(&text), &Default::default(), &[]);
        assert_eq!(text.lines().count(), 1);
        assert!(findings.layout.columns.iter().all(|column| column.role < Role::Note), "{text}");
        assert!(findings.faults[0].message.contains("no studies"), "{text}");
    }
}

#[test]
fn an_edit_past_a_limit_is_refused() {
    let sheet = Sheet::parse(TRIALS);
    assert!(Edit::Write(at(0, 1), vec![vec![String::new(); 1000]]).check(&sheet).is_err());
    assert!(Edit::Fill(Block::between(at(0, 0), at(9999, 3)), "x".repeat(300)).check(&sheet).is_err());
    assert!(typed(9999, 3, "x").check(&sheet).is_ok());
}
