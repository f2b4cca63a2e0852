//! Undo and redo for the Data section. A step holds only what it changed, so that undoing it leaves
//! alone whatever has been chosen in the sidebar since.

use std::rc::Rc;

use upsilon_engine::analysis::{Outcome, Scenario};

use super::retable::Lapsed;
use crate::state::Session;

const MOST_STEPS: usize = 200;
const MOST_KEPT_BYTES: usize = 64 << 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct History {
    /// The outcome and the checksum of the table from which the steps lead. No other table has a past.
    owner: (usize, u32),
    done: Vec<Rc<Step>>,
    undone: Vec<Rc<Step>>,
    pub(super) lapsed: Lapsed,
}

#[derive(Debug)]
struct Step {
    table: Option<String>,
    name: Option<String>,
    /// The model's keys to put back.
    model: Scenario,
    scenarios: Vec<Scenario>,
    sheet: Option<(String, usize)>,
}

/// By identity, so that comparing two sessions reads no old table.
impl PartialEq for Step {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Step {
    fn back(from: &Outcome, to: Outcome, sheet: Option<(String, usize)>) -> Self {
        Self {
            sheet,
            model: Scenario::between("", &from.model, &to.model),
            table: Some(to.table).filter(|table| *table != from.table),
            name: Some(to.name).filter(|name| *name != from.name),
            scenarios: to
                .scenarios
                .into_iter()
                .filter(|scenario| !from.scenarios.contains(scenario))
                .collect(),
        }
    }

    fn apply(&self, session: &mut Session) {
        if let Some((workbook, sheet)) = session.workbook.as_mut().zip(self.sheet.clone()) {
            workbook.taken = sheet;
        }
        let outcome = session.outcome_mut();
        self.table.iter().for_each(|table| outcome.table.clone_from(table));
        self.name.iter().for_each(|name| outcome.name.clone_from(name));
        outcome.model = self.model.replacing(&outcome.model).expect("the keys came from a model");
        for own in &mut outcome.scenarios {
            if let Some(scenario) = self.scenarios.iter().find(|scenario| scenario.name == own.name) {
                own.clone_from(scenario);
            }
        }
    }
}

impl Session {
    fn owner(&self) -> (usize, u32) {
        (self.outcome, crc32fast::hash(self.outcome().table.as_bytes()))
    }

    /// Whether there is anything to undo, and to redo.
    pub fn can_travel(&self) -> [bool; 2] {
        let is_own = self.history.owner == self.owner();
        [&self.history.done, &self.history.undone].map(|steps| is_own && !steps.is_empty())
    }

    /// Changes the outcome on screen, in one step that can be undone.
    pub fn undoably(&mut self, change: impl FnOnce(&mut Self)) {
        if self.history.owner != self.owner() {
            self.history = History::default();
        }
        let Some(step) = self.way_back(change) else { return };
        let History { done, undone, .. } = &mut self.history;
        undone.clear();
        done.push(step);
        let bytes =
            |steps: &[Rc<Step>]| steps.iter().flat_map(|step| &step.table).map(String::len).sum::<usize>();
        while done.len() > MOST_STEPS || done.len() > 1 && bytes(done) > MOST_KEPT_BYTES {
            done.remove(0);
        }
    }

    pub fn undo(&mut self) {
        if self.can_travel()[0] {
            let step = self.history.done.pop();
            let back = self.take(step);
            self.history.undone.extend(back);
        }
    }

    pub fn redo(&mut self) {
        if self.can_travel()[1] {
            let step = self.history.undone.pop();
            let back = self.take(step);
            self.history.done.extend(back);
        }
    }

    fn take(&mut self, step: Option<Rc<Step>>) -> Option<Rc<Step>> {
        let step = step?;
        self.way_back(|session| step.apply(session))
    }

    /// Makes the change, and returns the step that undoes it, if it changed anything.
    fn way_back(&mut self, change: impl FnOnce(&mut Self)) -> Option<Rc<Step>> {
        let before = self.outcome().clone();
        let sheet = self.workbook.as_ref().map(|workbook| workbook.taken.clone());
        change(self);
        if before != *self.outcome() {
            self.history.owner = self.owner();
            return Some(Rc::new(Step::back(self.outcome(), before, sheet)));
        }
        None
    }
}
