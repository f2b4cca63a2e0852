//! From draws to results.

mod diagnostics;
mod results;
mod warnings;
