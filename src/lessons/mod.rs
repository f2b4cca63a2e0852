//! The Learn area. A lesson's words are in `static/lessons`; each of its steps may have a scene, which is
//! a plain function from the step's settings to its controls, pictures and numbers.

mod case;
mod kit;
mod pages;
mod prose;
mod scenes;
mod task;

pub use pages::Learn;
pub use prose::teaching;
pub use task::Task;
