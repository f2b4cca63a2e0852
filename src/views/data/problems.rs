//! Every fault and likely slip, each leading to its cell and offering its remedy.

use upsilon_engine::table::MOST_LISTED;
use upsilon_engine::words::counted;
use upsilon_engine::{Problem, Remedy};
use yew::prelude::*;

use super::grid::Control;
use super::read::{Read, use_editor, use_read};
use super::reading::{CorrelationField, DecimalMarkField};
use super::start::is_blank;
use super::table::ControlProps;
use crate::components::Card;
use crate::hooks::use_current;
use crate::state::editor::{At, choices};

const ROLES_HINT: &str = "Choose each column's role in the list at its top. Where a row holds several arms, also choose the arm that each column belongs to.";
const FAULTY: &str = "Its data are incomplete or faulty";

#[component]
pub fn Problems(props: &ControlProps) -> Html {
    let (current, read, editor) = (use_current(), use_read(), use_editor());
    let findings = &read.findings;
    let is_disconnected = read.network.as_ref().is_some_and(|network| network.parts().len() > 1);
    let faults = match &current.plan {
        _ if is_blank(&read) => &[][..],
        Err(problems) if findings.faults.is_empty() && !is_disconnected => &problems.0,
        _ => &findings.faults,
    };
    let title = match faults.len() {
        count if count > MOST_LISTED => format!("More than {MOST_LISTED} problems"),
        count => counted(count, "problem", "problems"),
    };
    let offers = |remedy| faults.iter().any(|fault| fault.remedy == Some(remedy));
    let fault = |fault: &Problem| {
        let study = fault.place.row.and_then(|row| read.study_at(row)).map(|(study, _)| [study.clone()]);
        let exclude = study.map(|study| {
            let label = format!("Exclude {}", study[0]);
            let onclick = editor.on_model(move |model, _| choices::exclude(model, &study, FAULTY));
            html! { <button class="link-button" aria-label={label} {onclick}>{"Exclude"}</button> }
        });
        html! { <li>{located(fault, &read, &props.control)}{exclude}</li> }
    };
    let warnings = &findings.table.warnings;
    let slip = |slip: &Problem| html! { <li>{located(slip, &read, &props.control)}</li> };
    html! {
        <>
            if !faults.is_empty() {
                <Card {title} class="remarks-card bad"
                    caption="There are no new results until each is mended.">
                    <ul class="remarks" tabindex="0" aria-label="Problems">{ for faults.iter().map(fault) }</ul>
                    if offers(Remedy::AssignRoles) {
                        <p class="hint">{ROLES_HINT}</p>
                    }
                    if offers(Remedy::ChooseDecimalMark) {
                        <DecimalMarkField />
                    }
                    if offers(Remedy::AssumeCorrelation) {
                        <CorrelationField />
                    }
                </Card>
            }
            if !warnings.is_empty() {
                <Card title="Worth a second look" class="remarks-card warn" caption="These do not stop the analysis.">
                    <ul class="remarks" tabindex="0" aria-label="Likely slips">{ for warnings.iter().map(slip) }</ul>
                </Card>
            }
        </>
    }
}

/// A remark that, if it has a place, takes the grid there.
pub fn located(remark: &Problem, read: &Read, control: &Control) -> Html {
    let Some(row) = remark.place.row else { return html! { <span>{&remark.message}</span> } };
    let column = remark.place.column;
    let wants_role = remark.remedy == Some(Remedy::AssignRoles);
    let unknown = (0..read.findings.layout.columns.len()).find(|&column| control.is_unknown(column));
    let onclick = control.on(move |control, _: MouseEvent| match column.or(unknown).filter(|_| wants_role) {
        Some(column) => control.show_role(At { row, column }),
        None => control.show(At { row, column: column.unwrap_or(0) }),
    });
    html! { <button class="remark" title="Show in the table" {onclick}>{&remark.message}</button> }
}
