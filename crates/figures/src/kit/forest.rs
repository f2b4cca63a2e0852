//! Named rows of intervals or bars on one axis, with columns of figures beside them.

use upsilon_engine::posterior::Interval;

use super::{Align, Axis, Canvas, Colour, Draw, Font, Pen, Rect, Shape, Spot};

const GAP: f64 = 12.0;
/// The height given to each of a row's marks.
const LANE: f64 = 10.0;
/// A name that takes more lines than this is shortened.
const MOST_LINES: usize = 6;
/// With less width than this for the marks, they go below their row's words.
const NARROWEST_PLOT: f64 = 170.0;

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
}

impl Mark {
    pub fn estimate(interval: Interval, colour: Colour) -> Self {
        Self::Estimate([interval.q025, interval.median, interval.q975], colour)
    }

    pub fn hollow(interval: Interval, colour: Colour) -> Self {
        Self::Hollow([interval.q025, interval.median, interval.q975], colour)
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

    fn is_heading(&self) -> bool {
        self.marks.is_empty() && self.figures.is_empty()
    }

    fn lanes(&self) -> f64 {
        self.marks.iter().filter(|mark| !matches!(mark, Mark::Range(..))).count() as f64
    }
}

/// Where the parts of a row go, in pixels.
struct Layout {
    name_width: f64,
    plot: [f64; 2],
    /// The right edge and the width of each column.
    columns: Vec<(f64, f64)>,
    /// Whether the marks lie below the words rather than beside them.
    is_stacked: bool,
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

    fn layout(&self, width: f64) -> Layout {
        let mut edge = width;
        let mut columns = vec![(0.0, 0.0); self.columns.len()];
        for (index, heading) in self.columns.iter().enumerate().rev() {
            let figures = Font::BODY.widest(self.rows.iter().filter_map(|row| row.figures.get(index)));
            let wide = figures
                .max(Font::NOTE.widest(heading.split(' ')))
                .min(0.8 * width / self.columns.len() as f64 + 30.0);
            columns[index] = (edge, wide);
            edge -= wide + GAP;
        }
        let named = self.rows.iter().filter(|row| !row.is_heading());
        let longest = named.map(|row| row.font.width(&row.name)).fold(0.0, f64::max);
        let name_width = longest.min((0.42 * edge).max(100.0));
        if edge - name_width - GAP >= NARROWEST_PLOT {
            return Layout { name_width, plot: [name_width + GAP, edge - 4.0], columns, is_stacked: false };
        }
        Layout { name_width: edge.max(30.0), plot: [8.0, width - 8.0], columns, is_stacked: true }
    }

    fn draw_headings(&self, canvas: &mut Canvas, layout: &Layout) {
        let font = Font::NOTE;
        let wrapped = self
            .columns
            .iter()
            .zip(&layout.columns)
            .map(|(heading, column)| font.wrapped(heading, column.1 + 6.0, 4));
        let headings: Vec<Vec<String>> = wrapped.collect();
        let band =
            canvas.take(headings.iter().map(Vec::len).max().unwrap_or(0) as f64 * font.line_height() + 2.0);
        for (lines, (right, _)) in headings.iter().zip(&layout.columns) {
            let y = band.bottom - 2.0 - lines.len() as f64 * font.line_height() / 2.0;
            canvas.lines(lines, (*right, y), font, Align::Right);
        }
    }

    fn draw_row(&self, canvas: &mut Canvas, layout: &Layout, row: &Row) {
        let room = if row.is_heading() { canvas.width() } else { layout.name_width };
        let name = row.font.wrapped(&row.name, room, MOST_LINES);
        let wrapped = |(figure, column): (&String, &(f64, f64))| Font::BODY.wrapped(figure, column.1, 3);
        let figures: Vec<Vec<String>> = row.figures.iter().zip(&layout.columns).map(wrapped).collect();
        let lines = figures.iter().map(Vec::len).fold(name.len().max(1), usize::max);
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
        let (words, marks) = if layout.is_stacked {
            canvas.take(7.0);
            let words = canvas.take(words_height);
            (words, canvas.take(marks_height + 7.0))
        } else {
            let band = canvas.take(words_height.max(marks_height) + air);
            (band, band)
        };
        canvas.lines(&name, (0.0, words.centre().1), row.font, Align::Left);
        for (figure, (right, _)) in figures.iter().zip(&layout.columns) {
            canvas.lines(figure, (*right, words.centre().1), Font::BODY, Align::Right);
        }
        self.draw_rules(canvas, layout, marks);
        // A dashed line hangs below its estimate, which stays level with the words.
        let hangs = !layout.is_stacked && matches!(row.marks.last(), Some(Mark::Dashed(..)));
        let mut y = marks.centre().1 - (row.lanes() - 1.0 - f64::from(hangs)).max(0.0) * LANE / 2.0;
        for &mark in &row.marks {
            if let Mark::Range(..) = mark {
                self.draw_mark(canvas, layout.plot, mark, marks.centre().1);
            } else {
                self.draw_mark(canvas, layout.plot, mark, y);
                y += LANE;
            }
        }
        if !row.tip.is_empty() {
            canvas.spot(Spot::new(Shape::Rect(Rect { bottom: marks.bottom, ..words }), &row.tip));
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

    fn draw_mark(&self, canvas: &mut Canvas, ends: [f64; 2], mark: Mark, y: f64) {
        let pixel = |value: f64| self.axis.pixel(value, ends);
        let within = |value: f64| pixel(value).max(ends[0]).min(ends[1]);
        let block =
            |from: f64, to: f64, half: f64| Rect::between((within(from), y - half), (within(to), y + half));
        let (lower, upper, pen) = match mark {
            Mark::Bar(value, colour) => return canvas.rect(block(0.0, value, 7.0), colour, 1.0),
            Mark::Range([lower, upper], colour) => return canvas.rect(block(lower, upper, 9.0), colour, 0.2),
            Mark::Estimate([lower, _, upper], colour) => (lower, upper, Pen::new(colour, 2.5)),
            Mark::Hollow([lower, _, upper], colour) => (lower, upper, Pen::new(colour, 1.5)),
            Mark::Dashed([lower, upper], colour) => (lower, upper, Pen::new(colour, 1.2).dashed()),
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
        match mark {
            Mark::Estimate([_, centre, _], colour) if pixel(centre) == within(centre) => {
                canvas.disc((pixel(centre), y), 5.8, Colour::PAPER, 1.0);
                canvas.disc((pixel(centre), y), 4.8, colour, 1.0);
            }
            Mark::Hollow([_, centre, _], _) if pixel(centre) == within(centre) => {
                canvas.ring((pixel(centre), y), 4.5, pen)
            }
            _ => {}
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
        for row in &self.rows {
            self.draw_row(canvas, &layout, row);
        }
        let band = canvas.take(26.0);
        self.axis.draw_across(canvas, layout.plot, band.top + 2.0);
        if let Some(sides) = &self.sides {
            return self.draw_sides(canvas, layout.plot, sides);
        }
        let title = Font::NOTE.wrapped(&self.axis.title, layout.plot[1] - layout.plot[0], 2);
        let y = canvas.take(title.len() as f64 * Font::NOTE.line_height()).centre().1;
        canvas.lines(&title, ((layout.plot[0] + layout.plot[1]) / 2.0, y), Font::NOTE, Align::Centre);
    }
}
