//! One step: its words, its question if it has one, and its scene.

use std::rc::Rc;

use upsilon_engine::Problems;
use yew::prelude::*;

use super::controls::Controls;
use super::settings::{Edit, use_settings};
use super::stage::Stage;
use super::tools::Tools;
use crate::components::{Disclosure, ProblemList};
use crate::hooks::{JobState, use_jobs};
use crate::lessons::kit::{Answers, Change, Scene, Script, Settings};
use crate::lessons::prose::{Guess, Place, show};
use crate::lessons::scenes::script;
use crate::lessons::task::Task;
use crate::state::Route;

const GUESS: &str = "guess";

struct Played {
    /// For the settings as they are. Its pictures may be missing.
    now: Rc<Scene>,
    /// The latest that had all its answers.
    whole: Option<Rc<Scene>>,
    is_busy: bool,
    problems: Option<Problems>,
}

/// Tasks are left to finish, and then those of the newest settings begin. Cancelling them at each
/// move of a drag would starve the picture on a slow computer.
#[hook]
fn use_scene(script: Option<Script>, settings: &Settings) -> Played {
    let running = use_state(Rc::<Vec<Task>>::default);
    let states = use_jobs((*running).clone());
    let answers = use_mut_ref(Answers::new);
    if let Some(done) = states.iter().map(|state| state.done().cloned()).collect() {
        answers.replace(done);
    }
    let whole = use_mut_ref(|| None);
    let now = use_memo((settings.clone(), answers.borrow().clone()), |(settings, answers)| {
        let mut scene = Scene { settings: settings.clone(), ..Scene::default() };
        let is_whole = script.is_none_or(|script| script(&mut scene, answers).is_some());
        let scene = Rc::new(scene);
        if is_whole {
            whole.replace(Some(scene.clone()));
        }
        scene
    });
    let has_ended = !states.iter().any(|state| matches!(state, JobState::Running(..)));
    let is_current = now.tasks == **running;
    use_effect({
        let next = (has_ended && !is_current).then(|| now.tasks.clone());
        move || next.into_iter().for_each(|tasks| running.set(Rc::new(tasks)))
    });
    let problems = states
        .into_iter()
        .find_map(|state| if let JobState::Failed(problems) = state { Some(problems) } else { None });
    let whole = whole.borrow().clone();
    Played { now: (*now).clone(), whole, is_busy: !(has_ended && is_current), problems }
}

#[derive(Properties, PartialEq)]
pub struct StepProps {
    pub place: Place,
    pub is_embedded: bool,
}

#[component]
pub fn StepView(&StepProps { place, is_embedded }: &StepProps) -> Html {
    let (lesson, step) = (place.lesson(), place.step());
    let settings = use_settings();
    let script = script(lesson.key, step.key);
    let Played { now, whole, is_busy, problems } = use_scene(script, &settings.0);
    let onedit = use_callback(settings.dispatcher(), |edit, dispatcher| dispatcher.dispatch(edit));
    let onchange = use_callback(onedit.clone(), |change: Change, onedit| onedit.emit(Edit::Set(change)));

    let guessed =
        settings.0.get(GUESS).and_then(|text| text.parse().ok()).filter(|&guess| guess < step.guesses.len());
    let is_revealed = step.guesses.is_empty() || guessed.is_some();
    let guess = |(index, guess): (usize, &Guess)| {
        let is_chosen = guessed == Some(index);
        let (tone, mark) = match guess.is_right {
            true if is_revealed => (Some("good"), "✓ Right"),
            false if is_chosen => (Some("bad"), "✗ Not so"),
            _ => (None, ""),
        };
        let onclick = onchange.reform(move |_| (GUESS, index.to_string()));
        html! {
            <button class={classes!("guess", tone)} aria-pressed={is_chosen.to_string()} {onclick}>
                <span>{show(guess.text, &[])}</span><b>{mark}</b>
            </button>
        }
    };
    let numbers = whole.as_ref().map_or(&[][..], |scene| &scene.numbers);
    let route = Route { params: settings.0.clone(), ..place.route() };
    html! {
        <>
            <div class="lesson-bar">
                if !is_embedded {
                    <a href="#learn">{"Lessons"}</a>
                }
                <@{if is_embedded { "h1" } else { "p" }}>{format!("{}. {}", place.lesson + 1, lesson.title)}</@>
            </div>
            <div class="step">
                <div class="step-text prose">
                    <h2>{step.title}</h2>
                    {show(step.text, numbers)}
                    if !step.guesses.is_empty() {
                        <div class="guesses" role="group" aria-label="Your prediction">
                            { for step.guesses.iter().enumerate().map(guess) }
                        </div>
                    }
                </div>
                if !is_revealed {
                    <p class="stage card veiled">{"Choose your prediction, and the answer appears here."}</p>
                } else if script.is_some() || !step.reading.is_empty() {
                    <Controls controls={now.controls.clone()} {is_busy} onchange={&onchange} />
                    <div class="stage card" aria-busy={is_busy.to_string()}>
                        if let Some(problems) = problems {
                            <ProblemList {problems} />
                        }
                        if let Some(scene) = &whole {
                            <Stage scene={scene.clone()} {onchange} />
                            <div class="reading prose">{show(step.reading, numbers)}</div>
                        }
                    </div>
                }
                if !lesson.sources.is_empty() {
                    <div class="sources"><Disclosure summary="Sources">{show(lesson.sources, &[])}</Disclosure></div>
                }
            </div>
            <Tools {route} {is_embedded} case={now.case.clone()} onreset={onedit.reform(|()| Edit::Reset)} />
        </>
    }
}
