//! Places nodes around an oval with their names outside it. Each node has a band of the figure to
//! itself, so no two names can overlap and no edge crosses one.

use crate::kit::{Align, Canvas, Colour, Font, Point};

/// The room between a node and its name.
const GAP: f64 = 5.0;

pub(super) struct Node {
    pub name: String,
    /// A line below the name, where there is room.
    pub remark: String,
    pub radius: f64,
    pub colour: Colour,
    pub tip: String,
}

/// A node's words, wrapped.
struct Label {
    lines: Vec<(String, Font)>,
}

impl Label {
    fn new(node: &Node, width: f64, is_crowded: bool) -> Self {
        let font = if is_crowded { Font::BODY.sized(12.0) } else { Font::NAME };
        let mut lines: Vec<_> =
            font.wrapped(&node.name, width, 3).into_iter().map(|line| (line, font)).collect();
        if !is_crowded {
            let font = Font::NOTE.sized(11.0);
            lines.extend(font.wrapped(&node.remark, width, 2).into_iter().map(|line| (line, font)));
        }
        Self { lines }
    }

    fn width(&self) -> f64 {
        self.lines.iter().map(|(line, font)| font.width(line)).fold(0.0, f64::max)
    }

    fn height(&self) -> f64 {
        self.lines.iter().map(|(_, font)| font.line_height()).sum()
    }

    fn draw(&self, canvas: &mut Canvas, (x, mut top): Point, align: Align) {
        for (line, font) in &self.lines {
            canvas.text(line, (x, top + font.line_height() / 2.0), *font, align);
            top += font.line_height();
        }
    }
}

/// Takes the room, writes the names, and returns the nodes' centres, clockwise from the top.
pub(super) fn arrange(canvas: &mut Canvas, nodes: &[&Node], scale: f64) -> Vec<Point> {
    let ring = Ring { scale, is_crowded: nodes.len() > 12 };
    let (top, bottom) = match nodes.len() {
        ..=2 => return ring.row(canvas, nodes, false),
        3 => (1, 2),
        4 => (2, 2),
        count => (1, 1 - count % 2),
    };
    let side = (nodes.len() - top - bottom) / 2;
    let (upper, rest) = nodes.split_at(top);
    let (right, rest) = rest.split_at(side);
    let (lower, left) = rest.split_at(bottom);
    let [lower, left] = [lower, left].map(|nodes| nodes.iter().rev().copied().collect::<Vec<_>>());

    let mut centres = ring.row(canvas, upper, true);
    let [on_left, on_right] = if side > 0 { ring.sides(canvas, [&left, right]) } else { Default::default() };
    if side == 0 {
        canvas.take((canvas.width() * 0.28).min(130.0));
    }
    centres.extend(on_right);
    centres.extend(ring.row(canvas, &lower, false).into_iter().rev());
    centres.extend(on_left.into_iter().rev());
    centres
}

struct Ring {
    /// Multiplies every radius.
    scale: f64,
    is_crowded: bool,
}

impl Ring {
    /// One or two nodes side by side, with their names above or below.
    fn row(&self, canvas: &mut Canvas, nodes: &[&Node], is_top: bool) -> Vec<Point> {
        let cell = canvas.width().min(560.0) / nodes.len().max(1) as f64;
        let labels: Vec<Label> =
            nodes.iter().map(|node| Label::new(node, cell - 12.0, self.is_crowded)).collect();
        let radius = nodes.iter().map(|node| node.radius * self.scale).fold(0.0, f64::max);
        let band = canvas.take(labels.iter().map(Label::height).fold(0.0, f64::max) + 2.0 * (radius + GAP));
        let y = if is_top { band.bottom - radius - GAP } else { band.top + radius + GAP };
        let mut centres = Vec::new();
        for (index, (node, label)) in nodes.iter().zip(&labels).enumerate() {
            let x = band.centre().0 + (index as f64 - (nodes.len() - 1) as f64 / 2.0) * cell;
            let clear = node.radius * self.scale + GAP;
            label.draw(
                canvas,
                (x, if is_top { y - clear - label.height() } else { y + clear }),
                Align::Centre,
            );
            centres.push((x, y));
        }
        centres
    }

    /// The left and right arcs, each from the top down.
    fn sides(&self, canvas: &mut Canvas, sides: [&[&Node]; 2]) -> [Vec<Point>; 2] {
        let width = canvas.width();
        let room = (0.24 * width).max(76.0);
        let labels = sides.map(|nodes| {
            nodes.iter().map(|node| Label::new(node, room, self.is_crowded)).collect::<Vec<_>>()
        });
        let all = || (0..2).flat_map(|side| sides[side].iter().zip(&labels[side]));
        let margin =
            all().map(|(node, label)| node.radius * self.scale + GAP + label.width()).fold(0.0, f64::max);
        let needed = [0, 1].map(|side| {
            let height =
                |(node, label): (&&Node, &Label)| label.height().max(2.0 * node.radius * self.scale) + 4.0;
            sides[side].iter().zip(&labels[side]).map(height).collect::<Vec<f64>>()
        });
        let least = needed.iter().map(|heights| heights.iter().sum()).fold(0.0, f64::max);
        let reach =
            (width / 2.0 - margin).min((least / 2.0).max(if self.is_crowded { 260.0 } else { 170.0 }));
        let band = canvas.take(least.max((1.6 * reach).max(170.0)));

        [0, 1].map(|side| {
            let outwards = if side == 0 { -1.0 } else { 1.0 };
            let spare = (band.height() - needed[side].iter().sum::<f64>()) / needed[side].len() as f64;
            let mut top = band.top;
            let mut centres = Vec::new();
            for ((node, label), height) in sides[side].iter().zip(&labels[side]).zip(&needed[side]) {
                let y = top + (height + spare) / 2.0;
                top += height + spare;
                let down = (y - band.centre().1) / (band.height() / 2.0 + 8.0);
                let x = width / 2.0 + outwards * reach * (1.0 - down * down).sqrt();
                let beside = x + outwards * (node.radius * self.scale + GAP);
                label.draw(
                    canvas,
                    (beside, y - label.height() / 2.0),
                    if side == 0 { Align::Right } else { Align::Left },
                );
                centres.push((x, y));
            }
            centres
        })
    }
}
