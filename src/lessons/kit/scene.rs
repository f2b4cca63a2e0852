//! What a step shows for its settings. A script builds it afresh at every change.

use std::rc::Rc;

use upsilon_figures::DataTable;
use upsilon_figures::kit::Colour;

use super::picture::Picture;
use super::{Knob, Settings};
use crate::lessons::case::Case;
use crate::lessons::task::{Answer, Posterior, Task};

/// It adds its controls first, and gives up with `None` if an answer that it needs has not come.
pub type Script = for<'a> fn(&mut Scene, &'a Answers) -> Option<()>;

/// The latest answers, in the order of the tasks. While new ones are computed they are those of
/// earlier settings, so that the picture follows a drag without a gap.
pub type Answers = Vec<Rc<Answer>>;

/// A setting's key and its new value.
pub type Change = (&'static str, String);

#[derive(Clone, PartialEq)]
pub enum Control {
    Slider(Knob, f64),
    /// A key, a label, the options and the place of the one chosen.
    Choice(&'static str, &'static str, &'static [&'static str], usize),
    Switch(&'static str, &'static str, bool),
    /// Without a change to make, it is disabled.
    Button(&'static str, Option<Change>),
    /// Runs a knob through its stops.
    Play(Knob, f64),
}

#[derive(Clone)]
pub enum Part {
    Picture(Rc<dyn Picture>),
    Table(Rc<DataTable>),
    /// A league table whose cells set this key to their number, and the cell that is chosen.
    League(Rc<DataTable>, Vec<Colour>, &'static str, usize),
}

#[derive(Clone, Default)]
pub struct Scene {
    pub settings: Settings,
    pub controls: Vec<Control>,
    pub tasks: Vec<Task>,
    pub parts: Vec<Part>,
    /// Whether the parts go side by side where there is room.
    pub is_split: bool,
    /// What the prose may quote, by name.
    pub numbers: Vec<(&'static str, String)>,
    /// The labels of the numbers that are set out under the picture, with their places among them.
    pub readouts: Vec<(&'static str, usize)>,
    /// What "Open this in Analyse" opens.
    pub case: Option<Case>,
}

impl Scene {
    pub fn value(&self, knob: Knob) -> f64 {
        knob.read(&self.settings)
    }

    pub fn slider(&mut self, knob: Knob) -> f64 {
        let value = self.value(knob);
        self.controls.push(Control::Slider(knob, value));
        value
    }

    /// A slider, with a button that runs it.
    pub fn player(&mut self, knob: Knob) -> f64 {
        let value = self.slider(knob);
        self.controls.push(Control::Play(knob, value));
        value
    }

    /// The place of the chosen option, which starts as the first.
    pub fn choice(
        &mut self,
        key: &'static str,
        label: &'static str,
        options: &'static [&'static str],
    ) -> usize {
        let chosen = self.value(Knob::new(key, label, [0.0, options.len() as f64 - 1.0], 1.0, 0.0)) as usize;
        self.controls.push(Control::Choice(key, label, options, chosen));
        chosen
    }

    pub fn switch(&mut self, key: &'static str, label: &'static str, starts_on: bool) -> bool {
        let is_on = self.value(Knob::new(key, label, [0.0, 1.0], 1.0, u8::from(starts_on).into())) == 1.0;
        self.controls.push(Control::Switch(key, label, is_on));
        is_on
    }

    /// It sets the knob to `value`, if that is within its range.
    pub fn button(&mut self, label: &'static str, knob: Knob, value: f64) {
        let is_possible = (knob.range[0]..=knob.range[1]).contains(&value);
        self.controls.push(Control::Button(label, is_possible.then(|| (knob.key, value.to_string()))));
    }

    /// Asks for a task, and gives its latest answer. Ask for all of them before giving up on any.
    pub fn ask<'a>(&mut self, answers: &'a Answers, task: Task) -> Option<&'a Answer> {
        self.tasks.push(task);
        answers.get(self.tasks.len() - 1).map(Rc::as_ref)
    }

    /// Fits each case. Unless the script has chosen another, the first is the one to open in Analyse.
    pub fn fit<'a, const N: usize>(
        &mut self,
        answers: &'a Answers,
        cases: [Case; N],
    ) -> Option<[&'a Posterior; N]> {
        self.case.get_or_insert_with(|| cases[0].clone());
        let fits = cases.map(|case| self.ask(answers, case.into()).and_then(Answer::posterior));
        fits.iter().all(Option::is_some).then(|| fits.map(Option::unwrap))
    }

    pub fn show(&mut self, picture: impl Picture + 'static) {
        self.parts.push(Part::Picture(Rc::new(picture)));
    }

    /// A number, or a few words, for the prose.
    pub fn say(&mut self, name: &'static str, text: impl Into<String>) {
        self.numbers.push((name, text.into()));
    }

    /// The same, and set out under the picture.
    pub fn read_out(&mut self, name: &'static str, label: &'static str, text: String) {
        self.readouts.push((label, self.numbers.len()));
        self.say(name, text);
    }
}
