//! The blank templates, offered while the table has no studies.

use yew::prelude::*;

use super::read::{Read, use_editor, use_read};
use super::table::ControlProps;
use crate::components::Card;
use crate::state::editor::{At, TEMPLATES, Template};

/// Whether there is at most a first row.
pub fn is_blank(read: &Read) -> bool {
    (1..read.sheet.height()).all(|row| read.sheet.row(row).all(|cell| cell.trim().is_empty()))
        && read.findings.layout.header_row.is_some() == read.sheet.row(0).any(|cell| !cell.trim().is_empty())
}

#[component]
pub fn Start(props: &ControlProps) -> Html {
    let (read, editor) = (use_read(), use_editor());
    if !is_blank(&read) && read.findings.layout.header_row.is_some() {
        return Html::default();
    }
    let choice = |template: Template| {
        let (editor, is_chosen) = (editor.clone(), read.sheet.row(0).eq(template.headers.split(", ")));
        let onclick = props.control.on(move |control, _: MouseEvent| {
            editor.change(move |session| session.head_table(template));
            control.show(At { row: 1, column: 0 });
        });
        html! {
            <button class="menu-item" aria-pressed={is_chosen.to_string()} {onclick}>
                <strong>{template.name}</strong>{" "}<code>{template.headers}</code>
                <span class="hint">{template.hint}</span>
            </button>
        }
    };
    html! {
        <Card title="Start a table" caption="Choose the kind of data, or type your own headers. You can also paste a table, or drop a file here.">
            <div class="templates">{ for TEMPLATES.map(choice) }</div>
        </Card>
    }
}
