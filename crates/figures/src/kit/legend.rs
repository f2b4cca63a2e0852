//! A key to a figure's marks, in as many lines as it needs.

use super::{Align, Canvas, Colour, Draw, Font, Pen, Rect};

const SWATCH: f64 = 18.0;

#[derive(Clone, Copy, Debug)]
pub enum Key {
    Line(Pen),
    Dot(Colour),
    Ring(Colour),
    /// A colour and its opacity.
    Fill(Colour, f64),
}

#[derive(Clone, Debug, Default)]
pub struct Legend(pub Vec<(Key, String)>);

impl Legend {
    pub fn with(mut self, key: Key, name: impl Into<String>) -> Self {
        self.0.push((key, name.into()));
        self
    }
}

/// Below the drawing, on each of its pages.
impl Draw for Legend {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.earlier_pages().iter_mut().for_each(|page| self.draw(page));
        if !self.0.is_empty() {
            canvas.take(4.0);
        }
        let (mut x, mut y) = (f64::INFINITY, 0.0);
        for (key, name) in &self.0 {
            let name = Font::NOTE.wrapped(name, canvas.width() - SWATCH - 8.0, 4);
            let width = SWATCH + 6.0 + Font::NOTE.widest(&name);
            if x + width > canvas.width() || name.len() > 1 {
                let height = name.len().max(1) as f64 * Font::NOTE.line_height() + 4.0;
                (x, y) = (1.0, canvas.take(height).centre().1);
            }
            let centre = (x + SWATCH / 2.0, y);
            match *key {
                Key::Line(pen) => canvas.line(&[(x, y), (x + SWATCH, y)], pen),
                Key::Dot(colour) => canvas.disc(centre, 4.5, colour, 1.0),
                Key::Ring(colour) => canvas.ring(centre, 4.5, Pen::new(colour, 1.5)),
                Key::Fill(colour, opacity) => {
                    canvas.rect(Rect::around(centre, SWATCH, 10.0), colour, opacity)
                }
            }
            canvas.lines(&name, (x + SWATCH + 6.0, y), Font::NOTE, Align::Left);
            x += width + 16.0;
        }
    }
}
