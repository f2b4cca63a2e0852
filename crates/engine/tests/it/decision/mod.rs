//! The robustness grid, thresholds and absolute effects.

mod absolute;
mod grid;
mod thresholds;

use upsilon_engine::examples;

const SMOKING: &str = examples::SMOKING.table;

fn example(id: &str) -> &'static str {
    examples::ALL.iter().find(|example| example.id == id).unwrap().table
}
