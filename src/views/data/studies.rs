//! The studies, each with a tick to include it and a reason if it is left out.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use upsilon_engine::model::ModelSpec;
use upsilon_engine::table::{Note, Study, StudyRows, Table};
use upsilon_engine::words::{counted, listed};
use upsilon_figures::numbers::{MISSING, count};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::read::{Editor, ScenarioNote, unready, use_editor, use_read};
use crate::components::{Card, TextInput};
use crate::hooks::use_current;
use crate::state::Route;
use crate::state::editor::choices;

/// How many studies are listed at first, and at each press of "Show more".
const AT_ONCE: usize = 100;
const MOST_NOTE_COLUMNS: usize = 4;
const MOST_BESIDE_THE_GRID: usize = 6;

/// A study as the list shows it.
struct Line<'a> {
    rows: &'a StudyRows,
    /// `None` if it has faults.
    study: Option<&'a Study>,
    treatments: String,
    notes: Vec<String>,
}

impl<'a> Line<'a> {
    fn new(rows: &'a StudyRows, study: Option<&'a Study>, table: &Table) -> Self {
        let note = |note: &Note| match note {
            Note::Missing => String::new(),
            Note::Number(value) => value.to_string(),
            Note::Text(text) => text.clone(),
            Note::Varies => "varies".into(),
        };
        let arms = study.iter().flat_map(|study| &study.arms);
        let notes = (0..table.notes.len())
            .map(|index| study.map(|study| note(&study.notes[index])).unwrap_or_default());
        Self {
            rows,
            study,
            treatments: listed(arms.map(|arm| &table.treatments[arm.treatment.0])),
            notes: notes.collect(),
        }
    }

    fn mentions(&self, text: &str) -> bool {
        [&self.rows.name, &self.treatments]
            .into_iter()
            .chain(&self.notes)
            .any(|own| own.to_lowercase().contains(text))
    }

    fn row(&self, is_excluded: bool, model: &ModelSpec, editor: &Editor) -> Html {
        let name = &self.rows.name;
        let people =
            self.study.and_then(|study| study.arms.iter().map(|arm| arm.people).sum::<Option<f64>>());
        let href = Route::to("data/table").with("row", (self.rows.rows[0] + 1).to_string()).to_string();
        html! {
            <tr key={name.as_str()} class={classes!(is_excluded.then_some("excluded"))}>
                <td>
                    <input type="checkbox" aria-label={format!("Include {name}")} checked={!is_excluded}
                        onchange={editor.on_inclusion(Rc::from([name.clone()]), is_excluded)} />
                </td>
                <th scope="row"><a {href} title="Show in the table">{name}</a></th>
                <td class="treatments">{&self.treatments}</td>
                <td class="number">{people.map_or(MISSING.into(), count)}</td>
                { for self.notes.iter().take(MOST_NOTE_COLUMNS).map(|note| html! { <td>{note}</td> }) }
                <td class="reason">
                    if is_excluded {
                        {reason(name, model, editor)}
                    } else if self.study.is_none() {
                        <span class="chip bad">{"Has problems"}</span>
                    } else if self.study.is_some_and(|study| study.arms.len() < 2) {
                        <span class="chip warn">{"One arm compares nothing"}</span>
                    }
                </td>
            </tr>
        }
    }
}

fn reason(study: &str, model: &ModelSpec, editor: &Editor) -> Html {
    let (name, value) = (study.to_owned(), model.exclusion_reasons.get(study).cloned().unwrap_or_default());
    let onchange = editor.on_model(move |model, reason: String| choices::give_reason(model, &name, &reason));
    html! { <TextInput label={format!("Reason for excluding {study}")} placeholder="Why? The report will say." {value} {onchange} /> }
}

#[component]
pub fn Studies() -> Html {
    let (current, read, editor) = (use_current(), use_read(), use_editor());
    let (filter, shown) = (use_state(String::new), use_state(|| AT_ONCE));
    let (studies, table) = (&read.findings.studies, &read.findings.table);
    if studies.is_empty() {
        return unready("No study has been read from the table yet.");
    }
    let readable: HashMap<&String, &Study> = table.studies.iter().map(|study| (&study.name, study)).collect();
    let text = filter.trim().to_lowercase();
    let lines = studies.iter().map(|rows| Line::new(rows, readable.get(&rows.name).copied(), table));
    let lines: Vec<Line> = lines.filter(|line| text.is_empty() || line.mentions(&text)).collect();
    let names: Rc<[String]> = lines.iter().map(|line| line.rows.name.clone()).collect();
    let excluded = |names: &[String]| names.iter().filter(|name| read.excluded.contains(*name)).count();
    let which = if text.is_empty() { "all".to_owned() } else { format!("these {}", lines.len()) };
    let included = studies.iter().filter(|study| !read.excluded.contains(&study.name)).count();
    let caption = format!(
        "{included} of {} included. An excluded study stays in the table.",
        counted(studies.len(), "study", "studies")
    );
    let setter = filter.setter();
    let oninput =
        move |event: InputEvent| setter.set(event.target_unchecked_into::<HtmlInputElement>().value());
    let row = |line: &Line| line.row(read.excluded.contains(&line.rows.name), &current.chosen, &editor);
    html! {
        <>
            <ScenarioNote />
            <Card title="Studies" {caption}>
                <div class="row">
                    <input class="input filter" type="search" aria-label="Filter the studies"
                        placeholder="Filter by name, treatment or note" value={(*filter).clone()} {oninput} />
                    <button class="button" disabled={excluded(&names) == 0} onclick={editor.on_inclusion(names.clone(), true)}>
                        {format!("Include {which}")}
                    </button>
                    <button class="button" disabled={excluded(&names) == names.len()} onclick={editor.on_inclusion(names.clone(), false)}>
                        {format!("Exclude {which}")}
                    </button>
                    <UndoButton />
                </div>
                <div class="scroller table-scroller">
                    <table class="table choices" aria-label="Studies">
                        <thead>
                            <tr>
                                <th scope="col">{"Include"}</th><th scope="col">{"Study"}</th><th scope="col">{"Treatments"}</th>
                                <th scope="col" class="number">{"People"}</th>
                                { for table.notes.iter().take(MOST_NOTE_COLUMNS).map(|note| html! { <th scope="col">{note}</th> }) }
                                <th scope="col">{"Reason for leaving out"}</th>
                            </tr>
                        </thead>
                        <tbody>{ for lines.iter().take(*shown).map(row) }</tbody>
                    </table>
                </div>
                if lines.is_empty() {
                    <p class="hint">{"No study matches."}</p>
                } else if *shown < lines.len() {
                    <div class="row hint">
                        {format!("The first {} of {} studies.", *shown, lines.len())}
                        <button class="button" onclick={move |_| shown.set(*shown + AT_ONCE)}>{"Show more"}</button>
                    </div>
                }
            </Card>
        </>
    }
}

#[component]
pub fn UndoButton() -> Html {
    let ([can_undo, _], editor) = (use_current().session.can_travel(), use_editor());
    html! { <button class="button" disabled={!can_undo} onclick={editor.0.edit(|session, _| session.undo())}>{"Undo"}</button> }
}

/// The excluded studies and their reasons, beside the grid. The latest comes first.
#[component]
pub fn Excluded() -> Html {
    let (current, editor) = (use_current(), use_editor());
    let mut seen = BTreeSet::new();
    let studies: Vec<&String> =
        current.chosen.exclude.iter().rev().filter(|study| seen.insert(*study)).collect();
    if studies.is_empty() {
        return Html::default();
    }
    let item = |&study: &&String| {
        html! {
            <li key={study.as_str()}>
                <strong>{study}</strong>
                <button class="link-button" aria-label={format!("Bring back {study}")}
                    onclick={editor.on_inclusion(Rc::from([study.clone()]), true)}>{"Bring back"}</button>
                {reason(study, &current.chosen, &editor)}
            </li>
        }
    };
    let actions = html! { <a class="link-button" href="#data/studies">{"All studies"}</a> };
    html! {
        <Card title={counted(studies.len(), "study is excluded", "studies are excluded")} {actions}>
            <ul class="exclusions">{ for studies.iter().take(MOST_BESIDE_THE_GRID).map(item) }</ul>
            if studies.len() > MOST_BESIDE_THE_GRID {
                <p class="hint">{format!("And {} more.", studies.len() - MOST_BESIDE_THE_GRID)}</p>
            }
        </Card>
    }
}
