//! One row of a forest, and the intervals or bars that it shows.

use upsilon_engine::posterior::Interval;

use super::{Axis, Canvas, Colour, Font, Pen, Rect};

#[derive(Clone, Debug)]
pub struct Row {
    pub name: String,
    pub font: Font,
    /// One below the other. A row with neither marks nor figures heads a group.
    pub marks: Vec<Mark>,
    /// One for each column.
    pub figures: Vec<String>,
    /// Shown on hover and focus, unless empty.
    pub tip: String,
}

/// Intervals are `[lower, centre, upper]`. One that the axis cuts off ends in an arrow.
#[derive(Clone, Copy, Debug)]
pub enum Mark {
    /// A solid line with a dot.
    Estimate([f64; 3], Colour),
    /// A thin line with a hollow dot.
    Hollow([f64; 3], Colour),
    /// A thin dashed line, as for a prediction.
    Dashed([f64; 2], Colour),
    /// A bar from 0.
    Bar(f64, Colour),
    /// A pale block behind the row's other marks.
    Range([f64; 2], Colour),
    /// One part of a stacked bar.
    Segment([f64; 2], Colour),
    /// One of a row's scattered values.
    Dot(f64, Colour),
    /// The same, hollow.
    Ring(f64, Colour),
    /// A short upright line, as for their median.
    Tick(f64, Colour),
}

impl Mark {
    pub fn estimate(interval: Interval, colour: Colour) -> Self {
        Self::Estimate([interval.q025, interval.median, interval.q975], colour)
    }

    pub fn hollow(interval: Interval, colour: Colour) -> Self {
        Self::Hollow([interval.q025, interval.median, interval.q975], colour)
    }

    /// Whether it takes a height of its own, rather than lying along the middle of its row.
    pub(super) fn has_lane(self) -> bool {
        matches!(self, Self::Estimate(..) | Self::Hollow(..) | Self::Dashed(..) | Self::Bar(..))
    }

    /// Draws it at height `y`, on an axis that runs between these pixels.
    pub(super) fn draw(self, canvas: &mut Canvas, axis: &Axis, ends: [f64; 2], y: f64) {
        let pixel = |value: f64| axis.pixel(value, ends);
        let within = |value: f64| pixel(value).max(ends[0]).min(ends[1]);
        let block =
            |from: f64, to: f64, half: f64| Rect::between((within(from), y - half), (within(to), y + half));
        let (lower, upper, pen) = match self {
            Self::Bar(value, colour) => return canvas.rect(block(0.0, value, 7.0), colour, 1.0),
            Self::Range([lower, upper], colour) => return canvas.rect(block(lower, upper, 9.0), colour, 0.2),
            Self::Segment([from, to], colour) => return canvas.rect(block(from, to, 7.0), colour, 1.0),
            Self::Dot(value, colour) => return canvas.disc((within(value), y), 4.5, colour, 0.55),
            Self::Ring(value, colour) => return canvas.ring((within(value), y), 4.5, Pen::new(colour, 1.5)),
            Self::Tick(value, colour) => {
                return canvas
                    .line(&[(within(value), y - 8.0), (within(value), y + 8.0)], Pen::new(colour, 2.0));
            }
            Self::Estimate([lower, _, upper], colour) => (lower, upper, Pen::new(colour, 2.5)),
            Self::Hollow([lower, _, upper], colour) => (lower, upper, Pen::new(colour, 1.5)),
            Self::Dashed([lower, upper], colour) => (lower, upper, Pen::new(colour, 1.2).dashed()),
        };
        canvas.line(&[(within(lower), y), (within(upper), y)], pen);
        for (is_cut, x, outwards) in
            [(pixel(lower) < ends[0], ends[0], -1.0), (pixel(upper) > ends[1], ends[1], 1.0)]
        {
            if is_cut {
                let (tip, back) = (x + 3.0 * outwards, x - 4.0 * outwards);
                canvas.polygon(&[(tip, y), (back, y - 4.0), (back, y + 4.0)], pen.colour, 1.0);
            }
        }
        match self {
            Self::Estimate([_, centre, _], colour) if pixel(centre) == within(centre) => {
                canvas.disc((pixel(centre), y), 5.8, Colour::PAPER, 1.0);
                canvas.disc((pixel(centre), y), 4.8, colour, 1.0);
            }
            Self::Hollow([_, centre, _], _) if pixel(centre) == within(centre) => {
                canvas.ring((pixel(centre), y), 4.5, pen)
            }
            _ => {}
        }
    }
}

impl Row {
    pub fn new(name: impl Into<String>, marks: Vec<Mark>, figures: Vec<String>) -> Self {
        let name = name.into();
        let tip = format!("{name}: {}", figures.join("; "));
        Self { name, font: Font::BODY, marks, figures, tip }
    }

    /// The name of the group of rows that follows.
    pub fn heading(name: impl Into<String>) -> Self {
        Self::new(name, Vec::new(), Vec::new()).bold().with_tip("")
    }

    pub fn bold(self) -> Self {
        Self { font: Font::NAME, ..self }
    }

    pub fn with_tip(self, tip: impl Into<String>) -> Self {
        Self { tip: tip.into(), ..self }
    }

    pub(super) fn is_heading(&self) -> bool {
        self.marks.is_empty() && self.figures.is_empty()
    }

    pub(super) fn lanes(&self) -> f64 {
        match self.marks.iter().filter(|mark| mark.has_lane()).count() {
            0 if !self.marks.is_empty() => 1.5,
            lanes => lanes as f64,
        }
    }
}
