//! What the plots of densities and other curves share.

use upsilon_engine::posterior::Curve;

use crate::kit::{Axis, Colour, Layer, Plot, Point, Scale};

/// The height of the curve at `x`, by linear interpolation, or 0 beyond its ends.
pub(crate) fn height(curve: &Curve, x: f64) -> f64 {
    match curve.x.partition_point(|&other| other < x) {
        0 if curve.x.first() == Some(&x) => curve.y[0],
        after if after == 0 || after == curve.x.len() => 0.0,
        after => {
            let share = (x - curve.x[after - 1]) / (curve.x[after] - curve.x[after - 1]);
            curve.y[after - 1] + share * (curve.y[after] - curve.y[after - 1])
        }
    }
}

/// The area under the curve between two values of x.
pub(crate) fn shaded(curve: &Curve, [from, to]: [f64; 2], colour: Colour, opacity: f64) -> Layer {
    let end = |x: f64| {
        curve
            .x
            .first()
            .zip(curve.x.last())
            .filter(|&(&a, &b)| a <= x && x <= b)
            .map(|_| (x, height(curve, x)))
    };
    let inside = curve.points().filter(|&(x, _)| from < x && x < to);
    let points: Vec<Point> = end(from).into_iter().chain(inside).chain(end(to)).collect();
    Layer::under(&points, colour, opacity)
}

/// Empty axes that are tall enough for this density.
pub(crate) fn density_plot(x: Axis, curve: &Curve) -> Plot {
    let peak = curve.y.iter().copied().fold(0.0, f64::max);
    Plot::new(x, Axis::new("Density", 0.0, 1.08 * peak).scaled(Scale::Bare))
}

/// About twenty of the curve's points, for a table.
pub(crate) fn sampled(curve: &Curve) -> impl Iterator<Item = Point> {
    curve.points().step_by((curve.x.len() / 20).max(1))
}
