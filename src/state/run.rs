//! The main fit's life, and the results that are on screen.

use std::rc::Rc;

use upsilon_engine::posterior::{Question, Results, Stop};
use upsilon_engine::{Plan, Problems};
use upsilon_figures::Subject;

use super::Input;
use crate::worker::{Event, FitId};

/// One try at fitting an input.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub id: FitId,
    pub input: Rc<Input>,
    /// Like the input, it holds no question.
    pub plan: Rc<Plan>,
    /// The outcome's name.
    pub outcome: Rc<str>,
}

/// Results, with what they answer. Cheap to clone and to compare.
#[derive(Clone, Debug)]
pub struct Fitted {
    pub id: FitId,
    pub input: Rc<Input>,
    /// Like the input, it holds no question: read the direction and margin from `results.model`.
    pub plan: Rc<Plan>,
    pub outcome: Rc<str>,
    pub question: Question,
    pub results: Rc<Results>,
}

impl PartialEq for Fitted {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.results, &other.results) && self.outcome == other.outcome
    }
}

impl Fitted {
    /// What figures, tables and sentences are made from.
    pub fn subject(&self) -> Subject<'_> {
        Subject { outcome: &self.outcome, network: &self.plan.network, results: &self.results }
    }

    pub fn is_provisional(&self) -> bool {
        self.results.sampling.stop == Stop::Running
    }

    /// The input of a related fit: this one's, with its priors and reference held, and then changed.
    pub fn varied(&self, change: impl FnOnce(&mut upsilon_engine::model::ModelSpec)) -> Input {
        Input::new(self.input.table.clone(), self.plan.model.varied(change))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Stage {
    /// There is nothing that can be fitted.
    #[default]
    Idle,
    /// With the share that is done.
    Sampling(f64),
    Finished,
    Cancelled,
    Refused(Problems),
    Crashed(String),
}

#[derive(Clone, Debug, Default)]
pub struct Run {
    pub attempt: Option<Attempt>,
    pub stage: Stage,
    /// The latest results, which outlive their attempt.
    pub shown: Option<Fitted>,
}

pub enum RunEvent {
    /// With `None`, the input cannot be fitted.
    Started(Option<Attempt>),
    /// From the worker, about a fit that was asked this question.
    Heard(FitId, Question, Box<Event<Results>>),
    /// The answer to a new question of the same draws.
    Answered(FitId, Question, Box<Results>),
    Renamed(Rc<str>),
    Cancelled,
    Crashed(String),
}

impl Run {
    /// The results on screen, if they come from the latest attempt and that is at this input.
    pub fn fitted_to(&self, input: &Input) -> Option<&Fitted> {
        let attempt = self.attempt.as_ref().filter(|attempt| *attempt.input == *input)?;
        self.shown.as_ref().filter(|shown| shown.id == attempt.id)
    }

    pub fn is_done(&self, input: &Input, question: &Question) -> bool {
        self.stage == Stage::Finished
            && self.fitted_to(input).is_some_and(|shown| shown.question == *question)
    }

    pub fn apply(&mut self, event: RunEvent) {
        let is_sampling = matches!(self.stage, Stage::Sampling(_));
        let latest = self.attempt.as_ref().map(|attempt| attempt.id);
        match event {
            RunEvent::Started(attempt) => {
                self.stage = if attempt.is_some() { Stage::Sampling(0.0) } else { Stage::Idle };
                self.attempt = attempt;
            }
            RunEvent::Heard(id, question, event) if is_sampling && latest == Some(id) => {
                self.hear(question, *event)
            }
            RunEvent::Answered(id, question, results) => {
                // A provisional answer may be overtaken by the final results.
                let is_fresh = |shown: &&mut Fitted| {
                    shown.id == id && shown.results.sampling.draws <= results.sampling.draws
                };
                if let Some(shown) = self.shown.as_mut().filter(is_fresh) {
                    (shown.question, shown.results) = (question, results.into());
                }
            }
            RunEvent::Renamed(name) => {
                self.attempt.iter_mut().for_each(|attempt| attempt.outcome = name.clone());
                if let Some(shown) = self.shown.as_mut().filter(|shown| Some(shown.id) == latest) {
                    shown.outcome = name;
                }
            }
            RunEvent::Cancelled if is_sampling => self.stage = Stage::Cancelled,
            RunEvent::Crashed(cause) => self.stage = Stage::Crashed(cause),
            RunEvent::Heard(..) | RunEvent::Cancelled => {}
        }
    }

    fn hear(&mut self, question: Question, event: Event<Results>) {
        match event {
            Event::Progress(fraction) => self.stage = Stage::Sampling(fraction),
            Event::Provisional(results) => self.show(question, results),
            Event::Done(results) => {
                self.show(question, results);
                self.stage = Stage::Finished;
            }
            Event::Refused(problems) => self.stage = Stage::Refused(problems),
            Event::Crashed(cause) => self.stage = Stage::Crashed(cause),
        }
    }

    fn show(&mut self, question: Question, results: Results) {
        let Some(Attempt { id, input, plan, outcome }) = self.attempt.clone() else { return };
        self.shown = Some(Fitted { id, input, plan, outcome, question, results: results.into() });
    }
}

impl yew::Reducible for Run {
    type Action = RunEvent;

    fn reduce(mut self: Rc<Self>, event: RunEvent) -> Rc<Self> {
        Rc::make_mut(&mut self).apply(event);
        self
    }
}
