//! Files and tables, from their bytes to checked studies.

mod corpus;
mod describe;
mod faults;
mod layouts;
mod properties;
mod workbooks;

use std::path::PathBuf;

use upsilon_engine::model::ModelSpec;
use upsilon_engine::network::Network;
use upsilon_engine::table::{ArmData, Reading, Table};

fn input(name: &str) -> Vec<u8> {
    std::fs::read(PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/inputs").join(name)).unwrap()
}

fn text_of(name: &str) -> String {
    upsilon_import::import(&input(name), None).unwrap().text
}

#[track_caller]
fn read(text: &str) -> Table {
    Table::read(text, &Reading::default()).unwrap_or_else(|problems| panic!("{problems}\nin\n{text}"))
}

/// Each study's treatments and numbers, whatever the names of the studies and the order of the rows.
fn contents(table: &Table) -> Vec<(Vec<String>, Vec<f64>)> {
    let mut order = table.treatments.clone();
    order.sort();
    let network = Network::new(table, &ModelSpec { order, ..ModelSpec::default() }).unwrap();
    let mut studies = Vec::new();
    for study in &network.studies {
        let numbers =
            study.arms.iter().enumerate().flat_map(|(index, arm)| match (&arm.data, &study.arms[0].data) {
                (
                    ArmData::Relative { estimate, covariance },
                    ArmData::Relative { estimate: base, covariance: first },
                ) => {
                    let against_first = (0..first.len())
                        .map(|other| covariance[other] - first[index] - first[other] + first[0]);
                    [estimate - base].into_iter().chain(against_first).collect()
                }
                (ArmData::Binary { events, n, time }, _) => vec![*events, *n, time.unwrap_or(-1.0)],
                (ArmData::Rate { events, exposure }, _) => vec![*events, *exposure],
                (ArmData::Continuous { mean, se, sd }, _) => vec![*mean, *se, sd.unwrap_or(-1.0)],
                (ArmData::Ordered { counts }, _) => {
                    counts.iter().map(|count| count.unwrap_or(-1.0)).collect()
                }
                _ => panic!("a study holds one kind of data"),
            });
        let names = study.arms.iter().map(|arm| network.name(arm.treatment).to_owned());
        studies.push((names.collect(), numbers.collect()));
    }
    studies.sort_by(|a, b| a.partial_cmp(b).unwrap());
    studies
}

/// The numbers agree to the rounding of a table printed to three or four places.
#[track_caller]
fn assert_same(found: &Table, expected: &Table, what: &str) {
    let (found, expected) = (contents(found), contents(expected));
    assert_eq!(found.len(), expected.len(), "{what}");
    for (found, expected) in found.iter().zip(&expected) {
        let is_near = found.1.len() == expected.1.len()
            && found.1.iter().zip(&expected.1).all(|(a, b)| (a - b).abs() < 2e-3);
        assert!(found.0 == expected.0 && is_near, "{found:?} is not {expected:?} in\n{what}");
    }
}
