//! No figure has clipped or overlapping text, whatever the network.

use upsilon_engine::model::{Effects, ModelSpec, TauPrior};
use upsilon_engine::network::Network;
use upsilon_engine::table::Table;

use crate::cases::Case;
use crate::legible::assert_legible;

#[track_caller]
fn assert_all_legible(name: &str, case: &Case) {
    for (kind, figure) in case.figures() {
        assert_legible(&format!("{name}-{kind}"), &figure);
    }
}

fn names(count: usize, name: fn(usize) -> String) -> Vec<String> {
    (0..count).map(name).collect()
}

#[test]
fn the_examples() {
    for id in ["smoking", "depression", "parkinsons", "warfarin", "diabetes-hba1c", "three-trials", "copd"] {
        assert_all_legible(id, &Case::example(id, |_| {}));
    }
}

#[test]
fn a_poor_fit_with_a_margin_and_no_direction() {
    let change = |spec: &mut ModelSpec| {
        (spec.effects, spec.margin, spec.better) = (Some(Effects::Fixed), Some(0.2), None)
    };
    assert_all_legible("fixed", &Case::example("smoking", change));
}

#[test]
fn other_priors_for_tau() {
    let uniform =
        |spec: &mut ModelSpec| (spec.priors.tau, spec.margin) = (Some(TauPrior::Uniform(5.0)), Some(-0.3));
    assert_all_legible("uniform", &Case::example("three-trials", uniform));
    let empirical = |spec: &mut ModelSpec| spec.priors.tau = Some(TauPrior::LogT5Variance([-3.44, 2.59]));
    assert_all_legible("empirical", &Case::example("parkinsons", empirical));
}

#[test]
fn two_to_forty_one_long_names() {
    let long =
        |index| format!("Cognitive behavioural therapy with sertraline-hydrochloride {index} mg twice daily");
    for count in [2, 3, 4, 5, 8, 41] {
        assert_all_legible(&format!("long{count}"), &Case::of_names(&names(count, long)));
    }
}

#[test]
fn names_without_spaces() {
    assert_all_legible(
        "cjk",
        &Case::of_names(&names(7, |index| format!("認知行動療法と抗うつ薬の併用療法{index}"))),
    );
    assert_all_legible("wide", &Case::of_names(&names(6, |index| format!("{}{index}", "W".repeat(90)))));
}

#[test]
fn two_hundred_treatments() {
    let case = Case::of_names(&names(200, |index| format!("Drug {index}")));
    for (kind, figure) in case.figures() {
        let size = figure.svg(900).len();
        assert!(size < 1_500_000, "{kind} takes {size} bytes");
    }
    assert_legible("huge-network", &upsilon_figures::network("", case.subject().network));
}

#[test]
fn any_units() {
    for (name, unit) in [("tiny", 1e-7), ("vast", 1e7)] {
        let arm = |(study, treatment, mean): (u8, &str, f64)| {
            format!("{study},{treatment},{},{}\n", mean * unit, 0.4 * unit)
        };
        let arms =
            [(1, "A", 1.0), (1, "B", 2.0), (2, "A", 1.5), (2, "B", 2.1), (3, "A", 0.7), (3, "C", -0.6)];
        let table = format!("study,treatment,mean,se\n{}", arms.map(arm).concat());
        assert_all_legible(name, &Case::new(&table, ModelSpec::default()));
    }
}

#[test]
fn a_treatment_with_no_events() {
    let table =
        "study,treatment,events,n\n1,A,10,100\n1,B,20,100\n2,A,12,100\n2,C,0,100\n3,A,9,90\n3,B,22,90\n";
    assert_all_legible("zero", &Case::new(table, ModelSpec::default()));
}

#[test]
fn a_disconnected_network() {
    let text = "study,treatment,events,n\n1,A,1,9\n1,B,2,9\n2,A,1,9\n2,C,3,9\n3,D,1,9\n3,E,2,9\n";
    let table = Table::read(text, &Default::default()).unwrap();
    let figure = upsilon_figures::network("", &Network::new(&table, &ModelSpec::default()).unwrap());
    assert_legible("apart-network", &figure);
    assert!(figure.svg(400).contains("Part 2 of 2") && figure.caption.contains("disconnected"));
}
