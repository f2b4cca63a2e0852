//! What every page of the Data section shares: the table as it was read, and the means to change it.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use upsilon_engine::model::ModelSpec;
use upsilon_engine::network::Network;
use upsilon_engine::table::{Findings, Sheet};
use yew::prelude::*;

use crate::components::{Notice, Tone};
use crate::hooks::{Store, use_current, use_store};
use crate::state::editor::choices;
use crate::state::{Action, Input, Parsed, Session};

/// The table on screen under the model on screen, with or without faults.
#[derive(Default)]
pub struct Read {
    pub sheet: Rc<Sheet>,
    pub findings: Rc<Findings>,
    /// Of the studies that could be read. It may be disconnected.
    pub network: Option<Network>,
    pub excluded: BTreeSet<String>,
    /// Each row's index among the findings' studies.
    owners: HashMap<usize, usize>,
}

impl PartialEq for Read {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Read {
    fn new(Input { table, model }: &Input) -> Self {
        let Parsed { sheet, findings, .. } = Parsed::of(table, &model.reading, &model.exclude);
        let exclude = [&model.exclude[..], &findings.table.unread].concat();
        let readable = ModelSpec { exclude, ..model.clone() };
        let network = Network::new(&findings.table, &readable)
            .or_else(|_| Network::new(&findings.table, &ModelSpec { reference: None, ..readable }));
        let studies = findings.studies.iter().enumerate();
        let owners =
            studies.flat_map(|(index, study)| study.rows.iter().map(move |&row| (row, index))).collect();
        Self {
            sheet,
            network: network.ok(),
            excluded: model.exclude.iter().cloned().collect(),
            owners,
            findings,
        }
    }

    /// The study that a row belongs to, and whether it is the study's first.
    pub fn study_at(&self, row: usize) -> Option<(&String, bool)> {
        let study = &self.findings.studies[*self.owners.get(&row)?];
        Some((&study.name, study.rows[0] == row))
    }
}

#[hook]
pub fn use_reading() -> Rc<Read> {
    let input = use_current().input;

    use_memo(input, |input| Read::new(input))
}

#[hook]
pub fn use_read() -> Rc<Read> {
    use_context().expect("this view is within the Data section")
}

/// Makes changes that Undo can take back.
#[derive(Clone, PartialEq)]
pub struct Editor(pub Store);

#[hook]
pub fn use_editor() -> Editor {
    Editor(use_store())
}

impl Editor {
    pub fn change(&self, change: impl FnOnce(&mut Session) + 'static) {
        self.0.dispatch(Action::Edit(Box::new(|session| session.undoably(change))));
    }

    /// A control's callback, which changes the session.
    pub fn on<T: 'static>(&self, change: impl Fn(&mut Session, T) + Clone + 'static) -> Callback<T> {
        self.0.edit(move |session, value| session.undoably(|session| change(session, value)))
    }

    /// A control's callback, which changes the model on screen.
    pub fn on_model<T: 'static>(&self, change: impl Fn(&mut ModelSpec, T) + Clone + 'static) -> Callback<T> {
        self.on(move |session, value| session.choose(|model| change(model, value)))
    }

    /// Includes or excludes studies.
    pub fn on_inclusion<T: 'static>(&self, studies: Rc<[String]>, includes: bool) -> Callback<T> {
        self.on_model(move |model, _| match includes {
            true => choices::include(model, &studies),
            false => choices::exclude(model, &studies, ""),
        })
    }
}

/// Says why a page has nothing, or not everything, to show.
pub fn unready(text: &'static str) -> Html {
    let actions = html! { <a class="button" href="#data">{"Go to the table"}</a> };
    html! { <Notice tone={Tone::Warn} {actions}>{text}</Notice> }
}

/// Reminds the user that a scenario is on screen.
#[component]
pub fn ScenarioNote() -> Html {
    let current = use_current();
    let Some(scenario) = current.session.scenario() else { return Html::default() };
    html! {
        <Notice>
            {format!("Exclusions, merges and order belong to the scenario \"{}\". The cells are shared with the base case.", scenario.name)}
        </Notice>
    }
}
