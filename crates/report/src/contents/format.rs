//! The files in which a report can be handed in.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Word,
    Html,
    Excel,
    Archive,
}

impl Format {
    pub const ALL: [Self; 4] = [Self::Word, Self::Html, Self::Excel, Self::Archive];

    pub fn file(self) -> &'static str {
        match self {
            Self::Word => "report.docx",
            Self::Html => "report.html",
            Self::Excel => "tables.xlsx",
            Self::Archive => "archive.zip",
        }
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Word => "The report as a Word document, to edit and add to.",
            Self::Html => "The report as one web page, to read offline or print to PDF.",
            Self::Excel => "Every table and every figure's numbers, unrounded, one to a sheet.",
            Self::Archive => {
                "All three, with each figure and table as a file, the draws, the scripts and the saved analysis."
            }
        }
    }

    pub fn media_type(self) -> &'static str {
        match self {
            Self::Word => "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
            Self::Html => "text/html;charset=utf-8",
            Self::Excel => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
            Self::Archive => "application/zip",
        }
    }
}
