//! Lesson 8: league tables and ranks.

use std::rc::Rc;

use upsilon_engine::posterior::Rank;
use upsilon_engine::table::TreatmentId;
use upsilon_figures::Subject;
use upsilon_figures::kit::{Axis, Colour, Scale};
use upsilon_figures::numbers::percent;
use upsilon_report::League;

use super::{Scenes, drag_result, percentage, ratio_chart, ratio_row, two};
use crate::lessons::case::{Case, Of, THREE, Trial};
use crate::lessons::kit::{Answers, Chart, Curves, Knob, Mark, Part, Row, Scene, Web};
use crate::lessons::task::Posterior;

pub const SCENES: Scenes = Scenes {
    lesson: "ranks",
    emblem: r#"<g stroke-width="11" stroke-linecap="butt"><path class="faint" d="M14 12h132M14 28h132M14 44h132"/><path class="blue" d="M14 12h96"/><path class="green" d="M14 28h62"/><path class="orange" d="M14 44h28"/></g>"#,
    scripts: &[("league", league), ("ranks", ranks), ("newcomer", newcomer), ("predict", predict)],
};

const AGAINST_A: &str = "Odds ratio against A";
const PLACES: [&str; 5] = ["1st", "2nd", "3rd", "4th", "5th"];
const NEWCOMER: Knob = Knob::people("People in each arm of E's trial", 500.0, 20.0);

fn league(scene: &mut Scene, answers: &Answers) -> Option<()> {
    const CELL: Knob = Knob::new("cell", "", [1.0, 7.0], 1.0, 2.0);
    let events = scene.slider(Knob::events("c", "Study 3: responders on C", 40.0).within([10.0, 70.0]));
    let case = Case::of(&[THREE[0], THREE[1], THREE[2].finding(events)]);
    let plan = case.plan().ok()?;
    let [fit] = scene.fit(answers, [case])?;
    let league = League(Subject { outcome: "", network: &plan.network, results: &fit.results });
    let cell =
        Some(scene.value(CELL) as usize).filter(|cell| cell / 3 != cell % 3).unwrap_or(CELL.start as usize);
    let (row, column) = (TreatmentId(cell / 3), TreatmentId(cell % 3));
    let (treatment, versus) = (fit.results.name(column), fit.results.name(row));
    let interval = fit.interval(treatment, versus)?;
    let colours = fit.results.treatments.iter().map(|name| Web::colour(name)).collect();
    scene.parts.push(Part::League(Rc::new(league.table()), colours, CELL.key, cell));
    let shown = ratio_row(format!("{treatment} against {versus}"), interval, Web::colour(treatment));
    scene.show(ratio_chart("Odds ratio", 0.07, 14.0).rows([shown]));
    scene.say("sentence", league.read(row, column)?);
    scene.say("verdict", if interval.q025 * interval.q975 > 0.0 { "excludes" } else { "includes" });
    Some(())
}

/// Its chance of each rank, from the best on the left.
fn rank_row(rank: &Rank) -> Row {
    let last = rank.probabilities.len() as f64 - 1.0;
    let piece = |(place, &share): (usize, &f64)| {
        (share, 0.65 - 0.55 * place as f64 / last, format!("{}: {}", PLACES[place], percentage(share)))
    };
    let bar = Mark::Bar(rank.probabilities.iter().enumerate().map(piece).collect());
    Row::new(&rank.treatment, format!("SUCRA {}", two(rank.sucra)), bar, Web::colour(&rank.treatment))
}

fn shares(title: &str) -> Chart {
    Chart::new(Axis::probability(title).scaled(Scale::Percent))
}

fn ranks(scene: &mut Scene, answers: &Answers) -> Option<()> {
    const ON_C: Knob = Knob::events("c", "Study 2: responders on C", 50.0).within([10.0, 70.0]);
    let second = THREE[1].finding(scene.slider(ON_C));
    let case = Case::of(&[THREE[0], second]).showing(Of::pair("B", "A")).showing(Of::pair("C", "A"));
    let [fit] = scene.fit(answers, [case])?;
    let curves = Curves::under(1.3)
        .filled("B", &fit.densities[0], Colour::ORANGE)
        .filled("C", &fit.densities[1], Colour::BLUE)
        .dragged(drag_result(second, ON_C), &fit.densities[1]);
    scene.show(ratio_chart(AGAINST_A, 0.15, 25.0).curves(curves, 130.0));
    scene.show(shares("Share of the draws").rows(fit.results.ranks.iter().map(rank_row)));
    scene.say("best", percent(fit.results.ranks[2].probabilities[0]));
    scene.say("sucra", two(fit.results.ranks[2].sucra));
    Some(())
}

/// Three well-studied treatments, and one whose trial found a little less.
fn with_newcomer<'a>(scene: &mut Scene, answers: &'a Answers) -> Option<&'a Posterior> {
    let n = scene.slider(NEWCOMER);
    let trials = [(1, "B", 43.0, 500.0), (2, "C", 44.0, 500.0), (3, "D", 45.0, 500.0), (4, "E", 40.0, n)]
        .map(|(number, treatment, events, n)| Trial::new(number, ["A", treatment], [20.0, events]).sized(n));
    scene.fit(answers, [Case::of(&trials)]).map(|[fit]| fit)
}

fn newcomer(scene: &mut Scene, answers: &Answers) -> Option<()> {
    let fit = with_newcomer(scene, answers)?;
    let active = &fit.results.ranks[1..];
    let effect = |rank: &Rank| {
        Some(ratio_row(&rank.treatment, fit.interval(&rank.treatment, "A")?, Web::colour(&rank.treatment)))
    };
    let best = |rank: &Rank| {
        let bar = Mark::Bar(vec![(rank.probabilities[0], 0.65, String::new())]);
        Row::new(&rank.treatment, percent(rank.probabilities[0]), bar, Web::colour(&rank.treatment))
    };
    scene.is_split = true;
    scene.show(ratio_chart(AGAINST_A, 0.4, 25.0).rows(active.iter().filter_map(effect)));
    let bars = active.iter().map(best);
    scene.show(Chart::new(Axis::new("Chance of being the best", 0.0, 0.6).scaled(Scale::Percent)).rows(bars));
    let leader = |score: fn(&Rank) -> f64| active.iter().max_by(|a, b| score(a).total_cmp(&score(b)));
    scene.say("leader", &leader(|rank| rank.probabilities[0])?.treatment);
    scene.say("sucra-leader", &leader(|rank| rank.sucra)?.treatment);
    scene.say("best", percent(active[3].probabilities[0]));
    Some(())
}

fn predict(scene: &mut Scene, answers: &Answers) -> Option<()> {
    let active = &with_newcomer(scene, answers)?.results.ranks[1..];
    scene.show(shares("Share of the draws").rows(active.iter().map(rank_row)));
    scene.say("best", percent(active[3].probabilities[0]));
    scene.say("worst", percent(active[3].probabilities[3..].iter().sum()));
    Some(())
}
