//! What the data have taught about τ.

use upsilon_engine::posterior::{Curve, Interval, ParameterPlots};

use crate::curves::{density_plot, height, sampled};
use crate::kit::{Axis, Colour, Key, Layer, Legend, Pen};
use crate::numbers::plain_estimate;
use crate::{Cell, DataTable, Figure, Subject, Words, link_name, tau_prior};

/// τ's prior over its posterior, from the plots of `Parameter::Tau`.
pub fn tau_prior_and_posterior(subject: Subject, plots: &ParameterPlots) -> Figure {
    let (prior, posterior) = (subject.model().priors.tau, &plots.density);
    let reach = posterior.x.last().copied().unwrap_or(1.0);
    // Enough of the prior to see its shape, but never so much that the posterior is a spike.
    let end = (1.1 * prior.quantile(0.975)).max(reach).min(3.0 * reach);
    let curve = Curve::of(0.0, end, |tau| prior.density(tau.max(end / 1000.0)));
    let [q025, median, q975] = [0.025, 0.5, 0.975].map(|p| prior.quantile(p));
    let read = format!(
        "τ is {} before the data and {} after",
        plain_estimate(Interval { q025, median, q975 }),
        plain_estimate(plots.about.summary.interval())
    );
    let (before, after) = (Pen::new(Colour::MUTED, 2.0).dashed(), Pen::new(Colour::BLUE, 2.0));
    let points: Vec<_> = posterior.points().collect();
    let mut plot = density_plot(
        Axis::new(format!("τ, the SD of the {} between trials", link_name(subject.measure())), 0.0, end),
        posterior,
    );
    plot.y.to = plot.y.to.max(1.08 * height(&curve, end / 50.0).min(2.0 * plot.y.to));
    let plot = plot
        .with(Layer::under(&points, Colour::BLUE, 0.2))
        .with(Layer::Line(points, after))
        .with(Layer::Line(curve.points().collect(), before))
        .with(Layer::Tip([0.0, end], read.clone()));
    let legend = Legend::default()
        .with(Key::Line(before), format!("Prior: {}", tau_prior(prior)))
        .with(Key::Line(after), "Posterior");

    let row = |(tau, density)| [tau, density, height(posterior, tau)].map(Cell::number).into();
    let table =
        DataTable::new(&["τ", "Prior density", "Posterior density"], sampled(&curve).map(row).collect());
    let words = Words {
        title: "Prior and posterior of τ".into(),
        hint: "Where the two curves are alike, the prior rather than the data sets τ.".into(),
        setting: format!("{read} (median and 95% interval). {}", subject.model_setting()),
        alt: format!("Two density curves. {read}."),
    };
    Figure::new(words, table, (plot, legend))
}
