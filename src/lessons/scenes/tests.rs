//! Every step, played with the real engine at its start and with each control at its ends.

use std::rc::Rc;

use super::{ALL, script};
use crate::glossary;
use crate::lessons::kit::{Answers, Control, Drawing, Part, Pull, Scene, Script, Settings};
use crate::lessons::prose::{Node, Place};

fn play(script: Script, settings: &Settings) -> Scene {
    let begin = || Scene { settings: settings.clone(), ..Scene::default() };
    let (mut asking, mut scene) = (begin(), begin());
    script(&mut asking, &Answers::new());
    let answers = asking.tasks.iter().map(|task| Rc::new(task.answer().unwrap())).collect();
    assert!(script(&mut scene, &answers).is_some(), "it gave up at {settings:?}");
    assert!(
        scene.tasks == asking.tasks && scene.controls == asking.controls,
        "what it asks must not await answers"
    );
    scene
}

/// Each control alone at either end, and then all of them together.
fn extremes(scene: &Scene) -> Vec<Settings> {
    let ends = |control: &Control| match control {
        Control::Slider(knob, _) => Some((knob.key, knob.range)),
        Control::Choice(key, _, options, _) => Some((*key, [1.0, options.len() as f64 - 1.0])),
        Control::Switch(key, ..) => Some((*key, [0.0, 1.0])),
        Control::Button(_, change) => change.as_ref().map(|change| (change.0, [1.0, 1e9])),
        Control::Play(..) => None,
    };
    let ends: Vec<_> = scene.controls.iter().filter_map(ends).collect();
    let groups = ends.chunks(1).chain((ends.len() > 1).then_some(&ends[..]));
    let at = |group: &[(&str, [f64; 2])], end: usize| {
        group.iter().map(|(key, range)| (key.to_string(), range[end].to_string())).collect()
    };
    groups.flat_map(|group| [at(group, 0), at(group, 1)]).collect()
}

#[test]
fn every_step_plays_and_gives_the_numbers_that_its_prose_quotes() {
    for place in Place::all() {
        let name = place.route().path;
        let Some(script) = script(place.lesson().key, place.step().key) else { continue };
        let start = play(script, &Settings::new());
        assert!(start.case.is_some() && !start.controls.is_empty(), "{name}");
        for scene in extremes(&start).iter().map(|settings| play(script, settings)).chain([start]) {
            let name = format!("{name} at {:?}", scene.settings);
            place.step().walk(&mut |node| {
                if let Node::Live(number) = node {
                    assert!(scene.numbers.iter().any(|known| known.0 == *number), "{name} has no {number}");
                }
            });
            assert!(
                scene.numbers.iter().all(|number| !number.1.contains(['∞', '–'])),
                "{name}: {:?}",
                scene.numbers
            );
            for part in &scene.parts {
                let Part::Picture(picture) = part else { continue };
                for grip in Drawing::new(picture, 600).grips {
                    // Taking a grip must not move it, short of where it is held at the axis's end.
                    let Pull::Drag(knob, value) = grip.pull else { continue };
                    let (got, want) = (knob.snap(value(grip.at.0)), scene.value(knob));
                    let is_held = [-1.0, 1.0]
                        .iter()
                        .any(|way| value(grip.at.0 + way) == value(grip.at.0 + 900.0 * way));
                    assert!(
                        is_held || (got - want).abs() <= 1.01 * knob.step,
                        "{name}: {} is {got}",
                        knob.key
                    );
                }
            }
        }
    }
}

#[test]
fn every_scene_has_its_step_and_every_lesson_ends_in_a_question() {
    for scenes in &ALL {
        let steps: Vec<_> = Place::all().filter(|place| place.lesson().key == scenes.lesson).collect();
        for (key, _) in scenes.scripts {
            assert!(steps.iter().any(|place| place.step().key == *key), "{}/{key}", scenes.lesson);
        }
        let last = steps.last().unwrap();
        assert_eq!(last.step().guesses.iter().filter(|guess| guess.is_right).count(), 1, "{}", scenes.lesson);
        assert!(!last.lesson().sources.is_empty(), "{}", scenes.lesson);
    }
}

#[test]
fn every_term_and_step_that_a_lesson_links_to_exists() {
    for place in Place::all() {
        place.step().walk(&mut |node| match *node {
            Node::Term(key, ..) => assert!(glossary::entry(key).is_some(), "{key} is not in the glossary"),
            Node::Link(href, _) if href.starts_with("#learn/") => {
                assert!(Place::all().any(|place| place.route().to_string() == href), "{href}");
            }
            _ => {}
        });
    }
}
