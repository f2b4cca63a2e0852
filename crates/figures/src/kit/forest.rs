//! Named rows of intervals or bars on one axis, with columns of figures beside them.

use super::{Align, Axis, Canvas, Draw, Font, Mark, Pen, Rect, Row, Shape, Spot};

const GAP: f64 = 12.0;
/// How much wider than its column a heading may be.
const HEADING_SPILL: f64 = 6.0;
/// The height given to each of a row's marks.
const LANE: f64 = 10.0;
/// A name that takes more lines than this is shortened.
const MOST_LINES: usize = 6;
/// More rows than this outrun a screen, so they have an axis above them too.
const MANY_ROWS: usize = 20;
/// With less width than this for the marks, they go below their row's words.
const NARROWEST_PLOT: f64 = 170.0;
/// With less width than this beside the figures, a longer name goes on a line above them.
const NARROWEST_NAME: f64 = 70.0;
/// A row starts on a printed page only if this is left, for itself, the axis and a legend.
const ROOM_FOR_ROW: f64 = 130.0;

#[derive(Clone, Debug)]
pub struct Forest {
    pub axis: Axis,
    /// The headings of the columns of figures.
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
    /// Lines down the whole plot, such as no effect and the margin.
    pub rules: Vec<(f64, Pen)>,
    /// What values to the left and to the right of 0 mean. They take the place of the axis's title.
    pub sides: Option<[String; 2]>,
}

/// Where the parts of a row go, in pixels.
struct Layout {
    name_width: f64,
    plot: [f64; 2],
    /// The right edge and the width of each column.
    columns: Vec<(f64, f64)>,
    /// Whether the marks lie below the words rather than beside them.
    is_stacked: bool,
    /// Whether the name lies above the figures too.
    is_name_above: bool,
}

impl Forest {
    /// With a line of no effect at 0, if the axis has room on both sides of it.
    pub fn new(axis: Axis, columns: &[&str], rows: Vec<Row>) -> Self {
        let rules = if axis.from < 0.0 && axis.to > 0.0 { vec![(0.0, Pen::RULE)] } else { Vec::new() };
        Self {
            axis,
            columns: columns.iter().map(|&column| column.into()).collect(),
            rows,
            rules,
            sides: None,
        }
    }

    pub fn with_sides(self, sides: [String; 2]) -> Self {
        Self { sides: Some(sides), ..self }
    }

    /// With a dashed line here, unless that is 0.
    pub fn with_margin(mut self, margin: f64) -> Self {
        if margin != 0.0 {
            self.rules.push((margin, Pen::LIMIT));
        }
        self
    }

    /// The columns, none wider than `widest`, and the width that they leave on their left.
    fn columns_within(&self, width: f64, widest: f64) -> (Vec<(f64, f64)>, f64) {
        let mut edge = width;
        let mut columns = vec![(0.0, 0.0); self.columns.len()];
        for (index, heading) in self.columns.iter().enumerate().rev() {
            let figures = Font::BODY.widest(self.rows.iter().filter_map(|row| row.figures.get(index)));
            let wide = figures.max(Font::NOTE.widest(heading.split(' '))).min(widest);
            columns[index] = (edge, wide);
            edge -= wide + GAP;
        }
        (columns, edge)
    }

    fn layout(&self, width: f64) -> Layout {
        let count = self.columns.len() as f64;
        let (columns, edge) = self.columns_within(width, 0.8 * width / count + 30.0);
        let named = self.rows.iter().filter(|row| !row.is_heading());
        let longest = named.map(|row| row.font.width(&row.name)).fold(0.0, f64::max);
        let name_width = longest.min((0.42 * edge).max(100.0));
        if edge - name_width - GAP >= NARROWEST_PLOT {
            let plot = [name_width + GAP, edge - 4.0];
            return Layout { name_width, plot, columns, is_stacked: false, is_name_above: false };
        }
        let is_name_above = edge < longest.min(NARROWEST_NAME);
        let even = (width - HEADING_SPILL + GAP) / count - GAP;
        let columns = if edge + GAP < HEADING_SPILL { self.columns_within(width, even).0 } else { columns };
        let name_width = if is_name_above { width } else { edge };
        Layout { name_width, plot: [8.0, width - 8.0], columns, is_stacked: true, is_name_above }
    }

    fn draw_headings(&self, canvas: &mut Canvas, layout: &Layout) {
        let font = Font::NOTE;
        let wrapped = self
            .columns
            .iter()
            .zip(&layout.columns)
            .map(|(heading, column)| font.wrapped(heading, column.1 + HEADING_SPILL, 4));
        let headings: Vec<Vec<String>> = wrapped.collect();
        let band =
            canvas.take(headings.iter().map(Vec::len).max().unwrap_or(0) as f64 * font.line_height() + 2.0);
        for (lines, (right, _)) in headings.iter().zip(&layout.columns) {
            let y = band.bottom - 2.0 - lines.len() as f64 * font.line_height() / 2.0;
            canvas.lines(lines, (*right, y), font, Align::Right);
        }
    }

    fn draw_axis(&self, canvas: &mut Canvas, layout: &Layout) {
        let band = canvas.take(26.0);
        self.axis.draw_across(canvas, layout.plot, band.top + 2.0);
    }

    /// The axis, and what it shows.
    fn draw_foot(&self, canvas: &mut Canvas, layout: &Layout) {
        self.draw_axis(canvas, layout);
        if let Some(sides) = &self.sides {
            return self.draw_sides(canvas, layout.plot, sides);
        }
        let title = Font::NOTE.wrapped(&self.axis.title, layout.plot[1] - layout.plot[0], 2);
        let y = canvas.take(title.len() as f64 * Font::NOTE.line_height()).centre().1;
        canvas.lines(&title, ((layout.plot[0] + layout.plot[1]) / 2.0, y), Font::NOTE, Align::Centre);
    }

    fn draw_row(&self, canvas: &mut Canvas, layout: &Layout, row: &Row) {
        let room = if row.is_heading() { canvas.width() } else { layout.name_width };
        let name = row.font.wrapped(&row.name, room, MOST_LINES);
        let wrapped = |(figure, column): (&String, &(f64, f64))| Font::BODY.wrapped(figure, column.1, 3);
        let figures: Vec<Vec<String>> = row.figures.iter().zip(&layout.columns).map(wrapped).collect();
        let beside = if layout.is_name_above && !row.is_heading() { 0 } else { name.len() };
        let lines = figures.iter().map(Vec::len).fold(beside.max(1), usize::max);
        let words_height = lines as f64 * row.font.line_height();
        let marks_height = row.lanes() * LANE;
        if row.is_heading() {
            let band = canvas.take(words_height + 12.0);
            if !layout.is_stacked {
                self.draw_rules(canvas, layout, Rect { left: row.font.widest(&name) + 4.0, ..band });
            }
            return canvas.lines(&name, (0.0, band.centre().1 + 4.0), row.font, Align::Left);
        }
        let air = (120.0 / self.rows.len() as f64).clamp(8.0, 36.0);
        let mut above = None;
        let (words, marks) = if layout.is_stacked {
            canvas.take(7.0);
            above = layout.is_name_above.then(|| canvas.take(name.len() as f64 * row.font.line_height()));
            let words = canvas.take(words_height);
            (words, canvas.take(marks_height + 7.0))
        } else {
            let band = canvas.take(words_height.max(marks_height) + air);
            (band, band)
        };
        let first = above.unwrap_or(words);
        canvas.lines(&name, (0.0, first.centre().1), row.font, Align::Left);
        for (figure, (right, _)) in figures.iter().zip(&layout.columns) {
            canvas.lines(figure, (*right, words.centre().1), Font::BODY, Align::Right);
        }
        self.draw_rules(canvas, layout, marks);
        // A dashed line hangs below its estimate, which stays level with the words.
        let hangs = !layout.is_stacked && matches!(row.marks.last(), Some(Mark::Dashed(..)));
        let mut y = marks.centre().1 - (row.lanes() - 1.0 - f64::from(hangs)).max(0.0) * LANE / 2.0;
        for &mark in &row.marks {
            if !mark.has_lane() {
                mark.draw(canvas, &self.axis, layout.plot, marks.centre().1);
            } else {
                mark.draw(canvas, &self.axis, layout.plot, y);
                y += LANE;
            }
        }
        if !row.tip.is_empty() {
            canvas.spot(Spot::new(Shape::Rect(Rect { bottom: marks.bottom, ..first }), &row.tip));
        }
    }

    /// The stretch of each rule that crosses this area.
    fn draw_rules(&self, canvas: &mut Canvas, layout: &Layout, area: Rect) {
        for &(value, pen) in &self.rules {
            let x = self.axis.pixel(value, layout.plot);
            if x >= area.left {
                canvas.line(&[(x, area.top), (x, area.bottom)], pen);
            }
        }
    }

    /// Writes what each side means, as near to the line of no effect as the width allows.
    fn draw_sides(&self, canvas: &mut Canvas, ends: [f64; 2], [left, right]: &[String; 2]) {
        let (font, width) = (Font::NOTE, canvas.width());
        let [left, right] = [format!("← {left}"), format!("{right} →")];
        let lines = [left, right].map(|side| font.wrapped(&side, width / 2.0 - 8.0, 2));
        let x = self
            .axis
            .pixel(0.0, ends)
            .max(font.widest(&lines[0]) + 8.0)
            .min(width - font.widest(&lines[1]) - 8.0);
        let y = canvas.take(lines[0].len().max(lines[1].len()) as f64 * font.line_height() + 4.0).centre().1;
        canvas.lines(&lines[0], (x - 8.0, y), font, Align::Right);
        canvas.lines(&lines[1], (x + 8.0, y), font, Align::Left);
    }
}

impl Draw for Forest {
    fn draw(&self, canvas: &mut Canvas) {
        let layout = self.layout(canvas.width());
        self.draw_headings(canvas, &layout);
        if self.rows.len() > MANY_ROWS {
            self.draw_axis(canvas, &layout);
        }
        let mut heading = None;
        for (index, row) in self.rows.iter().enumerate() {
            let follows_heading = index == 0 || self.rows[index - 1].is_heading();
            if !follows_heading && canvas.lacks_room_for(ROOM_FOR_ROW) {
                self.draw_foot(canvas, &layout);
                canvas.turn_page();
                self.draw_headings(canvas, &layout);
                if let Some(heading) = heading.filter(|_| !row.is_heading()) {
                    self.draw_row(canvas, &layout, heading);
                }
            }
            heading = if row.is_heading() { Some(row) } else { heading };
            self.draw_row(canvas, &layout, row);
        }
        self.draw_foot(canvas, &layout);
    }
}
