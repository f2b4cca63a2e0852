//! Two outcomes against each other, as efficacy is set against drop-out.

use upsilon_engine::model::Better;
use upsilon_engine::posterior::Interval;
use upsilon_engine::words::listed;

use crate::forest::reaching;
use crate::kit::{Axis, Colour, Dot, Layer, Pen, Plot};
use crate::numbers::estimate;
use crate::{Cell, DataTable, Figure, Subject, Words, capitalised};

/// Each treatment that both outcomes compare with `versus`: the first outcome across, the second up.
pub fn two_outcomes(subjects: [Subject; 2], versus: &str) -> Figure {
    let effect = |subject: Subject, name: &str| {
        let results = subject.results;
        Some(results.effect(results.id(name)?, results.id(versus)?)?.summary.interval())
    };
    let [across, up] = subjects;
    let points: Vec<(&String, [Interval; 2])> = (across.results.treatments.iter())
        .filter_map(|name| Some((name, [effect(across, name)?, effect(up, name)?])))
        .collect();
    let [x, y] = [0, 1].map(|side| {
        let subject = subjects[side];
        let limits: Vec<_> =
            points.iter().map(|(_, effects)| [effects[side].q025, effects[side].q975]).collect();
        let direction = match subject.model().better {
            Some(Better::Higher) => ", higher is better",
            Some(Better::Lower) => ", lower is better",
            None => "",
        };
        let title = format!("{} ({}{direction})", subject.outcome, subject.measure().name());
        Axis { title, ..reaching(subject.measure(), &limits, 0.0) }
    });

    let mut plot =
        Plot::new(x, y).square().with(Layer::Upright(0.0, Pen::RULE)).with(Layer::Level(0.0, Pen::RULE));
    let mut dots =
        vec![Dot::new((0.0, 0.0), Colour::MUTED, format!("{versus}: the comparator")).named(versus)];
    let read = |&(name, [x, y]): &(&String, [Interval; 2])| {
        let [x, y] = [estimate(across.measure(), x), estimate(up.measure(), y)];
        format!("{name}: {} {x}; {} {y}", across.outcome, up.outcome)
    };
    for point @ (name, [x, y]) in &points {
        let pen = Pen::new(across.colour(name), 1.2).faded(0.55);
        plot.layers.push(Layer::Line(vec![(x.q025, y.median), (x.q975, y.median)], pen));
        plot.layers.push(Layer::Line(vec![(x.median, y.q025), (x.median, y.q975)], pen));
        dots.push(Dot {
            radius: 5.0,
            ..Dot::new((x.median, y.median), pen.colour, read(point)).named(*name)
        });
    }

    let corner = match (up.model().better, across.model().better) {
        (Some(up), Some(across)) => format!(
            " Better on both: the {} {}.",
            if up == Better::Higher { "top" } else { "bottom" },
            if across == Better::Higher { "right" } else { "left" }
        ),
        _ => String::new(),
    };
    let words = Words {
        title: format!("{} and {}, against {versus}", across.outcome, up.outcome),
        hint: format!(
            "Lines are 95% credible intervals.{corner} Each outcome is fitted on its own, so their correlation is not shown."
        ),
        setting: format!("{} {} Dots are posterior medians.", across.model_setting(), up.model_setting()),
        alt: format!("A scatter plot of effects against {versus}. {}.", listed(points.iter().map(read))),
    };
    let mut columns = vec!["Treatment".to_owned()];
    for subject in subjects {
        let parts = [subject.measure().name(), "lower 95%", "upper 95%"];
        columns.extend(parts.map(|part| format!("{}: {part}", capitalised(subject.outcome))));
    }
    let row = |&(name, [x, y]): &(&String, [Interval; 2])| {
        let figures =
            [Cell::estimate(across.measure(), x), Cell::estimate(up.measure(), y)].into_iter().flatten();
        [Cell::text(name)].into_iter().chain(figures).collect()
    };
    let table = DataTable { columns, rows: points.iter().map(row).collect(), ..DataTable::default() };
    Figure::new(words, table, plot.with(Layer::Dots(dots)))
}
