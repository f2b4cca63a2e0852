//! The networks on which the stall benchmark has found the sampler at its worst.

#[path = "../../benches/engine/networks.rs"]
mod networks;

use networks::Network;
use upsilon_engine::posterior::{Diagnostics, Stop};
use upsilon_engine::{Fit, LEAST_PROVISIONAL_DRAWS};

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
