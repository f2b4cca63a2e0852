//! A matrix of shares as shaded cells.

use crate::kit::{Align, Canvas, Colour, Draw, Font, Rect, Shape, Spot};
use crate::numbers::fixed;

const WIDEST_CELL: f64 = 110.0;
/// Narrower cells have no room for a number, nor for an upright name.
const NARROWEST_NUMBERED: f64 = 24.0;
const NARROWEST_NAMED: f64 = 13.0;
/// Wider cells have their names written level.
const NARROWEST_LEVEL: f64 = 84.0;

pub struct Heat {
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// From 0 to 1, row by row.
    pub shares: Vec<Vec<f32>>,
}

impl Draw for Heat {
    fn draw(&self, canvas: &mut Canvas) {
        let font = Font::NOTE.coloured(Colour::INK);
        let left = font.widest(&self.rows).min(0.4 * canvas.width()) + 8.0;
        let width = ((canvas.width() - left) / self.columns.len() as f64).min(WIDEST_CELL);
        let centre = |column: usize| left + (column as f64 + 0.5) * width;
        self.draw_headings(canvas, width, &centre);
        for (name, shares) in self.rows.iter().zip(&self.shares) {
            let lines = font.wrapped(name, left - 8.0, 6);
            let band = canvas.take((lines.len() as f64 * font.line_height() + 6.0).max(24.0));
            canvas.lines(&lines, (0.0, band.centre().1), font, Align::Left);
            for (column, share) in shares.iter().map(|&share| f64::from(share)).enumerate() {
                let cell = Rect::around((centre(column), band.centre().1), width - 1.0, band.height() - 1.0);
                if share < 0.005 {
                    canvas.rect(cell, Colour::GRID, 0.4);
                    continue;
                }
                // Never so dark that the number fades.
                canvas.rect(cell, Colour::BLUE, 0.06 + 0.54 * share.sqrt());
                let percent = fixed(100.0 * share, 0);
                if width >= NARROWEST_NUMBERED {
                    canvas.text(&percent, cell.centre(), font, Align::Centre);
                }
                canvas.spot(Spot::new(
                    Shape::Rect(cell),
                    format!("{percent}% of {name} comes from {}", self.columns[column]),
                ));
            }
        }
    }
}

impl Heat {
    fn draw_headings(&self, canvas: &mut Canvas, width: f64, centre: &dyn Fn(usize) -> f64) {
        let font = Font::NOTE;
        if width < NARROWEST_NAMED {
            return canvas
                .paragraph("There is no room to name the columns. The numbers have them all.", font);
        }
        let is_level = width >= NARROWEST_LEVEL;
        let (room, most) = match is_level {
            true => (width - 8.0, 8),
            false => (
                font.widest(&self.columns).min(if width < 34.0 { 260.0 } else { 170.0 }) + 1.0,
                (width / 17.0).max(1.0) as usize,
            ),
        };
        let names: Vec<Vec<String>> =
            self.columns.iter().map(|name| font.wrapped(name, room, most)).collect();
        let height = |lines: &Vec<String>| lines.len() as f64 * font.line_height();
        let bottom = canvas
            .take(6.0 + if is_level { names.iter().map(height).fold(0.0, f64::max) } else { room })
            .bottom
            - 4.0;
        for (column, lines) in names.iter().enumerate() {
            if is_level {
                canvas.lines(lines, (centre(column), bottom - height(lines) / 2.0), font, Align::Centre);
                continue;
            }
            for (index, line) in lines.iter().enumerate() {
                let x = centre(column) + (index as f64 + 0.5) * font.line_height() - height(lines) / 2.0;
                canvas.upright_text(line, (x, bottom - font.width(line) / 2.0), font);
            }
        }
    }
}
