//! Findings, checks, decisions and priors in words.

use upsilon_engine::model::{Better, Effects, Measure, ModelSpec};
use upsilon_engine::posterior::{Decision, Superiority};
use upsilon_report::{
    League, Level, checks, decision, findings, fixed_or_random, margin_in_words, priors_in_words,
    spread_of_effects, tables,
};

use crate::{Case, assert_says};

fn levels(case: &Case) -> Vec<Level> {
    checks(case.subject()).iter().map(|check| check.level).collect()
}

#[test]
fn smoking_has_two_clear_gains_that_a_new_trial_might_not_find() {
    assert_eq!(
        findings(Case::example("smoking", |_| {}).subject()),
        "Across 24 trials, Group counselling and Individual counselling do better than No contact, with higher odds. \
         For Self-help the difference is uncertain. Effects may vary so much between trials that a new one could \
         find no benefit."
    );
}

#[test]
fn the_direction_of_benefit_turns_the_findings_round() {
    let case = Case::example("smoking", |spec| spec.better = Some(Better::Lower));
    assert_says(&findings(case.subject()), "do worse than No contact, with higher odds");
}

#[test]
fn nothing_is_called_better_until_the_direction_is_set() {
    for margin in [-0.2, 0.0, 0.2] {
        let case = Case::example("smoking", |spec| (spec.better, spec.margin) = (None, Some(margin)));
        let subject = case.subject();
        let ranks = tables::ranks(subject);
        let said = [
            findings(subject),
            decision(subject, &case.results.superiority[0]),
            margin_in_words(Measure::OddsRatio, None, margin),
            League(subject).key(),
            tables::upsilon_sentence(subject),
            ranks.columns.concat(),
            ranks.caption,
        ];
        for text in said {
            assert!(
                !["better", "best", "worse", "favour", "inferior"].iter().any(|word| text.contains(word)),
                "{text}"
            );
        }
    }
}

#[test]
fn no_clear_difference_is_not_equivalence() {
    let case = Case::new("study,treatment,events,n\n1,A,10,100\n1,B,11,100\n", &ModelSpec::default());
    assert_says(&findings(case.subject()), "B does not clearly differ from A. That does not show");
    assert_says(&checks(case.subject())[2].label, "Uncertain heterogeneity");
}

/// NICE DSU Technical Support Document 4: deviance 54 with random effects, and about 267 with a fixed effect.
#[test]
fn smoking_fits_only_with_random_effects() {
    let random = Case::example("smoking", |_| {});
    let fixed = Case::example("smoking", |spec| spec.effects = Some(Effects::Fixed));
    assert_eq!(levels(&random), [Level::Good, Level::Good, Level::Caution]);
    assert_eq!(levels(&fixed), [Level::Good, Level::Poor, Level::Neutral]);
    let reading = fixed_or_random(&fixed.results, &random.results);
    assert_says(&reading, "Random effects describe the data clearly better");
    assert_says(&reading, "The fixed effect does not fit well");
}

#[test]
fn a_small_gap_in_dic_settles_nothing() {
    let [fixed, random] = [Effects::Fixed, Effects::Random]
        .map(|effects| Case::example("three-trials", |spec| spec.effects = Some(effects)));
    assert_says(&fixed_or_random(&fixed.results, &random.results), "settles nothing");
}

#[test]
fn too_few_draws_are_not_trusted() {
    let case = Case::example("smoking", |spec| spec.draws = Some(20));
    assert_eq!(levels(&case)[0], Level::Poor);
    assert_says(&findings(case.subject()), "have not converged");
}

#[test]
fn heterogeneity_is_judged_alike_in_any_units() {
    let judge = |unit: f64| {
        let arms = |(study, gain): (usize, &f64)| {
            format!("{study},A,0,{se}\n{study},B,{},{se}\n", gain * unit, se = 0.1 * unit)
        };
        let rows: String = [0.1, 1.4, -0.8, 2.2, 0.6, 1.9].iter().enumerate().map(arms).collect();
        let case = Case::new(&format!("study,treatment,mean,se\n{rows}"), &ModelSpec::default());
        checks(case.subject()).remove(2).label
    };
    for unit in [0.001, 1.0, 1000.0] {
        assert_says(&judge(unit), "Large heterogeneity");
    }
}

#[test]
fn margins_are_read_on_the_natural_scale_in_the_direction_of_benefit() {
    let read = |better, ratio: f64| margin_in_words(Measure::RiskRatio, Some(better), ratio.ln());
    assert_eq!(read(Better::Higher, 1.0), "Risk ratio 1: any benefit counts");
    assert_eq!(
        read(Better::Lower, 1.25),
        "Risk ratio 0.8: relevant superiority, so only a benefit below 0.8 counts"
    );
    assert_eq!(read(Better::Lower, 0.8), "Risk ratio 1.25: non-inferiority, so anything below 1.25 counts");
    assert_says(
        &margin_in_words(Measure::MeanDifference, Some(Better::Higher), -2.0),
        "anything above −2 counts",
    );
}

#[test]
fn a_decision_within_monte_carlo_error_is_too_close_to_call() {
    let case = Case::example("three-trials", |_| {});
    let pair = Superiority {
        probability: 0.976,
        mcse: 0.002,
        decision: Decision::TooClose,
        ..case.results.superiority[0].clone()
    };
    assert_says(&decision(case.subject(), &pair), "too close to call whether B is better than A: υ is 0.976");
}

/// exp(±1.96 × 0.5) is 0.375 and 2.66.
#[test]
fn tau_implies_a_range_of_true_effects() {
    assert_says(&spread_of_effects(Measure::OddsRatio, 0.5), "between 0.38 and 2.66 times");
    assert_says(&spread_of_effects(Measure::MeanDifference, 100.0), "within 196 of the average");
}

#[test]
fn only_the_priors_in_use_are_listed() {
    let said = |effects| {
        priors_in_words(&Case::example("parkinsons", |spec| spec.effects = Some(effects)).results.model)
            .concat()
    };
    assert_says(&said(Effects::Random), "baseline has a flat prior");
    assert_says(&said(Effects::Random), "half-normal");
    assert!(!said(Effects::Fixed).contains('τ'));
}

#[test]
fn one_event_against_none_is_not_left_as_a_clear_finding() {
    let said = |events: u8| {
        let table = format!("study,treatment,events,n\n1,A,1,100\n1,B,{events},100\n2,A,9,100\n2,C,60,100\n");
        findings(
            Case::new(&table, &ModelSpec { effects: Some(Effects::Fixed), ..ModelSpec::default() }).subject(),
        )
    };
    assert_says(&said(0), "For B, though, this rests on arms in which nobody");
    assert!(!said(30).contains("though"), "{}", said(30));
}

#[test]
fn unrelated_mean_effects_speak_of_every_pair() {
    let table = "study,treatment,events,n\n1,A,5,30\n1,B,6,31\n2,B,3,50\n2,C,22,52\n";
    let spec =
        serde_json::from_str(r#"{"reference": "A", "consistency": "ume", "effects": "fixed"}"#).unwrap();
    let case = Case::new(table, &spec);
    assert_says(&findings(case.subject()), "there is a clear difference for C against B.");
    assert_says(&priors_in_words(&case.results.model)[0], "Each comparison's log odds ratio has");
}
