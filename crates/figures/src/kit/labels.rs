//! Puts names beside points without covering anything.

use std::f64::consts::TAU;

use super::{Align, Canvas, Colour, Font, Pen, Point, Rect};

/// The free room in an area.
pub struct Labels {
    area: Rect,
    taken: Vec<Rect>,
}

impl Labels {
    pub fn new(area: Rect) -> Self {
        Self { area, taken: Vec::new() }
    }

    /// Keeps labels off this.
    pub fn avoid(&mut self, rect: Rect) {
        self.taken.push(rect);
    }

    /// Takes the place, if it is free.
    pub fn claim(&mut self, rect: Rect) -> bool {
        let is_free = self.area.holds(rect) && !self.taken.iter().any(|other| other.overlaps(rect));
        if is_free {
            self.taken.push(rect);
        }
        is_free
    }

    /// Writes the name in the nearest free place outside the radius, with a leader if that is far.
    /// Where there is none, it writes nothing.
    pub fn write(&mut self, canvas: &mut Canvas, name: &str, point: Point, radius: f64, font: Font) {
        let name = font.shortened(name, (self.area.width() * 0.55).min(200.0));
        let (width, height) = (font.width(&name) + 4.0, font.line_height());
        for gap in [2.0, 12.0, 24.0, 40.0, 60.0] {
            for turn in [0, 6, 9, 3, 11, 1, 7, 5, 10, 2, 8, 4] {
                let (down, across) = (f64::from(turn) * TAU / 12.0).sin_cos();
                let offset = |share: f64, size: f64| {
                    share * (radius + gap) + (3.0 * share).clamp(-1.0, 1.0) * size / 2.0
                };
                let rect = Rect::around(
                    (point.0 + offset(across, width), point.1 + offset(down, height)),
                    width,
                    height,
                );
                if self.claim(rect) {
                    if gap > 2.0 {
                        let edge = (point.0 + across * radius, point.1 + down * radius);
                        canvas.line(&[edge, rect.nearest(point)], Pen::RULE.faded(0.7));
                    }
                    canvas.rect(rect, Colour::PAPER, 0.75);
                    canvas.text(&name, rect.centre(), font, Align::Centre);
                    return;
                }
            }
        }
    }
}
