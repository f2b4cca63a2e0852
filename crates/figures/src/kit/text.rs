//! Measures, shortens and wraps text from one table of font metrics, so that a figure is the same
//! in a page, a worker and the command line.

use super::Colour;

/// These faces share their advance widths.
pub(super) const FAMILY: &str = "Arial, Helvetica, 'Liberation Sans', Arimo, sans-serif";

/// A line may end after these.
const BREAKS: [char; 4] = [' ', '-', '/', '+'];

/// Advance widths of the characters from space to tilde, in thousandths of the font's size.
#[rustfmt::skip]
const REGULAR: [u16; 95] = [
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667,
    611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
    667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500,
    222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
];

#[rustfmt::skip]
const BOLD: [u16; 95] = [
    278, 333, 474, 556, 556, 889, 722, 238, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 333, 333, 584, 584, 584, 611, 975, 722, 722, 722, 722, 667,
    611, 778, 722, 278, 556, 722, 611, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
    667, 611, 333, 278, 333, 584, 556, 333, 556, 611, 556, 611, 556, 333, 611, 611, 278, 278, 556,
    278, 889, 611, 611, 611, 611, 389, 556, 333, 611, 556, 778, 556, 556, 500, 389, 280, 389, 584,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    /// In pixels.
    pub size: f64,
    pub bold: bool,
    pub colour: Colour,
}

impl Font {
    pub const TITLE: Self = Self { size: 16.0, bold: true, colour: Colour::INK };
    pub const NAME: Self = Self { size: 13.0, bold: true, colour: Colour::INK };
    pub const BODY: Self = Self { size: 13.0, bold: false, colour: Colour::INK };
    /// Ticks, axis titles and remarks.
    pub const NOTE: Self = Self { size: 12.0, bold: false, colour: Colour::MUTED };

    pub fn sized(self, size: f64) -> Self {
        Self { size, ..self }
    }

    pub fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub fn line_height(self) -> f64 {
        (self.size * 1.25).round()
    }

    /// Beyond ASCII, a generous guess by script.
    fn advance(self, letter: char) -> f64 {
        let thousandths = match letter {
            ' '..='~' => (if self.bold { &BOLD } else { &REGULAR })[letter as usize - 32],
            '\u{300}'..='\u{36F}' => 0,
            '−' | '–' | 'υ' | 'τ' | '†' => 584,
            '\u{80}'..='\u{52F}' if letter.is_uppercase() => 840,
            '\u{80}'..='\u{52F}' => 660,
            '\u{1F000}'..='\u{1FFFF}' => 1300,
            _ => 1000,
        };
        f64::from(thousandths) * self.size / 1000.0
    }

    pub fn width(self, text: &str) -> f64 {
        text.chars().map(|letter| self.advance(letter)).sum()
    }

    pub fn widest<S: AsRef<str>>(self, texts: impl IntoIterator<Item = S>) -> f64 {
        texts.into_iter().map(|text| self.width(text.as_ref())).fold(0.0, f64::max)
    }

    /// How many bytes of these letters fit the width.
    fn fitting(self, letters: &mut dyn Iterator<Item = char>, width: f64) -> usize {
        let mut room = width + 1e-6;
        let fits = |letter: &char| {
            room -= self.advance(*letter);
            room >= 0.0
        };
        letters.take_while(fits).map(char::len_utf8).sum()
    }

    /// The text within the width. It loses its middle, as names often differ only in a final dose or year.
    pub fn shortened(self, text: &str, width: f64) -> String {
        if self.fitting(&mut text.chars(), width) == text.len() {
            return text.into();
        }
        let room = width - self.advance('…');
        let start = text[..self.fitting(&mut text.chars(), room * 0.6)].trim_end();
        let end = &text[text.len() - self.fitting(&mut text.chars().rev(), room - self.width(start))..];
        format!("{start}…{}", end.trim_start())
    }

    /// Whether the text wraps to this many lines with nothing left out and no word broken.
    pub fn wraps_cleanly(self, text: &str, width: f64, most: usize) -> bool {
        // Chinese and Japanese, which begin here, may break anywhere.
        let mut words = text.split_inclusive(|letter| BREAKS.contains(&letter) || letter >= '\u{2E80}');
        words.all(|word| self.width(word.trim_end()) <= width)
            && self.wrapped(text, width, most + 1).len() <= most
    }

    /// The text in at most `most` lines of this width, broken between words where it can be.
    pub fn wrapped(self, text: &str, width: f64, most: usize) -> Vec<String> {
        let mut lines = Vec::new();
        let mut rest = text.trim();
        while let Some(first) = rest.chars().next() {
            let fits = self.fitting(&mut rest.chars(), width).max(first.len_utf8());
            if fits == rest.len() || lines.len() + 1 >= most {
                lines.push(self.shortened(rest, width));
                break;
            }
            let between_words = rest[..fits].rfind(BREAKS).map(|at| at + 1);
            let end = if rest[fits..].starts_with(' ') { fits } else { between_words.unwrap_or(fits) };
            lines.push(rest[..end].trim_end().into());
            rest = rest[end..].trim_start();
        }
        lines
    }
}
