//! The page's state, as plain data and reducers that need no browser.

pub mod editor;
mod input;
mod library;
mod parsed;
mod route;
mod run;
mod session;
pub mod share;
pub mod simulation;
mod snapshot;
mod variants;
mod workbook;

pub use input::Input;
pub use library::{Entry, Fault, Library, Shelf};
pub use parsed::Parsed;
pub use route::Route;
pub use run::{Attempt, Fitted, Run, RunEvent, Stage};
pub use session::{Action, Session};
pub use workbook::Workbook;
