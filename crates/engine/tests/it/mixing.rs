//! The networks on which the stall benchmark has found the sampler at its worst.

#[path = "../../benches/engine/networks.rs"]
mod networks;

use networks::Network;
use serde_json::json;
use upsilon_engine::posterior::{Diagnostics, Stop};
use upsilon_engine::{Fit, LEAST_PROVISIONAL_DRAWS};

use crate::{fitted, near};

#[track_caller]
fn mixes(network: &Network) {
    let fit = Fit::run(network.plan()).unwrap();
    assert_eq!(fit.progress().stop, Stop::Precise, "{}", network.description);
    for chains in &fit.draws().columns {
        let draws = (chains.len() * chains[0].len()) as f64;
        assert!(Diagnostics::of(chains).ess_tail.unwrap() >= 0.1 * draws, "{}", network.description);
    }
}

#[test]
fn heavy_tailed_priors_over_arms_without_events_do_not_stall() {
    for number in [19, 108, 127, 129, 237] {
        mixes(&Network::awkward(number));
    }
}

#[test]
fn rare_events_under_other_links_do_not_stall() {
    for number in [25, 75, 112, 326] {
        mixes(&Network::awkward(number));
    }
}

#[test]
fn a_grossly_misfitting_fixed_effect_does_not_stall() {
    mixes(&Network::awkward(355));
}

#[test]
fn five_hundred_studies_mix() {
    mixes(&Network::large(500, 40));
}

#[test]
fn starting_again_with_more_effort_leaves_draws_to_show_and_never_turns_progress_back() {
    let mut fit = Fit::new(Network::awkward(108).plan()).unwrap();
    let (mut before, mut restarts) = (fit.progress(), 0);
    while before.stop == Stop::Running {
        let now = fit.advance();
        assert!(now.fraction >= before.fraction && now.draws >= before.draws.min(LEAST_PROVISIONAL_DRAWS));
        restarts += usize::from(now.draws < before.draws);
        before = now;
    }
    assert!(restarts > 0, "this network no longer needs more effort: choose another");
}

/// Two control arms have no events, and the slope lies near −1, where their baselines are all but free.
#[test]
fn a_slope_on_baselines_without_events_mixes_and_matches_jags() {
    let model = json!({"regression": {"baseline_risk": true, "center": -2.7446855}});
    let (_, results) = fitted(include_str!("../../../../static/examples/smoking.csv"), model);
    assert_eq!(results.sampling.stop, Stop::Precise);
    let slope = results.coefficients.unwrap()[0].summary;
    // From JAGS 4.3, with its Monte Carlo errors. Ours are no larger, and four of both are allowed.
    for (name, got, want, error) in [
        ("the mean", slope.mean, -1.0712, 0.0016),
        ("the SD", slope.sd, 0.1377, 0.0032),
        ("the lower limit", slope.q025, -1.3373, 0.0041),
        ("the upper limit", slope.q975, -0.7692, 0.0102),
    ] {
        near(name, got, want, 4.0 * error * 2f64.sqrt());
    }
}
