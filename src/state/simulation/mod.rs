//! A simulation on screen: its course from design to results, and the edits to its design.

mod course;
pub mod edits;

pub use course::{Batch, Course, Stage};
