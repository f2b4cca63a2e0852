//! A small network whose treatments stay in place as trials come and go.

use upsilon_figures::kit::{Align, Canvas, Colour, Font, Pen, Point, Rect};

use super::{Grip, Picture, Pull};
use crate::lessons::case::Trial;

const RADIUS: f64 = 16.0;
const WIDEST: f64 = 400.0;

pub struct Edge {
    pub trial: Trial,
    pub colour: Colour,
    pub is_present: bool,
    /// The switch that pressing it turns.
    pub switch: Option<&'static str>,
}

impl Edge {
    pub fn new(trial: Trial, colour: Colour) -> Self {
        Self { trial, colour, is_present: true, switch: None }
    }
}

pub struct Web {
    /// Each with its place, as shares of the width and the height.
    nodes: &'static [(&'static str, Point)],
    height: f64,
    edges: Vec<Edge>,
}

impl Web {
    pub fn triangle(edges: impl Into<Vec<Edge>>) -> Self {
        Self {
            nodes: &[("A", (0.5, 0.0)), ("B", (0.0, 1.0)), ("C", (1.0, 1.0))],
            height: 170.0,
            edges: edges.into(),
        }
    }

    /// A over B, and D over C.
    pub fn square(edges: impl Into<Vec<Edge>>) -> Self {
        let nodes = &[("A", (0.12, 0.0)), ("B", (0.12, 1.0)), ("C", (0.88, 1.0)), ("D", (0.88, 0.0))];
        Self { nodes, height: 140.0, edges: edges.into() }
    }

    /// As Analyse colours them, with A as the reference.
    pub fn colour(treatment: &str) -> Colour {
        "BCDE".find(treatment).map_or(Colour::MUTED, Colour::series)
    }
}

fn counts(Trial { treatments, events, n, .. }: Trial) -> String {
    format!("{} {}/{n}, {} {}/{n}", treatments[0], events[0], treatments[1], events[1])
}

impl Picture for Web {
    fn draw(&self, canvas: &mut Canvas, grips: &mut Vec<Grip>) {
        let band = canvas.take(self.height);
        canvas.take(4.0);
        let margin = RADIUS + 3.0;
        let area =
            Rect::around(band.centre(), band.width().min(WIDEST) - 2.0 * margin, self.height - 2.0 * margin);
        let pixel = |(x, y): Point| (area.left + x * area.width(), area.top + y * area.height());
        let place =
            |name| self.nodes.iter().find(|node| node.0 == name).map_or((0.0, 0.0), |node| pixel(node.1));
        for edge in &self.edges {
            let ends = edge.trial.treatments.map(place);
            let (pen, words) = match edge.is_present {
                true => (Pen::new(edge.colour, (edge.trial.n.sqrt() / 2.5).min(12.0)), counts(edge.trial)),
                false => (Pen::new(Colour::RULE, 1.5).dashed(), "left out".into()),
            };
            canvas.line(&ends, pen);
            let (x, y) = Rect::between(ends[0], ends[1]).centre();
            let font = Font::NOTE.sized(11.0);
            canvas.rect(Rect::around((x, y), font.width(&words).max(48.0) + 8.0, 31.0), Colour::PAPER, 1.0);
            canvas.text(
                &format!("Study {}", edge.trial.number),
                (x, y - 7.0),
                Font::NAME.sized(12.0),
                Align::Centre,
            );
            canvas.text(&words, (x, y + 7.0), font, Align::Centre);
            let press = |key| Pull::Press((key, u8::from(!edge.is_present).to_string()));
            grips.extend(edge.switch.map(|key| Grip { at: (x, y), pull: press(key) }));
        }
        for &(name, at) in self.nodes {
            canvas.ring(pixel(at), RADIUS, Pen::new(Self::colour(name), 4.0));
            canvas.text(name, pixel(at), Font::TITLE, Align::Centre);
        }
    }

    fn describe(&self) -> String {
        let trial = |edge: &Edge| format!(" Study {}: {}.", edge.trial.number, counts(edge.trial));
        let present = self.edges.iter().filter(|edge| edge.is_present);
        present.map(trial).fold("The network of trials.".into(), |words: String, more| words + &more)
    }
}
