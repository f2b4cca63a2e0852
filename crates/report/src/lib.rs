//! Results to sentences and tables, as plain data for the page, the terminal and documents.

pub mod assumptions;
pub mod clipboard;
mod comparison;
pub mod contents;
pub mod counts;
mod csv_file;
mod document;
mod file_name;
mod findings;
mod heterogeneity;
mod league;
mod margin;
mod priors;
pub mod scripts;
pub mod sensitivity;
pub mod simulation;
pub mod tables;
mod trust;

pub use comparison::{fixed_or_random, model_comparison};
pub use csv_file::{csv, inert};
pub use document::{Block, Picture, Section};
pub use file_name::{file_name, file_stem};
pub use findings::findings;
pub use heterogeneity::spread_of_effects;
pub use league::{League, LeagueCell};
pub use margin::{decision, margin_in_words, verdict};
pub use priors::priors_in_words;
pub use trust::{Check, Level, Topic, checks};
pub use upsilon_figures::{Cell, DataTable, Export, Subject, Tone, numbers, tau_prior};
