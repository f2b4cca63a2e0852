//! The checks of a network's assumptions.

mod consistency;
mod netmeta;
mod properties;
mod regression;
mod tables;

use std::fmt::Write;

use serde_json::{Value, json};
use upsilon_engine::Plan;
use upsilon_engine::checks::Pair;
use upsilon_engine::examples::Example;

fn example(id: &str, model: Value) -> Plan {
    crate::plan(Example::named(id).unwrap().table, model)
}

fn pair(plan: &Plan, treatment: &str, versus: &str) -> Pair {
    let [treatment, versus] = [treatment, versus].map(|name| plan.network.id(name).unwrap());
    Pair { treatment, versus }
}

/// Trials named by their treatments' letters, with each arm's mean and a standard error of 1.
fn of_designs(trials: &[(&str, &[f64])]) -> Plan {
    let mut table = "study,treatment,mean,se\n".to_owned();
    for (study, (design, means)) in trials.iter().enumerate() {
        for (arm, treatment) in design.chars().enumerate() {
            writeln!(table, "S{study},{treatment},{},1", means.get(arm).unwrap_or(&0.0)).unwrap();
        }
    }
    crate::plan(&table, json!({"reference": "A", "effects": "fixed"}))
}
