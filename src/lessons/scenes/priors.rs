//! Lesson 4: prior × likelihood.

use upsilon_engine::posterior::Interval;
use upsilon_figures::kit::{Colour, Pen};
use upsilon_figures::normal_interval;
use upsilon_figures::numbers::{brief, plain_estimate};

use super::{Scenes, bell, percentage, two};
use crate::lessons::case::{Case, Of, THREE, Trial};
use crate::lessons::kit::{Answers, Chart, Curves, Drag, Knob, Row, Scene};

pub const SCENES: Scenes = Scenes {
    lesson: "priors",
    emblem: r#"<path class="faint" d="M8 50c26 0 28-22 48-22s22 22 48 22"/><path class="orange" d="M62 50c24 0 26-26 44-26s20 26 44 26"/><path class="blue" d="M50 50c22 0 22-43 34-43s12 43 34 43"/>"#,
    scripts: &[
        ("multiply", multiply),
        ("data", data),
        ("informative", informative),
        ("vague", vague),
        ("predict", predict),
    ],
};

const RANGE: [f64; 2] = [-2.0, 3.5];
const TITLE: &str = "Log odds ratio, B vs A";
const SCEPTICAL: f64 = 0.35;
const SPREAD: Knob = Knob::new("sd", "The prior's SD", [0.1, 10.0], 0.01, 0.5).log();
const PEOPLE: Knob = Knob::people("People in each arm", 2000.0, 20.0);

/// The engine's priors are centred on 0. Any other normal prior is exactly an earlier estimate with that
/// standard error, under a fixed effect.
fn believing(trial: Trial, mean: f64, sd: f64) -> Case {
    let mut case = Case::of(&[trial]).showing(Of::pair("B", "A"));
    if mean == 0.0 {
        return case.with(|model| model.priors.effect_sd = Some(Some(sd)));
    }
    case.table = case.table.replace('\n', ",,\n").replacen(",,", ",diff,se", 1);
    case.table += &format!("Prior belief,A,,,,\nPrior belief,B,,,{mean},{sd}\n");
    case
}

/// The prior, the likelihood and their product. Under the default prior the posterior is the likelihood.
fn update(
    scene: &mut Scene,
    answers: &Answers,
    trial: Trial,
    [mean, sd]: [f64; 2],
    drag: Option<Drag>,
) -> Option<()> {
    let [fit, data] =
        scene.fit(answers, [believing(trial, mean, sd), Case::of(&[trial]).showing(Of::pair("B", "A"))])?;
    let (posterior, alone) = (fit.effect("B", "A")?.summary, data.interval("B", "A")?);
    let curves = Curves::under(1.6)
        .line("Prior", &bell(mean, sd, RANGE), Pen::new(Colour::MUTED, 2.0).dashed())
        .filled("Likelihood", &data.densities[0], Colour::ORANGE)
        .filled("Posterior", &fit.densities[0], Colour::BLUE);
    scene.show(Chart::effects(TITLE, RANGE[0], RANGE[1]).curves(curves, 150.0).rows([
        Row { drag, ..Row::outline("Prior", normal_interval(mean, sd), Colour::MUTED) },
        Row::interval("The data alone", alone, Colour::ORANGE),
        Row::interval("Posterior", posterior.interval(), Colour::BLUE),
    ]));
    scene.say("data", two(alone.median));
    scene.say("posterior", two(posterior.median));
    scene.say("weight", percentage((posterior.sd / sd).powi(2).min(1.0)));
    Some(())
}

fn multiply(scene: &mut Scene, answers: &Answers) -> Option<()> {
    let sd = scene.slider(SPREAD);
    let unit = normal_interval(0.0, 1.0).q975;
    update(scene, answers, THREE[0], [0.0, sd], Some(Drag::new(SPREAD, unit * sd, move |end| end / unit)))
}

fn data(scene: &mut Scene, answers: &Answers) -> Option<()> {
    let trial = THREE[0].sized(scene.slider(PEOPLE));
    update(scene, answers, trial, [0.0, SCEPTICAL], None)
}

fn informative(scene: &mut Scene, answers: &Answers) -> Option<()> {
    const CENTRE: Knob = Knob::new("mean", "The prior's centre", [-1.5, 3.0], 0.05, 1.5);
    let prior = [scene.slider(CENTRE), scene.slider(SPREAD.starting(0.3))];
    let n = [20.0, 500.0][scene.choice("much", "People in each arm", &["20", "500"])];
    update(scene, answers, THREE[0].sized(n), prior, Some(Drag::new(CENTRE, prior[0], |centre| centre)))
}

fn vague(scene: &mut Scene, answers: &Answers) -> Option<()> {
    let sd = scene.slider(Knob::new("sd", "The prior's SD", [1.0, 100.0], 0.1, 2.0).log());
    let rare = Trial { events: [0.0, 2.0], ..THREE[0] };
    let [rare, common] = scene.fit(answers, [rare, THREE[0]].map(|trial| believing(trial, 0.0, sd)))?;
    let (rare, common) = (rare.interval("B", "A")?, common.interval("B", "A")?);
    scene.show(Chart::effects(TITLE, -10.0, 30.0).rows([
        Row::outline("Prior", normal_interval(0.0, sd), Colour::MUTED),
        Row::interval("20/100 and 40/100", common, Colour::BLUE),
        Row::interval("0/100 and 2/100", rare, Colour::RED),
    ]));
    scene.say("sd", brief(sd));
    scene.say("common", plain_estimate(common));
    scene.say("rare", plain_estimate(rare));
    Some(())
}

fn predict(scene: &mut Scene, answers: &Answers) -> Option<()> {
    let trial = THREE[0].sized(scene.slider(PEOPLE.starting(2000.0)));
    let fits = scene.fit(answers, [0.0, 2.0].map(|mean| believing(trial, mean, SCEPTICAL)))?;
    let [sceptic, enthusiast]: [Interval; 2] = [fits[0].interval("B", "A")?, fits[1].interval("B", "A")?];
    let prior = |colour| Pen::new(colour, 2.0).dashed();
    let curves = Curves::under(2.0)
        .line("", &bell(0.0, SCEPTICAL, RANGE), prior(Colour::BLUE))
        .line("", &bell(2.0, SCEPTICAL, RANGE), prior(Colour::ORANGE))
        .filled("Sceptic (prior dashed)", &fits[0].densities[0], Colour::BLUE)
        .filled("Enthusiast", &fits[1].densities[0], Colour::ORANGE);
    scene.show(Chart::effects(TITLE, -1.2, 3.2).curves(curves, 180.0).rows([
        Row::interval("Sceptic's posterior", sceptic, Colour::BLUE),
        Row::interval("Enthusiast's posterior", enthusiast, Colour::ORANGE),
    ]));
    scene.say("gap", two(enthusiast.median - sceptic.median));
    Some(())
}
