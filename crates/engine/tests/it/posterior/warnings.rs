//! Each warning appears when it should, names its cause, and is otherwise absent.

use serde_json::{Value, json};
use upsilon_engine::Plan;
use upsilon_engine::examples::{self, Example, SMOKING};
use upsilon_engine::model::{EmpiricalPrior, Measure};

use crate::plan;

const SOUND: &str = "study,treatment,events,n\nS1,A,9,50\nS1,B,12,50\nS2,A,7,40\nS2,B,15,40\nS3,A,5,30\nS3,B,6,30\n\
    S4,A,11,60\nS4,B,19,60\nS5,A,8,45\nS5,B,9,45\n";
const GRAMS: &str =
    "study,treatment,mean,sd,n\nS1,A,3200,500,40\nS1,B,3420,520,40\nS2,A,3100,480,50\nS2,B,3250,490,50\n";

#[track_caller]
fn assert_warns(table: &str, model: Value, words: &[&str]) {
    let warnings = plan(table, model).warnings;
    assert!(warnings.iter().any(|warning| words.iter().all(|word| warning.contains(word))), "{warnings:#?}");
}

fn with(rows: &str) -> String {
    format!("{SOUND}{rows}")
}

#[test]
fn sound_tables_get_no_warning() {
    for table in [SOUND, SMOKING.table, Example::named("warfarin").unwrap().table] {
        assert_eq!(plan(table, json!({})).warnings, [""; 0]);
    }
    assert_eq!(plan(GRAMS, json!({"effects": "fixed"})).warnings, [""; 0]);
    let bounded_both_ways = with("S6,A,0,20\nS6,C,3,20\nS7,A,2,20\nS7,C,0,20\n");
    assert_eq!(plan(&bounded_both_ways, json!({})).warnings, [""; 0]);
}

#[test]
fn default_priors_suit_every_example() {
    for example in examples::ALL {
        let warnings = example.to_outcome().plan(None).unwrap().warnings;
        assert!(!warnings.concat().contains("units"), "{}: {warnings:?}", example.id);
    }
}

#[test]
fn studies_that_add_little_are_named() {
    assert_warns(&with("Lone,A,3,20\n"), json!({}), &["Lone", "one arm"]);
    assert_warns(&with("Quiet,A,0,20\nQuiet,B,0,20\n"), json!({}), &["Quiet", "no events"]);
    assert_warns(&with("Full,A,20,20\nFull,B,20,20\n"), json!({}), &["Full", "Everybody"]);
    assert_warns(&with("Zero,A,0,20\nZero,B,2,20\n"), json!({"likelihood": "contrast"}), &["Zero", "0.5"]);
}

#[test]
fn treatments_that_the_data_do_not_bound_are_named() {
    assert_warns(&with("S6,A,3,20\nS6,Nil,0,20\n"), json!({}), &["no events in any arm of Nil", "prior"]);
    let hanging = with("S6,A,0,20\nS6,C,3,20\nS7,C,4,20\nS7,D,5,20\n");
    assert_warns(&hanging, json!({}), &["link C and D to A"]);
    assert_warns(&hanging, json!({"reference": "D"}), &["link D and C to A"]);
    assert_eq!(plan(&hanging, json!({"measure": "risk_difference"})).warnings, [""; 0]);
}

#[test]
fn assumptions_are_stated() {
    assert_warns(GRAMS, json!({}), &["2 studies", "little", "τ"]);
    assert_warns(SOUND, json!({"measure": "hazard_ratio"}), &["follow-up", "S1"]);
    let mixed =
        "study,treatment,events,n,diff,se\nS1,A,9,50,,\nS1,B,12,50,,\nGiven,A,,,,\nGiven,B,,,0.3,0.2\n";
    assert_warns(mixed, json!({}), &["Given", "log odds ratios"]);
    let regression = json!({"regression": {"baseline_risk": true}, "reference": "A"});
    assert_warns(&with("Active,B,4,20\nActive,C,6,20\n"), regression, &["no A arm", "Active"]);
}

#[test]
fn priors_on_the_wrong_scale_are_questioned() {
    assert_warns(
        GRAMS,
        json!({"priors": {"preset": "nice_tsd"}}),
        &["units", "baseline_sd", "effect_sd", "τ"],
    );
    let turner = json!({"tau": {"log_normal_variance": [-2.56, 1.74]}});
    assert_warns(GRAMS, json!({"priors": turner}), &["odds ratios", "does not transfer"]);
    assert_eq!(plan(SOUND, json!({"priors": turner})).warnings, [""; 0]);
    let doubtful = json!({"measure": "smd", "priors": {"tau": {"log_t5_variance": [-3.85, 1.93]}}});
    assert_warns(GRAMS, doubtful, &["−2.85"]);
}

#[test]
fn empirical_priors_are_offered_only_for_their_measures() {
    let offered = |measure| EmpiricalPrior::suiting(measure).count();
    assert_eq!(
        [Measure::OddsRatio, Measure::Smd, Measure::MeanDifference, Measure::RiskRatio].map(offered),
        [91, 73, 0, 0]
    );
    assert_eq!(EmpiricalPrior::suiting(Measure::Smd).filter_map(EmpiricalPrior::caution).count(), 3);
    let overall = EmpiricalPrior::suiting(Measure::OddsRatio).next().unwrap().prior();
    for (p, tau) in [(0.025, 0.05), (0.5, 0.28), (0.975, 1.53)] {
        crate::near("τ", overall.quantile(p), tau, 0.005);
    }
}

#[test]
fn a_model_that_the_table_cannot_inform_is_refused_with_its_cause() {
    let table = "study,treatment,events,n\nS1,A,5,50\nS1,B,5,50\n";
    for (model, cause) in [
        (json!({"regression": {"baseline_risk": true}}), "A in two or more studies"),
        (json!({"priors": {"preset": "gemtc"}}), "every effect is 0"),
    ] {
        let refusal = Plan::read(table, &serde_json::from_value(model).unwrap()).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn percentage_points_are_not_taken_for_a_risk_difference() {
    let read = |contrast: &str| {
        let table =
            format!("study,treatment,events,n,diff,se\nS,A,5,30,,\nS,B,9,31,,\nT,A,,,,\nT,B,,,{contrast}\n");
        Plan::read(&table, &serde_json::from_value(json!({"measure": "risk_difference"})).unwrap())
    };
    assert!(read("-12,4").unwrap_err().to_string().contains("one in T does not"));
    assert!(read("-0.12,0.04").is_ok());
}
