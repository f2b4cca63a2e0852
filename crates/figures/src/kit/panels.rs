//! Small plots in a grid, with as many columns as the width allows.

use super::{Align, Canvas, Draw, Font, Plot, Rect};

const GAP: f64 = 14.0;
const ROOM_FOR_NOTE: f64 = 40.0;

pub struct Panels {
    /// Each plot with its name.
    pub plots: Vec<(String, Plot)>,
    /// The least width of a panel, in pixels.
    pub narrowest: f64,
    /// The height of a panel, without its name.
    pub height: f64,
    /// What the axes show, said once below the grid.
    pub note: String,
}

impl Draw for Panels {
    fn draw(&self, canvas: &mut Canvas) {
        let count = self.plots.len().max(1);
        let most = (((canvas.width() + GAP) / (self.narrowest + GAP)) as usize).max(1);
        let columns = count.div_ceil(count.div_ceil(most));
        let width = (canvas.width() + GAP) / columns as f64 - GAP;
        let font = Font::NAME.sized(12.0);
        for row in self.plots.chunks(columns) {
            let names: Vec<Vec<String>> = row.iter().map(|(name, _)| font.wrapped(name, width, 6)).collect();
            let lines = names.iter().map(Vec::len).max().unwrap_or_default();
            let name_height = lines as f64 * font.line_height() + 2.0;
            if canvas.height() > 0.0 && canvas.lacks_room_for(name_height + self.height + ROOM_FOR_NOTE) {
                canvas.paragraph(&self.note, Font::NOTE);
                canvas.turn_page();
            }
            let head = canvas.take(name_height);
            let band = canvas.take(self.height + 8.0);
            for (column, ((_, plot), name)) in row.iter().zip(&names).enumerate() {
                let left = column as f64 * (width + GAP);
                let y = head.bottom - name.len() as f64 * font.line_height() / 2.0;
                canvas.lines(name, (left, y), font, Align::Left);
                plot.draw_in(canvas, Rect::new(left, band.top, width, self.height));
            }
        }
        canvas.paragraph(&self.note, Font::NOTE);
    }
}
