//! Adds, names and removes a session's outcomes and scenarios. Names stay distinct, as the command line goes by them.

use upsilon_engine::analysis::{Outcome, Scenario};
use upsilon_engine::model::ModelSpec;

use super::Session;

/// An outcome or one of its scenarios, with all that is needed to put it back.
#[derive(Clone, Debug, PartialEq)]
pub struct Removal {
    pub name: String,
    outcome: Outcome,
    place: usize,
    scenario: Option<usize>,
    opened: u32,
}

/// `wanted`, or with a number after it if another has it.
fn distinct(wanted: &str, taken: &[String]) -> String {
    let numbered = (2..).map(|number| format!("{wanted} {number}"));
    [wanted.to_owned()]
        .into_iter()
        .chain(numbered)
        .find(|name| !taken.contains(name))
        .expect("numbers never run out")
}

impl Session {
    pub fn select(&mut self, outcome: usize, scenario: Option<usize>) {
        (self.outcome, self.scenario, self.at) = (outcome, scenario, None);
    }

    /// The names of all the outcomes but the one at this place.
    fn outcome_names(&self, but: usize) -> Vec<String> {
        let places = (0..self.analysis.outcomes.len()).filter(|&place| place != but);
        places.map(|place| self.analysis.outcome_name(place)).collect()
    }

    /// Adds it at the end, and shows it.
    pub fn add_outcome(&mut self, outcome: Outcome) {
        let place = self.analysis.outcomes.len();
        self.analysis.outcomes.push(outcome);
        self.rename_outcome(place, &self.analysis.outcome_name(place));
        self.select(place, None);
    }

    pub fn rename_outcome(&mut self, place: usize, name: &str) {
        self.analysis.outcomes[place].name = distinct(name.trim(), &self.outcome_names(place));
    }

    /// Adds the model on screen, with this change, as a scenario. Returns its place.
    pub fn add_scenario(&mut self, name: &str, change: impl FnOnce(&mut ModelSpec)) -> usize {
        let mut model = self.chosen();
        change(&mut model);
        let name = self.scenario().map_or(name.into(), |shown| format!("{} + {name}", shown.name));
        let outcome = self.outcome_mut();
        outcome.scenarios.push(Scenario::between("", &outcome.model, &model));
        let place = outcome.scenarios.len() - 1;
        self.rename_scenario(place, &name);
        place
    }

    /// An empty name is ignored.
    pub fn rename_scenario(&mut self, place: usize, name: &str) {
        let scenarios = &mut self.outcome_mut().scenarios;
        let others = scenarios
            .iter()
            .enumerate()
            .filter(|(other, _)| *other != place)
            .map(|(_, other)| other.name.clone());
        let taken: Vec<String> = others.chain(["Base case".into()]).collect();
        if !name.trim().is_empty() {
            scenarios[place].name = distinct(name.trim(), &taken);
        }
    }

    pub fn removal(&self, place: usize, scenario: Option<usize>) -> Removal {
        let outcome = self.analysis.outcomes[place].clone();
        let name = scenario
            .map_or_else(|| self.analysis.outcome_name(place), |own| outcome.scenarios[own].name.clone());
        Removal { name, outcome, place, scenario, opened: self.opened }
    }

    /// What was on screen stays there, unless it is what goes. The last outcome cannot go.
    pub fn remove(&mut self, removal: &Removal) {
        let after = |shown: usize, gone: usize| (shown != gone).then(|| shown - usize::from(shown > gone));
        match removal.scenario {
            _ if self.analysis.outcomes.get(removal.place) != Some(&removal.outcome) => {}
            Some(gone) => {
                self.analysis.outcomes[removal.place].scenarios.remove(gone);
                if self.outcome == removal.place {
                    self.scenario = self.scenario.and_then(|shown| after(shown, gone));
                }
            }
            None if self.analysis.outcomes.len() > 1 => {
                self.analysis.outcomes.remove(removal.place);
                // It names its outcome by place.
                self.workbook = None;
                match after(self.outcome, removal.place) {
                    Some(shown) => self.outcome = shown,
                    None => self.select(removal.place.saturating_sub(1), None),
                }
            }
            None => {}
        }
    }

    /// Puts it back and shows it, unless another analysis has been opened since.
    pub fn restore(&mut self, Removal { name, outcome, place, scenario, opened }: &Removal) {
        let outcomes = &mut self.analysis.outcomes;
        match *scenario {
            _ if *opened != self.opened => {}
            None => {
                let place = outcomes.len().min(*place);
                outcomes.insert(place, outcome.clone());
                self.workbook = None;
                self.rename_outcome(place, &outcome.name);
                self.select(place, None);
            }
            Some(own) => {
                let Some(scenarios) = outcomes.get_mut(*place).map(|outcome| &mut outcome.scenarios) else {
                    return;
                };
                let at = own.min(scenarios.len());
                scenarios.insert(at, outcome.scenarios[own].clone());
                self.select(*place, Some(at));
                self.rename_scenario(at, name);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use upsilon_engine::model::Effects;

    use super::*;

    fn names(session: &Session) -> Vec<&str> {
        session.outcome().scenarios.iter().map(|scenario| scenario.name.as_str()).collect()
    }

    #[test]
    fn a_scenario_builds_on_the_one_on_screen_under_a_name_of_its_own() {
        let mut session = Session::default();
        let fixed = session.add_scenario("Fixed", |model| model.effects = Some(Effects::Fixed));
        session.add_scenario("Fixed", |_| ());
        session.select(0, Some(fixed));
        let both = session.add_scenario("Seed", |model| model.seed = Some(7));
        assert_eq!(names(&session), ["Fixed", "Fixed 2", "Fixed + Seed"]);
        assert_eq!(json!(session.outcome().scenarios[both].model), json!({"effects": "fixed", "seed": 7}));
    }

    #[test]
    fn a_removal_keeps_what_is_on_screen_and_can_be_undone() {
        let mut session = Session::default();
        session.add_outcome(session.outcome().clone());
        ["A", "B"].iter().for_each(|name| _ = session.add_scenario(name, |_| ()));
        session.select(1, Some(1));
        let whole = session.analysis.clone();
        assert_eq!(session.outcome().name, "Stopped smoking 2");
        for (outcome, scenario) in [(1, Some(0)), (0, None)] {
            session.select(1, Some(1));
            let removal = session.removal(outcome, scenario);
            session.remove(&removal);
            assert_ne!(session.analysis, whole);
            assert_eq!(session.scenario().unwrap().name, "B");
            session.restore(&removal);
            assert_eq!(session.analysis, whole);
        }
    }

    #[test]
    fn the_last_outcome_stays() {
        let mut session = Session::default();
        session.remove(&session.removal(0, None));
        assert_eq!(session, Session::default());
    }
}
