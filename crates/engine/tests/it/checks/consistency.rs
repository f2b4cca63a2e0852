//! Loops, splits and the fits behind them, on networks whose answers are known.

use serde_json::json;
use upsilon_engine::Plan;
use upsilon_engine::checks::{ConsistencyChecks, Extent, Weighting};
use upsilon_engine::examples::Example;
use upsilon_engine::table::Table;

use super::{example, of_designs};
use crate::{near, plan};

fn screened(plan: &Plan) -> ConsistencyChecks {
    ConsistencyChecks::screen(plan, &Weighting::default()).unwrap()
}

#[test]
fn the_three_trials_nearly_close_their_loop() {
    let checks = screened(&example("three-trials", json!({})));
    let [only] = &checks.loops[..] else { panic!("{:?}", checks.loops) };
    // Odds ratios of 4 for C against A, and of 8/3 and 14/9 by way of B.
    near("the difference", only.difference.estimate, (27.0f64 / 28.0).ln(), 1e-12);
    for split in &checks.splits {
        near("a split's p", split.p_value(), only.p_value, 1e-9);
    }
}

#[test]
fn a_long_loop_is_found_and_signed() {
    let checks = screened(&of_designs(&[
        ("AB", &[0.0, 1.0]),
        ("BC", &[]),
        ("CD", &[]),
        ("DE", &[]),
        ("AE", &[0.0, 4.0]),
        ("EF", &[]),
    ]));
    let [only] = &checks.loops[..] else { panic!("{:?}", checks.loops) };
    assert_eq!(only.treatments, ["A", "B", "C", "D", "E"]);
    near("direct minus indirect", only.difference.estimate, 3.0, 1e-12);
    near("its SE", only.difference.se, 10f64.sqrt(), 1e-12);
    assert_eq!((checks.splits.len(), checks.direct_only.len(), checks.indirect_only), (5, 1, 9));
}

/// The three-arm trial is all of BC and half of AB and AC, so its arms weigh 0, ½ and −½.
#[test]
fn a_trial_on_several_sides_counts_once() {
    let plan = of_designs(&[("ABC", &[0.0, 1.0, 3.0]), ("AB", &[]), ("AC", &[])]);
    let checks = ConsistencyChecks::screen(&plan, &Weighting { tau: 2.0, slopes: Vec::new() }).unwrap();
    near("the difference", checks.loops[0].difference.estimate, -1.0, 1e-12);
    near("its variance", checks.loops[0].difference.se.powi(2), 6.0 * 0.25 * (1.0 + 2.0), 1e-12);
}

#[test]
fn one_design_cannot_disagree_with_itself() {
    for designs in [&["AB"][..], &["AB", "AC", "CD"], &["ABC", "ABC"], &["ABC", "AB", "CD"], &["AAB", "BC"]] {
        let plan = of_designs(&designs.iter().map(|&design| (design, &[0.0, 1.0][..])).collect::<Vec<_>>());
        let checks = screened(&plan);
        assert!(checks.splits.is_empty() && checks.loops.is_empty(), "{designs:?}");
        assert!(checks.related(&plan, Extent::All).is_empty() && checks.is_complete());
    }
}

/// With normal data, a fixed effect and vague priors, the approximation is the posterior.
#[test]
fn fitted_splits_agree_with_least_squares() {
    let text = Example::named("parkinsons").unwrap().table;
    let plan = plan(text, json!({"effects": "fixed"}));
    let (table, mut checks) = (Table::read(text, &Default::default()).unwrap(), screened(&plan));
    assert!(!checks.is_complete());
    for related in checks.related(&plan, Extent::Unasked) {
        checks.add(&related, related.run(&table));
    }
    assert!(checks.is_complete() && checks.failures.is_empty() && checks.splits.len() == 4);
    assert_eq!(checks.ume.unwrap().fit.points.len(), 15);
    for split in checks.splits.into_iter().flat_map(|split| [split.clone(), split.reversed()]) {
        let (got, want) = (split.fitted().unwrap(), split.approximation);
        for (got, want) in
            [(got.direct, want.direct), (got.indirect, want.indirect), (got.difference, want.difference)]
        {
            near("a mean", got.mean, want.estimate, 4.0 * got.mcse_mean.unwrap());
            near("an SD", got.sd, want.se, 0.03 * want.se);
        }
        near("p", split.p_value(), want.p_value, 0.04);
    }
}

#[test]
fn a_large_network_fits_only_its_most_suspect_splits_unasked() {
    let round: [(&str, &[f64]); 5] =
        [("AB", &[]), ("AC", &[]), ("AD", &[]), ("BC", &[]), ("CD", &[0.0, 1.0])];
    let plan = of_designs(&round.repeat(150));
    let checks = screened(&plan);
    let names =
        |extent| checks.related(&plan, extent).into_iter().map(|related| related.name).collect::<Vec<_>>();
    let mut unasked = names(Extent::Unasked);
    unasked[1..].sort();
    assert_eq!(unasked, ["Unrelated mean effects", "C against A", "D against A", "D against C"]);
    assert_eq!(names(Extent::All).len(), 6);
}

/// The model of unrelated effects has more parameters, so the base's own number of draws would be refused.
#[test]
fn related_fits_have_room_for_their_draws() {
    let plan = example("depression", json!({"draws": 1_000_000}));
    let table = Table::read(Example::named("depression").unwrap().table, &Default::default()).unwrap();
    for related in screened(&plan).related(&plan, Extent::All) {
        assert!(Plan::new(&table, &related.model).unwrap().model.draws <= Some(20_000));
    }
}
