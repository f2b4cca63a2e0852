use serde_json::{Value, json};
use statrs::distribution::{ContinuousCDF, Normal};
use upsilon_engine::Problems;
use upsilon_engine::decision::{Absolute, BaselineSource};
use upsilon_engine::posterior::moments;

use super::SMOKING;
use crate::{fitted, near};

/// The summary, and the joint draws as the file has them.
fn absolute(table: &str, model: Value, baseline: Value) -> Result<(Absolute, Columns), Problems> {
    let (fit, results) = fitted(table, model);
    let draws = fit.absolute(&serde_json::from_value(baseline).unwrap(), &results.question())?;
    Ok((draws.summary(), Columns(draws.csv())))
}

#[derive(Debug)]
struct Columns(String);

impl Columns {
    fn of(&self, name: &str) -> Vec<f64> {
        let mut lines = self.0.lines().map(|line| line.split(','));
        let column = lines.next().unwrap().position(|header| header == name).unwrap();
        lines.map(|mut cells| cells.nth(column).unwrap().parse().unwrap()).collect()
    }
}

fn logit(risk: f64) -> f64 {
    (risk / (1.0 - risk)).ln()
}

const BINARY: &str = "study,treatment,events,n,time\n1,A,20,100,2\n1,B,30,100,2\n2,A,45,200,3\n2,B,70,200,3";
const MEANS: &str = "study,treatment,mean,sd,n\n1,A,1010,4,50\n1,B,1012,4,50\n2,A,1014,5,60\n2,B,1015,5,60";
const RATES: &str = "study,treatment,events,exposure\n1,A,20,400\n1,B,10,410\n2,A,90,1000\n2,B,55,900";
const ORDERED: &str = "study,treatment,cat0,cat1,cat2\n1,A,500,341,159\n1,B,159,341,500";

#[test]
fn every_draw_joins_its_baseline_and_effect_on_the_measures_scale() {
    type Join = fn(f64, f64) -> f64;
    let cases: [(&str, &str, &str, Join); 8] = [
        (BINARY, "odds_ratio", "risk", |p, d| p * d.exp() / (1.0 - p + p * d.exp())),
        (BINARY, "risk_ratio", "risk", |p, d| p * d.exp()),
        (BINARY, "risk_difference", "risk", |p, d| p + d),
        (BINARY, "hazard_ratio", "risk", |p, d| 1.0 - (1.0 - p).powf(d.exp())),
        (RATES, "rate_ratio", "rate", |rate, d| rate * d.exp()),
        (MEANS, "mean_difference", "mean", |mean, d| mean + d),
        (MEANS, "smd", "mean", |mean, d| mean + 3.0 * d),
        (ORDERED, "ordered_probit", "risk1", |p, d| {
            Normal::standard().cdf(Normal::standard().inverse_cdf(p) + d)
        }),
    ];
    for (table, measure, column, join) in cases {
        let model = json!({"measure": measure, "effects": "fixed", "reference": "A"});
        let typed = json!({"value": 0.1, "lower": 0.08, "upper": 0.2, "sd": 3});
        let (summary, draws) = absolute(table, model, typed).unwrap();
        let (baseline, other) = (draws.of(&format!("{column}[A]")), draws.of(&format!("{column}[B]")));
        for ((&baseline, &other), effect) in baseline.iter().zip(&other).zip(draws.of("d[B]")) {
            near(measure, other, join(baseline, effect), 1e-8);
        }
        let own = summary.treatments[0].value;
        near("the typed median", own.median, 0.1, 0.002);
        near("the typed lower limit", own.q025, 0.08, 0.002);
        near("the typed upper limit", own.q975, 0.2, 0.006);
        near("the mean", summary.treatments[1].mean, moments(&other).0, 1e-12);
        let differences = other.iter().zip(&baseline).map(|(other, baseline)| other - baseline);
        let upper = summary.treatments[1].difference.unwrap().q975;
        near(
            "the share below the limit",
            differences.filter(|&own| own < upper).count() as f64 / other.len() as f64,
            0.975,
            1e-3,
        );
    }
}

#[test]
fn a_baseline_for_another_treatment_does_not_depend_on_the_reference() {
    let [one, other] = ["No contact", "Group counselling"].map(|reference| {
        let model = json!({"reference": reference, "order": ["No contact", "Self-help"]});
        absolute(SMOKING, model, json!({"treatment": "Self-help", "value": 0.1})).unwrap().0
    });
    near("its own risk", one.treatments[1].value.q975, 0.1, 1e-12);
    near("another's", one.treatments[0].value.median, other.treatments[0].value.median, 0.002);
}

/// The logit-normal model of TSD 5, integrated on a grid over its mean, its SD and each arm's own value.
#[test]
fn a_modelled_baseline_matches_quadrature() {
    let arms: Vec<(f64, f64)> =
        (SMOKING.lines().filter_map(|line| line.split_once(",No contact,")?.1.split_once(',')))
            .map(|(events, n)| (events.parse().unwrap(), n.parse().unwrap()))
            .collect();
    let logits: Vec<f64> = (0..400).map(|step| -8.0 + 0.02 * f64::from(step)).collect();
    let likelihood = |&(events, n): &(f64, f64)| {
        let log = |x: f64| events * x - n * x.exp().ln_1p();
        let top = logits.iter().map(|&x| log(x)).fold(f64::MIN, f64::max);
        logits.iter().map(|&x| (log(x) - top).exp()).collect::<Vec<_>>()
    };
    let likelihoods: Vec<_> = arms.iter().map(likelihood).collect();
    let mut sums = [0.0; 4];
    for mean in (0..60).map(|step| -3.7 + 0.04 * f64::from(step)) {
        for tau in (2..50).map(|step| 0.04 * f64::from(step)) {
            let normal: Vec<f64> =
                logits.iter().map(|x| (-0.5 * ((x - mean) / tau).powi(2)).exp() / tau).collect();
            let marginal = |arm: &Vec<f64>| arm.iter().zip(&normal).map(|(a, b)| a * b).sum::<f64>();
            let weight: f64 = likelihoods.iter().map(marginal).product();
            sums.iter_mut()
                .zip([1.0, mean, mean * mean, tau * tau])
                .for_each(|(sum, term)| *sum += weight * term);
        }
    }
    let [_, mean, square, tau_squared] = sums.map(|sum| sum / sums[0]);
    for (trial_mean, variance) in [(true, square - mean * mean), (false, square - mean * mean + tau_squared)]
    {
        let (summary, draws) =
            absolute(SMOKING, json!({}), json!({"trial_mean": trial_mean, "tau": {"uniform": 5}})).unwrap();
        assert!(matches!(summary.source, BaselineSource::Modelled { arms: 19, has_converged: true, .. }));
        let logits: Vec<f64> = draws.of("risk[No contact]").into_iter().map(logit).collect();
        let (got, sd) = moments(&logits);
        near("mean", got, mean, 0.05 * sd);
        near("SD", sd, variance.sqrt(), 0.04 * sd);
        let effects = draws.of("d[Self-help]");
        let (centre, spread) = moments(&effects);
        let products = logits.iter().zip(&effects).map(|(a, b)| (a - got) * (b - centre));
        near(
            "correlation with an effect",
            products.sum::<f64>() / (logits.len() as f64 * sd * spread),
            0.0,
            0.05,
        );
    }
}

#[test]
fn each_kind_of_arm_gives_its_own_baseline() {
    let one = |header: &str, rows: &str| format!("study,treatment,{header}\n{rows}");
    for (table, measure, baseline, want, tolerance) in [
        (one("events,n", "1,A,3000,10000\n1,B,30,100"), "risk_ratio", json!({}), 0.3, 1e-3),
        (one("events,n,time", "1,A,3000,10000,2\n1,B,30,100,2"), "hazard_ratio", json!({}), 0.3, 1e-3),
        (
            one("events,n,time", "1,A,3000,10000,2\n1,B,30,100,2"),
            "hazard_ratio",
            json!({"time": 4}),
            0.51,
            1e-3,
        ),
        (one("events,exposure", "1,A,4000,50000\n1,B,30,100"), "rate_ratio", json!({}), 0.08, 2e-4),
        (
            one("mean,se", "1,A,1e6,1\n1,B,1000003,1\n2,A,1000004,1\n2,B,1000006,1"),
            "mean_difference",
            json!({}),
            1e6 + 2.0,
            0.15,
        ),
        (ORDERED.into(), "ordered_probit", json!({}), 0.5, 2e-3),
        (ORDERED.into(), "ordered_probit", json!({"category": 2}), 0.159, 3e-3),
    ] {
        let model = json!({"measure": measure, "effects": "fixed", "reference": "A"});
        near(
            measure,
            absolute(&table, model, baseline).unwrap().0.treatments[0].value.median,
            want,
            tolerance,
        );
    }
}

#[test]
fn a_regression_on_baseline_risk_takes_its_effects_at_the_baseline() {
    let (fit, results) = fitted(SMOKING, json!({"regression": {"baseline_risk": true}, "draws": 300}));
    let baseline = serde_json::from_value(json!({"value": 0.3})).unwrap();
    let draws = Columns(fit.absolute(&baseline, &results.question()).unwrap().csv());
    let (own, centre) = (Columns(fit.draws_csv()), results.at.unwrap());
    for ((risk, effect), slope) in
        draws.of("risk[Self-help]").into_iter().zip(own.of("d[Self-help]")).zip(own.of("beta"))
    {
        near("log odds", logit(risk), logit(0.3) + effect + slope * (logit(0.3) - centre), 1e-8);
    }
}

#[test]
fn risks_stay_within_0_and_1_and_say_when_they_were_held() {
    let (summary, draws) =
        absolute(BINARY, json!({"measure": "risk_ratio", "effects": "fixed"}), json!({"value": 0.7}))
            .unwrap();
    let risks = draws.of("risk[B]");
    assert!(risks.iter().all(|risk| (0.0..=1.0).contains(risk)) && summary.treatments[1].held > 0.5);
}

#[test]
fn an_impossible_baseline_is_refused_with_its_cause() {
    let contrasts = "study,treatment,diff,se\n1,A,,\n1,B,1,0.2";
    for (table, model, baseline, cause) in [
        (BINARY, json!({}), json!({"value": 10}), "below 1"),
        (BINARY, json!({}), json!({"value": 0.1, "lower": 0.05}), "both limits"),
        (BINARY, json!({}), json!({"value": 0.1, "lower": 0.2, "upper": 0.3}), "between"),
        (BINARY, json!({}), json!({"lower": 0.2, "upper": 0.3}), "no value"),
        (BINARY, json!({}), json!({"treatment": "Z"}), "\"Z\""),
        (BINARY, json!({}), json!({"time": 0}), "above 0"),
        (RATES, json!({}), json!({"value": -1}), "above 0"),
        (MEANS, json!({"measure": "smd"}), json!({}), "SD"),
        (ORDERED, json!({"effects": "fixed"}), json!({"category": 3}), "from 1 to 2"),
        (contrasts, json!({}), json!({}), "Type one"),
    ] {
        let said = absolute(table, model, baseline).unwrap_err().to_string();
        assert!(said.contains(cause), "{said}");
    }
}
