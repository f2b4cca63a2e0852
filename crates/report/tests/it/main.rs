//! The sentences and tables of real fits.

mod assumptions;
mod scripts;
mod sensitivity;
mod sentences;
mod simulation;
mod tables;

use upsilon_engine::examples::Example;
use upsilon_engine::model::ModelSpec;
use upsilon_engine::posterior::{Detail, Question, Results};
use upsilon_engine::{Fit, Plan};
use upsilon_report::Subject;

struct Case {
    fit: Fit,
    results: Results,
}

impl Case {
    fn new(table: &str, spec: &ModelSpec) -> Self {
        let spec = ModelSpec { draws: spec.draws.or(Some(2000)), seed: Some(1), ..spec.clone() };
        let fit = Fit::run(Plan::read(table, &spec).unwrap()).unwrap();
        Self { results: fit.results(&Question::of(&fit.plan().model), Detail::Screen), fit }
    }

    fn example(id: &str, change: impl FnOnce(&mut ModelSpec)) -> Self {
        let example = Example::named(id).unwrap();
        let mut spec = example.spec();
        change(&mut spec);
        Self::new(example.table, &spec)
    }

    fn subject(&self) -> Subject<'_> {
        Subject { outcome: "", network: &self.fit.plan().network, results: &self.results }
    }
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "\"{words}\" is not in: {text}");
}
