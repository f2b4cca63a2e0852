//! A part of a document, as plain data: the terminal, the report and the workbook all show the same ones.
//!
//! ```
//! # use upsilon_report::{DataTable, Section};
//! # let table = DataTable::default();
//! let section = Section::new("Node splits").paragraph("No split shows conflict.").table(table);
//! assert_eq!(section.tables().count(), 1);
//! ```

use serde::{Deserialize, Serialize};
use upsilon_figures::{DataTable, Export, Figure};

/// A heading and what stands under it. Text is plain, never markup.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Section {
    pub title: String,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Block {
    Paragraph(String),
    List(Vec<String>),
    Table(DataTable),
    Figure(Picture),
    /// One level down.
    Section(Section),
}

/// A [`Figure`] drawn for print, so that it can pass between threads and workers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub title: String,
    pub caption: String,
    pub alt: String,
    /// Its numbers, which go to the workbook and the archive.
    pub table: DataTable,
    /// The drawing alone, on one page or more.
    pub pages: Vec<Export>,
    /// With its title and caption printed on it.
    pub titled: Export,
}

impl From<&Figure> for Picture {
    fn from(figure: &Figure) -> Self {
        Self {
            title: figure.title.clone(),
            caption: figure.caption.clone(),
            alt: figure.alt.clone(),
            table: DataTable::clone(&figure.table),
            pages: figure.export_pages(),
            titled: figure.export(),
        }
    }
}

impl Section {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), blocks: Vec::new() }
    }

    /// An empty paragraph is left out.
    pub fn paragraph(self, text: impl Into<String>) -> Self {
        let text = text.into();
        if text.is_empty() { self } else { self.with(Block::Paragraph(text)) }
    }

    /// An empty list is left out.
    pub fn list(self, items: Vec<String>) -> Self {
        if items.is_empty() { self } else { self.with(Block::List(items)) }
    }

    /// Give it a title and a caption first, with [`DataTable::titled`].
    pub fn table(self, table: DataTable) -> Self {
        self.with(Block::Table(table))
    }

    /// The terminal shows no figure, so add a table too where the numbers matter.
    pub fn figure(self, figure: &Figure) -> Self {
        self.with(Block::Figure(figure.into()))
    }

    pub fn section(self, part: Self) -> Self {
        self.with(Block::Section(part))
    }

    fn with(mut self, block: Block) -> Self {
        self.blocks.push(block);
        self
    }

    /// Every block in reading order, with those of the sections within.
    pub fn contents(&self) -> Vec<&Block> {
        let mut all = Vec::new();
        for block in &self.blocks {
            all.push(block);
            if let Block::Section(part) = block {
                all.extend(part.contents());
            }
        }
        all
    }

    pub fn tables(&self) -> impl Iterator<Item = &DataTable> {
        self.contents().into_iter().filter_map(|block| match block {
            Block::Table(table) => Some(table),
            _ => None,
        })
    }
}
