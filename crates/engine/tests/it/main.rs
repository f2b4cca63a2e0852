//! The engine through its public interface.

mod analysis;
mod posterior;

use upsilon_engine::Plan;

#[track_caller]
fn near(name: &str, got: f64, want: f64, tolerance: f64) {
    assert!((got - want).abs() <= tolerance, "{name} is {got}, not {want} ± {tolerance}");
}

#[track_caller]
fn plan(table: &str, model: serde_json::Value) -> Plan {
    Plan::read(table, &serde_json::from_value(model).unwrap()).unwrap()
}
