//! The worker that reads workbooks and old encodings. Their libraries are larger than the page, so it
//! loads on first use. It names nothing in the page's library, which so is not linked into it.

use gloo::events::EventListener;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsCast;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

/// Answers `[bytes, sheet or null]` with a `Result<Imported, Problems>` as JSON.
fn main() {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    EventListener::new(&scope.clone(), "message", move |event| {
        let request: Array = event.unchecked_ref::<MessageEvent>().data().unchecked_into();
        let bytes = request.get(0).unchecked_into::<Uint8Array>().to_vec();
        let imported = upsilon_import::import(&bytes, request.get(1).as_string().as_deref());
        let answer = serde_json::to_string(&imported).expect("a table is plain data");
        scope.post_message(&answer.into()).expect("text can be cloned");
    })
    .forget();
}
