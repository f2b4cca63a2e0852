//! Answers a question from a fit's draws.

use super::ranks::ranks;
use super::{
    Coefficient, CutPoint, Detail, Draws, Effect, EffectDraws, Interval, Parameter, Question, Results,
    Sampling, Share, Split, Stop, Summary, Superiority, Timing, warnings,
};
use crate::model::{Better, Consistency, Model, ModelSpec, THRESHOLD};
use crate::table::TreatmentId;
use crate::{Fit, Plan};

/// Past this many treatments, only pairs with the reference ever get diagnostics and predictions.
const MOST_IN_FULL: usize = 25;
/// Provisional results read about this many draws of pairs, within these bounds on the draws.
const PROVISIONAL_VALUES: usize = 10_000_000;
const PROVISIONAL_DRAWS: [usize; 2] = [500, 4_000];

impl Question {
    pub fn of(model: &Model) -> Self {
        Self { better: model.better, margin: model.margin, threshold: model.threshold, at: None }
    }

    /// That of a request, before it is planned.
    pub fn asked_in(spec: &ModelSpec) -> Self {
        let (margin, threshold) = (spec.margin.unwrap_or(0.0), spec.threshold.unwrap_or(THRESHOLD));
        Self { better: spec.better, margin, threshold, at: None }
    }

    /// 1 if higher is better (or nobody has said), else −1.
    pub fn benefit_sign(&self) -> f64 {
        if self.better == Some(Better::Lower) { -1.0 } else { 1.0 }
    }
}

impl Fit {
    /// While the fit is running these are provisional, from its latest draws. Before it has kept
    /// two draws they hold no estimates.
    pub fn results(&self, question: &Question, detail: Detail) -> Results {
        let (plan, progress, draws) = (self.plan(), self.progress(), self.draws_to_summarise());
        let observed = draws.as_ref().map(|_| self.observed()).unwrap_or_default();
        let mut results = Results {
            model: plan.model.clone(),
            at: None,
            treatments: plan.network.treatments.clone(),
            effects: Vec::new(),
            tau: None,
            superiority: Vec::new(),
            ranks: Vec::new(),
            fit: observed.fit,
            study_effects: observed.study_effects,
            coefficients: None,
            coefficient_mean: None,
            coefficient_sd: None,
            cut_points: Vec::new(),
            split: None,
            sampling: Sampling { draws: progress.draws, stop: progress.stop },
            warnings: plan.warnings.clone(),
            timing: Timing::default(),
        };
        results.echo(question);
        let Some(draws) = draws else { return results };
        let effects = EffectDraws::new(plan, &draws, question);
        let all_in_full = effects.treatments.is_empty()
            || (detail == Detail::Full && effects.treatments.len() <= MOST_IN_FULL);
        for pair in effects.pairs() {
            let in_full = all_in_full || pair.1 == plan.network.reference;
            let values = effects.between(pair.0, pair.1).expect("the pair is estimated");
            let (effect, superiority) = compare(plan, &effects, pair, &values, question, in_full);
            results.effects.push(effect);
            results.superiority.extend(superiority);
        }
        results.ranks = ranks(&results.treatments, &effects.treatments, question.benefit_sign());
        results.add_other_parameters(&draws);
        if progress.stop != Stop::Running {
            results.warnings.extend(warnings::of(&results, &draws));
        }
        results
    }

    /// Turns results of this fit to another question. A new margin, direction or threshold needs
    /// only counting; another covariate value, or more draws, summarises afresh at [`Detail::Screen`].
    pub fn ask_again(&self, results: &mut Results, question: &Question) {
        let progress = self.progress();
        let is_current = results.sampling == Sampling { draws: progress.draws, stop: progress.stop }
            && results.at == results.covariate_value(question);
        let Some(draws) = self.draws_to_summarise().filter(|_| is_current) else {
            *results = Results { timing: results.timing, ..self.results(question, Detail::Screen) };
            return;
        };
        if question.benefit_sign() != results.model.benefit_sign() {
            results.ranks = results.ranks.drain(..).map(|rank| rank.reversed()).collect();
        }
        results.echo(question);
        let effects = EffectDraws::new(self.plan(), &draws, question);
        results.superiority.clear();
        for ((treatment, versus), effect) in effects.pairs().into_iter().zip(&results.effects) {
            let values = effects.between(treatment, versus).expect("the pair is estimated");
            let predicted = effect.prediction.and_then(|_| effects.predicted(treatment, versus, &values));
            results.superiority.extend(Superiority::both(effect, &values, predicted.as_deref(), question));
        }
    }

    /// Every draw once the fit has stopped, and the latest until then. `None` if there are too few.
    pub(super) fn draws_to_summarise(&self) -> Option<Draws<'_>> {
        let mut draws = self.draws();
        if self.progress().stop == Stop::Running {
            let pairs = self.plan().network.treatments.len().pow(2) / 2;
            let wanted = (PROVISIONAL_VALUES / pairs).clamp(PROVISIONAL_DRAWS[0], PROVISIONAL_DRAWS[1]);
            let skipped = draws.per_chain().saturating_sub(wanted / draws.chains());
            draws.columns.iter_mut().flatten().for_each(|chain| *chain = &chain[skipped..]);
        }
        (draws.per_chain() >= 2).then_some(draws)
    }
}

/// One pair from its draws, with υ both ways. `in_full` adds diagnostics and predictions.
pub(super) fn compare(
    plan: &Plan,
    effects: &EffectDraws,
    (treatment, versus): (TreatmentId, TreatmentId),
    values: &[f64],
    question: &Question,
    in_full: bool,
) -> (Effect, [Superiority; 2]) {
    let predicted = if in_full { effects.predicted(treatment, versus, values) } else { None };
    let effect = Effect {
        treatment: plan.network.name(treatment).to_owned(),
        versus: plan.network.name(versus).to_owned(),
        summary: if in_full { Summary::of(values, effects.chains) } else { Summary::brief(values) },
        prediction: predicted.as_deref().map(Interval::of),
    };
    let superiority = Superiority::both(&effect, values, predicted.as_deref(), question);
    (effect, superiority)
}

impl Results {
    fn covariate_value(&self, question: &Question) -> Option<f64> {
        self.model.regression.as_ref().and_then(|regression| question.at.or(regression.center))
    }

    fn echo(&mut self, question: &Question) {
        self.model.better = question.better;
        self.model.margin = question.margin;
        self.model.threshold = question.threshold;
        self.at = self.covariate_value(question);
    }

    fn add_other_parameters(&mut self, draws: &Draws) {
        for (&parameter, chains) in draws.parameters.iter().zip(&draws.columns) {
            let summary = || Summary::of(&chains.concat(), chains.len());
            match parameter {
                Parameter::Tau => self.tau = Some(summary()),
                Parameter::Coefficient(treatment) => {
                    let treatment = treatment.map(|treatment| self.treatments[treatment.0].clone());
                    self.coefficients
                        .get_or_insert_default()
                        .push(Coefficient { treatment, summary: summary() });
                }
                Parameter::CoefficientMean => self.coefficient_mean = Some(summary()),
                Parameter::CoefficientSd => self.coefficient_sd = Some(summary()),
                Parameter::CutPoint(category) => {
                    self.cut_points.push(CutPoint { category, summary: summary() })
                }
                Parameter::Effect { .. } | Parameter::Direct | Parameter::Indirect => {}
            }
        }
        self.split = split(draws, &self.split_shift(draws));
    }

    /// In a regression, how far each draw of a split's estimates moves between the centre and `at`.
    fn split_shift(&self, draws: &Draws) -> Vec<f64> {
        let mut shift = vec![0.0; draws.chains() * draws.per_chain()];
        let center = self.model.regression.as_ref().and_then(|regression| regression.center);
        if let (Consistency::Split(pair), Some((at, center))) = (&self.model.consistency, self.at.zip(center))
        {
            for (name, sign) in pair.iter().zip([-1.0, 1.0]) {
                let slopes =
                    self.id(name).and_then(|id| draws.slope(id, self.reference())).unwrap_or_default();
                shift
                    .iter_mut()
                    .zip(slopes.concat())
                    .for_each(|(shift, slope)| *shift += sign * (at - center) * slope);
            }
        }
        shift
    }
}

fn split(draws: &Draws, shift: &[f64]) -> Option<Split> {
    let shifted = |side| -> Option<Vec<f64>> {
        Some(draws.of(side)?.concat().iter().zip(shift).map(|(own, shift)| own + shift).collect())
    };
    let (direct, indirect) = (shifted(Parameter::Direct)?, shifted(Parameter::Indirect)?);
    let difference: Vec<f64> =
        direct.iter().zip(&indirect).map(|(direct, indirect)| direct - indirect).collect();
    let above = Share::of(&difference, |value| value > 0.0).value;
    Some(Split {
        direct: Summary::of(&direct, draws.chains()),
        indirect: Summary::of(&indirect, draws.chains()),
        difference: Summary::of(&difference, draws.chains()),
        p_value: 2.0 * above.min(1.0 - above),
    })
}
