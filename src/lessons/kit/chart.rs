//! Curves and rows over one horizontal axis. The axis never rescales, so a change is seen as a movement.

use upsilon_engine::posterior::Curve;
use upsilon_figures::kit::{
    Align, Axis, Canvas, Colour, Draw, Font, Key, Layer, Legend, Pen, Plot, Point, Rect,
};

use super::picture::Picture;
use super::{Drag, Grip, Mark, Row};

/// From this width, rows have their words beside their marks, not above them.
const WIDE: f64 = 520.0;
/// The least of these that holds the labels. So few choices keep the axis still when a label changes.
const LABEL_ROOMS: [f64; 3] = [36.0, 110.0, 150.0];
const NOTE_ROOM: f64 = 135.0;
/// So that a grip at the end of the axis stays within the picture.
const INSET: f64 = 12.0;

/// Shapes whose heights matter only against each other.
#[derive(Default)]
pub struct Curves {
    layers: Vec<Layer>,
    legend: Legend,
    /// The height that fills the band.
    top: f64,
    /// Each with its height.
    drags: Vec<(Drag, f64)>,
}

impl Curves {
    /// Curves lower than `top` leave room above them, so that their growth shows.
    pub fn under(top: f64) -> Self {
        Self { top, ..Self::default() }
    }

    pub fn filled(mut self, name: &str, curve: &Curve, colour: Colour) -> Self {
        self.layers.push(Layer::under(&curve.points().collect::<Vec<_>>(), colour, 0.16));
        self.line(name, curve, Pen::new(colour, 2.5))
    }

    pub fn line(mut self, name: &str, curve: &Curve, pen: Pen) -> Self {
        self.layers.push(Layer::Line(curve.points().collect(), pen));
        self.keyed(name, Key::Line(pen), curve)
    }

    pub fn bars(mut self, name: &str, tops: &Curve, width: f64, colour: Colour) -> Self {
        self.layers.push(Layer::Bars(tops.points().collect(), width, colour));
        self.keyed(name, Key::Fill(colour, 1.0), tops)
    }

    /// Darkens the area to the right of `from`.
    pub fn beyond(mut self, name: &str, curve: &Curve, from: f64, colour: Colour) -> Self {
        let rest = curve.points().filter(|point| point.0 > from);
        let points: Vec<Point> = [(from, height_at(curve, from))].into_iter().chain(rest).collect();
        self.layers.push(Layer::under(&points, colour, 0.45));
        self.keyed(name, Key::Fill(colour, 0.55), curve)
    }

    /// With its grip on the curve.
    pub fn dragged(mut self, drag: Drag, curve: &Curve) -> Self {
        let height = height_at(curve, drag.at);
        self.drags.push((drag, height));
        self
    }

    fn keyed(mut self, name: &str, key: Key, curve: &Curve) -> Self {
        self.top = curve.y.iter().copied().fold(self.top, f64::max);
        if !name.is_empty() {
            self.legend.0.push((key, name.into()));
        }
        self
    }
}

/// 0 beyond its ends.
pub fn height_at(curve: &Curve, x: f64) -> f64 {
    let above = curve.x.partition_point(|&other| other < x);
    if above == 0 || above == curve.x.len() {
        return if curve.x.first() == Some(&x) { curve.y[0] } else { 0.0 };
    }
    let share = (x - curve.x[above - 1]) / (curve.x[above] - curve.x[above - 1]);
    curve.y[above - 1] + share * (curve.y[above] - curve.y[above - 1])
}

pub struct Chart {
    axis: Axis,
    /// Each with its height in pixels. They come before the rows.
    curves: Vec<(Curves, f64)>,
    rows: Vec<Row>,
    rules: Vec<(f64, Pen)>,
    /// A named rule with a grip at its top.
    marker: Option<(String, Drag)>,
}

impl Chart {
    pub fn new(axis: Axis) -> Self {
        Self { axis, curves: Vec::new(), rows: Vec::new(), rules: Vec::new(), marker: None }
    }

    /// For log odds ratios, with a rule at no effect.
    pub fn effects(title: &str, from: f64, to: f64) -> Self {
        Self::new(Axis::new(title, from, to)).rule(0.0, Pen::RULE)
    }

    pub fn curves(mut self, curves: Curves, height: f64) -> Self {
        self.curves.push((curves, height));
        self
    }

    pub fn rows(mut self, rows: impl IntoIterator<Item = Row>) -> Self {
        self.rows.extend(rows);
        self
    }

    pub fn rule(mut self, at: f64, pen: Pen) -> Self {
        self.rules.push((at, pen));
        self
    }

    pub fn marker(self, name: String, drag: Drag) -> Self {
        let at = drag.at;
        Self { marker: Some((name, drag)), ..self }.rule(at, Pen::new(Colour::INK, 1.5).dashed())
    }

    fn draw_rules(&self, canvas: &mut Canvas, area: Rect) {
        for &(at, pen) in self.rules.iter().filter(|rule| (self.axis.from..=self.axis.to).contains(&rule.0)) {
            let x = self.axis.pixel(at, [area.left, area.right]);
            canvas.line(&[(x, area.top), (x, area.bottom)], pen);
        }
    }

    fn draw_marker(&self, canvas: &mut Canvas, ends: [f64; 2], grips: &mut Vec<Grip>) {
        let Some((name, drag)) = &self.marker else { return };
        let y = canvas.take(28.0).centre().1;
        let grip = drag.grip(&self.axis, ends, y);
        let (x, fits) = (grip.at.0, grip.at.0 + 24.0 + Font::NAME.width(name) < canvas.width());
        let (x, align) = if fits { (x + 24.0, Align::Left) } else { (x - 24.0, Align::Right) };
        canvas.text(name, (x, y), Font::NAME, align);
        canvas.disc(grip.at, 4.0, Colour::INK, 1.0);
        grips.push(grip);
    }
}

impl Picture for Chart {
    fn draw(&self, canvas: &mut Canvas, grips: &mut Vec<Grip>) {
        let width = canvas.width();
        let has_people = self.rows.iter().any(|row| matches!(row.mark, Mark::People(_)));
        let is_beside = width >= WIDE && !has_people && self.rows.len() > 1;
        let widest = Font::NAME.widest(self.rows.iter().map(|row| &row.label));
        let room = LABEL_ROOMS.into_iter().find(|room| widest + 14.0 <= *room).unwrap_or(LABEL_ROOMS[2]);
        let ends = if is_beside { [room, width - NOTE_ROOM] } else { [INSET, width - INSET] };
        let band =
            |canvas: &mut Canvas, height: f64| Rect { left: ends[0], right: ends[1], ..canvas.take(height) };

        if self.curves.is_empty() {
            self.draw_marker(canvas, ends, grips);
        }
        for (index, (curves, height)) in self.curves.iter().enumerate() {
            curves.legend.draw(canvas);
            if index == 0 {
                self.draw_marker(canvas, ends, grips);
            }
            let area = band(canvas, height * if width < WIDE { 0.7 } else { 1.2 });
            let y = Axis::new("", 0.0, curves.top * 1.1);
            let up = |height: f64| y.pixel(height, [area.bottom, area.top]);
            grips.extend(curves.drags.iter().map(|(drag, height)| drag.grip(&self.axis, ends, up(*height))));
            canvas.line(&[(area.left, area.bottom), (area.right, area.bottom)], Pen::GRID);
            Plot { layers: curves.layers.clone(), ..Plot::new(self.axis.clone(), y) }
                .draw_layers(canvas, area);
            self.draw_rules(canvas, area);
            if index + 1 < self.curves.len() || !self.rows.is_empty() {
                canvas.take(6.0);
            }
        }
        let spacing = if self.curves.is_empty() && self.rows.len() < 5 { 42.0 } else { 35.0 };
        for (index, row) in self.rows.iter().enumerate() {
            if !is_beside && !has_people && index > 0 {
                let y = canvas.take(3.0).bottom;
                canvas.line(&[(0.0, y), (width, y)], Pen::GRID);
            }
            let height = row.height(ends[1] - ends[0]);
            let words = canvas.take(if is_beside { 0.0 } else { 20.0 });
            let area = band(canvas, if is_beside { spacing } else { height });
            let y = if is_beside { area.centre().1 } else { words.centre().1 + 2.0 };
            self.draw_rules(canvas, area);
            let label = Font::NAME.wrapped(&row.label, if is_beside { room - 14.0 } else { width }, 2);
            canvas.lines(&label, (1.0, y), Font::NAME, Align::Left);
            canvas.text(&row.note, (width - 1.0, y), Font::BODY, Align::Right);
            let y = row.draw_mark(canvas, &self.axis, area);
            grips.extend(row.drag.iter().map(|drag| drag.grip(&self.axis, ends, y)));
        }
        let top = canvas.take(24.0).top;
        self.axis.draw_across(canvas, ends, top);
        let title = Font::NOTE.wrapped(&self.axis.title, width, 2);
        let y = canvas.take(title.len() as f64 * Font::NOTE.line_height() + 2.0).centre().1;
        canvas.lines(&title, ((ends[0] + ends[1]) / 2.0, y), Font::NOTE, Align::Centre);
    }

    fn describe(&self) -> String {
        let curves =
            self.curves.iter().flat_map(|(curves, _)| &curves.legend.0).map(|key| format!(" {}.", key.1));
        let rows = self.rows.iter().map(|row| format!(" {}: {}.", row.label, row.note));
        curves.chain(rows).fold(format!("{}.", self.axis.title), |words, more| words + &more)
    }
}
