//! The grid's rows, each of which can become a scenario.

use std::rc::Rc;

use upsilon_engine::decision::{Finding, GridRow};
use upsilon_engine::table::TreatmentId;
use upsilon_report::Tone as Shade;
use yew::prelude::*;

use super::robustness::Answers;
use crate::components::{Card, TableActions, TableView, Tone};
use crate::hooks::{Message, navigate, use_fitted, use_messenger, use_store};
use crate::state::Route;

#[derive(Properties, PartialEq)]
pub struct GridProps {
    pub answers: Answers,
    pub pair: [TreatmentId; 2],
}

#[component]
pub fn GridTable(props: &GridProps) -> Html {
    let (fitted, store, messenger) = (use_fitted(), use_store(), use_messenger());
    let is_filtered = use_state(|| false);
    let robustness = props.answers.robustness(&fitted);
    let whole = Rc::new(robustness.table(props.pair));

    let add = store.edit(|session, row: GridRow| _ = session.add_scenario(&row.name, |spec| row.apply(spec)));
    let keep = Callback::from(move |row: GridRow| {
        let text = format!("“{}” is now a scenario.", row.name).into();
        let compare = Callback::from(|()| navigate(&Route::to("sensitivity/scenarios")));
        messenger.show(Message {
            tone: Tone::Good,
            text,
            action: Some(("Compare scenarios".into(), compare)),
        });
        add.emit(row);
    });
    let button = |&(row, finding): &(&GridRow, Finding)| match finding {
        Finding::Fitted(_) | Finding::Awaited => {
            let (label, row) = (format!("Add scenario: {}", row.name), row.clone());
            html! { <button class="link-button" aria-label={label} onclick={keep.reform(move |_| row.clone())}>{"Add scenario"}</button> }
        }
        _ => Html::default(),
    };
    let buttons = [Html::default()].into_iter().chain(robustness.findings.iter().map(button));
    let lines = whole.rows.iter().cloned().zip(buttons).enumerate();
    let is_notable = |cells: &[upsilon_report::Cell]| cells.iter().any(|cell| cell.tone != Shade::Plain);
    let (rows, controls): (Vec<_>, Vec<_>) = lines
        .filter(|(index, line)| !*is_filtered || *index == 0 || is_notable(&line.0))
        .map(|(_, line)| line)
        .unzip();
    let shown = upsilon_report::DataTable {
        rows,
        columns: whole.columns.clone(),
        title: whole.title.clone(),
        caption: String::new(),
    };

    let (title, caption, pressed) = (whole.title.clone(), whole.caption.clone(), is_filtered.to_string());
    let actions = html! {
        <>
            <button class="link-button" aria-pressed={pressed} onclick={move |_| is_filtered.set(!*is_filtered)}>{"Only changes"}</button>
            <TableActions table={move |()| whole.clone()} />
        </>
    };
    html! {
        <Card {title} {actions} class="wrapping robustness">
            <TableView table={Rc::new(shown)} controls={Rc::new(controls)} />
            <p class="hint">{caption}</p>
        </Card>
    }
}
