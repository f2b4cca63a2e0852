//! A figure with its words and numbers, drawn on request for a screen or a file.

use std::fmt;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::DataTable;
use crate::kit::{Canvas, Draw, Font};

/// The width in pixels of an exported figure's drawing: 19 cm, a journal's full page.
const EXPORT_WIDTH: f64 = 720.0;
/// In proportion, the height of A4 less its margins and a caption.
const PAGE_HEIGHT: f64 = 920.0;
const EXPORT_BORDER: f64 = 16.0;
const NARROWEST: f64 = 240.0;

#[derive(Clone)]
pub struct Figure {
    pub title: String,
    /// One line on how to read it.
    pub hint: String,
    /// The hint, then the outcome, measure, model and direction: enough to stand alone.
    pub caption: String,
    /// What it shows, for someone who cannot see it.
    pub alt: String,
    /// Its numbers.
    pub table: Rc<DataTable>,
    drawing: Rc<dyn Draw>,
}

/// What a figure says in words.
pub struct Words {
    pub title: String,
    pub hint: String,
    /// What the caption adds to the hint, usually [`Subject::setting`](crate::Subject::setting).
    pub setting: String,
    pub alt: String,
}

/// A self-contained SVG document, and its size in pixels of 1/96 inch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Export {
    pub svg: String,
    pub width: u32,
    pub height: u32,
}

impl Figure {
    pub fn new(words: Words, table: DataTable, drawing: impl Draw + 'static) -> Self {
        Self::boxed(words, table, Rc::new(drawing))
    }

    fn boxed(Words { title, hint, setting, alt }: Words, table: DataTable, drawing: Rc<dyn Draw>) -> Self {
        let caption = format!("{hint} {setting}").trim().to_owned();
        let table = Rc::new(table.titled(title.clone(), setting));
        Self { title, hint, caption, alt, table, drawing }
    }

    /// Inline SVG for a page, laid out for this width in CSS pixels. It follows the system's light
    /// or dark theme, and shows values on hover and focus.
    pub fn svg(&self, width: u32) -> String {
        let mut canvas = Canvas::new(f64::from(width).max(NARROWEST));
        self.drawing.draw(&mut canvas);
        canvas.for_screen(&self.alt)
    }

    /// On white, with its title and caption printed on it.
    pub fn export(&self) -> Export {
        let mut canvas = Canvas::new(EXPORT_WIDTH);
        canvas.paragraph(&self.title, Font::TITLE);
        canvas.take(10.0);
        self.drawing.draw(&mut canvas);
        canvas.take(10.0);
        canvas.paragraph(&self.caption, Font::NOTE);
        canvas.for_file(&self.title, &self.alt, EXPORT_BORDER)
    }

    /// On white, for a document that prints the title and caption itself. Long rows of intervals or
    /// panels run on to further pages, each with its axis.
    pub fn export_pages(&self) -> Vec<Export> {
        let mut canvas = Canvas::paged(EXPORT_WIDTH, PAGE_HEIGHT);
        self.drawing.draw(&mut canvas);
        canvas
            .into_pages()
            .into_iter()
            .map(|page| page.for_file(&self.title, &self.alt, EXPORT_BORDER))
            .collect()
    }
}

/// A figure equals only its own clones, so that comparing two never reads their data.
impl PartialEq for Figure {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.drawing, &other.drawing) && self.title == other.title && self.hint == other.hint
    }
}

impl fmt::Debug for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Figure").field("title", &self.title).finish_non_exhaustive()
    }
}
