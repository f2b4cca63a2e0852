//! A table of results, and a card that adds its copy and download.

use std::rc::Rc;

use upsilon_report::{Cell, DataTable, Tone, clipboard};
use yew::prelude::*;

use super::{Card, CopyButton};
use crate::browser::download::{CSV, file_name, save_text};

/// About how many cells are drawn at first, and at each press of "Show more".
const CELLS_AT_ONCE: usize = 1_000;

pub(super) fn save_csv(table: &DataTable) {
    save_text(&file_name(&table.title, "csv"), CSV, &upsilon_report::csv(table));
}

/// The class that shades a cell.
pub fn tone_class(tone: Tone) -> Option<&'static str> {
    match tone {
        Tone::Plain => None,
        Tone::Benefit => Some("benefit"),
        Tone::Harm => Some("harm"),
        Tone::Caution => Some("caution"),
        Tone::Diagonal => Some("diagonal"),
    }
}

#[derive(Properties, PartialEq)]
pub struct ViewProps {
    pub table: Rc<DataTable>,
    /// Buttons for the end of each row, if there are any.
    #[prop_or_default]
    pub controls: Rc<Vec<Html>>,
}

#[component]
pub fn TableView(props: &ViewProps) -> Html {
    let table = &props.table;
    let batches = use_state(|| 1);
    let shown = (*batches * CELLS_AT_ONCE).div_ceil(table.columns.len().max(1));
    let alignments: Vec<_> =
        (0..table.columns.len()).map(|column| table.is_numeric(column).then_some("number")).collect();
    let heading =
        |(name, &class): (&String, &Option<&'static str>)| html! { <th scope="col" {class}>{name}</th> };
    let cell = |(column, cell): (usize, &Cell)| {
        let class = classes!(alignments[column], tone_class(cell.tone));
        match column {
            0 => html! { <th scope="row" {class}>{&cell.text}</th> },
            _ => html! { <td {class}>{&cell.text}</td> },
        }
    };
    let row = |(index, cells): (usize, &Vec<Cell>)| {
        let controls =
            props.controls.get(index).map(|controls| html! { <td class="controls">{controls.clone()}</td> });
        html! { <tr>{ for cells.iter().enumerate().map(cell) }{controls}</tr> }
    };
    let corner = props
        .controls
        .first()
        .map(|_| html! { <th scope="col"><span class="unseen">{"Actions"}</span></th> });
    html! {
        <>
            <div class="scroller table-scroller" tabindex="0">
                <table class="table" aria-label={table.title.clone()}>
                    <thead><tr>{ for table.columns.iter().zip(&alignments).map(heading) }{corner}</tr></thead>
                    <tbody>{ for table.rows.iter().take(shown).enumerate().map(row) }</tbody>
                </table>
            </div>
            if shown < table.rows.len() {
                <div class="row hint">
                    {format!("The first {shown} of {} rows.", table.rows.len())}
                    <button class="button" onclick={move |_| batches.set(*batches + 1)}>{"Show more"}</button>
                </div>
            }
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct ActionsProps {
    /// Called only when a button is pressed, so a large table need not be built before.
    pub table: Callback<(), Rc<DataTable>>,
}

#[component]
pub fn TableActions(props: &ActionsProps) -> Html {
    let table = props.table.clone();
    let forms = move |()| {
        let table = table.emit(());
        vec![("text/html", clipboard::html(&table)), ("text/plain", clipboard::text(&table))]
    };
    let table = props.table.clone();
    let oncsv = move |_| save_csv(&table.emit(()));
    html! {
        <>
            <CopyButton title="Copy as a table" {forms} />
            <button class="link-button" title="Download as CSV" onclick={oncsv}>{"CSV"}</button>
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct TableProps {
    pub table: Rc<DataTable>,
    #[prop_or_default]
    pub is_stale: bool,
    #[prop_or_default]
    pub class: Classes,
    /// Goes below the table.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn TableCard(props: &TableProps) -> Html {
    let table = props.table.clone();
    let actions = html! { <TableActions table={move |()| table.clone()} /> };
    let class = classes!(props.class.clone(), props.is_stale.then_some("stale"));
    html! {
        <Card title={props.table.title.clone()} {actions} {class}>
            <TableView table={props.table.clone()} />
            {props.children.clone()}
            <p class="hint">{&props.table.caption}</p>
        </Card>
    }
}
