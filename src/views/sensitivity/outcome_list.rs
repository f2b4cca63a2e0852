//! Adds, names, shows and removes outcomes.

use upsilon_engine::Problems;
use upsilon_engine::analysis::{Analysis, Outcome};
use upsilon_engine::words::{counted, listed};
use web_sys::{File, HtmlInputElement};
use yew::prelude::*;

use super::parts::{Entry, use_removal};
use crate::browser::files;
use crate::components::{Card, Tone};
use crate::hooks::{navigate, use_current, use_messenger, use_store};
use crate::state::Route;

#[component]
pub fn OutcomeList() -> Html {
    let (session, store, remove, messenger) =
        (use_current().session, use_store(), use_removal(), use_messenger());
    let analysis = &session.analysis;
    let entry = |(index, outcome): (usize, &Outcome)| {
        let about = match outcome.scenarios.len() {
            _ if outcome.table.trim().is_empty() => "No table yet".into(),
            0 => "No scenarios".into(),
            count => counted(count, "scenario", "scenarios"),
        };
        html! {
            <Entry label={format!("Name of outcome {}", index + 1)} name={analysis.outcome_name(index)} {about}
                onrename={store.edit(move |session, name: String| session.rename_outcome(index, &name))}
                is_shown={session.outcome == index} onshow={store.edit(move |session, ()| session.select(index, None))}
                onremove={(analysis.outcomes.len() > 1).then(|| remove.reform(move |()| (index, None)))} />
        }
    };
    let add = store.edit(|session, outcomes: Vec<Outcome>| {
        outcomes.into_iter().for_each(|new| session.add_outcome(new))
    });
    let onblank = add.reform(|_| {
        navigate(&Route::to("data"));
        vec![Outcome::default()]
    });
    let oncopy = store.edit(|session, _: MouseEvent| session.add_outcome(session.outcome().clone()));
    let onfile = move |event: Event| {
        let (add, messenger, input) =
            (add.clone(), messenger.clone(), event.target_unchecked_into::<HtmlInputElement>());
        let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
        wasm_bindgen_futures::spawn_local(async move {
            match outcomes_in(&file).await {
                Ok((outcomes, note)) => {
                    add.emit(outcomes);
                    note.into_iter().for_each(|note| messenger.say(Tone::Plain, note));
                }
                Err(problems) => messenger.say(Tone::Bad, problems.to_string()),
            }
            input.set_value("");
        });
    };
    html! {
        <Card title="Outcomes" caption="Each outcome has its own table, model and scenarios. All are saved together.">
            <ul class="entries">{ for analysis.outcomes.iter().enumerate().map(entry) }</ul>
            <div class="row">
                <label class="button">{"Add from a file"}<input class="unseen" type="file" onchange={onfile} /></label>
                <button class="button" onclick={onblank}>{"Add an empty table"}</button>
                <button class="button" onclick={oncopy}>{"Add a copy"}</button>
            </div>
        </Card>
    }
}

/// A saved analysis's outcomes, each of a workbook's sheets that holds trials, or one table; and what to say of it.
async fn outcomes_in(file: &File) -> Result<(Vec<Outcome>, Option<String>), Problems> {
    let bytes = files::bytes(file).await?;
    let first = files::import(&bytes, None).await?;
    if Analysis::is_one(&first.text) {
        return Ok((Analysis::read(&first.text)?.outcomes, None));
    }
    let outcome = |name: &str, table: String| Outcome { name: name.into(), table, ..Outcome::default() };
    let mut sheets = Vec::new();
    for sheet in first.sheets.iter().filter(|_| first.sheets.len() > 1) {
        let read = files::import(&bytes, Some(sheet)).await.map(|imported| outcome(sheet, imported.text));
        sheets.extend(read.ok().filter(|outcome| outcome.plan(None).is_ok()));
    }
    if sheets.is_empty() {
        let name = file.name();
        return Ok((vec![outcome(name.rsplit_once('.').map_or(&name, |(stem, _)| stem), first.text)], None));
    }
    let skipped = listed(first.sheets.iter().filter(|&name| sheets.iter().all(|added| added.name != *name)));
    let note = (!skipped.is_empty())
        .then(|| format!("These sheets hold no table that can be fitted, and were not added: {skipped}."));
    Ok((sheets, note))
}
