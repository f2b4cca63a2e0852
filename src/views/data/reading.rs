//! How the table was read, and the choices that settle what the reader will not guess.

use upsilon_engine::table::{DataKind, DecimalMark, Findings, Shape};
use upsilon_engine::words::counted;
use yew::prelude::*;

use super::problems::located;
use super::read::{use_editor, use_read};
use super::table::ControlProps;
use crate::browser::files;
use crate::components::{Card, Disclosure, Field, NumberInput, Select, Tone};
use crate::hooks::{use_current, use_messenger};
use crate::state::Workbook;

/// How many conversions are listed at first, and at each press of "Show more".
const AT_ONCE: usize = 100;

/// "Binary data, one row for each arm".
pub fn understood(findings: &Findings) -> Option<String> {
    let kind = match findings.layout.kind? {
        DataKind::Binary => "Binary data",
        DataKind::Rate => "Rates",
        DataKind::Continuous => "Means",
        DataKind::Ordered => "Ordered categories",
        DataKind::Relative => "Effects",
    };
    let shape = match findings.layout.shape {
        Shape::Long => "one row for each arm",
        Shape::Wide => "with arms side by side",
        Shape::Pairs => "one row for each comparison",
    };
    Some(format!("{kind}, {shape}"))
}

#[component]
pub fn HowRead(props: &ControlProps) -> Html {
    let (current, read, editor) = (use_current(), use_read(), use_editor());
    let shown = use_state(|| AT_ONCE);
    let (reading, findings) = (&current.chosen.reading, &read.findings);
    let conversions = &findings.table.conversions;
    if findings.studies.is_empty() && *reading == Default::default() {
        return Html::default();
    }
    let caption = understood(findings).map(|understood| match conversions.len() {
        0 => format!("{understood}. Nothing was converted or skipped."),
        count => format!("{understood}, and {}.", counted(count, "conversion", "conversions")),
    });
    let item = |conversion| html! { <li>{located(conversion, &read, &props.control)}</li> };
    html! {
        <Card title="How the table was read" {caption}>
            if !conversions.is_empty() {
                <ul class="remarks plain" tabindex="0" aria-label="Conversions">{ for conversions.iter().take(*shown).map(item) }</ul>
            }
            if *shown < conversions.len() {
                <div><button class="button" onclick={move |_| shown.set(*shown + AT_ONCE)}>{"Show more"}</button></div>
            }
            if reading.correlation.is_some() {
                <CorrelationField />
            }
            if reading.decimal_mark.is_some() {
                <DecimalMarkField />
            } else if findings.faults.is_empty() {
                <Disclosure summary="Points and commas"><DecimalMarkField /></Disclosure>
            }
            if !reading.columns.is_empty() {
                <div class="row hint">
                    {format!("You chose the role of {}.", counted(reading.columns.len(), "column", "columns"))}
                    <button class="button" onclick={editor.on(|session, _| session.assign_role(None))}>{"Reset roles"}</button>
                </div>
            }
        </Card>
    }
}

#[component]
pub fn DecimalMarkField() -> Html {
    let (current, editor) = (use_current(), use_editor());
    let options = vec![
        (None, "As the table shows".into()),
        (Some(DecimalMark::Point), "Point: 1,204.5".into()),
        (Some(DecimalMark::Comma), "Comma: 1.204,5".into()),
    ];
    html! {
        <Field label="Decimal mark">
            <Select<Option<DecimalMark>> {options} value={current.chosen.reading.decimal_mark}
                onchange={editor.on(|session, mark| session.read_as(|reading| reading.decimal_mark = mark))} />
        </Field>
    }
}

#[component]
pub fn CorrelationField() -> Html {
    let (current, editor) = (use_current(), use_editor());
    let check = Callback::from(|value: f64| {
        (!(0.0..=0.99).contains(&value)).then_some("Enter a number from 0 to 0.99.")
    });
    html! {
        <Field label="Assumed correlation" term="assumed-correlation"
            hint="For multi-arm studies that do not give their covariance. Arms of equal size give 0.5.">
            <NumberInput value={current.chosen.reading.correlation} placeholder="None" {check}
                onchange={editor.on_model(|model, correlation| model.reading.correlation = correlation)} />
        </Field>
    }
}

/// The sheets of the workbook that was last opened. Any outcome can take one.
#[component]
pub fn SheetChoice() -> Html {
    let (current, editor, messenger) = (use_current(), use_editor(), use_messenger());
    let wanted = use_state(|| None::<String>);
    let turns = use_mut_ref(|| 0);
    let Some(Workbook { name, bytes, sheets, taken }) = current.session.workbook.clone() else {
        return Html::default();
    };
    let outcome = current.session.outcome;
    let value = (*wanted).clone().or((taken.1 == outcome).then_some(taken.0)).unwrap_or_default();
    let is_busy = wanted.is_some();
    let onchange = move |sheet: String| {
        let (bytes, editor, messenger) = (bytes.clone(), editor.clone(), messenger.clone());
        let (wanted, turns) = (wanted.setter(), turns.clone());
        wanted.set(Some(sheet.clone()));
        let turn = turns.replace_with(|turn| *turn + 1) + 1;
        wasm_bindgen_futures::spawn_local(async move {
            let imported = files::import(&bytes, Some(&sheet)).await;
            if *turns.borrow() != turn {
                return;
            }
            wanted.set(None);
            match imported {
                Ok(imported) => {
                    editor.change(move |session| session.take_sheet(&bytes, (sheet, outcome), imported.text))
                }
                Err(problems) => messenger.say(Tone::Bad, problems.to_string()),
            }
        });
    };
    let options: Vec<_> = sheets.iter().map(|sheet| (sheet.clone(), sheet.clone().into())).collect();
    html! {
        <div class="sheet-choice" aria-busy={is_busy.to_string()}>
            <Field label="Sheet" hint={format!("{name} has {} sheets. Choosing another replaces the table.", sheets.len())}>
                <Select<String> {options} {value} {onchange} />
            </Field>
        </div>
    }
}
