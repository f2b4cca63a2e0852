//! The engine through its public interface.

mod analysis;
mod checks;
mod decision;
mod mixing;
mod posterior;
mod proof;
mod simulate;
mod teaching;

use upsilon_engine::posterior::{Detail, Question, Results};
use upsilon_engine::{Fit, Plan};

#[track_caller]
fn near(name: &str, got: f64, want: f64, tolerance: f64) {
    assert!((got - want).abs() <= tolerance, "{name} is {got}, not {want} ± {tolerance}");
}

#[track_caller]
fn plan(table: &str, model: serde_json::Value) -> Plan {
    Plan::read(table, &serde_json::from_value(model).unwrap()).unwrap()
}

#[track_caller]
fn fitted(table: &str, model: serde_json::Value) -> (Fit, Results) {
    let fit = Fit::run(plan(table, model)).unwrap();
    let results = fit.results(&Question::of(&fit.plan().model), Detail::Full);
    (fit, results)
}
