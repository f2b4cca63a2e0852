//! The files for Stan. One program serves every analysis, so that it need be compiled only once.

use upsilon_engine::Plan;
use upsilon_engine::model::{Consistency, Interaction, Likelihood, Measure, TauPrior};
use upsilon_engine::posterior::moments;
use upsilon_engine::table::DataKind;

use super::start::{CHAINS, Start, pooled_baseline, usual_error};
use super::text::{literal, wrapped};
use super::trials::{Trial, Trials};

/// Why this model has no Stan script, if it has none.
pub fn why_not_stan(plan: &Plan) -> Option<&'static str> {
    let has_contrasts = plan.model.likelihood == Likelihood::Contrast
        || plan.network.studies.iter().any(|study| study.kind() == DataKind::Relative);
    if plan.model.consistency != Consistency::Consistent {
        Some("There is no Stan script, since it covers only consistency models.")
    } else {
        has_contrasts.then_some(
            "There is no Stan script, since it covers only arm data, and this model has contrasts.",
        )
    }
}

pub(super) fn files(trials: &Trials) -> Vec<(String, String)> {
    let mut files = vec![
        ("nma.stan".into(), include_str!("nma.stan").into()),
        ("data.json".into(), data(trials).text()),
        ("run.sh".into(), include_str!("run.sh").into()),
    ];
    files.extend((1..=CHAINS).map(|chain| (format!("inits{chain}.json"), inits(trials, chain).text())));
    files
}

/// A JSON object of numbers, laid out for reading.
#[derive(Default)]
struct Object(Vec<String>);

impl Object {
    fn number(&mut self, name: &str, value: f64) {
        self.0.push(format!("\"{name}\": {}", literal(value)));
    }

    fn count(&mut self, name: &str, value: usize) {
        self.number(name, value as f64);
    }

    fn cells(&mut self, name: &str, cells: &[String]) {
        self.0.push(format!("\"{name}\": [{}]", wrapped(cells, 12)));
    }

    fn list(&mut self, name: &str, values: impl IntoIterator<Item = f64>) {
        self.cells(name, &values.into_iter().map(literal).collect::<Vec<_>>());
    }

    fn text(&self) -> String {
        format!("{{\n{}\n}}\n", self.0.join(",\n"))
    }
}

/// The codes are those that `nma.stan` lists.
fn data(trials: &Trials) -> Object {
    let (model, all) = (trials.model(), &trials.all);
    let mut data = Object::default();
    let likelihood = match model.measure {
        Measure::OddsRatio => 1,
        Measure::RiskRatio => 2,
        Measure::RiskDifference => 3,
        Measure::HazardRatio => 4,
        Measure::RateRatio => 5,
        Measure::MeanDifference | Measure::Smd | Measure::AsGiven => 6,
        Measure::OrderedProbit => 7,
    };
    data.count("likelihood", likelihood);
    data.count("is_random", trials.is_random().into());
    data.count("nt", trials.network().treatments.len());
    data.count("ns", all.len());
    data.list("na", all.iter().map(|trial| trial.arms() as f64));
    add_arms(trials, &mut data);

    let interactions = [Interaction::Shared, Interaction::Exchangeable, Interaction::Unrelated];
    let interaction = interactions.iter().position(|&kind| trials.interaction() == Some(kind));
    data.count("interaction", interaction.map_or(0, |index| index + 1));
    data.count("on_baseline", trials.is_on_baseline_risk().into());
    data.list("x", all.iter().filter_map(|trial| trial.covariate));
    data.number("center", trials.center());
    data.number("slope_se", slope_se(trials));

    data.number("baseline_sd", model.priors.baseline_sd.unwrap_or(0.0));
    data.number("effect_sd", model.priors.effect_sd.unwrap_or(0.0));
    data.number("coefficient_sd", model.priors.coefficient_sd.unwrap_or(0.0));
    let (family, [location, scale]) = match model.priors.tau {
        TauPrior::Uniform(bound) => (1, [0.0, bound]),
        TauPrior::HalfNormal(sd) => (2, [0.0, sd]),
        TauPrior::HalfCauchy(scale) => (3, [0.0, scale]),
        TauPrior::LogNormalVariance(parameters) => (4, parameters),
        TauPrior::LogT5Variance(parameters) => (5, parameters),
    };
    data.count("tau_prior", family);
    data.number("tau_location", location);
    data.number("tau_scale", scale);
    data.number("benefit_sign", model.benefit_sign());
    data.number("margin", model.margin);
    data
}

/// A study's standard error over the SD of the covariate, or 1 if that does not vary.
fn slope_se(trials: &Trials) -> f64 {
    let covariate = |trial: &Trial| trial.covariate.unwrap_or(trial.estimates.values[0]);
    let (_, sd) = moments(&trials.all.iter().map(covariate).collect::<Vec<_>>());
    if sd > 0.0 { usual_error(trials) / sd } else { 1.0 }
}

fn add_arms(trials: &Trials, data: &mut Object) {
    let arms = || trials.all.iter().flat_map(|trial| (0..trial.arms()).map(move |arm| (trial, arm)));
    data.list("t", arms().map(|(trial, arm)| trials.number(trial.pair(arm)[1]) as f64));
    for name in ["r", "n", "time", "E", "y", "se"] {
        let figures = arms().flat_map(|(trial, arm)| trial.figures(arm, trials.model().measure));
        data.list(name, figures.filter(|figure| figure.0 == name).map(|figure| figure.1));
    }
    let is_smd = trials.model().measure == Measure::Smd;
    data.list(
        "unit",
        arms().filter_map(|(trial, _)| trial.unit()).map(|unit| if is_smd { unit } else { 1.0 }),
    );
    let categories = trials.categories();
    let row = |(trial, arm): (&Trial, usize)| {
        let mut counts = vec!["-1".to_owned(); categories];
        trial.groups(arm).into_iter().for_each(|(category, count)| counts[category - 1] = literal(count));
        format!("[{}]", counts.join(", "))
    };
    data.count("ncat", categories);
    data.cells("counts", &arms().filter(|_| categories > 0).map(row).collect::<Vec<_>>());
}

fn inits(trials: &Trials, chain: usize) -> Object {
    let (start, others) = (Start::of(trials, chain), trials.network().treatments.len() - 1);
    let (shared, own, spread) = match trials.interaction() {
        None => (0, 0, 0),
        Some(Interaction::Shared) => (1, 0, 0),
        Some(Interaction::Exchangeable) => (1, others, 1),
        Some(Interaction::Unrelated) => (0, others, 0),
    };
    let random = usize::from(trials.is_random());
    let contrasts: usize = trials.all.iter().map(|trial| trial.arms() - 1).sum();
    let mut inits = Object::default();
    for (name, count, value) in [
        ("d_free", others, start.effect),
        ("tau_free", random, start.spread),
        ("deviation", random * contrasts, 0.0),
        ("level", shared, 0.0),
        ("beta_free", own, 0.0),
        ("sigma_free", spread, start.spread),
        ("gap", trials.categories().saturating_sub(2), start.gap),
    ] {
        inits.list(name, vec![value; count]);
    }
    inits.list("mu", trials.all.iter().map(pooled_baseline));
    inits
}
