//! Shapes and text in pixels, drawn with plotters on a sheet that grows downwards.

use plotters::prelude::{DrawingBackend, SVGBackend};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{Color, FontDesc, FontFamily, FontStyle, FontTransform};

use super::{Align, Colour, Font, Point, Rect, Spot};

/// plotters draws at whole coordinates, so a pixel is this many of its units.
pub(super) const UNITS: f64 = 10.0;

/// plotters divides a font's size by this.
const FONT_SCALE: f64 = 1.24;

/// Something that lays itself out across the canvas's width, taking the height that it needs.
pub trait Draw {
    fn draw(&self, canvas: &mut Canvas);
}

/// One above the other.
impl<A: Draw, B: Draw> Draw for (A, B) {
    fn draw(&self, canvas: &mut Canvas) {
        self.0.draw(canvas);
        self.1.draw(canvas);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub colour: Colour,
    pub width: f64,
    pub opacity: f64,
    pub dashed: bool,
}

impl Pen {
    /// For axes and lines of no effect.
    pub const RULE: Self = Self::new(Colour::RULE, 1.0);
    pub const GRID: Self = Self::new(Colour::GRID, 1.0);
    /// For margins and thresholds.
    pub const LIMIT: Self = Self::new(Colour::INK, 1.0).dashed();

    pub const fn new(colour: Colour, width: f64) -> Self {
        Self { colour, width, opacity: 1.0, dashed: false }
    }

    pub const fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }

    pub const fn faded(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }
}

pub struct Canvas {
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) body: String,
    pub(super) spots: Vec<Spot>,
    /// The height that a printed page has room for.
    page: f64,
    /// The pages before this one.
    turned: Vec<Self>,
}

fn units((x, y): Point) -> (i32, i32) {
    let whole = |pixels: f64| (pixels * UNITS).round().clamp(-1e9, 1e9) as i32;
    (whole(x), whole(y))
}

/// The points in plotters' units, less those in the middle of a level stretch.
fn path(points: &[Point]) -> Vec<(i32, i32)> {
    let mut path: Vec<(i32, i32)> = Vec::with_capacity(points.len());
    for next in points.iter().copied().map(units) {
        if let [.., before, last] = path[..]
            && before.1 == last.1
            && last.1 == next.1
            && before.0.cmp(&last.0) == last.0.cmp(&next.0)
        {
            path.pop();
        }
        if path.last() != Some(&next) {
            path.push(next);
        }
    }
    path
}

impl Canvas {
    pub(crate) fn new(width: f64) -> Self {
        Self::paged(width, f64::INFINITY)
    }

    pub(crate) fn paged(width: f64, page: f64) -> Self {
        Self { width, height: 0.0, body: String::new(), spots: Vec::new(), page, turned: Vec::new() }
    }

    /// Whether this much more would run off a printed page. A screen has no end.
    pub fn lacks_room_for(&self, height: f64) -> bool {
        self.height + height > self.page
    }

    /// Goes on at the top of a new page.
    pub fn turn_page(&mut self) {
        let mut full = std::mem::replace(self, Self::paged(self.width, self.page));
        self.turned = std::mem::take(&mut full.turned);
        self.turned.push(full);
    }

    pub(super) fn earlier_pages(&mut self) -> &mut [Self] {
        &mut self.turned
    }

    pub(crate) fn into_pages(mut self) -> Vec<Self> {
        self.turn_page();
        self.turned
    }

    pub fn width(&self) -> f64 {
        self.width
    }

    /// The height taken so far.
    pub fn height(&self) -> f64 {
        self.height
    }

    /// Adds a band of this height at the bottom.
    pub fn take(&mut self, height: f64) -> Rect {
        self.height += height;
        Rect::new(0.0, self.height - height, self.width, height)
    }

    /// Keeps what plotters draws without its `<svg>` wrapper, so that shapes can be put in groups.
    fn plot(&mut self, draw: &dyn Fn(&mut SVGBackend) -> bool) {
        let mut document = String::new();
        let drawn = draw(&mut SVGBackend::with_string(&mut document, (0, 0)));
        assert!(drawn, "drawing to a string cannot fail");
        let inside = document.split_once('\n').and_then(|(_, rest)| rest.strip_suffix("</svg>\n"));
        self.body.push_str(inside.expect("plotters writes its wrapper on lines of its own"));
    }

    pub fn line(&mut self, points: &[Point], pen: Pen) {
        let style = pen.colour.with_opacity(pen.opacity).stroke_width((pen.width * UNITS) as u32);
        if pen.dashed {
            self.body.push_str("<g stroke-dasharray=\"40 30\" stroke-linecap=\"butt\">");
        }
        self.plot(&|svg| svg.draw_path(path(points), &style).is_ok());
        if pen.dashed {
            self.body.push_str("</g>");
        }
    }

    pub fn polygon(&mut self, points: &[Point], colour: Colour, opacity: f64) {
        self.plot(&|svg| svg.fill_polygon(path(points), &colour.with_opacity(opacity)).is_ok());
    }

    pub fn rect(&mut self, rect: Rect, colour: Colour, opacity: f64) {
        let (from, to) = (units((rect.left, rect.top)), units((rect.right, rect.bottom)));
        self.plot(&|svg| svg.draw_rect(from, to, &colour.with_opacity(opacity), true).is_ok());
    }

    pub fn disc(&mut self, centre: Point, radius: f64, colour: Colour, opacity: f64) {
        let style = colour.with_opacity(opacity);
        self.plot(&|svg| svg.draw_circle(units(centre), (radius * UNITS) as u32, &style, true).is_ok());
    }

    /// A hollow disc, which hides what is behind it.
    pub fn ring(&mut self, centre: Point, radius: f64, pen: Pen) {
        self.disc(centre, radius, pen.colour, pen.opacity);
        self.disc(centre, radius - pen.width, Colour::PAPER, 1.0);
    }

    /// One line, whose capitals are centred on the point's height.
    pub fn text(&mut self, text: &str, (x, y): Point, font: Font, align: Align) {
        self.turned_text(text, (x, y + 0.09 * font.size), font, align, FontTransform::None);
    }

    /// One centred line that reads upwards.
    pub fn upright_text(&mut self, text: &str, at: Point, font: Font) {
        self.turned_text(text, at, font, Align::Centre, FontTransform::Rotate270);
    }

    fn turned_text(&mut self, text: &str, at: Point, font: Font, align: Align, turn: FontTransform) {
        let weight = if font.bold { FontStyle::Bold } else { FontStyle::Normal };
        let across = match align {
            Align::Left => HPos::Left,
            Align::Centre => HPos::Center,
            Align::Right => HPos::Right,
        };
        let style = FontDesc::new(FontFamily::Name("inherit"), font.size * UNITS * FONT_SCALE, weight)
            .transform(turn)
            .color(&font.colour.with_opacity(1.0))
            .pos(Pos::new(across, VPos::Center));
        let text = printable(text);
        if !text.is_empty() {
            self.plot(&|svg| svg.draw_text(&text, &style, units(at)).is_ok());
        }
    }

    /// Lines of text, as a block centred on the point's height.
    pub fn lines(&mut self, lines: &[String], (x, y): Point, font: Font, align: Align) {
        for (index, line) in lines.iter().enumerate() {
            let offset = index as f64 - (lines.len() - 1) as f64 / 2.0;
            self.text(line, (x, y + offset * font.line_height()), font, align);
        }
    }

    /// Adds wrapped text at the bottom.
    pub fn paragraph(&mut self, text: &str, font: Font) {
        let lines = font.wrapped(text, self.width, usize::MAX);
        let band = self.take(lines.len() as f64 * font.line_height());
        self.lines(&lines, (0.0, band.centre().1), font, Align::Left);
    }

    /// Adds a place that shows its values on hover and focus. Later spots lie over earlier ones.
    pub fn spot(&mut self, spot: Spot) {
        self.spots.push(spot);
    }
}

/// The text with a space for each character that XML forbids.
pub(super) fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{FFFE}' | '\u{FFFF}'), " ")
}
