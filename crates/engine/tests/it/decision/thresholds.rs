//! Each threshold is tested by moving the data to either side of it and refitting.

use serde_json::{Value, json};
use upsilon_engine::decision::{Evidence, Threshold, Thresholds, leader};

use super::SMOKING;
use crate::{fitted, near};

/// Study, treatment, mean, SE and a covariate. One study has three arms.
const ARMS: [(&str, &str, f64, f64, f64); 15] = [
    ("S1", "A", 0.0, 0.2, 1.0),
    ("S1", "B", 1.0, 0.2, 1.0),
    ("S2", "A", 0.3, 0.3, 4.0),
    ("S2", "B", 1.6, 0.2, 4.0),
    ("S3", "A", 0.1, 0.2, 2.0),
    ("S3", "C", 0.7, 0.3, 2.0),
    ("S4", "B", 2.0, 0.3, 3.0),
    ("S4", "C", 1.5, 0.1, 3.0),
    ("S4", "D", 1.4, 0.2, 3.0),
    ("S5", "A", 0.0, 0.2, 5.0),
    ("S5", "D", 0.5, 0.2, 5.0),
    ("S6", "A", 0.0, 0.3, 1.5),
    ("S6", "D", 0.4, 0.3, 1.5),
    ("S7", "A", 0.0, 0.3, 6.0),
    ("S7", "C", 0.9, 0.3, 6.0),
];

fn table(shift: impl Fn(&str, &str) -> f64) -> String {
    let rows = ARMS.map(|(study, arm, mean, se, dose)| {
        format!("{study},{arm},{},{se},{dose}", mean + shift(study, arm))
    });
    format!("study,treatment,mean,se,duration\n{}", rows.join("\n"))
}

fn thresholds(text: &str, model: &Value) -> Thresholds {
    let (fit, results) = fitted(text, model.clone());
    fit.thresholds(&results.question()).unwrap()
}

fn leads(text: &str, model: &Value) -> String {
    let results = fitted(text, model.clone()).1;
    results.name(leader(&results)).into()
}

fn ends(evidence: &Evidence) -> impl Iterator<Item = &Threshold> {
    evidence.lower.iter().chain(&evidence.upper)
}

#[test]
fn the_lead_changes_just_past_each_threshold_and_not_before() {
    // The prior holds τ at 0.3.
    let priors = json!({"effect_sd": 100, "coefficient_sd": 100, "tau": {"log_normal_variance": [0.09f64.ln(), 0.001]}});
    for (effects, better, regression) in [
        ("fixed", "higher", Value::Null),
        ("random", "lower", Value::Null),
        ("fixed", "higher", json!({"covariate": "duration", "center": 1.0})),
        ("fixed", "higher", json!({"covariate": "duration", "interaction": "unrelated"})),
    ] {
        let model = json!({"effects": effects, "better": better, "priors": priors, "regression": regression, "draws": 5000});
        let found = thresholds(&table(|_, _| 0.0), &model);
        assert_eq!(found.studies.len(), 8);
        // Within a three-arm study one pair cannot move alone, so those comparisons cannot be refitted.
        let comparisons =
            found.comparisons.iter().filter(|evidence| !evidence.studies.contains(&"S4".into()));
        let mut tested = 0;
        for evidence in found.studies.iter().chain(comparisons) {
            for Threshold { shift, then } in ends(evidence).filter(|threshold| threshold.shift.abs() < 6.0) {
                let moved = |share: f64| {
                    table(|study, arm| {
                        let is_moved = arm == evidence.treatment && evidence.studies.contains(&study.into());
                        if is_moved { share * shift } else { 0.0 }
                    })
                };
                assert_eq!(leads(&moved(0.95), &model), found.recommended, "{model} {evidence:?}");
                assert_ne!(leads(&moved(1.05), &model), found.recommended, "{model} {evidence:?}");
                let results = fitted(&moved(1.0), model.clone()).1;
                let gap = results
                    .effect(results.id(then).unwrap(), results.id(&found.recommended).unwrap())
                    .unwrap();
                near("the gap at the threshold", gap.summary.mean, 0.0, 6.0 * gap.summary.mcse_mean.unwrap());
                tested += 1;
            }
        }
        assert!(tested >= 6, "{model}: {tested}");
    }
}

/// With equal arms, a three-arm trial's direct pair carries 2/3 of its estimate and each other pair 1/3.
#[test]
fn a_three_arm_trials_comparisons_share_its_influence() {
    let text = "study,treatment,mean,se\n1,A,0,0.1\n1,B,3,0.1\n1,C,2,0.1";
    let found = thresholds(text, &json!({"effects": "fixed", "reference": "A"}));
    let nearest = |treatment: &str, versus: &str| {
        let evidence =
            found.comparisons.iter().find(|own| own.treatment == treatment && own.versus == versus);
        evidence.unwrap().nearest().unwrap().shift
    };
    near("C vs B", nearest("C", "B"), 1.5, 0.01);
    near("C vs A", nearest("C", "A"), 3.0, 0.02);
    near("B vs A", nearest("B", "A"), -3.0, 0.02);
}

/// Scaling an arm's follow-up shifts its log hazard, and leaves its counts as they are. With counts and a free τ the
/// thresholds are approximate, so the refits stand further off.
#[test]
fn the_smoking_lead_changes_when_an_arm_moves_past_its_threshold() {
    let table = |moved: &str, shift: f64| {
        let time = |line: &str| if line.starts_with(moved) { (-shift).exp() } else { 1.0 };
        let rows: Vec<String> =
            SMOKING.lines().skip(1).map(|line| format!("{line},{}", time(line))).collect();
        format!("study,treatment,events,n,time\n{}", rows.join("\n"))
    };
    let model = json!({"better": "higher", "measure": "hazard_ratio"});
    let found = thresholds(&table("", 0.0), &model);
    assert_eq!(found.recommended, "Group counselling");
    // Beside an empty arm the pull of a study fades as it moves, so its threshold errs on the near side.
    let (first, shift) = (&found.studies[0], found.studies[0].nearest().unwrap().shift);
    assert_eq!(first.studies, ["Williams and Hall 1988"]);
    assert_eq!(leads(&table("Williams and Hall 1988,Group", shift), &model), found.recommended);
    for evidence in &found.studies[1..3] {
        let Threshold { shift, then } = evidence.nearest().unwrap();
        let arm = format!("{},{},", evidence.studies[0], evidence.treatment);
        assert_eq!(leads(&table(&arm, 0.7 * shift), &model), found.recommended, "{evidence:?}");
        assert_eq!(leads(&table(&arm, 1.3 * shift), &model), *then, "{evidence:?}");
    }
}

#[test]
fn evidence_without_influence_has_no_threshold_on_that_side() {
    let text = "study,treatment,diff,se\n1,A,,\n1,B,1,0.2\n2,A,,\n2,C,-1,0.2";
    let found = thresholds(text, &json!({"effects": "fixed"}));
    let other = found.studies.iter().find(|evidence| evidence.treatment == "C").unwrap();
    assert_eq!((&other.lower, other.upper.as_ref().unwrap().then.as_str()), (&None, "C"));
    assert!(!other.is_fragile());
}

#[test]
fn models_that_are_not_linear_are_refused() {
    for model in [
        json!({"consistency": "ume", "draws": 20}),
        json!({"regression": {"baseline_risk": true}, "draws": 20}),
    ] {
        let (fit, results) = fitted(SMOKING, model);
        assert!(fit.thresholds(&results.question()).is_err());
    }
}
