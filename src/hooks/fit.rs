//! Keeps the main fit in step with the analysis, and tells views how far it has come.

use std::rc::Rc;

use upsilon_engine::posterior::{Question, Results};
use yew::html::ChildrenProps;
use yew::prelude::*;

use super::{Current, use_current};
use crate::state::{Attempt, Fitted, Run, RunEvent, Stage};
use crate::worker::queries::AskAgain;
use crate::worker::{Event, FitId, Ticket, Work, Workers};

/// How the main fit stands. It changes with every report of progress.
#[derive(Clone, PartialEq)]
pub struct Fitting {
    pub stage: Stage,
    /// Whether the results on screen are final, and belong to the current table and model.
    pub is_done: bool,
    pub cancel: Callback<()>,
    pub retry: Callback<()>,
}

/// The latest results, if there have been any.
#[derive(Clone, PartialEq)]
pub struct Shown {
    pub fitted: Option<Fitted>,
    /// Whether they answer an earlier table, model or question.
    pub is_stale: bool,
}

#[component]
pub fn FitProvider(props: &ChildrenProps) -> Html {
    let workers = (*use_memo((), |()| Workers::start())).clone();
    let current = use_current();
    let run = use_reducer(Run::default);
    let (cancel, retry) = use_refits(&workers, &current, run.dispatcher());

    let fitted = run.fitted_to(&current.input);
    let unanswered = fitted.zip(current.question).filter(|(fitted, question)| fitted.question != *question);
    let unanswered = unanswered.map(|(fitted, question)| (fitted.id, fitted.results.sampling, question));
    use_memo(unanswered, |unanswered| {
        unanswered.map(|(id, _, question)| ask_again(&workers, id, question, &run))
    });

    let is_sampling = matches!(run.stage, Stage::Sampling(_));
    let pool = workers.pool.clone();
    use_effect_with(is_sampling, move |&is_sampling| pool.hold(is_sampling));

    let is_done = current.question.is_some_and(|question| run.is_done(&current.input, &question));
    let shown = Shown { fitted: run.shown.clone(), is_stale: fitted.is_none() || unanswered.is_some() };
    let fitting = Fitting { stage: run.stage.clone(), is_done, cancel, retry };
    html! {
        <ContextProvider<Workers> context={workers}>
            <ContextProvider<Shown> context={shown}>
                <ContextProvider<Fitting> context={fitting}>{props.children.clone()}</ContextProvider<Fitting>>
            </ContextProvider<Shown>>
        </ContextProvider<Workers>>
    }
}

/// Starts a fit whenever the input changes. Returns the callbacks that cancel and retry it.
#[hook]
fn use_refits(
    workers: &Workers,
    current: &Current,
    run: UseReducerDispatcher<Run>,
) -> (Callback<()>, Callback<()>) {
    let ticket = use_mut_ref(|| None::<Ticket>);
    let last_id = use_mut_ref(|| 0);
    let retries = use_state(|| 0);
    let outcome: Rc<str> = current.session.outcome().name.as_str().into();
    use_memo((), |()| {
        let run = run.clone();
        workers.main.watch(Callback::from(move |cause| run.dispatch(RunEvent::Crashed(cause))));
    });
    // Not an effect, which would wait for the page to be drawn before the worker could begin.
    use_memo((current.input.clone(), current.plan.is_ok(), *retries), |(input, ..)| {
        ticket.take();
        let (Ok(plan), Some(question)) = (current.plan.clone(), current.question) else {
            return run.dispatch(RunEvent::Started(None));
        };
        *last_id.borrow_mut() += 1;
        let id = *last_id.borrow();
        run.dispatch(RunEvent::Started(Some(Attempt {
            id,
            input: input.clone(),
            plan,
            outcome: outcome.clone(),
        })));
        let run = run.clone();
        let hear = move |event| run.dispatch(RunEvent::Heard(id, question, Box::new(event)));
        ticket.replace(Some(workers.main.start(Work::Fit(id, input.clone(), question), hear)));
    });
    use_memo(outcome, |name| run.dispatch(RunEvent::Renamed(name.clone())));
    let cancel = use_callback((), move |(), ()| {
        ticket.take();
        run.dispatch(RunEvent::Cancelled);
    });
    let setter = retries.setter();
    (cancel, use_callback(*retries, move |(), retries| setter.set(retries + 1)))
}

fn ask_again(workers: &Workers, id: FitId, question: Question, run: &UseReducerHandle<Run>) -> Ticket {
    let run = run.dispatcher();
    workers.main.start(Work::Query(id, AskAgain(question).into()), move |event: Event<Results>| {
        if let Event::Done(results) = event {
            run.dispatch(RunEvent::Answered(id, question, Box::new(results)));
        }
    })
}

#[hook]
pub fn use_workers() -> Workers {
    use_context().expect("the app provides the workers")
}

#[hook]
pub fn use_fitting() -> Fitting {
    use_context().expect("the app provides the fit's state")
}

#[hook]
pub fn use_shown() -> Shown {
    use_context().expect("the app provides the results")
}

/// The results on screen. Only for views within `WithResults`, which shows them once there are some.
#[hook]
pub fn use_fitted() -> Fitted {
    use_context().expect("this view is within WithResults")
}
