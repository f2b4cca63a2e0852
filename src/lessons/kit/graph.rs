//! One of the figures' plots as a picture, with a height of its own and perhaps a line to drag.

use upsilon_figures::kit::{Canvas, Draw, Legend, Pen, Plot};

use super::{Drag, Grip, Picture};

pub struct Graph {
    pub plot: Plot,
    pub height: f64,
    pub legend: Legend,
    pub drag: Option<Drag>,
    /// What it shows, for someone who cannot see it.
    pub alt: &'static str,
}

impl Graph {
    pub fn new(plot: Plot, height: f64, alt: &'static str) -> Self {
        Self { plot, height, legend: Legend::default(), drag: None, alt }
    }
}

impl Picture for Graph {
    fn draw(&self, canvas: &mut Canvas, grips: &mut Vec<Grip>) {
        self.legend.draw(canvas);
        let outer = canvas.take(self.height.min(0.85 * canvas.width()));
        let area = self.plot.draw_axes(canvas, outer);
        self.plot.draw_layers(canvas, area);
        if let Some(drag) = &self.drag {
            let grip = drag.grip(&self.plot.x, [area.left, area.right], area.top + 10.0);
            canvas.line(&[(grip.at.0, area.top), (grip.at.0, area.bottom)], Pen::LIMIT);
            grips.push(grip);
        }
    }

    fn describe(&self) -> String {
        self.alt.into()
    }
}
