//! What scenes are made of: knobs and other controls, and pictures with parts that can be dragged.

mod chart;
mod graph;
mod knob;
mod picture;
mod row;
mod scene;
mod web;

pub use chart::{Chart, Curves, height_at};
pub use graph::Graph;
pub use knob::{Knob, Settings};
pub use picture::{Drag, Drawing, Grip, Picture, Pull};
pub use row::{Mark, Row};
pub use scene::{Answers, Change, Control, Part, Scene, Script};
pub use web::{Edge, Web};
