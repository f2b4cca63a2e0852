//! The ways to bring in a table or a saved analysis: an example, a file, a drop or a paste.

use std::cell::Cell;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::document;
use upsilon_engine::analysis::{Analysis, Outcome};
use upsilon_engine::{Plan, Problems, examples};
use upsilon_import::Imported;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, Element, File, HtmlInputElement};
use yew::prelude::*;

use crate::browser::files;
use crate::components::{Menu, Tone};
use crate::hooks::{Messenger, Store, navigate, use_messenger, use_store};
use crate::state::{Action, Parsed, Route, Session, Workbook};

thread_local! {
    /// Counts what has been opened, so that a slow file cannot replace something opened after it.
    static OPENINGS: Cell<u32> = const { Cell::new(0) };
}

/// Replaces the open analysis.
#[derive(Clone, PartialEq)]
pub struct Opener {
    store: Store,
    messenger: Messenger,
}

#[hook]
pub fn use_opener() -> Opener {
    Opener { store: use_store(), messenger: use_messenger() }
}

impl Opener {
    pub fn analysis(&self, analysis: Analysis) {
        self.session(Session::new(analysis));
    }

    pub fn session(&self, session: Session) {
        OPENINGS.set(OPENINGS.get() + 1);
        self.messenger.clear();
        self.store.dispatch(Action::Open(Box::new(session)));
    }

    /// A table is opened whatever its faults, so that they can be mended. A damaged analysis changes nothing.
    pub fn text(&self, text: String) {
        if Analysis::is_one(&text) {
            return Analysis::read(&text)
                .map_or_else(|problems| self.refuse(problems), |read| self.analysis(read));
        }
        let outcome = Outcome { table: text, ..Outcome::default() };
        let parsed = Parsed::of(&outcome.table, &outcome.model.reading, &[]);
        if parsed.table().and_then(|table| Plan::new(table, &outcome.model)).is_err() {
            navigate(&Route::to("data"));
        }
        self.analysis(Analysis::new(vec![outcome]));
    }

    pub async fn file(&self, file: File) {
        let turn = OPENINGS.get() + 1;
        OPENINGS.set(turn);
        let read = async {
            let bytes = files::bytes(&file).await?;
            let imported = match upsilon_import::import_utf8(&bytes) {
                Some(imported) => imported,
                None => {
                    self.set_waiting(true);
                    files::import(&bytes, None).await
                }
            };
            Ok((imported?, bytes))
        };
        match read.await {
            _ if OPENINGS.get() != turn => {}
            Ok((Imported { text, sheets, sheet: Some(sheet) }, bytes)) if sheets.len() > 1 => {
                self.text(text);
                self.offer_sheets(Workbook {
                    name: file.name(),
                    bytes: bytes.into(),
                    sheets,
                    taken: (sheet, 0),
                });
            }
            Ok((imported, _)) => self.text(imported.text),
            Err(problems) => self.refuse(problems),
        }
    }

    /// The sheet was a guess, so the user sees it beside the means to choose another.
    fn offer_sheets(&self, workbook: Workbook) {
        self.store.dispatch(Action::Edit(Box::new(|session| session.workbook = Some(workbook))));
        navigate(&Route::to("data"));
    }

    fn set_waiting(&self, awaits_file: bool) {
        self.store.dispatch(Action::Edit(Box::new(move |session| session.awaits_file = awaits_file)));
    }

    fn refuse(&self, problems: Problems) {
        self.set_waiting(false);
        self.messenger.say(Tone::Bad, problems.to_string());
    }
}

#[component]
pub fn OpenFile() -> Html {
    let opener = use_opener();
    let onchange = move |event: Event| {
        let (opener, input) = (opener.clone(), event.target_unchecked_into::<HtmlInputElement>());
        let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
        wasm_bindgen_futures::spawn_local(async move {
            opener.file(file).await;
            // Or choosing the same file again would be no change.
            input.set_value("");
        });
    };
    html! { <label class="button primary">{"Open file"}<input class="unseen" type="file" {onchange} /></label> }
}

#[component]
pub fn NewTable() -> Html {
    let opener = use_opener();
    html! { <button class="button" onclick={move |_| opener.text(String::new())}>{"New table"}</button> }
}

#[component]
pub fn Examples() -> Html {
    let opener = use_opener();
    let item = |example: examples::Example| {
        let opener = opener.clone();
        let onclick = move |_| opener.analysis(Analysis::new(vec![example.to_outcome()]));
        html! {
            <button class="menu-item" {onclick}>
                {example.title}
                <span class="hint">{format!("{}: {}", example.outcome, example.measure.name())}</span>
            </button>
        }
    };
    html! { <Menu label="Examples">{ for examples::ALL.map(item) }</Menu> }
}

/// Opens a file that is dropped anywhere, and a table that is pasted outside any box.
#[component]
pub fn DropAndPaste() -> Html {
    let opener = use_opener();
    let is_over = use_state_eq(|| false);
    let setter = is_over.setter();
    use_effect_with(opener, move |opener| {
        let listen = |kind: &'static str| {
            let (opener, is_over) = (opener.clone(), setter.clone());
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&document(), kind, options, move |event| match kind {
                "paste" => paste(event.unchecked_ref(), &opener),
                _ => is_over.set(drag(event.unchecked_ref(), &opener)),
            })
        };
        let listeners = ["dragover", "dragleave", "drop", "paste"].map(listen);
        || drop(listeners)
    });
    html! { if *is_over { <div class="drop-veil">{"Drop a table or a saved analysis to open it"}</div> } }
}

/// Returns whether a file is still being held over the page.
fn drag(event: &DragEvent, opener: &Opener) -> bool {
    let Some(data) = event.data_transfer().filter(|data| data.types().includes(&"Files".into(), 0)) else {
        return false;
    };
    event.prevent_default();
    match event.type_().as_str() {
        "drop" => {
            if let Some(file) = data.files().and_then(|files| files.get(0)) {
                let opener = opener.clone();
                wasm_bindgen_futures::spawn_local(async move { opener.file(file).await });
            }
            false
        }
        "dragleave" => event.related_target().is_some(),
        _ => true,
    }
}

fn paste(event: &ClipboardEvent, opener: &Opener) {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    let is_in_box = target.is_some_and(|target| target.matches("input.input, textarea").unwrap_or(false));
    let text = event.clipboard_data().and_then(|data| data.get_data("text/plain").ok()).unwrap_or_default();
    let is_tabular = text.lines().filter(|line| line.contains([',', ';', '\t'])).count() >= 2;
    if !is_in_box && (is_tabular || Analysis::is_one(&text)) {
        event.prevent_default();
        opener.text(text);
    }
}
