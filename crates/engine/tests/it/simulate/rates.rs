use serde_json::json;
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};
use upsilon_engine::simulate::{Design, Results, Simulation, Sweep};
use upsilon_engine::table::ArmData;

use super::{assert_rate, read, run};
use crate::near;

const Z: f64 = 1.959_964;

fn phi(z: f64) -> f64 {
    Normal::standard().cdf(z)
}

/// People per arm, risk, true odds ratio, margin, and the rates for arms and for contrasts. They come
/// from 500,000 replicates of the paper's network with flat priors, by importance sampling and closed form.
const KEY: [[f64; 6]; 6] = [
    [500.0, 0.1, 1.0, 1.0, 0.0250, 0.0236],
    [500.0, 0.05, 0.5, 0.5, 0.0238, 0.0321],
    [500.0, 0.05, 2.0, 2.0, 0.0267, 0.0177],
    [500.0, 0.2, 1.2, 1.2, 0.0253, 0.0238],
    [200.0, 0.1, 1.0 / 1.1, 1.0 / 1.1, 0.0252, 0.0230],
    [500.0, 0.1, 1.15, 1.0, 0.5766, 0.5676],
];

fn match_the_key(replicates: u64) {
    for [n, risk, ratio, margin, arms, contrasts] in KEY {
        let mut design =
            Design { series: vec![Sweep::likelihoods()], replicates, ..Design::of_paper(n, risk) };
        design.effects.insert("E".into(), ratio.ln());
        design.model.margin = Some(margin.ln());
        for (case, want) in run(&design).cases.iter().zip([arms, contrasts]) {
            let name = format!("{n} {risk} {ratio:.3} {margin:.3} {:?}", case.levels[0]);
            let key_se = (want * (1.0 - want) / 500_000.0).sqrt();
            let (rate, se) = (case.tally.rate().unwrap(), case.tally.mcse().unwrap().hypot(key_se));
            println!(
                "{name}: {rate:.4} for {want} ({:+.1} SE), {} draws",
                (rate - want) / se,
                case.tally.draws / replicates
            );
            assert_rate(&name, case.tally, want, key_se);
        }
    }
}

#[test]
fn the_key_is_matched_roughly() {
    match_the_key(2_000);
}

#[test]
#[ignore = "takes a minute"]
fn the_key_is_matched_at_50_000_replicates() {
    match_the_key(50_000);
}

#[test]
fn normal_estimates_have_the_power_of_a_z_test() {
    // Three trials whose arms have SE 1 estimate a difference with variance 2/3.
    let se = (2.0f64 / 3.0).sqrt();
    for (better, sign) in [("higher", 1.0), ("lower", -1.0)] {
        let design = read(json!({
            "studies": [{"treatments": ["S", "E"], "count": 3, "se": 1}], "n": null, "baseline_risk": null,
            "model": {"effects": "fixed", "measure": "as_given", "better": better, "margin": -0.5},
            "sweep": {"factor": "effect", "values": [-0.5 * sign, sign]},
            "series": [{"factor": "threshold", "values": [0.8, 0.975]}], "replicates": 4000,
        }));
        for case in run(&design).cases {
            let (gain, threshold) =
                (sign * case.hypothesis.true_effect.unwrap() + 0.5, case.hypothesis.threshold);
            assert_eq!(case.hypothesis.is_null, gain == 0.0);
            assert_rate(better, case.tally, phi(gain / se - Normal::standard().inverse_cdf(threshold)), 0.0);
        }
    }
}

#[test]
fn a_fixed_effect_ignores_heterogeneity_at_the_known_cost() {
    let design = read(json!({
        "studies": [{"treatments": ["S", "E"], "count": 5, "se": 0.1}], "n": null, "baseline_risk": null,
        "tau": 0.2, "replicates": 4000,
    }));
    assert_rate("the error", run(&design).cases[0].tally, phi(-Z * (0.02f64 / 0.06).sqrt()), 0.0);
}

#[test]
fn estimated_sds_give_the_error_of_a_t_statistic() {
    // With equal arms, Welch's statistic is Student's, and the model compares it with a normal.
    let design = read(json!({
        "studies": [{"treatments": ["S", "E"]}], "n": 4, "sd": 30, "baseline_risk": null, "replicates": 8000,
    }));
    assert_rate(
        "the error",
        run(&design).cases[0].tally,
        StudentsT::new(0.0, 1.0, 6.0).unwrap().cdf(-Z),
        0.0,
    );
}

#[test]
fn every_measure_is_estimated_without_bias() {
    for (measure, effect) in [
        ("odds_ratio", 0.5),
        ("risk_ratio", 0.5),
        ("risk_difference", 0.2),
        ("hazard_ratio", 0.5),
        ("mean_difference", 2.0),
        ("smd", 0.5),
    ] {
        let is_mean = ["mean_difference", "smd"].contains(&measure);
        let design = read(json!({
            "n": 400, "sd": is_mean.then_some(7), "baseline_risk": (!is_mean).then_some(0.3),
            "effects": {"S": 0.1, "E": 0.1 + effect}, "replicates": 100, "full_fits": 100,
            "model": {"effects": "fixed", "measure": measure, "chains": 1, "draws": 1000},
        }));
        let accuracy = run(&design).cases[0].accuracy().unwrap();
        near(measure, accuracy.bias, 0.0, 4.0 * accuracy.bias_mcse);
        assert!(accuracy.bias_mcse < 0.02 * effect && accuracy.coverage > 0.86, "{measure}: {accuracy:?}");
    }
}

#[test]
fn effects_of_one_trial_vary_by_tau_with_correlation_a_half() {
    let design = read(json!({
        "studies": [{"treatments": ["S", "P", "E"], "count": 4000, "se": 1e-6}], "n": null, "baseline_risk": null,
        "effects": {"S": 0, "P": 0, "E": 0}, "tau": 2,
    }));
    let network = Simulation::new(&design).unwrap().cases[0].replicate(0).unwrap().plan.network;
    for (a, b) in [(0, 1), (0, 2), (1, 2)] {
        let square = |study: &upsilon_engine::table::Study| match (&study.arms[a].data, &study.arms[b].data) {
            (ArmData::Relative { estimate: a, .. }, ArmData::Relative { estimate: b, .. }) => (a - b).powi(2),
            _ => panic!("the arms are estimates"),
        };
        let variance = network.studies.iter().map(square).sum::<f64>() / 4000.0;
        near("a pair's variance", variance, 4.0, 4.0 * 4.0 * (2.0f64 / 4000.0).sqrt());
    }
}

#[test]
fn the_next_trial_succeeds_as_its_predictive_distribution_says() {
    // The finished trial estimates 1.5 with variance 1, and the new one has variance 2 × 10² / n.
    let next = |effects: serde_json::Value| {
        run(&read(json!({
            "table": "study,treatment,diff,se\nOld,S,,\nOld,E,1.5,1", "studies": [{"treatments": ["S", "E"]}],
            "sd": 10, "baseline_risk": null, "effects": effects, "replicates": 3000,
            "sweep": {"factor": "n", "values": [50, 800]},
        })))
    };
    let (drawn, given) = (next(json!(null)), next(json!({"S": 0, "E": 0.5})));
    for (index, variance) in [4.0f64, 0.25].into_iter().enumerate() {
        let needed = (Z * (1.0 + 1.0 / variance).sqrt() - 1.5) * variance;
        assert_rate("drawn", drawn.cases[index].tally, phi((1.5 - needed) / (1.0 + variance).sqrt()), 0.0);
        assert_rate("given", given.cases[index].tally, phi((0.5 - needed) / variance.sqrt()), 0.0);
    }
}

#[test]
fn ranges_add_up_to_the_whole_in_any_order() {
    let design = read(json!({
        "effects": {"S": 0, "E": 0.3}, "series": [{"factor": "model", "values": ["fixed", "random"]}],
        "replicates": 60, "full_fits": 4,
    }));
    let (simulation, mut sum) = (Simulation::new(&design).unwrap(), Results::default());
    for range in [40..60, 2..3, 0..2, 3..40] {
        let (again, part) = Results::read(&simulation.run(range).to_json(&design)).unwrap();
        assert_eq!(again, design);
        sum.add(part).unwrap();
    }
    assert_eq!(sum, run(&design));
    assert!(
        sum.add(simulation.run(59..61)).unwrap_err().to_string().contains("60 to 60 would be counted twice")
    );
    assert_ne!(sum.cases, run(&Design { seed: 2, ..design }).cases);
}

#[test]
fn a_replicate_that_cannot_be_fitted_is_counted_apart() {
    // This preset scales its priors by the largest effect, which is 0 when the arms tie.
    let design = read(json!({
        "studies": [{"treatments": ["S", "E"]}], "n": 30, "baseline_risk": 0.5, "replicates": 1000,
        "model": {"effects": "fixed", "likelihood": "contrast", "priors": {"preset": "gemtc"}},
    }));
    let tally = Simulation::new(&design).unwrap().run(0..1000).cases[0].tally;
    // Two arms of 30 tie with probability C(60, 30) / 2⁶⁰.
    near("failures", tally.failed as f64, 102.6, 4.0 * 9.6);
    assert_eq!(tally.rate(), Some(tally.rejected as f64 / (1000 - tally.failed) as f64));
}
