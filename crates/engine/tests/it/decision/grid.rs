use serde_json::{Value, json};
use upsilon_engine::analysis::{Outcome, Scenario};
use upsilon_engine::decision::{Conclusions, Finding, Grid, Survival, Survives, Variation};
use upsilon_engine::model::TauPrior;
use upsilon_engine::posterior::{Question, Results};
use upsilon_engine::related::Related;
use upsilon_engine::table::{Table, TreatmentId};

use super::{SMOKING, example};
use crate::{fitted, near};

struct Case {
    table: Table,
    results: Results,
    grid: Grid,
}

impl Case {
    fn new(text: &str, model: Value) -> Self {
        let (fit, results) = fitted(text, model);
        let grid = Grid::new(fit.plan(), &results, |prior| format!("{prior:?}")).unwrap();
        Self { table: Table::read_for(text, &results.model.spec()).unwrap(), results, grid }
    }

    fn fit(&self, name: &str) -> Related<Survives> {
        self.grid.fits().into_iter().find(|fit| fit.name == name).unwrap()
    }

    fn run(&self, name: &str) -> Survival {
        self.fit(name).run(&self.table).unwrap()
    }

    fn finding(&self, name: &str) -> Finding<'_> {
        self.grid.findings([]).into_iter().find(|(row, _)| row.name == name).unwrap().1
    }

    fn id(&self, name: &str) -> TreatmentId {
        self.results.id(name).unwrap()
    }
}

#[test]
fn a_fixed_effect_turns_the_smoking_decision_on_few_draws() {
    let case = Case::new(SMOKING, json!({"better": "higher"}));
    assert_eq!(case.grid.fits().len(), 5 + 24);
    let fixed = case.run("Fixed effect");
    let pair = (case.id("Individual counselling"), case.id("Self-help"));
    let change =
        fixed.shifts.changes.iter().find(|change| (change.treatment, change.versus) == pair).unwrap();
    assert!(change.is_shown && change.upsilon > 0.999 && fixed.tau.is_none());
    assert_eq!(
        fixed.pair(pair.1, pair.0).unwrap().effect,
        fixed.pair(pair.0, pair.1).unwrap().effect.negated()
    );
    assert!(case.run("Contrast likelihood").draws < case.results.sampling.draws);
}

/// In a table of means the default priors follow the data, so deleting rows alone would change them.
#[test]
fn leaving_a_study_out_equals_deleting_its_rows_under_the_same_priors() {
    for text in [SMOKING, example("diabetes-hba1c")] {
        let case = Case::new(text, json!({"draws": 500}));
        let (model, mut compared) = (&case.results.model, 0);
        for row in case.grid.rows.iter().step_by(5) {
            let Variation::StudyOut(study) = &row.variation else { continue };
            let kept: Vec<&str> =
                text.lines().filter(|line| !line.starts_with(&format!("{study},"))).collect();
            assert!(kept.len() < text.lines().count());
            let (_, deleted) = fitted(
                &kept.join("\n"),
                json!({"draws": 500, "priors": model.priors, "reference": model.reference}),
            );
            let survival = case.run(&row.name);
            for effect in &deleted.effects {
                let pair = survival.pair(case.id(&effect.treatment), case.id(&effect.versus)).unwrap();
                near("median", pair.effect.median, effect.summary.median, 1e-6);
                near("upper limit", pair.effect.q975, effect.summary.q975, 1e-6);
            }
            assert_eq!(survival.tau, deleted.tau.map(|tau| tau.interval()));
            compared += 1;
        }
        assert!(compared >= 4);
    }
}

#[test]
fn a_row_made_a_scenario_is_the_same_fit() {
    let text = example("parkinsons");
    let case = Case::new(text, json!({"draws": 100}));
    let outcome = Outcome {
        table: text.into(),
        model: serde_json::from_value(json!({"draws": 100})).unwrap(),
        ..Outcome::default()
    };
    for fit in case.grid.fits() {
        let mut changed = outcome.model.clone();
        case.grid.rows.iter().find(|row| row.name == fit.name).unwrap().apply(&mut changed);
        let scenario = outcome.related(Some(&Scenario::between("", &outcome.model, &changed))).unwrap();
        let own = fit.asking(Question::of(&case.results.model));
        assert_eq!(
            scenario.run(&case.table).unwrap().effects,
            own.run(&case.table).unwrap().effects,
            "{}",
            own.name
        );
    }
}

/// The worst case: the threshold lies just past the base case's own error, and two treatments are truly tied.
#[test]
fn another_seed_is_never_a_change() {
    let text = "study,treatment,diff,se\n1,A,,\n1,B,0.4,0.2\n2,A,,\n2,C,0.4,0.2\n3,A,,\n3,D,0.39,0.2";
    let mut unclear = 0;
    for threshold in [0.972, 0.974, 0.9765, 0.98] {
        let case = Case::new(text, json!({"effects": "fixed", "threshold": threshold}));
        for seed in 2..27 {
            let related = Related::new("", &case.results.model, |model| model.seed = Some(seed));
            let shifts = related.asking(case.grid.question.clone()).run(&case.table).unwrap().shifts;
            assert!(!shifts.any(), "seed {seed} at {threshold}: {shifts:?}");
            unclear += shifts.unclear;
        }
    }
    assert!(unclear > 0, "no estimate crossed the threshold, so nothing was tested");
}

/// Under a fixed effect υ is Φ(z): 0.9829 from both studies, and 0.9641 from the first alone.
#[test]
fn a_small_true_change_is_sampled_until_it_is_clear() {
    for seed in 1..=20 {
        let text = "study,treatment,diff,se\n1,A,,\n1,B,0.36,0.2\n2,A,,\n2,B,0.45,0.4";
        let case = Case::new(text, json!({"effects": "fixed", "reference": "A", "seed": seed}));
        let changes = case.run("Without 2").shifts.changes;
        assert!(matches!(changes[..], [change] if !change.is_shown), "seed {seed}: {changes:?}");
    }
}

#[test]
fn the_lead_passes_in_the_direction_of_benefit() {
    let text = "study,treatment,diff,se\n1,A,,\n1,B,-1,0.1\n2,A,,\n2,B,-0.2,0.1\n3,A,,\n3,C,-0.4,0.1";
    let case = Case::new(text, json!({"effects": "fixed", "better": "lower"}));
    assert_eq!(Conclusions::of(&case.results).leader, case.id("B"));
    assert_eq!(case.run("Without 1").shifts.new_leader, Some(case.id("C")));
    assert_eq!(case.run("Without 2").shifts.new_leader, None);
}

#[test]
fn a_removal_that_breaks_the_network_is_reported_as_that() {
    let chain =
        "study,treatment,events,n\nAB,A,10,50\nAB,B,20,50\nBC,B,20,50\nBC,C,25,50\nCD,C,25,50\nCD,D,30,50";
    let case = Case::new(chain, json!({"effects": "fixed", "reference": "A"}));
    assert_eq!(case.finding("Without BC"), Finding::Disconnects(&[case.id("C"), case.id("D")]));
    assert_eq!(case.run("Without CD").shifts.lost, [case.id("D")]);
    let without_reference = case.run("Without AB");
    assert_eq!(without_reference.shifts.lost, [case.id("A")]);
    near(
        "D vs C",
        without_reference.pair(case.id("D"), case.id("C")).unwrap().effect.median,
        1.5f64.ln(),
        0.05,
    );
    let single = Case::new("study,treatment,events,n\n1,A,10,50\n1,B,20,50", json!({"effects": "fixed"}));
    assert!(matches!(single.finding("Without 1"), Finding::DoesNotApply(_)));
}

#[test]
fn studies_at_high_risk_of_bias_go_together() {
    let rows = ["1,High", "2,low", "3,high risk", "4,"].map(|row| format!("{row},A,10,50\n{row},B,20,50"));
    let case = Case::new(&format!("study,Risk of bias,treatment,events,n\n{}", rows.join("\n")), json!({}));
    assert_eq!(
        case.fit("Without 2 studies at high risk of bias (keeping 1 with no rating)").model.exclude,
        ["1", "3"]
    );
}

#[test]
fn the_three_priors_differ_from_the_base_case_and_follow_the_units() {
    let priors = |text: &str, model| {
        let rows = Case::new(text, model).grid.rows;
        rows.iter()
            .filter_map(|row| if let Variation::Tau(prior) = row.variation { Some(prior) } else { None })
            .collect::<Vec<_>>()
    };
    assert_eq!(
        priors(SMOKING, json!({"draws": 50, "priors": {"tau": {"uniform": 5}}})),
        [TauPrior::HalfNormal(0.5), TauPrior::LogNormalVariance([-2.56, 1.74]), TauPrior::HalfCauchy(0.5)]
    );
    let [small, large] = [1.0, 1000.0].map(|unit| {
        priors(
            &format!("study,treatment,mean,se\n1,A,0,{unit}\n1,B,{},{unit}", 3.0 * unit),
            json!({"draws": 50}),
        )
    });
    assert_eq!(small.len(), 3);
    small
        .iter()
        .zip(large)
        .for_each(|(small, large)| near("ratio", large.quantile(0.5) / small.quantile(0.5), 1000.0, 1e-6));
}

#[test]
fn a_fit_too_short_to_trust_reports_no_change() {
    let survival = Case::new(SMOKING, json!({"draws": 20})).run("Fixed effect");
    assert!(!survival.has_converged && !survival.shifts.any());
}
