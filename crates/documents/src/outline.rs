//! A report in reading order, with its headings, tables and figures numbered alike in every format.

use std::fmt;

use upsilon_figures::numbers::count;
use upsilon_report::contents::Report;
use upsilon_report::{Block, DataTable, Picture, Section};

/// A larger table would bury the report, so its pages point to the workbook.
const MOST_PRINTED_CELLS: usize = 3_000;
/// Word and HTML both have styles for this many levels of heading.
pub const DEEPEST: usize = 4;

pub struct Outline<'a> {
    pub report: &'a Report,
    pub items: Vec<Item<'a>>,
    supplement: Vec<Item<'a>>,
}

pub enum Item<'a> {
    Heading(Heading<'a>),
    Paragraph(&'a str),
    List(&'a [String]),
    Table(Label<'a>, &'a DataTable),
    Figure(Label<'a>, &'a Picture),
}

pub struct Heading<'a> {
    /// From 1.
    pub level: usize,
    /// "2.1".
    pub number: String,
    pub title: &'a str,
}

/// "Table 3", or in the supplement "Table S3".
#[derive(Clone, Copy)]
pub struct Label<'a> {
    pub kind: &'static str,
    series: &'static str,
    pub number: usize,
    /// The title of the outermost section that holds it.
    pub chapter: &'a str,
}

impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{}", self.kind, self.series, self.number)
    }
}

impl Label<'_> {
    /// Padded, so that files sort in the report's order.
    pub fn for_file(self) -> String {
        format!("{} {}{:02}", self.kind, self.series, self.number)
    }
}

impl<'a> Outline<'a> {
    pub fn of(report: &'a Report) -> Self {
        Self {
            report,
            items: Walk::through(&report.sections, ""),
            supplement: Walk::through(&report.supplement, "S"),
        }
    }

    pub fn headings(&self) -> impl Iterator<Item = &Heading<'a>> {
        self.items
            .iter()
            .filter_map(|item| if let Item::Heading(heading) = item { Some(heading) } else { None })
    }

    pub fn printed_figures(&self) -> impl Iterator<Item = &'a Picture> {
        self.items
            .iter()
            .filter_map(|item| if let Item::Figure(_, picture) = item { Some(*picture) } else { None })
    }

    /// With those of the supplement.
    pub fn figures(&self) -> impl Iterator<Item = (Label<'a>, &'a Picture)> {
        self.items.iter().chain(&self.supplement).filter_map(|item| match *item {
            Item::Figure(label, picture) => Some((label, picture)),
            _ => None,
        })
    }

    /// Every table and every figure's numbers, with those of the supplement.
    pub fn tables(&self) -> impl Iterator<Item = (Label<'a>, &'a DataTable)> {
        self.items.iter().chain(&self.supplement).filter_map(|item| match *item {
            Item::Table(label, table) => Some((label, table)),
            Item::Figure(label, picture) if !picture.table.rows.is_empty() => Some((label, &picture.table)),
            _ => None,
        })
    }
}

/// What a page says in place of a table that is too large for it.
pub fn stand_in(label: Label, table: &DataTable) -> Option<String> {
    let (rows, columns) = (table.rows.len(), table.columns.len());
    (rows * columns > MOST_PRINTED_CELLS).then(|| {
        let [rows, columns] = [rows, columns].map(|size| count(size as f64));
        format!("With {rows} rows and {columns} columns, this is too large to print. It is {label} in the workbook.")
    })
}

#[derive(Default)]
struct Walk<'a> {
    items: Vec<Item<'a>>,
    series: &'static str,
    chapter: &'a str,
    /// The number of the last heading, level by level.
    place: Vec<usize>,
    tables: usize,
    figures: usize,
}

impl<'a> Walk<'a> {
    fn through(sections: &'a [Section], series: &'static str) -> Vec<Item<'a>> {
        let mut walk = Self { series, ..Self::default() };
        for section in sections {
            walk.chapter = &section.title;
            walk.enter(section, 1);
        }
        walk.items
    }

    fn enter(&mut self, section: &'a Section, level: usize) {
        self.place.resize(level, 0);
        self.place[level - 1] += 1;
        let number = self.place.iter().map(usize::to_string).collect::<Vec<_>>().join(".");
        self.items.push(Item::Heading(Heading { level, number, title: &section.title }));
        let (series, chapter) = (self.series, self.chapter);
        let next = |kind, last: &mut usize| {
            *last += 1;
            Label { kind, series, number: *last, chapter }
        };
        for (index, block) in section.blocks.iter().enumerate() {
            match block {
                // A terminal needs a figure's numbers beside it. Here the figure prints them, and has its own sheet.
                Block::Table(table) if matches!(&section.blocks[..index], [.., Block::Figure(above)] if above.table == *table) =>
                    {}
                Block::Paragraph(text) => self.items.push(Item::Paragraph(text)),
                Block::List(items) => self.items.push(Item::List(items)),
                Block::Table(table) => self.items.push(Item::Table(next("Table", &mut self.tables), table)),
                Block::Figure(picture) => {
                    self.items.push(Item::Figure(next("Figure", &mut self.figures), picture))
                }
                Block::Section(part) => self.enter(part, DEEPEST.min(level + 1)),
            }
        }
    }
}
