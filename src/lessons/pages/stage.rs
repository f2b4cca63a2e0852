//! A scene's pictures and tables, and the numbers set out beneath them.

use std::rc::Rc;

use upsilon_figures::kit::Colour;
use upsilon_figures::{Cell, DataTable, Tone};
use yew::prelude::*;

use super::picture::PictureView;
use crate::components::{TableView, tone_class};
use crate::hooks::use_width;
use crate::lessons::kit::{Change, Part, Scene};

/// On a wider stage, pictures are magnified instead of stretched, for the back of a room.
const DRAWN_WIDTH: f64 = 640.0;

#[derive(Properties)]
pub struct StageProps {
    pub scene: Rc<Scene>,
    pub onchange: Callback<Change>,
}

impl PartialEq for StageProps {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.scene, &other.scene)
    }
}

#[component]
pub fn Stage(StageProps { scene, onchange }: &StageProps) -> Html {
    let node = use_node_ref();
    let zoom = use_width(&node).map_or(1.0, |width| (f64::from(width) / DRAWN_WIDTH).max(1.0));
    let part = |part: &Part| match part {
        Part::Picture(picture) => html! { <PictureView picture={picture.clone()} {zoom} {onchange} /> },
        Part::Table(table) => html! { <TableView table={table.clone()} /> },
        Part::League(table, colours, key, chosen) => league(table, colours, key, *chosen, onchange),
    };
    let readout = |&(label, place): &(&'static str, usize)| {
        let (name, text) = &scene.numbers[place];
        html! { <div><dt>{label}</dt><dd data-number={*name}>{text}</dd></div> }
    };
    html! {
        <>
            <div ref={node} class={classes!("exhibits", scene.is_split.then_some("split"))}>
                { for scene.parts.iter().map(part) }
            </div>
            if !scene.readouts.is_empty() {
                <dl class="readouts">{ for scene.readouts.iter().map(readout) }</dl>
            }
        </>
    }
}

/// The table's first column, which repeats the diagonal, is left out.
fn league(
    table: &DataTable,
    colours: &[Colour],
    key: &'static str,
    chosen: usize,
    onchange: &Callback<Change>,
) -> Html {
    let row = |(row, cells): (usize, &Vec<Cell>)| {
        let cell = |(column, cell): (usize, &Cell)| {
            if cell.tone == Tone::Diagonal {
                let style = format!("background: {}", colours[row]);
                return html! { <th scope="row"><span class="swatch" {style} />{&cell.text}</th> };
            }
            let number = row * colours.len() + column;
            let (median, interval) = cell.text.split_once(' ').unwrap_or_default();
            let label = format!("{} against {}: {}", table.columns[column + 1], cells[0].text, cell.text);
            let onclick = onchange.reform(move |_| (key, number.to_string()));
            html! {
                <td class={tone_class(cell.tone)}>
                    <button aria-label={label} aria-pressed={(number == chosen).to_string()} {onclick}>
                        <b>{median}</b>{" "}<span>{interval}</span>
                    </button>
                </td>
            }
        };
        html! { <tr>{ for cells[1..].iter().enumerate().map(cell) }</tr> }
    };
    html! {
        <table class="lesson-league" aria-label={table.title.clone()}>
            <tbody>{ for table.rows.iter().enumerate().map(row) }</tbody>
        </table>
    }
}
