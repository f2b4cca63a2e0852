//! What the findings say of given counts.

use upsilon_engine::simulate::{Design, Factor, Simulation, Sweep, Tally};
use upsilon_report::simulation::{Simulated, findings, warnings};

use crate::assert_says;

/// Of 10,000 replicates at each of these true odds ratios, so many rejected.
fn said(counts: &[(f64, u64)], failed: u64) -> String {
    let sweep = Some(Sweep::of(Factor::Effect, counts.iter().map(|count| count.0.ln())));
    let design = Design { sweep, ..Design::of_paper(100.0, 0.2) };
    let mut results = Simulation::new(&design).unwrap().run(0..0);
    for (case, &(_, rejected)) in results.cases.iter_mut().zip(counts) {
        case.tally = Tally { replicates: 10_000, rejected, failed, draws: 0 };
    }
    let simulated = Simulated { design: &design, results: &results };
    [findings(simulated), warnings(simulated)].concat().join(" ")
}

#[test]
fn an_error_rate_is_judged_against_its_simulation_error() {
    // Wilson's interval for 270 of 10,000 is 2.40% to 3.04%.
    assert_eq!(
        said(&[(1.0, 270)], 0),
        "The type I error is 2.70% (2.40% to 3.04%), within simulation error of the nominal 2.5%."
    );
    assert_says(&said(&[(1.0, 321)], 0), "clearly above the nominal 2.5%.");
    assert_says(&said(&[(0.9, 0), (1.0, 250)], 0), "clearly below the nominal 2.5% in 1 of 2 cases");
}

#[test]
fn a_power_curve_says_where_it_is_enough() {
    let words = said(&[(1.0, 250), (1.2, 4000), (1.5, 8100), (2.0, 9990)], 0);
    assert_says(&words, "power runs from 40.0% to 99.9%, and is 80% or more with true odds ratio 1.5.");
}

#[test]
fn failures_are_told() {
    assert_says(&said(&[(1.0, 250)], 12), "12 of 10,000 replicates could not be fitted");
    assert_says(&said(&[(1.0, 0)], 10_000), "No replicate could be fitted.");
}
