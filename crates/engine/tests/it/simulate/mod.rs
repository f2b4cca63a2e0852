//! Simulated rates against closed forms and a key, and the design file.

mod designs;
mod rates;
mod stopping;

use serde_json::{Value, json};
use upsilon_engine::simulate::{Design, Results, Simulation, Tally};

/// Three trials of two treatments with no effect, and then these changes.
fn design(changes: Value) -> Value {
    let mut design = json!({
        "studies": [{"treatments": ["S", "E"], "count": 3}], "n": 100, "baseline_risk": 0.3,
        "effects": {"S": 0, "E": 0}, "test": {"treatment": "E", "versus": "S"}, "model": {"effects": "fixed"},
    });
    let keys = design.as_object_mut().unwrap();
    keys.extend(changes.as_object().unwrap().clone());
    keys.retain(|_, value| !value.is_null());
    design
}

#[track_caller]
fn read(changes: Value) -> Design {
    Design::read(&design(changes).to_string()).unwrap()
}

#[track_caller]
fn run(design: &Design) -> Results {
    let results = Simulation::new(design).unwrap().run(0..design.replicates);
    assert_eq!(results.failed(), 0);
    results
}

/// Within four standard errors of both.
#[track_caller]
fn assert_rate(name: &str, tally: Tally, want: f64, want_se: f64) {
    let se = (want * (1.0 - want) / tally.replicates as f64).sqrt().hypot(want_se);
    crate::near(name, tally.rate().unwrap(), want, 4.0 * se);
}
