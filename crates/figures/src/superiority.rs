//! One pair's index υ: as an area of its posterior, and as a curve over the margin.

use upsilon_engine::posterior::{Curve, PairPlots};

use crate::curves::{density_plot, height, sampled, shaded};
use crate::kit::{Axis, Colour, Dot, Key, Layer, Legend, Pen, Plot};
use crate::numbers::{brief, effect, estimate, probability};
use crate::{Cell, DataTable, Figure, Subject, Words, capitalised};

const MEAN: Pen = Pen::new(Colour::BLUE, 2.0);
const NEW_TRIAL: Pen = Pen::new(Colour::ORANGE, 1.8).dashed();
const NORMAL: Pen = Pen::new(Colour::MUTED, 1.2).dashed();

/// The posterior of the pair's effect, shaded beyond the margin.
pub fn pair_posterior(subject: Subject, plots: &PairPlots) -> Figure {
    let (measure, margin) = (subject.measure(), subject.margin_effect());
    let (treatment, versus, curve) = (&plots.effect.treatment, &plots.effect.versus, &plots.density);
    let upsilon = probability(plots.superiority.probability);
    let predicted = plots.effect.prediction.iter().flat_map(|new| [new.q025, new.q975]);
    let x = Axis::effects(measure, curve.x.iter().copied().chain(predicted).chain([margin]));
    let beyond = if subject.model().benefit_sign() > 0.0 { [margin, x.to] } else { [x.from, margin] };
    let read = format!(
        "{} {}; υ {upsilon}",
        capitalised(measure.name()),
        estimate(measure, plots.effect.summary.interval())
    );

    let whole = [x.from, x.to];
    let mut plot = density_plot(x, curve)
        .with(shaded(curve, beyond, Colour::BLUE, 0.25))
        .with(Layer::Upright(0.0, Pen::RULE))
        .with(Layer::Line(curve.points().collect(), MEAN))
        .with(Layer::Tip(whole, read.clone()));
    let mut legend = Legend::default().with(Key::Fill(Colour::BLUE, 0.25), format!("υ {upsilon}"));
    if margin != 0.0 {
        plot = plot.with(Layer::Upright(margin, Pen::LIMIT));
        legend = legend.with(Key::Line(Pen::LIMIT), format!("Margin {}", brief(measure.natural(margin))));
    }
    if let Some(new) = &plots.predictive_density {
        plot = plot.with(Layer::Line(new.points().collect(), NEW_TRIAL));
        legend = legend.with(Key::Line(NEW_TRIAL), "A new trial's true effect");
    }

    let row = |(x, y)| vec![Cell::shown(measure.natural(x), effect(measure, x)), Cell::number(y)];
    let table = DataTable::new(
        &[&capitalised(measure.name()), "Density on the model's scale"],
        sampled(curve).map(row).collect(),
    );
    let words = Words {
        title: format!("{treatment} against {versus}"),
        hint: format!("The shaded area is υ: the probability that {treatment} is {}.", subject.claim(versus)),
        setting: format!("{read}. {}", subject.setting()),
        alt: format!("The posterior density of {treatment} against {versus}. {read}."),
    };
    Figure::new(words, table, (plot, legend))
}

/// υ as the margin varies, on an axis of the effect that the treatment must pass.
pub fn upsilon_curve(subject: Subject, plots: &PairPlots) -> Figure {
    let (measure, model) = (subject.measure(), subject.model());
    let (treatment, versus) = (&plots.effect.treatment, &plots.effect.versus);
    let sign = model.benefit_sign();
    let line =
        |curve: &Curve, pen| Layer::Line(curve.points().map(|(margin, y)| (sign * margin, y)).collect(), pen);
    let mut x = Axis::effects(measure, plots.upsilon.x.iter().map(|margin| sign * margin));
    x.title = format!("Margin ({})", measure.name());
    let upsilon = plots.superiority.probability;
    let read = format!(
        "υ is {} at a margin of {}",
        probability(upsilon),
        brief(measure.natural(subject.margin_effect()))
    );

    let mut plot = Plot::new(x, Axis::probability("Probability (υ)"))
        .with(Layer::Upright(0.0, Pen::RULE))
        .with(Layer::Level(model.threshold, Pen::new(Colour::RED, 1.0)))
        .with(line(&plots.upsilon, MEAN))
        .with(line(&plots.normal_upsilon, NORMAL));
    let mut legend = Legend::default()
        .with(Key::Line(MEAN), "Share of draws")
        .with(Key::Line(NORMAL), "Normal approximation");
    let mut columns = vec!["Margin", "υ", "Normal approximation"];
    if let Some(new) = &plots.predictive_upsilon {
        plot = plot.with(line(new, NEW_TRIAL));
        legend = legend.with(Key::Line(NEW_TRIAL), "In a new trial");
        columns.push("In a new trial");
    }
    let legend =
        legend.with(Key::Line(Pen::new(Colour::RED, 1.0)), format!("Threshold {}", brief(model.threshold)));

    let half_step = plots
        .upsilon
        .x
        .last()
        .zip(plots.upsilon.x.first())
        .map_or(0.0, |(last, first)| (last - first) / 40.0);
    let mut rows = Vec::new();
    for (margin, share) in sampled(&plots.upsilon) {
        let at = sign * margin;
        let others = [&plots.normal_upsilon]
            .into_iter()
            .chain(&plots.predictive_upsilon)
            .map(|curve| height(curve, margin));
        let shares = [share].into_iter().chain(others).map(Cell::probability);
        rows.push(
            [Cell::shown(measure.natural(at), effect(measure, at))].into_iter().chain(shares).collect(),
        );
        let tip = format!("Margin {}: υ {}", effect(measure, at), probability(share));
        plot = plot.with(Layer::Tip([at - half_step, at + half_step], tip));
    }
    let chosen = Dot { radius: 5.0, ..Dot::new((subject.margin_effect(), upsilon), Colour::INK, &read) };
    let words = Words {
        title: format!("υ for {treatment} over {versus}, by margin"),
        hint: format!(
            "The probability that the {} lies {} each margin. The dot is the chosen margin.",
            measure.name(),
            if sign > 0.0 { "above" } else { "below" }
        ),
        setting: format!("{read}. {} {}", subject.model_setting(), subject.direction()),
        alt: format!("A curve of υ for {treatment} over {versus} against the margin. {read}."),
    };
    Figure::new(words, DataTable::new(&columns, rows), (plot.with(Layer::Dots(vec![chosen])), legend))
}
