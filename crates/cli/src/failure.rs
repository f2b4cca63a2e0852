//! Why a command stopped, and the status that says so.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use upsilon_engine::Problems;

use crate::terminal::harmless;

pub enum Failure {
    /// The input cannot be used. Exits 2, as a mistyped option does.
    Refused(String),
    /// The input was good, but the system failed. Exits 1.
    System(String),
}

impl Failure {
    pub fn writing(path: &Path, error: &io::Error) -> Self {
        Self::System(format!("Cannot write {}: {error}.", path.display()))
    }

    pub fn report(self) -> ExitCode {
        let (status, cause) = match self {
            Self::Refused(cause) => (2, cause),
            Self::System(cause) => (1, cause),
        };
        // If standard error is closed too, the status is all that can be said.
        let _ = cause.lines().try_for_each(|line| writeln!(io::stderr(), "{}", harmless(line)));
        ExitCode::from(status)
    }
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        Self::Refused(problems.to_string())
    }
}
