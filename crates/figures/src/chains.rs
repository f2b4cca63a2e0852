//! The draws of one sampled parameter: its trace, density and autocorrelation.

use upsilon_engine::posterior::{Parameter, ParameterPlots};

use crate::curves::{density_plot, sampled, shaded};
use crate::kit::{Axis, Colour, Key, Layer, Legend, Pen, Plot, Scale};
use crate::numbers::{count, fixed, plain_estimate};
use crate::{Cell, DataTable, Figure, Subject, Words, capitalised, link_name};

fn name(plots: &ParameterPlots) -> &str {
    if plots.about.parameter == Parameter::Tau { "τ" } else { &plots.about.label }
}

/// The title of an axis of the parameter's values, which are on the link scale.
fn scale(subject: Subject, plots: &ParameterPlots) -> String {
    match plots.about.parameter {
        Parameter::Effect { .. } | Parameter::Direct | Parameter::Indirect => {
            capitalised(&link_name(subject.measure()))
        }
        Parameter::Tau => "τ".into(),
        Parameter::Coefficient(_) | Parameter::CoefficientMean | Parameter::CoefficientSd => "Slope".into(),
        Parameter::CutPoint(_) => "Probit".into(),
    }
}

fn diagnostics(plots: &ParameterPlots) -> String {
    let summary = plots.about.summary;
    let [rhat, bulk, tail] =
        [summary.rhat, summary.ess_bulk, summary.ess_tail].map(|value| value.unwrap_or(f64::NAN));
    format!("R-hat {}, bulk ESS {}, tail ESS {}", fixed(rhat, 3), count(bulk), count(tail))
}

/// Each chain's draws in turn.
pub fn trace(subject: Subject, plots: &ParameterPlots) -> Figure {
    let last = subject.results.sampling.draws as f64;
    let values = plots.traces.iter().flat_map(|trace| trace.y.iter().copied());
    let x =
        Axis::spanning("Draw", plots.traces.iter().flat_map(|trace| trace.x.last().copied()).chain([0.0]));
    let mut plot = Plot::new(x.scaled(Scale::Whole), Axis::spanning(scale(subject, plots), values).padded());
    let mut legend = Legend::default();
    let mut columns = vec!["Draw".to_owned()];
    for (chain, trace) in plots.traces.iter().enumerate() {
        let pen = Pen::new(Colour::series(chain), 1.0);
        plot = plot.with(Layer::Line(trace.points().collect(), pen.faded(0.6)));
        columns.push(format!("Chain {}", chain + 1));
        if plots.traces.len() <= 6 {
            legend = legend.with(Key::Line(Pen { width: 2.0, ..pen }), &columns[chain + 1]);
        }
    }
    let plot = plot.with(Layer::Tip([0.0, last], diagnostics(plots)));

    let row = |(index, &draw): (usize, &f64)| {
        let values = plots.traces.iter().map(|trace| Cell::number(trace.y[index]));
        [Cell::fixed(draw, 0)].into_iter().chain(values).collect()
    };
    let rows = plots.traces.iter().take(1).flat_map(|first| first.x.iter().enumerate()).map(row).collect();
    let words = Words {
        title: format!("Trace of {}", name(plots)),
        hint: if plots.traces.len() > 1 {
            "The chains should overlap, with no drift."
        } else {
            "The chain should not drift."
        }
        .into(),
        setting: format!("Draws after warm-up, evenly thinned for display. {}", subject.model_setting()),
        alt: format!("The trace of {} in each chain: {}.", name(plots), diagnostics(plots)),
    };
    Figure::new(words, DataTable { columns, rows, ..DataTable::default() }, (plot, legend))
}

/// The posterior density, with its 95% interval shaded.
pub fn density(subject: Subject, plots: &ParameterPlots) -> Figure {
    let (curve, interval) = (&plots.density, plots.about.summary.interval());
    let scale = scale(subject, plots);
    let read = format!("{scale} {}", plain_estimate(interval));
    let plot = density_plot(Axis::spanning(&scale, curve.x.iter().copied()), curve)
        .with(shaded(curve, [interval.q025, interval.q975], Colour::BLUE, 0.2))
        .with(Layer::Upright(interval.median, Pen::RULE))
        .with(Layer::Line(curve.points().collect(), Pen::new(Colour::BLUE, 2.0)))
        .with(Layer::Tip([interval.q025, interval.q975], read.clone()));
    let rows = sampled(curve).map(|(x, y)| vec![Cell::number(x), Cell::number(y)]).collect();
    let words = Words {
        title: format!("Density of {}", name(plots)),
        hint: "The line marks the median, and the shading the equal-tailed 95% credible interval.".into(),
        setting: subject.model_setting(),
        alt: format!("The posterior density of {}. {read}.", name(plots)),
    };
    Figure::new(words, DataTable::new(&[&scale, "Density"], rows), plot)
}

/// How much each draw resembles those before it.
pub fn autocorrelation(subject: Subject, plots: &ParameterPlots) -> Figure {
    let lags: Vec<(f64, f64)> = (0..).map(f64::from).zip(plots.autocorrelation.iter().copied()).collect();
    let ends = [-0.6, lags.len() as f64 - 0.4];
    let y = Axis::spanning("Autocorrelation", plots.autocorrelation.iter().copied().chain([-0.1, 1.0]));
    let early = [1, 5, 10].into_iter().filter_map(|lag| lags.get(lag));
    let read =
        early.map(|(lag, value)| format!("{} at lag {lag}", fixed(*value, 2))).collect::<Vec<_>>().join(", ");
    let rows = lags.iter().map(|&(lag, value)| vec![Cell::fixed(lag, 0), Cell::fixed(value, 3)]).collect();
    let plot = Plot::new(Axis::new("Lag", ends[0], ends[1]).scaled(Scale::Whole), y)
        .with(Layer::Level(0.0, Pen::RULE))
        .with(Layer::Bars(lags, 0.6, Colour::BLUE))
        .with(Layer::Tip(ends, format!("Autocorrelation {read}")));
    let words = Words {
        title: format!("Autocorrelation of {}", name(plots)),
        hint: "The sooner the bars fall to 0, the more each draw is worth.".into(),
        setting: format!("Averaged over the chains. {}", subject.model_setting()),
        alt: format!("The autocorrelation of {}: {read}.", name(plots)),
    };
    Figure::new(words, DataTable::new(&["Lag", "Autocorrelation"], rows), plot)
}
