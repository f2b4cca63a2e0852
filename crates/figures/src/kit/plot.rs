//! Two axes with layers of lines, bands, bars and labelled points, in the data's own units.

use super::{Align, Axis, Canvas, Colour, Draw, Font, Labels, Pen, Point, Rect, Scale, Shape, Spot};

/// More names than this cannot be read, and placing them takes long.
const MOST_LABELS: usize = 40;

#[derive(Clone, Debug)]
pub struct Plot {
    pub x: Axis,
    pub y: Axis,
    /// From back to front.
    pub layers: Vec<Layer>,
    /// Whether it is square, for axes that share a scale.
    pub is_square: bool,
}

/// Whatever lies beyond the axes is cut off.
#[derive(Clone, Debug)]
pub enum Layer {
    Line(Vec<Point>, Pen),
    /// The area between two curves, as `[x, lower, upper]`, with its opacity.
    Band(Vec<[f64; 3]>, Colour, f64),
    /// Bars from 0 up to each point, of this width along x.
    Bars(Vec<Point>, f64, Colour),
    /// A line up the plot at this x.
    Upright(f64, Pen),
    /// A line across the plot at this y.
    Level(f64, Pen),
    /// Where not every name fits, the earlier ones are written.
    Dots(Vec<Dot>),
    /// Words beside a point.
    Label(Point, String),
    /// Values shown on hover and focus, for a strip between two values of x.
    Tip([f64; 2], String),
}

#[derive(Clone, Debug)]
pub struct Dot {
    pub at: Point,
    /// In pixels.
    pub radius: f64,
    pub colour: Colour,
    /// Written beside it, unless empty.
    pub name: String,
    /// Shown on hover and focus, unless empty.
    pub tip: String,
}

impl Dot {
    pub fn new(at: Point, colour: Colour, tip: impl Into<String>) -> Self {
        Self { at, radius: 4.0, colour, name: String::new(), tip: tip.into() }
    }

    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }
}

impl Layer {
    /// The area between 0 and a curve.
    pub fn under(curve: &[Point], colour: Colour, opacity: f64) -> Self {
        Self::Band(curve.iter().map(|&(x, y)| [x, 0.0, y]).collect(), colour, opacity)
    }
}

impl Draw for Plot {
    fn draw(&self, canvas: &mut Canvas) {
        let width = canvas.width();
        if self.is_square {
            let side = width.min(460.0);
            let band = canvas.take(side);
            self.draw_in(canvas, Rect::new((width - side) / 2.0, band.top, side, side));
        } else {
            let band = canvas.take((width * 0.5).clamp(230.0, 320.0));
            self.draw_in(canvas, band);
        }
    }
}

impl Plot {
    pub fn new(x: Axis, y: Axis) -> Self {
        Self { x, y, layers: Vec::new(), is_square: false }
    }

    pub fn with(mut self, layer: Layer) -> Self {
        self.layers.push(layer);
        self
    }

    pub fn square(self) -> Self {
        Self { is_square: true, ..self }
    }

    /// Draws it, with its axes and their titles, within `outer`.
    pub fn draw_in(&self, canvas: &mut Canvas, outer: Rect) {
        let area = self.draw_axes(canvas, outer);
        self.draw_layers(canvas, area);
    }

    /// Draws its layers alone, across `area`.
    pub fn draw_layers(&self, canvas: &mut Canvas, area: Rect) {
        let mut names = Vec::new();
        let mut labels = Labels::new(area);
        for layer in &self.layers {
            match layer {
                Layer::Dots(dots) => {
                    for dot in dots.iter().filter(|dot| self.shows(dot.at)) {
                        let at = self.pixel(area, dot.at);
                        canvas.disc(at, dot.radius, dot.colour, 0.8);
                        labels.avoid(Rect::around(at, 2.0 * dot.radius, 2.0 * dot.radius));
                        names.push((&dot.name, at, dot.radius, Font::NOTE.coloured(Colour::INK)));
                        if !dot.tip.is_empty() {
                            canvas.spot(Spot::new(Shape::Disc(at, dot.radius + 4.0), &dot.tip));
                        }
                    }
                }
                Layer::Label(at, words) => names.push((words, self.pixel(area, *at), 1.0, Font::NOTE)),
                Layer::Line(points, pen) => self.draw_line(canvas, area, points, *pen),
                Layer::Upright(x, pen) => {
                    self.draw_line(canvas, area, &[(*x, self.y.from), (*x, self.y.to)], *pen)
                }
                Layer::Level(y, pen) => {
                    self.draw_line(canvas, area, &[(self.x.from, *y), (self.x.to, *y)], *pen)
                }
                Layer::Band(band, colour, opacity) => {
                    let there = band.iter().map(|&[x, _, upper]| (x, upper));
                    let back = band.iter().rev().map(|&[x, lower, _]| (x, lower));
                    let outline: Vec<Point> =
                        there.chain(back).map(|at| area.nearest(self.pixel(area, at))).collect();
                    canvas.polygon(&outline, *colour, *opacity);
                }
                Layer::Bars(tops, width, colour) => {
                    for &(x, y) in tops {
                        let bar = self.rect(area, (x - width / 2.0, 0.0), (x + width / 2.0, y));
                        if bar.height() >= 0.2 {
                            canvas.rect(bar, *colour, 1.0);
                        }
                    }
                }
                Layer::Tip([from, to], tip) => {
                    let strip = self.rect(area, (*from, self.y.from), (*to, self.y.to));
                    canvas.spot(Spot::new(Shape::Rect(strip), tip));
                }
            }
        }
        for (name, at, radius, font) in names.into_iter().filter(|name| !name.0.is_empty()).take(MOST_LABELS)
        {
            labels.write(canvas, name, at, radius, font);
        }
    }

    fn shows(&self, (x, y): Point) -> bool {
        (x - self.x.from) * (x - self.x.to) <= 0.0 && (y - self.y.from) * (y - self.y.to) <= 0.0
    }

    fn pixel(&self, area: Rect, (x, y): Point) -> Point {
        (self.x.pixel(x, [area.left, area.right]), self.y.pixel(y, [area.bottom, area.top]))
    }

    fn rect(&self, area: Rect, corner: Point, opposite: Point) -> Rect {
        Rect::between(area.nearest(self.pixel(area, corner)), area.nearest(self.pixel(area, opposite)))
    }

    /// Draws each stretch of the line that lies within the area.
    fn draw_line(&self, canvas: &mut Canvas, area: Rect, points: &[Point], pen: Pen) {
        let mut stretches: Vec<Vec<Point>> = Vec::new();
        for pair in points.windows(2) {
            let Some([from, to]) = area.clip(self.pixel(area, pair[0]), self.pixel(area, pair[1])) else {
                continue;
            };
            match stretches.last_mut() {
                Some(stretch) if stretch.last() == Some(&from) => stretch.push(to),
                _ => stretches.push(vec![from, to]),
            }
        }
        for stretch in stretches {
            canvas.line(&stretch, pen);
        }
    }

    /// Returns the area that is left for the data.
    pub fn draw_axes(&self, canvas: &mut Canvas, outer: Rect) -> Rect {
        let font = Font::NOTE;
        let across = font.wrapped(&self.x.title, outer.width(), 2);
        let top = outer.top + 8.0;
        let bottom = outer.bottom - 24.0 - across.len() as f64 * font.line_height();
        let ticks = self.y.ticks(bottom - top, false);
        let title_room = if self.y.title.is_empty() { 0.0 } else { 20.0 };
        let left = outer.left + title_room + font.widest(ticks.iter().map(|tick| &tick.1)) + 8.0;
        let area = Rect { left, top, right: outer.right - 10.0, bottom };

        for (value, label) in &ticks {
            let y = self.y.pixel(*value, [bottom, top]);
            canvas.line(&[(left, y), (area.right, y)], Pen::GRID);
            canvas.text(label, (left - 7.0, y), font, Align::Right);
        }
        if self.y.scale == Scale::Bare && !self.y.title.is_empty() {
            canvas.line(&[(left, top), (left, bottom)], Pen::GRID);
        }
        canvas.upright_text(
            &font.shortened(&self.y.title, area.height()),
            (outer.left + 8.0, area.centre().1),
            font,
        );
        self.x.draw_across(canvas, [left, area.right], bottom);
        let middle = area.centre().0.min(outer.right - font.widest(&across) / 2.0);
        canvas.lines(&across, (middle, (bottom + 24.0 + outer.bottom) / 2.0), font, Align::Centre);
        area
    }
}
