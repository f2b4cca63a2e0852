//! Lesson 9: superiority and non-inferiority.

use upsilon_engine::model::{Likelihood, Measure};
use upsilon_engine::posterior::{Decision, Superiority};
use upsilon_figures::kit::{Axis, Colour, Dot, Key, Layer, Legend, Pen, Plot, Point, Scale};
use upsilon_figures::numbers::{count, estimate, fixed, probability};

use super::{Scenes, bell, ratio_chart, ratio_row, two};
use crate::lessons::case::{Case, Of, THREE, Trial};
use crate::lessons::kit::{Answers, Chart, Curves, Drag, Graph, Knob, Row, Scene};
use crate::lessons::task::{Answer, Posterior, Task};

pub const SCENES: Scenes = Scenes {
    lesson: "superiority",
    emblem: r#"<path class="blue shaded" d="M66 50V30c8-11 13-22 22-22 20 0 22 42 58 42z"/><path class="blue" d="M30 50c36 0 38-42 58-42s22 42 58 42"/><path class="ink" stroke-width="2" stroke-dasharray="3 5" d="M66 4v48"/>"#,
    scripts: &[
        ("margin", margin),
        ("estimators", estimators),
        ("likelihoods", likelihoods),
        ("repeat", repeat),
        ("smoking", smoking),
        ("misfit", misfit),
        ("predict", predict),
    ],
};

const MARGIN: Knob = Knob::new("margin", "Margin, as an odds ratio", [0.5, 3.0], 0.01, 1.0);
const ARMS: Colour = Colour::BLUE;
const CONTRASTS: Colour = Colour::ORANGE;

fn beating(case: Case, margin: f64) -> Case {
    case.with(|model| model.margin = Some(margin.ln()))
}

fn by_contrasts(case: Case) -> Case {
    case.with(|model| model.likelihood = Some(Likelihood::Contrast))
}

fn with_margin(chart: Chart, knob: Knob, margin: f64) -> Chart {
    chart.marker(format!("Margin {}", two(margin)), Drag::new(knob, margin.ln(), f64::exp))
}

fn verdict(upsilon: &Superiority) -> &'static str {
    match upsilon.decision {
        Decision::Shown => "shown",
        Decision::NotShown => "not shown",
        Decision::TooClose => "too close to call",
    }
}

/// The pair's interval, noted with its υ and the decision.
fn test_row(label: &str, fit: &Posterior, [treatment, versus]: [&str; 2], colour: Colour) -> Option<Row> {
    let upsilon = fit.upsilon(treatment, versus)?;
    let verdict = verdict(upsilon).trim_end_matches(" to call");
    let note = format!("υ {}, {verdict}", probability(upsilon.probability));
    Some(Row::interval(label, fit.interval(treatment, versus)?, colour).noted(note))
}

/// The posterior of a pair, with the share beyond the margin darkened.
fn area(scene: &mut Scene, answers: &Answers, trials: &[Trial], pair: [&str; 2], knob: Knob) -> Option<()> {
    let ([treatment, versus], margin) = (pair, scene.slider(knob));
    let [fit] =
        scene.fit(answers, [beating(Case::of(trials), margin).showing(Of::pair(treatment, versus))])?;
    let (upsilon, interval) = (fit.upsilon(treatment, versus)?, fit.interval(treatment, versus)?);
    let curves = Curves::under(1.2).filled("Posterior", &fit.densities[0], ARMS).beyond(
        "υ: beyond the margin",
        &fit.densities[0],
        margin.ln(),
        ARMS,
    );
    let chart = ratio_chart(&format!("Odds ratio, {treatment} vs {versus}"), 0.25, 5.0).curves(curves, 190.0);
    scene.show(with_margin(chart, knob, margin).rows([ratio_row("Median and 95% interval", interval, ARMS)]));
    let claim = match margin {
        ..1.0 => "Non-inferiority",
        1.0 => "Superiority",
        _ => "A relevant gain",
    };
    scene.say("claim", claim);
    scene.say("upsilon", probability(upsilon.probability));
    scene.say("verdict", verdict(upsilon));
    scene.say("estimate", estimate(Measure::OddsRatio, interval));
    Some(())
}

fn margin(scene: &mut Scene, answers: &Answers) -> Option<()> {
    area(scene, answers, &THREE, ["C", "B"], MARGIN)
}

fn estimators(scene: &mut Scene, answers: &Answers) -> Option<()> {
    const RANGE: [f64; 2] = [0.1, 1000.0];
    let knob = MARGIN.within([0.2, 20.0]).log();
    let trial = Trial::new(1, ["A", "B"], [10.0, 50.0]).sized(scene.slider(Knob::people(
        "People in each arm",
        200.0,
        10.0,
    )));
    let margin = scene.slider(knob);
    let [fit] = scene.fit(answers, [beating(Case::of(&[trial]), margin).showing(Of::pair("B", "A"))])?;
    let (upsilon, summary) = (fit.upsilon("B", "A")?, fit.effect("B", "A")?.summary);
    let curves = Curves::default()
        .filled("The draws", &fit.densities[0], ARMS)
        .beyond("", &fit.densities[0], margin.ln(), ARMS)
        .line("Normal curve", &bell(summary.mean, summary.sd, RANGE.map(f64::ln)), Pen::new(CONTRASTS, 2.5));
    let chart = ratio_chart("Odds ratio, B vs A", RANGE[0], RANGE[1]).curves(curves, 210.0);
    scene.show(with_margin(chart, knob, margin));
    scene.read_out("share", "υ by counting draws", probability(upsilon.probability));
    scene.read_out("normal", "υ by the normal curve", probability(upsilon.normal_approximation));
    scene.say("counts", format!("{}/{2} and {}/{2}", trial.events[0], trial.events[1], trial.n));
    Some(())
}

fn likelihoods(scene: &mut Scene, answers: &Answers) -> Option<()> {
    let events = scene.slider(Knob::new("a", "Responders on A", [1.0, 25.0], 1.0, 2.0).unit(" of 200"));
    let margin = scene.slider(MARGIN);
    let trial = Trial { events: [events, 4.0 * events], n: 200.0, ..THREE[0] };
    let case = beating(Case::of(&[trial]), margin).showing(Of::pair("B", "A"));
    let [arms, contrasts] = scene.fit(answers, [case.clone(), by_contrasts(case)])?;
    let curves = Curves::under(0.6).filled("Contrasts", &contrasts.densities[0], CONTRASTS).filled(
        "Arms",
        &arms.densities[0],
        ARMS,
    );
    let rows =
        [test_row("Arms", arms, ["B", "A"], ARMS)?, test_row("Contrasts", contrasts, ["B", "A"], CONTRASTS)?];
    scene.show(
        with_margin(ratio_chart("Odds ratio, B vs A", 0.2, 150.0).curves(curves, 160.0), MARGIN, margin)
            .rows(rows),
    );
    scene.say("counts", format!("{events}/200 and {}/200", trial.events[1]));
    scene.say("arms", probability(arms.upsilon("B", "A")?.probability));
    scene.say("contrasts", probability(contrasts.upsilon("B", "A")?.probability));
    Some(())
}

fn repeat(scene: &mut Scene, answers: &Answers) -> Option<()> {
    const BATCH: u64 = 200;
    const COLUMNS: usize = 40;
    const NOMINAL: f64 = 0.025;
    let ratio = [1.0f64, 1.5, 2.0][scene.choice("truth", "True odds ratio, C vs B", &["1", "1.5", "2"])];
    let repeats = scene.player(Knob::new("repeats", "Repeats", [10.0, 10_000.0], 1.0, 200.0).log());
    scene.case = Some(Case::of(&THREE));
    let mut claims: Vec<bool> = Vec::new();
    for first in (0..repeats as u64).step_by(BATCH as usize) {
        if let Some(Answer::Repeat(batch)) =
            scene.ask(answers, Task::Repeat(first..first + BATCH, ratio.ln()))
        {
            claims.extend(batch);
        }
    }
    claims.truncate(repeats as usize);
    let latest = claims.chunks(BATCH as usize).last()?;
    let dot = |(place, &is_claim): (usize, &bool)| {
        let at = ((place % COLUMNS) as f64 + 0.5, (place / COLUMNS) as f64 + 0.5);
        let (radius, colour) = if is_claim { (4.5, Colour::RED) } else { (3.0, Colour::FAINT) };
        Dot { radius, ..Dot::new(at, colour, "") }
    };
    let bare = |title: String, from, to| Axis::new(title, from, to).scaled(Scale::Bare);
    let title = format!(
        "Repeats {} to {}",
        count((claims.len() - latest.len() + 1) as f64),
        count(claims.len() as f64)
    );
    let grid = Plot::new(bare(title, 0.0, COLUMNS as f64), bare(String::new(), 5.2, 0.0))
        .with(Layer::Dots(latest.iter().enumerate().map(dot).collect()));
    let legend = Legend::default()
        .with(Key::Dot(Colour::RED), "C shown to be better")
        .with(Key::Dot(Colour::FAINT), "Not shown");
    scene.show(Graph { legend, ..Graph::new(grid, 115.0, "One dot for each of the latest repeats.") });

    let mut total = 0.0;
    let running = (1..).map(f64::from).zip(&claims).map(|(done, &is_claim)| {
        total += f64::from(u8::from(is_claim));
        (done, total / done)
    });
    let running: Vec<Point> = running.collect();
    let &(done, rate) = running.last()?;
    let line = running.iter().copied().step_by(running.len().div_ceil(400)).chain([(done, rate)]).collect();
    let share = Axis::new("Shown so far", 0.0, if ratio == 1.0 { 0.1 } else { 1.0 }).scaled(Scale::Percent);
    let plot = Plot::new(Axis::new("Repeats", 0.0, done).scaled(Scale::Whole), share)
        .with(Layer::Level(NOMINAL, Pen::LIMIT))
        .with(Layer::Line(line, Pen::new(Colour::RED, 2.0)));
    let legend = Legend::default().with(Key::Line(Pen::LIMIT), "2.5%");
    scene.show(Graph {
        legend,
        ..Graph::new(plot, 190.0, "The share of repeats that showed C to be better.")
    });
    scene.say("claims", count(total));
    scene.say("repeats", count(done));
    scene.say("rate", fixed(100.0 * rate, 1) + "%");
    scene.say("meaning", if ratio == 1.0 { "type I error rate" } else { "power" });
    Some(())
}

/// The paper's three tests.
fn tests(fit: &Posterior, colour: Colour) -> Option<Vec<Row>> {
    let [individual, group, alone] = ["Individual counselling", "Group counselling", "Self-help"];
    let pairs = [
        ("Individual vs group", [individual, group]),
        ("Individual vs self-help", [individual, alone]),
        ("Group vs self-help", [group, alone]),
    ];
    pairs.into_iter().map(|(label, pair)| test_row(label, fit, pair, colour)).collect()
}

fn shown(scene: &mut Scene, rows: &[Row]) {
    scene.say("shown", rows.iter().filter(|row| row.note.ends_with(", shown")).count().to_string());
}

fn smoking(scene: &mut Scene, answers: &Answers) -> Option<()> {
    let knob = MARGIN.within([0.5, 2.0]);
    let is_by_arms = scene.choice("likelihood", "Likelihood", &["Arms", "Contrasts"]) == 0;
    let margin = scene.slider(knob);
    let mut case = beating(Case::smoking(), margin);
    case.table = case.table.replace(",0,", ",1,");
    let [fit] = scene.fit(answers, [if is_by_arms { case } else { by_contrasts(case) }])?;
    let rows = tests(fit, if is_by_arms { ARMS } else { CONTRASTS })?;
    shown(scene, &rows);
    scene
        .show(with_margin(ratio_chart("Odds ratio of stopping smoking", 0.45, 3.2), knob, margin).rows(rows));
    Some(())
}

fn misfit(scene: &mut Scene, answers: &Answers) -> Option<()> {
    let is_random = scene.choice("random", "Effects", &["Fixed", "Random"]) == 1;
    let [fit] = scene.fit(answers, [if is_random { Case::smoking().random() } else { Case::smoking() }])?;
    let statistics = &fit.results.fit;
    let tallest = statistics.points.iter().map(|point| point.deviance).fold(80.0, f64::max);
    let bars = (1..).zip(&statistics.points).map(|(arm, point)| (f64::from(arm), point.deviance)).collect();
    let arms =
        Axis::new("The arms of the 24 trials", 0.0, statistics.points.len() as f64 + 1.0).scaled(Scale::Bare);
    let plot = Plot::new(arms, Axis::new("Deviance", 0.0, tallest))
        .with(Layer::Bars(bars, 0.75, Colour::RED))
        .with(Layer::Level(1.0, Pen::LIMIT));
    let legend = Legend::default().with(Key::Line(Pen::LIMIT), "An arm that the model fits");
    let rows = tests(fit, ARMS)?;
    shown(scene, &rows);
    scene.show(Graph { legend, ..Graph::new(plot, 175.0, "Each arm's residual deviance.") });
    scene.show(ratio_chart("Odds ratio of stopping smoking", 0.25, 6.0).rows(rows));
    scene.say("deviance", fixed(statistics.residual_deviance, 0));
    scene.say("arms", count(statistics.data_points as f64));
    Some(())
}

fn predict(scene: &mut Scene, answers: &Answers) -> Option<()> {
    let n = scene.slider(Knob::people("People in each arm", 2000.0, 50.0));
    area(
        scene,
        answers,
        &[Trial::new(1, ["A", "B"], [40.0, 40.0]).sized(n)],
        ["B", "A"],
        MARGIN.starting(0.8),
    )
}
