//! From draws to results.

mod diagnostics;
mod warnings;
