//! Questions put to the draws behind the results on screen.

use std::rc::Rc;

use yew::prelude::*;

use super::{use_fitted, use_messenger, use_workers};
use crate::browser::download;
use crate::components::Tone;
use crate::state::Fitted;
use crate::worker::queries::Query;
use crate::worker::{Event, File, Work};

pub struct Answer<T> {
    /// The results that were on screen when it was asked. Draw the value with these.
    pub fitted: Fitted,
    pub value: Rc<T>,
    /// Whether a newer answer is awaited.
    pub is_stale: bool,
}

/// The latest answer, which stays until the next arrives. For views within `WithResults`.
#[hook]
pub fn use_query<Q: Query>(query: Q) -> Option<Answer<Q::Output>> {
    let (main, fitted) = (use_workers().main, use_fitted());
    let latest = use_state(|| None::<(Fitted, Q, Rc<Q::Output>)>);
    let setter = latest.setter();
    use_memo((fitted.clone(), query.clone()), move |(fitted, query)| {
        let (fitted, query) = (fitted.clone(), query.clone());
        main.start(Work::Query(fitted.id, query.clone().into()), move |event| {
            if let Event::Done(value) = event {
                setter.set(Some((fitted.clone(), query.clone(), Rc::new(value))));
            }
        })
    });
    let (asked_of, asked, value) = (*latest).clone()?;
    Some(Answer { is_stale: asked_of != fitted || asked != query, fitted: asked_of, value })
}

/// Downloads the file that a query makes from a fit's draws, under the given name.
#[hook]
pub fn use_download<Q: Query<Output = File>>() -> Callback<(Fitted, Q, String)> {
    let (main, messenger) = (use_workers().main, use_messenger());
    Callback::from(move |(fitted, query, name): (Fitted, Q, String)| {
        let messenger = messenger.clone();
        let save = move |event| match event {
            Event::Done(File(blob)) => download::save(&name, blob),
            Event::Refused(problems) => messenger.say(Tone::Bad, problems.to_string()),
            _ => {}
        };
        main.start(Work::Query(fitted.id, query.into()), save).detach();
    })
}
