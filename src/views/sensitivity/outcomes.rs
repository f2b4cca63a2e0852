//! The analysis's outcomes, and two of them side by side.

use std::rc::Rc;

use upsilon_engine::analysis::Outcome;
use upsilon_engine::posterior::{Question, Results};
use upsilon_engine::{Plan, Problems};
use upsilon_figures::sensitivity::two_outcomes;
use upsilon_report::Subject;
use upsilon_report::sensitivity::{common_comparators, two_outcome_league};
use yew::prelude::*;

use super::outcome_list::OutcomeList;
use super::parts::{Settled, progress};
use crate::components::{Field, FigureCard, Notice, Select, TableCard, Tone};
use crate::hooks::{JobState, replace_route, use_current, use_jobs, use_route};
use crate::state::{Input, Route};
use crate::worker::jobs::FitJob;

#[component]
pub fn OutcomesPage() -> Html {
    let (session, route) = (use_current().session, use_route());
    let analysis = &session.analysis;
    let count = analysis.outcomes.len();
    let named =
        |key| route.param(key).and_then(|place| place.parse().ok()).filter(|&place: &usize| place < count);
    let first = named("first").unwrap_or(0);
    let second = named("second").into_iter().chain(0..count).find(|&place| place != first);
    let Some(second) = second else {
        return html! {
            <>
                <OutcomeList />
                <Notice>{"Add a second outcome, such as drop-out beside efficacy, to compare the two."}</Notice>
            </>
        };
    };
    let options: Vec<_> = (0..count).map(|place| (place, analysis.outcome_name(place).into())).collect();
    let go = Callback::from(move |(first, second): (usize, usize)| {
        replace_route(
            &Route::clone(&route).with("first", first.to_string()).with("second", second.to_string()),
        );
    });
    // Picking the outcome on the other side swaps the two.
    let onfirst = go.reform(move |new| (new, if new == second { first } else { second }));
    let onsecond = go.reform(move |new| (if new == first { second } else { first }, new));
    let outcomes = [first, second]
        .map(|place| Outcome { name: analysis.outcome_name(place), ..analysis.outcomes[place].clone() });
    html! {
        <>
            <OutcomeList />
            <div class="fields">
                <Field label="Compare"><Select<usize> options={options.clone()} value={first} onchange={onfirst} /></Field>
                <Field label="With"><Select<usize> {options} value={second} onchange={onsecond} /></Field>
            </div>
            <Comparison outcomes={Rc::new(outcomes)} />
        </>
    }
}

#[derive(Properties, PartialEq)]
struct ComparisonProps {
    outcomes: Rc<[Outcome; 2]>,
}

/// The two base cases.
#[component]
fn Comparison(ComparisonProps { outcomes }: &ComparisonProps) -> Html {
    let planned = use_memo(outcomes.clone(), |outcomes| {
        let job = |outcome: &Outcome| FitJob {
            input: Input::new(outcome.table.as_str().into(), outcome.model.clone()),
            question: Question::asked_in(&outcome.model),
        };
        (
            outcomes.each_ref().map(|outcome| outcome.plan(None)),
            Rc::new(outcomes.iter().map(job).collect::<Vec<_>>()),
        )
    });
    let states = use_jobs(planned.1.clone());
    let versus = use_state(|| None::<String>);
    let progress = progress(&states);
    let subjects = || [0, 1].map(|side| subject(&outcomes[side], &planned.0[side], &states[side]));
    let shown = match progress.is_none().then(subjects) {
        None => Html::default(),
        Some([Err(refusal), _] | [_, Err(refusal)]) => html! { <Notice tone={Tone::Warn}>{refusal}</Notice> },
        Some([Ok(first), Ok(second)]) => compared([first, second], &versus),
    };
    html! { <Settled {progress} text="Fitting both outcomes">{shown}</Settled> }
}

fn subject<'a>(
    outcome: &'a Outcome,
    plan: &'a Result<Plan, Problems>,
    state: &'a JobState<Results>,
) -> Result<Subject<'a>, String> {
    match (plan, state.ended().expect("both fits have ended")) {
        (Ok(plan), Ok(results)) => Ok(Subject { outcome: &outcome.name, network: &plan.network, results }),
        (Err(problems), _) | (_, Err(problems)) => {
            Err(format!("“{}” cannot be fitted yet. {}", outcome.name, problems.0[0].message))
        }
    }
}

fn compared(subjects: [Subject; 2], chosen: &UseStateHandle<Option<String>>) -> Html {
    let common = common_comparators(subjects);
    if common.len() < 2 {
        return html! {
            <Notice>{"These outcomes have no pair of treatments in common. Spell each treatment alike in both tables."}</Notice>
        };
    }
    let versus = chosen.as_deref().filter(|name| common.contains(name)).unwrap_or(common[0]);
    let options: Vec<_> =
        common.iter().map(|&name| (Some(name.to_owned()), name.to_owned().into())).collect();
    let setter = chosen.setter();
    html! {
        <>
            <FigureCard figure={two_outcomes(subjects, versus)}>
                <div class="fields">
                    <Field label="Against">
                        <Select<Option<String>> {options} value={Some(versus.to_owned())} onchange={move |name| setter.set(name)} />
                    </Field>
                </div>
            </FigureCard>
            <TableCard table={Rc::new(two_outcome_league(subjects))} class="league" />
        </>
    }
}
