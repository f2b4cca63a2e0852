//! Lesson 2: direct and indirect evidence.

use upsilon_engine::posterior::Curve;
use upsilon_figures::kit::Colour;
use upsilon_figures::numbers::plain_estimate;

use super::{DIRECT, INDIRECT, Scenes, drag_result, percentage, triangle, two, width};
use crate::lessons::case::{Case, Of, THREE, Trial};
use crate::lessons::kit::{Answers, Chart, Curves, Drag, Edge, Knob, Mark, Row, Scene, Web, height_at};

pub const SCENES: Scenes = Scenes {
    lesson: "indirect",
    emblem: r#"<path class="pink" d="M44 46 80 10l36 36"/><path class="green" d="M44 46h72"/><path class="ink" stroke-width="14" d="M44 46h0M80 10h0M116 46h0"/>"#,
    scripts: &[
        ("subtract", subtract),
        ("weakest", weakest),
        ("combine", combine),
        ("remove", remove),
        ("disconnect", disconnect),
        ("predict", predict),
    ],
};

const C_VS_B: &str = "Log odds ratio, C vs B";

fn subtract(scene: &mut Scene, _: &Answers) -> Option<()> {
    const ON_B: Knob = Knob::events("b", "Study 1: responders on B", 40.0).within([10.0, 75.0]);
    const ON_C: Knob = Knob::events("c", "Study 2: responders on C", 50.0).within([10.0, 75.0]);
    let trials = [THREE[0].finding(scene.slider(ON_B)), THREE[1].finding(scene.slider(ON_C)), THREE[2]];
    let [b, c, direct] = trials.map(|trial| trial.estimate().median);
    let arrow = |trial: Trial, effect: f64, knob: Knob| {
        Row::new(trial.name(), two(effect), Mark::Arrow(0.0, effect), Web::colour(trial.treatments[1]))
            .dragged(drag_result(trial, knob))
    };
    scene.case = Some(Case::of(&trials));
    scene.show(Web::triangle(triangle(trials)));
    scene.show(Chart::effects("Log odds, measured from A", -1.0, 2.6).rows([
        arrow(trials[0], b, ON_B),
        arrow(trials[1], c, ON_C),
        Row::new("So C vs B", two(c - b), Mark::Arrow(b, c), INDIRECT),
    ]));
    for (name, value) in [("ab", b), ("ac", c), ("indirect", c - b), ("direct", direct)] {
        scene.say(name, two(value));
    }
    Some(())
}

fn weakest(scene: &mut Scene, answers: &Answers) -> Option<()> {
    const FIRST: Knob = Knob::people("Study 1: people in each arm", 2000.0, 100.0);
    const SECOND: Knob = Knob { key: "m", label: "Study 2: people in each arm", ..FIRST };
    let trials = [THREE[0].sized(scene.slider(FIRST)), THREE[1].sized(scene.slider(SECOND))];
    let [fit] = scene.fit(answers, [Case::of(&trials)])?;
    let [b, c, indirect] =
        [fit.effect("B", "A")?, fit.effect("C", "A")?, fit.effect("C", "B")?].map(|e| e.summary);
    scene.show(Web::triangle(trials.map(|trial| Edge::new(trial, INDIRECT))));
    scene.show(Chart::effects("Log odds ratio", -1.5, 3.0).rows([
        Row::interval("B vs A", b.interval(), Colour::ORANGE),
        Row::interval("C vs A", c.interval(), Colour::BLUE),
        Row::interval("C vs B, indirect", indirect.interval(), INDIRECT),
    ]));
    for (name, summary) in [("sd-ab", b), ("sd-ac", c), ("sd-bc", indirect)] {
        scene.say(name, two(summary.sd));
    }
    Some(())
}

fn combine(scene: &mut Scene, answers: &Answers) -> Option<()> {
    let n = scene.slider(Knob::people("Study 3: people in each arm", 1000.0, 100.0));
    let events = scene.slider(Knob::new("c", "Study 3: response on C", [20.0, 60.0], 1.0, 40.0).unit("%"));
    let case = Case::of(&[THREE[0], THREE[1], THREE[2].finding(events).sized(n)]);
    let cases =
        [case.clone().showing(Of::pair("C", "B")), case.split().showing(Of::Direct).showing(Of::Indirect)];
    let [network, parts] = scene.fit(answers, cases)?;
    let split = parts.results.split.as_ref()?;
    let curves = Curves::under(1.8)
        .filled("Indirect", &parts.densities[1], INDIRECT)
        .filled("Direct", &parts.densities[0], DIRECT)
        .filled("Both", &network.densities[0], Colour::INK);
    scene.show(Chart::effects(C_VS_B, -1.5, 2.5).curves(curves, 150.0).rows([
        Row::interval("Indirect: Studies 1 and 2", split.indirect.interval(), INDIRECT),
        Row::interval("Direct: Study 3", split.direct.interval(), DIRECT),
        Row::interval("Both: the network", network.interval("C", "B")?, Colour::INK),
    ]));
    scene.say("weight", percentage(1.0 / (1.0 + (split.direct.sd / split.indirect.sd).powi(2))));
    Some(())
}

fn remove(scene: &mut Scene, answers: &Answers) -> Option<()> {
    const SWITCHES: [(&str, &str); 3] = [("s1", "Study 1"), ("s2", "Study 2"), ("s3", "Study 3")];
    let mut edges = triangle(THREE);
    for (edge, (key, label)) in edges.iter_mut().zip(SWITCHES) {
        (edge.is_present, edge.switch) = (scene.switch(key, label, true), Some(key));
    }
    let kept: Vec<Trial> = edges.iter().filter(|edge| edge.is_present).map(|edge| edge.trial).collect();
    let [rest, all] =
        scene.fit(answers, [Case::of(if kept.is_empty() { &THREE } else { &kept }), Case::of(&THREE)])?;
    let (rest, all) = (rest.interval("C", "B").filter(|_| !kept.is_empty()), all.interval("C", "B")?);
    let row = match rest {
        Some(interval) => Row::interval("The trials left", interval, Colour::INK),
        None => Row::new("The trials left", "no estimate", Mark::Nothing, Colour::INK),
    };
    let route = match (edges[0].is_present && edges[1].is_present, edges[2].is_present) {
        (true, true) => "directly and through A",
        (true, false) => "only through A",
        (false, true) => "only directly",
        (false, false) => "by no path at all",
    };
    scene.show(Web::triangle(edges));
    scene.show(
        Chart::effects(C_VS_B, -1.0, 1.6).rows([Row::outline("All three trials", all, Colour::MUTED), row]),
    );
    scene.say("route", route);
    scene.say("width", rest.map_or("unbounded".into(), |interval| two(width(interval))));
    scene.say("full-width", two(width(all)));
    Some(())
}

fn disconnect(scene: &mut Scene, answers: &Answers) -> Option<()> {
    const GAP: Knob = Knob::new("gap", "Suppose C vs B is", [-2.0, 2.0], 0.05, -1.0);
    const TRIALS: [Trial; 3] = [THREE[0], Trial::new(2, ["C", "D"], [30.0, 45.0]), THREE[2]];
    let (gap, is_bridged) = (scene.slider(GAP), scene.switch("bridge", "Add Study 3, of C vs B", false));
    scene.case = Some(Case::of(&TRIALS[..2 + usize::from(is_bridged)]));
    let [bridged] = scene.fit(answers, [Case::of(&TRIALS).showing(Of::pair("C", "B"))])?;
    let mut edges =
        [0, 1, 2].map(|index| Edge::new(TRIALS[index], if index < 2 { Colour::RULE } else { DIRECT }));
    (edges[2].is_present, edges[2].switch) = (is_bridged, Some("bridge"));
    // The gap appears in no trial of a disconnected network, so the likelihood is constant in it.
    let level = Curve::of(-2.2, 2.2, |_| 0.5);
    let curve = if is_bridged { &bridged.densities[0] } else { &level };
    let curves = Curves::under(1.4)
        .filled(
            "How well each value explains the data",
            curve,
            if is_bridged { DIRECT } else { Colour::RULE },
        )
        .dragged(Drag::new(GAP, gap, |gap| gap), curve);
    scene.show(Web::square(edges));
    scene.show(Chart::effects(C_VS_B, -2.2, 2.2).curves(curves, 130.0));
    scene.say("gap", two(gap));
    scene.say("support", percentage(height_at(curve, gap) / curve.y.iter().copied().fold(0.0, f64::max)));
    let verdict = match scene.case.as_ref()?.plan() {
        Ok(_) => plain_estimate(bridged.interval("C", "B")?) + ".",
        Err(problems) => format!("“{}.”", problems.to_string().split(". ").next()?),
    };
    scene.say("verdict", verdict);
    Some(())
}

fn predict(scene: &mut Scene, answers: &Answers) -> Option<()> {
    let n = scene.slider(Knob::people("Studies 2 and 3: people in each arm", 2000.0, 100.0));
    let trials = [THREE[0], THREE[1].sized(n), THREE[2].sized(n)];
    let [all, alone] = scene.fit(answers, [Case::of(&trials), Case::of(&THREE[..1])])?;
    let (all, alone) = (all.interval("B", "A")?, alone.interval("B", "A")?);
    scene.show(Web::triangle(
        [0, 1, 2].map(|index| Edge::new(trials[index], if index == 0 { DIRECT } else { INDIRECT })),
    ));
    scene.show(Chart::effects("Log odds ratio, B vs A", -0.2, 2.2).rows([
        Row::interval("Study 1 alone", alone, DIRECT),
        Row::interval("All three trials", all, Colour::INK),
    ]));
    scene.say("width", percentage(width(all) / width(alone)));
    Some(())
}
