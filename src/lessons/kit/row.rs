//! One labelled line of a chart.

use upsilon_engine::posterior::Interval;
use upsilon_figures::kit::{Align, Axis, Canvas, Colour, Font, Pen, Point, Rect};
use upsilon_figures::numbers::plain_estimate;

use super::Drag;

/// Below this width, a hundred people stand in four lines, not two.
const WIDE: f64 = 440.0;
/// The room under people for their grip.
const GRIP_ROOM: f64 = 24.0;

#[derive(Clone)]
pub enum Mark {
    Point(f64),
    Interval(Interval),
    /// Dashed and hollow, for what is not an estimate from these data.
    Outline(Interval),
    Arrow(f64, f64),
    /// Lengths end to end from 0, each with its opacity and any words.
    Bar(Vec<(f64, f64, String)>),
    /// So many of a hundred people have the event.
    People(f64),
    /// What was observed, as a ring, and what the model expects, as a dot.
    Gap(f64, f64),
    Nothing,
}

#[derive(Clone)]
pub struct Row {
    pub label: String,
    /// Its numbers.
    pub note: String,
    pub mark: Mark,
    pub colour: Colour,
    pub drag: Option<Drag>,
}

impl Row {
    pub fn new(label: impl Into<String>, note: impl Into<String>, mark: Mark, colour: Colour) -> Self {
        Self { label: label.into(), note: note.into(), mark, colour, drag: None }
    }

    pub fn interval(label: impl Into<String>, interval: Interval, colour: Colour) -> Self {
        Self::new(label, plain_estimate(interval), Mark::Interval(interval), colour)
    }

    pub fn outline(label: impl Into<String>, interval: Interval, colour: Colour) -> Self {
        Self::new(label, plain_estimate(interval), Mark::Outline(interval), colour)
    }

    pub fn noted(self, note: String) -> Self {
        Self { note, ..self }
    }

    pub fn dragged(self, drag: Drag) -> Self {
        Self { drag: Some(drag), ..self }
    }

    /// The height of its mark, across this width.
    pub(super) fn height(&self, width: f64) -> f64 {
        match self.mark {
            Mark::People(_) => lines_of_people(width) * pitch(width) + GRIP_ROOM + 4.0,
            _ if self.drag.is_some() => 28.0,
            _ => 22.0,
        }
    }

    /// Returns the height for its grip.
    pub(super) fn draw_mark(&self, canvas: &mut Canvas, axis: &Axis, area: Rect) -> f64 {
        let (colour, y) = (self.colour, area.centre().1);
        let pixel = |value: f64| axis.pixel(value, [area.left, area.right]);
        let at = |value: f64| (pixel(value).clamp(area.left, area.right), y);
        let is_shown = |value: f64| (axis.from..=axis.to).contains(&value);
        // What runs off the axis ends in an arrowhead.
        let overflow = |canvas: &mut Canvas, value: f64| {
            if !is_shown(value) {
                arrowhead(canvas, at(value), (value - axis.from).signum(), colour);
            }
        };
        match self.mark {
            Mark::Point(value) if is_shown(value) => canvas.disc(at(value), 6.0, colour, 1.0),
            Mark::Point(value) => overflow(canvas, value),
            Mark::Interval(Interval { q025, median, q975 })
            | Mark::Outline(Interval { q025, median, q975 }) => {
                let is_solid = matches!(self.mark, Mark::Interval(_));
                let pen = if is_solid { Pen::new(colour, 3.0) } else { Pen::new(colour, 2.0).dashed() };
                canvas.line(&[at(q025), at(q975)], pen);
                overflow(canvas, q025);
                overflow(canvas, q975);
                match (is_shown(median), is_solid) {
                    (true, true) => canvas.disc(at(median), 6.0, colour, 1.0),
                    (true, false) => canvas.ring(at(median), 5.5, pen),
                    (false, _) => {}
                }
            }
            Mark::Arrow(from, to) => {
                let (start, end) = (at(from), at(to));
                let way = (to - from).signum();
                canvas.disc(start, 3.5, colour, 1.0);
                if (end.0 - start.0).abs() >= 9.0 {
                    canvas.line(&[start, (end.0 - 8.0 * way, y)], Pen::new(colour, 3.0));
                    arrowhead(canvas, end, way, colour);
                }
            }
            Mark::Bar(ref pieces) => {
                let mut end = 0.0;
                for (length, opacity, words) in pieces {
                    let (left, right) = (at(end).0, at(end + length).0);
                    end += length;
                    canvas.rect(Rect::between((left, y - 10.0), (right, y + 10.0)), colour, *opacity);
                    if Font::NOTE.width(words) + 6.0 < right - left {
                        let font = Font::NOTE.coloured(Colour::INK);
                        canvas.text(words, ((left + right) / 2.0, y), font, Align::Centre);
                    }
                }
                overflow(canvas, end - 1e-9 * end);
            }
            Mark::People(events) => {
                let (lines, pitch) = (lines_of_people(area.width()), pitch(area.width()));
                for person in (0..100).map(f64::from) {
                    let (column, line) = ((person / lines).floor(), person % lines);
                    let centre = (area.left + (column + 0.5) * pitch, area.top + 2.0 + (line + 0.5) * pitch);
                    let (colour, opacity) =
                        if person < events { (colour, 1.0) } else { (Colour::FAINT, 0.5) };
                    canvas.disc(centre, 0.41 * pitch, colour, opacity);
                }
                return area.bottom - GRIP_ROOM / 2.0;
            }
            Mark::Gap(observed, expected) => {
                canvas.line(&[at(observed), at(expected)], Pen::new(Colour::RED, 2.0));
                canvas.ring(at(observed), 8.0, Pen::new(Colour::INK, 1.5));
                canvas.disc(at(expected), 5.0, colour, 1.0);
            }
            Mark::Nothing => {}
        }
        y
    }
}

fn lines_of_people(width: f64) -> f64 {
    if width < WIDE { 4.0 } else { 2.0 }
}

fn pitch(width: f64) -> f64 {
    width * lines_of_people(width) / 100.0
}

/// `way` is 1 to point right, and −1 to point left.
fn arrowhead(canvas: &mut Canvas, (x, y): Point, way: f64, colour: Colour) {
    canvas.polygon(&[(x + 2.0 * way, y), (x - 9.0 * way, y - 6.0), (x - 9.0 * way, y + 6.0)], colour, 1.0);
}
