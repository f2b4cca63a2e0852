//! Many related fits: named changes to one base model, each with what is asked of it.
//!
//! The page runs them on its pool and the command line on its threads. Both step through
//! [`Asking`], and each fit has its model's own seed, so both give the same answers.

use crate::analysis::{Outcome, Scenario};
use crate::model::{Model, ModelSpec};
use crate::posterior::{Detail, Question, Results, Stop};
use crate::table::Table;
use crate::{Fit, Plan, Problems};

/// What is wanted from a fit, which also decides how far it samples.
pub trait Ask {
    type Answer;

    /// The fit as it starts. By default it samples as its model says.
    fn start(&self, plan: Plan) -> Result<Fit, Problems> {
        Fit::new(plan)
    }

    /// Called whenever the fit stops. To have more draws first, use [`Fit::extend_to`] and give `None`.
    fn answer(&self, fit: &mut Fit) -> Option<Self::Answer>;
}

impl Ask for Question {
    type Answer = Results;

    fn answer(&self, fit: &mut Fit) -> Option<Results> {
        Some(fit.results(self, Detail::Screen))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Related<Q = Question> {
    pub name: String,
    /// The whole request, with the base's priors, reference and centre written out.
    pub model: ModelSpec,
    pub question: Q,
}

impl Related {
    /// The base model with one change, and the base's direction, margin and threshold.
    pub fn new(name: impl Into<String>, base: &Model, change: impl FnOnce(&mut ModelSpec)) -> Self {
        Self { name: name.into(), model: base.varied(change), question: Question::of(base) }
    }
}

impl Outcome {
    /// The fit of a scenario, which may also change what is asked, or with `None` of the base case.
    pub fn related(&self, scenario: Option<&Scenario>) -> Result<Related, Problems> {
        let (name, model) =
            (scenario.map(|scenario| scenario.name.clone()).unwrap_or_default(), self.spec(scenario)?);
        Ok(Related { name, question: Question::asked_in(&model), model })
    }
}

impl<Q> Related<Q> {
    /// The same fit, with something else asked of it.
    pub fn asking<R>(self, question: R) -> Related<R> {
        Related { name: self.name, model: self.model, question }
    }
}

impl<Q: Ask> Related<Q> {
    /// Samples to the answer on this thread.
    pub fn run(&self, table: &Table) -> Result<Q::Answer, Problems> {
        let mut asking = Asking::new(Plan::new(table, &self.model)?, &self.question)?;
        loop {
            if let Some(answer) = asking.advance() {
                return Ok(answer);
            }
        }
    }
}

/// A fit on its way to an answer.
pub struct Asking<'a, Q> {
    fit: Fit,
    question: &'a Q,
}

impl<'a, Q: Ask> Asking<'a, Q> {
    pub fn new(plan: Plan, question: &'a Q) -> Result<Self, Problems> {
        Ok(Self { fit: question.start(plan)?, question })
    }

    /// One slice of work. Call it until it gives the answer.
    pub fn advance(&mut self) -> Option<Q::Answer> {
        (self.fit.advance().stop != Stop::Running).then(|| self.question.answer(&mut self.fit))?
    }

    /// An estimate, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        self.fit.progress().fraction
    }
}
