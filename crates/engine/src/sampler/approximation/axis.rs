//! Cells that cover the posterior of one scale, finest where it matters most.

use super::Equations;
use crate::model::TauPrior;
use crate::sampler::design::Scales;
use crate::sampler::lanes::Lanes;

/// How many steps of e to go each way before the outer cell takes the rest.
const MOST_STEPS: usize = 40;
/// Refinement stops when about this share of proposals would be lost to the cells' coarseness.
const TOLERABLE_LOSS: f64 = 0.015;

/// A range of the scale's logarithm.
#[derive(Clone, Copy)]
struct Span {
    centre: f64,
    width: f64,
    /// The log posterior density of the scale itself, at the centre.
    height: f64,
    log_volume: f64,
}

impl Span {
    fn log_mass(&self) -> f64 {
        self.height + self.centre + self.width.ln()
    }
}

pub struct Axis {
    spans: Vec<Span>,
}

impl Axis {
    /// Walks out from the prior until the posterior is negligible, and then cuts the worst cell in
    /// three, up to `cuts` times. The other scale stays as in `scales`.
    pub fn cover(equations: &Equations, prior: TauPrior, scales: Scales, scale: usize, cuts: usize) -> Self {
        let span = |centre: f64, width: f64| {
            let mut scales = scales;
            scales[scale] = centre.exp();
            let solution = equations.solve(scales);
            let height = solution.log_evidence + prior.log_density(Lanes::splat(scales[scale])).as_array()[0];
            Span { centre, width, height: height.max(-1e300), log_volume: solution.log_volume }
        };
        let is_bounded = prior.bound().is_finite();
        let start = if is_bounded { prior.bound().ln() - 0.5 } else { prior.quantile(0.5).ln() };
        let mut axis = Self { spans: vec![span(start, 1.0)] };
        for (direction, depth) in [(-1.0, 7.0), (1.0, 12.0)].into_iter().take(if is_bounded { 1 } else { 2 })
        {
            for step in 1..=MOST_STEPS {
                let next = span(start + direction * step as f64, 1.0);
                axis.spans.insert(if direction < 0.0 { 0 } else { axis.spans.len() }, next);
                if next.log_mass() < axis.peak() - depth {
                    break;
                }
            }
        }
        for _ in 0..cuts {
            let peak = axis.peak();
            let losses: Vec<f64> =
                (0..axis.spans.len()).map(|index| axis.loss(index, peak, equations.size())).collect();
            let total: f64 = axis.spans.iter().map(|span| (span.log_mass() - peak).exp()).sum();
            if losses.iter().sum::<f64>() < TOLERABLE_LOSS * total {
                break;
            }
            let worst = (0..losses.len())
                .max_by(|&a, &b| losses[a].total_cmp(&losses[b]))
                .expect("an axis has spans");
            let middle = Span { width: axis.spans[worst].width / 3.0, ..axis.spans[worst] };
            let side = |direction: f64| span(middle.centre + direction * middle.width, middle.width);
            axis.spans.splice(worst..=worst, [side(-1.0), middle, side(1.0)]);
        }
        axis
    }

    fn peak(&self) -> f64 {
        self.spans.iter().map(Span::log_mass).fold(f64::NEG_INFINITY, f64::max)
    }

    /// The mass that a span may hide, times how much the density and θ's spread vary across it.
    fn loss(&self, index: usize, peak: f64, parameters: usize) -> f64 {
        let span = self.spans[index];
        let (mut height, mut variation) = (span.height, 0.0f64);
        for other in [index.wrapping_sub(1), index + 1].into_iter().filter_map(|other| self.spans.get(other))
        {
            let change = (other.height - span.height).abs()
                + 2.0 * (other.log_volume - span.log_volume).abs() / (parameters as f64).sqrt();
            variation = variation.max(change * span.width / (other.centre - span.centre).abs());
            height = height.max(other.height);
        }
        (Span { height, ..span }.log_mass() - peak).min(300.0).exp() * (variation / 6.0).min(1.0)
    }

    fn log_quantile(&self, p: f64) -> f64 {
        let peak = self.peak();
        let mass = |span: &Span| (span.log_mass() - peak).exp();
        let mut left = p * self.spans.iter().map(mass).sum::<f64>();
        for span in &self.spans {
            if left < mass(span) {
                return span.centre + span.width * (left / mass(span) - 0.5);
            }
            left -= mass(span);
        }
        self.spans[self.spans.len() - 1].centre
    }

    pub fn quantile(&self, p: f64) -> f64 {
        self.log_quantile(p).exp()
    }

    /// The width of the central 95% of the scale's logarithm.
    pub fn log_width(&self) -> f64 {
        self.log_quantile(0.975) - self.log_quantile(0.025)
    }

    /// Each cell's centre and upper edge, and the log of its width on the scale itself.
    pub fn cells(&self) -> impl Iterator<Item = (f64, f64, f64)> {
        self.spans.iter().map(|span| {
            (span.centre.exp(), (span.centre + span.width / 2.0).exp(), span.centre + span.width.ln())
        })
    }
}
