//! Every treatment against every other: the league table and the matrix of υ.

use std::ops::Range;
use std::rc::Rc;

use upsilon_engine::table::TreatmentId;
use upsilon_report::{League, Subject, Tone, tables};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::components::{Card, Field, Select, TableActions, tone_class};
use crate::hooks::use_fitted;
use crate::state::Route;

/// A larger network is shown a block at a time.
const BLOCK: usize = 25;
/// Past this, the diagonal may scroll out of sight, so the edges carry the names too.
const MOST_WITHOUT_EDGES: usize = 6;

#[derive(Properties, PartialEq)]
pub struct CardProps {
    #[prop_or_default]
    pub class: Classes,
}

#[component]
pub fn LeagueTable(props: &CardProps) -> Html {
    let fitted = use_fitted();
    let league = League(fitted.subject());
    let (caption, key) = (format!("{} Select a cell for more.", league.sentence()), league.key());
    let actions = html! { <TableActions table={move |()| Rc::new(League(fitted.subject()).table())} /> };
    html! {
        <Card title="League table" {caption} {actions} class={props.class.clone()}>
            <Matrix kind={Kind::League} />
            <p class="hint">{key}</p>
        </Card>
    }
}

#[component]
pub fn UpsilonMatrix(props: &CardProps) -> Html {
    let fitted = use_fitted();
    let caption = tables::upsilon_sentence(fitted.subject());
    let actions =
        html! { <TableActions table={move |()| Rc::new(tables::upsilon_matrix(fitted.subject()))} /> };
    html! {
        <Card title="Superiority index υ" {caption} {actions} class={props.class.clone()}>
            <Matrix kind={Kind::Upsilon} />
            <p class="hint">{"Blue cells reach the threshold. Yellow ones are too close to call. Select a cell for more."}</p>
        </Card>
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    League,
    Upsilon,
}

impl Kind {
    /// A cell's figure, the words after it, and its shade.
    fn cell(self, subject: Subject, row: TreatmentId, column: TreatmentId) -> Option<(String, String, Tone)> {
        match self {
            Self::League => {
                League(subject).cell(row, column).map(|cell| (cell.median, cell.interval, cell.tone))
            }
            Self::Upsilon => subject.results.superiority_of(column, row).map(|_| {
                let cell = tables::upsilon(subject, row, column);
                let verdict = match cell.tone {
                    Tone::Benefit => "shown",
                    Tone::Caution => "too close to call",
                    _ => "",
                };
                (cell.text, verdict.into(), cell.tone)
            }),
        }
    }
}

#[derive(Properties, PartialEq)]
struct MatrixProps {
    kind: Kind,
}

#[component]
fn Matrix(props: &MatrixProps) -> Html {
    let fitted = use_fitted();
    let (subject, names) = (fitted.subject(), &fitted.results.treatments);
    let (row_block, column_block) = (use_state(|| 0), use_state(|| 0));
    let blocks: Vec<Range<usize>> =
        (0..names.len()).step_by(BLOCK).map(|start| start..names.len().min(start + BLOCK)).collect();
    let [rows, columns] =
        [*row_block, *column_block].map(|block| blocks.get(block).unwrap_or(&blocks[0]).clone());
    let picker = |label: &'static str, block: &UseStateHandle<usize>| {
        let option = |(index, range): (usize, &Range<usize>)| {
            (index, format!("{} to {}", names[range.start], names[range.end - 1]).into())
        };
        let (options, setter): (Vec<_>, _) =
            (blocks.iter().enumerate().map(option).collect(), block.setter());
        html! { <Field {label}><Select<usize> {options} value={**block} onchange={move |block| setter.set(block)} /></Field> }
    };

    // The table is one stop for Tab, and the arrow keys move within it.
    let mut is_first = true;
    let mut cell = |row: usize, column: usize| match props.kind.cell(
        subject,
        TreatmentId(row),
        TreatmentId(column),
    ) {
        Some((figure, rest, tone)) => {
            let href = Route::to_pair(&names[column], &names[row]).to_string();
            let tabindex = if std::mem::take(&mut is_first) { "0" } else { "-1" };
            html! { <td class={tone_class(tone)}><a {href} {tabindex}><b>{figure}</b>{" "}<span>{rest}</span></a></td> }
        }
        None if row == column => {
            let style = format!("background: {}", subject.colour(&names[row]));
            html! { <td class="diagonal"><span class="swatch" {style} />{&names[row]}</td> }
        }
        None => html! { <td>{upsilon_report::numbers::MISSING}</td> },
    };
    let body: Html = rows
        .map(|row| html! { <tr><th scope="row">{&names[row]}</th>{ for columns.clone().map(|column| cell(row, column)) }</tr> })
        .collect();
    html! {
        <>
            if blocks.len() > 1 {
                <div class="fields">{picker("Columns", &column_block)}{picker("Rows", &row_block)}</div>
            }
            <div class="scroller table-scroller">
                <table class={classes!("matrix", (names.len() > MOST_WITHOUT_EDGES).then_some("edged"))} style={format!("--columns: {}", columns.len())} onkeydown={move_focus}>
                    <thead><tr><td />{ for names[columns.clone()].iter().map(|name| html! { <th scope="col">{name}</th> }) }</tr></thead>
                    <tbody>{body}</tbody>
                </table>
            </div>
        </>
    }
}

/// Focuses the next link in the arrow's direction.
fn move_focus(event: KeyboardEvent) {
    let (down, across) = match event.key().as_str() {
        "ArrowUp" => (-1, 0),
        "ArrowDown" => (1, 0),
        "ArrowLeft" => (0, -1),
        "ArrowRight" => (0, 1),
        _ => return,
    };
    let place = |element: &Element| {
        std::iter::successors(Some(element.clone()), Element::previous_element_sibling).count() as i32
    };
    let next = || {
        let cell = event.target_unchecked_into::<Element>().parent_element()?;
        let row = cell.parent_element()?;
        let (body, row, column) = (row.parent_element()?, place(&row), place(&cell));
        (1..=BLOCK as i32).find_map(|step| {
            let selector =
                format!("tr:nth-child({}) > :nth-child({}) > a", row + down * step, column + across * step);
            body.query_selector(&selector).ok()?
        })
    };
    if let Some(link) = next().filter(|_| !event.alt_key() && !event.meta_key()) {
        event.prevent_default();
        let _ = link.unchecked_into::<HtmlElement>().focus();
    }
}
