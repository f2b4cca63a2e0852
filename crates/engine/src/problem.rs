//! What is wrong with a table or a model, and where.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A cell, row or column of the sheet as the user has it, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub row: Option<usize>,
    pub column: Option<usize>,
}

/// One fault or doubt, as a sentence that names the place and the remedy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub message: String,
    pub place: Place,
    pub remedy: Option<Remedy>,
}

/// A choice about how to read the table that would settle a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Remedy {
    AssignRoles,
    ChooseDecimalMark,
    AssumeCorrelation,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), place: Place::default(), remedy: None }
    }
}

/// Every reason for a refusal. Never empty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    pub fn one(message: impl Into<String>) -> Self {
        Self(vec![Problem::new(message)])
    }

    /// Refuses with the sentences, if there are any.
    pub(crate) fn unless_empty(messages: Vec<String>) -> Result<(), Self> {
        if messages.is_empty() {
            return Ok(());
        }
        Err(Self(messages.into_iter().map(Problem::new).collect()))
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<&str> = self.0.iter().map(|p| p.message.as_str()).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Problems {}
