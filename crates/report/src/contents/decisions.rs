//! Which conclusions survive, and the absolute effects, each with its methods.

use upsilon_engine::Problems;
use upsilon_engine::decision::{Absolute, BaselineSource, Grid};
use upsilon_engine::posterior::Results;

use super::base::Base;
use super::sources::{self, Citations};
use super::{Depth, Fitter};
use crate::sensitivity::{Robustness, Scenarios, scenario_in_words, thresholds_section};
use crate::{Block, Cell, DataTable, Section, Subject, tau_prior};

pub struct Sensitivity {
    /// `None` if nothing was varied.
    pub section: Option<Section>,
    pub methods: Vec<String>,
    /// For the summary.
    pub headlines: Vec<String>,
}

pub async fn sensitivity(
    base: &Base<'_, impl Fitter>,
    scenarios: &[Result<Results, Problems>],
    citations: &mut Citations,
) -> Sensitivity {
    let (subject, outcome) = (base.subject, base.outcome);
    let (mut parts, mut methods, mut headlines) = (Vec::new(), Vec::new(), Vec::new());
    if !scenarios.is_empty() {
        let names = outcome.scenarios.iter().map(|scenario| scenario.name.as_str());
        let compared = Scenarios::new(subject, names.zip(scenarios.iter().map(Result::as_ref)).collect());
        let changes = outcome.scenarios.iter().map(|scenario| {
            vec![Cell::text(&scenario.name), Cell::text(scenario_in_words(scenario, &outcome.model))]
        });
        let defined = DataTable::new(&["Scenario", "Change from the base case"], changes.collect())
            .titled("The scenarios", format!("Base case: {}", subject.model_setting()));
        let mut section = compared.section();
        section.blocks.insert(0, Block::Table(defined));
        parts.push(section);
        headlines.push(compared.headline());
        methods.push("Each scenario is the base case with some choices changed, and keeps its priors unless it changes \
                      them or the measure.".into());
    }
    let grid = Grid::new(base.fit.plan(), subject.results, tau_prior).ok();
    if let Some(grid) = grid.filter(|_| base.depth == Depth::Full) {
        let answers = base.answers("robustness", &grid.fits()).await;
        let robustness = Robustness::new(subject, &grid, answers.iter().map(|answer| answer.as_ref().into()));
        parts.push(robustness.section());
        headlines.push(robustness.headline());
        methods.push("Robustness is examined by refitting with one change at a time, where it applies: the kind of \
                      effects, the prior for τ, the likelihood, and leaving out the trials at high risk of bias or any one \
                      trial. A difference within Monte Carlo error does not count as a change.".into());
    }
    if let Ok(thresholds) = base.fit.thresholds(&subject.results.question()) {
        parts.push(thresholds_section(subject, &thresholds));
        methods.push(format!(
            "Threshold analysis {} finds how far each trial and comparison must move before another treatment has the \
             {} mean effect, in a normal approximation.",
            citations.cite(&[sources::THRESHOLDS]),
            subject.best()
        ));
    }
    let section =
        (!parts.is_empty()).then(|| parts.into_iter().fold(Section::new("Sensitivity"), Section::section));
    Sensitivity { section, methods, headlines }
}

pub fn absolute_methods(subject: Subject, absolute: &Absolute, citations: &mut Citations) -> String {
    let baseline = match absolute.source {
        BaselineSource::Typed { is_certain: true } => {
            "was given by the analyst, and is taken as certain".into()
        }
        BaselineSource::Typed { .. } => "was given by the analyst, with its uncertainty".into(),
        BaselineSource::Modelled { is_predicted, tau, .. } => format!(
            "comes from a separate model of its arms {}{}",
            citations.cite(&[sources::BASELINE_MODEL]),
            tau.map_or(String::new(), |(_, prior)| format!(
                ", whose SD between trials has the prior {}, and is {}",
                tau_prior(prior),
                if is_predicted { "the prediction for a new setting" } else { "the mean over trials" }
            ))
        ),
    };
    format!(
        "Absolute effects apply each {} to a baseline, draw by draw. The {} with {} {baseline}.",
        subject.measure().name(),
        absolute.quantity.name(),
        absolute.versus
    )
}
