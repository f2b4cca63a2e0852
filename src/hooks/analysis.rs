//! The open analysis: what the user chose, and what follows from it without sampling.

use std::rc::Rc;

use upsilon_engine::model::ModelSpec;
use upsilon_engine::posterior::Question;
use upsilon_engine::table::Table;
use upsilon_engine::{Plan, Problems};
use yew::prelude::*;

use crate::state::{Action, Input, Parsed, Session};

/// Changes the analysis. It never causes a redraw itself.
#[derive(Clone, PartialEq)]
pub struct Store(Callback<Action>);

impl Store {
    pub fn dispatch(&self, action: Action) {
        self.0.emit(action);
    }

    /// A control's callback, which puts its value into the model on screen.
    pub fn edit_model<T: 'static>(&self, edit: impl Fn(&mut ModelSpec, T) + Clone + 'static) -> Callback<T> {
        let store = self.clone();
        Callback::from(move |value| {
            let edit = edit.clone();
            store.dispatch(Action::EditModel(Box::new(move |model| edit(model, value))));
        })
    }

    /// The same for anything else in the session.
    pub fn edit<T: 'static>(&self, edit: impl Fn(&mut Session, T) + Clone + 'static) -> Callback<T> {
        let store = self.clone();
        Callback::from(move |value| {
            let edit = edit.clone();
            store.dispatch(Action::Edit(Box::new(move |session| edit(session, value))));
        })
    }
}

/// The outcome and scenario on screen, read and planned.
#[derive(Clone)]
pub struct Current {
    pub session: Rc<Session>,
    /// The model with gaps where defaults apply.
    pub chosen: Rc<ModelSpec>,
    pub table: Result<Rc<Table>, Problems>,
    pub input: Rc<Input>,
    /// Its model has every default filled in, and no question.
    pub plan: Result<Rc<Plan>, Problems>,
    /// `None` without a plan.
    pub question: Option<Question>,
}

/// All else is derived from the session.
impl PartialEq for Current {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.session, &other.session)
    }
}

#[derive(Properties, PartialEq)]
pub struct AnalysisProps {
    /// The session that the page opens on.
    pub first: Rc<Session>,
    /// Told of each change at once, as drawing it may take long or fail.
    pub onchange: Callback<Rc<Session>>,
    pub children: Html,
}

#[component]
pub fn AnalysisProvider(props: &AnalysisProps) -> Html {
    let (session, store) = use_session(props.first.clone(), props.onchange.clone());
    let outcome = session.outcome();
    let reading = |model: &ModelSpec| (model.reading.clone(), model.exclude.clone());
    let read = use_memo((Rc::<str>::from(outcome.table.as_str()), reading(&outcome.model)), |(text, _)| {
        let parsed = Parsed::of(text, &outcome.model.reading, &outcome.model.exclude);
        (text.clone(), parsed.table().cloned().map(Rc::new))
    });
    let (text, table) = (*read).clone();

    let chosen = Rc::new(session.chosen());
    let spec = match (session.scenario(), &table) {
        (Some(scenario), Ok(table)) => scenario.spec(table, &outcome.model),
        _ => Ok((*chosen).clone()),
    };
    let asked = spec.as_ref().unwrap_or(&chosen);
    let planned = use_memo(Input::new(text, asked.clone()), |input| {
        let is_read_alike = reading(&input.model) == reading(&outcome.model);
        let plan = if is_read_alike {
            table.clone().and_then(|table| Plan::new(&table, &input.model))
        } else {
            input.plan()
        };
        (Rc::new(input.clone()), plan.map(Rc::new))
    });
    let (input, plan) = (*planned).clone();
    let question = plan.as_ref().ok().map(|plan| Question {
        better: asked.better,
        margin: asked.margin.unwrap_or(plan.model.margin),
        threshold: asked.threshold.unwrap_or(plan.model.threshold),
        at: session.at,
    });
    let current = Current { plan: spec.and(plan), session, chosen, table, input, question };
    html! {
        <ContextProvider<Store> context={store}>
            <ContextProvider<Current> context={current}>{props.children.clone()}</ContextProvider<Current>>
        </ContextProvider<Store>>
    }
}

#[hook]
fn use_session(first: Rc<Session>, onchange: Callback<Rc<Session>>) -> (Rc<Session>, Store) {
    let (latest, redraw) = (use_mut_ref(|| first), use_force_update());
    let session = latest.borrow().clone();
    let dispatch = use_callback(onchange, move |action, onchange| {
        let mut next = latest.borrow().clone();
        Rc::make_mut(&mut next).apply(action);
        if next != *latest.borrow() {
            latest.replace(next.clone());
            onchange.emit(next);
            redraw.force_update();
        }
    });
    (session, Store(dispatch))
}

#[hook]
pub fn use_store() -> Store {
    use_context().expect("the app provides the store")
}

#[hook]
pub fn use_current() -> Current {
    use_context().expect("the app provides the analysis")
}
