//! Copies to the clipboard.

use std::cell::Cell;
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, HtmlDocument};

/// Offers one content under each of its media types, and says whether the browser took it.
/// Unlike the asynchronous clipboard, a `copy` event also works on a site without HTTPS.
pub fn copy(forms: Vec<(&'static str, String)>) -> bool {
    let document: HtmlDocument = gloo::utils::document().unchecked_into();
    let copied = Rc::new(Cell::new(false));
    let options = EventListenerOptions::enable_prevent_default();
    let _listener = EventListener::once_with_options(&document, "copy", options, {
        let copied = copied.clone();
        move |event| {
            let Some(data) = event.unchecked_ref::<ClipboardEvent>().clipboard_data() else { return };
            event.prevent_default();
            copied.set(forms.iter().all(|(media_type, content)| data.set_data(media_type, content).is_ok()));
        }
    });
    document.exec_command("copy").is_ok() && copied.get()
}
