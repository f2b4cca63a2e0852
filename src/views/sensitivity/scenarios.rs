//! The scenarios of the outcome on screen, side by side.

use std::rc::Rc;

use upsilon_engine::analysis::Outcome;
use upsilon_engine::posterior::Results;
use upsilon_engine::related::Related;
use upsilon_engine::{Plan, Problems};
use upsilon_report::Subject;
use upsilon_report::sensitivity::Scenarios;
use yew::prelude::*;

use super::parts::{Settled, findings, progress};
use super::scenario_list::ScenarioList;
use crate::components::{FigureCard, ProblemList, TableCard};
use crate::hooks::{JobState, use_current, use_related};

#[component]
pub fn ScenariosPage() -> Html {
    let session = use_current().session;
    html! {
        <>
            <ScenarioList />
            if !session.outcome().scenarios.is_empty() {
                <Comparison key={session.outcome} outcome={Rc::new(session.outcome().clone())} />
            }
        </>
    }
}

#[derive(Properties, PartialEq)]
struct ComparisonProps {
    outcome: Rc<Outcome>,
}

#[component]
fn Comparison(ComparisonProps { outcome }: &ComparisonProps) -> Html {
    let planned = use_memo(outcome.clone(), |outcome| {
        let scenarios: Vec<_> =
            outcome.scenarios.iter().map(|scenario| outcome.related(Some(scenario))).collect();
        let fits =
            outcome.related(None).into_iter().chain(scenarios.iter().flatten().cloned()).collect::<Vec<_>>();
        (Rc::<str>::from(outcome.table.as_str()), outcome.plan(None), scenarios, Rc::new(fits))
    });
    let (table, plan, scenarios, fits) = &*planned;
    let states = use_related(table, fits.clone());
    let progress = progress(&states);
    html! {
        <Settled {progress} text="Fitting the scenarios">
            if progress.is_none() {
                {compared(outcome, plan, scenarios, &states)}
            }
        </Settled>
    }
}

/// `states` are those of the base case, and of each scenario that could be asked for.
fn compared(
    outcome: &Outcome,
    plan: &Result<Plan, Problems>,
    scenarios: &[Result<Related, Problems>],
    states: &[JobState<Results>],
) -> Html {
    let mut ended = states.iter().filter_map(JobState::ended);
    let mut next = || ended.next().expect("every fit has ended");
    let (network, results) = match (plan, next()) {
        (Ok(plan), Ok(results)) => (&plan.network, results),
        (Err(problems), _) | (_, Err(problems)) => {
            return html! { <ProblemList problems={problems.clone()} /> };
        }
    };
    let all = outcome.scenarios.iter().zip(scenarios);
    let all =
        all.map(|(scenario, asked)| (scenario.name.as_str(), asked.as_ref().and_then(|_| next()))).collect();
    let scenarios = Scenarios::new(Subject { outcome: &outcome.name, network, results }, all);
    let changes = scenarios.changes();
    html! {
        <>
            {findings(scenarios.headline(), &scenarios.remarks(), &|_| Html::default())}
            <TableCard table={Rc::new(scenarios.table())} class="wrapping" />
            <FigureCard figure={scenarios.figure()} />
            if !changes.rows.is_empty() {
                <TableCard table={Rc::new(changes)} />
            }
        </>
    }
}
