//! Starts workers from blobs, which inherit the page's security policy and work from a file.

use gloo::file::{Blob, ObjectUrl};
use js_sys::WebAssembly;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Worker;

use super::assets;

/// Runs `main` on the first message, which holds the module, and makes every failure an `error` event.
const START: &str = "
;onunhandledrejection = (event) => { throw event.reason; };
onmessage = (event) => { onmessage = null; wasm_bindgen.initSync({ module: event.data }); };";

/// A Rust binary, compiled once for any number of workers.
#[derive(Clone)]
pub struct Program {
    script: ObjectUrl,
    module: WebAssembly::Module,
}

impl Program {
    fn new(script: String, module: WebAssembly::Module) -> Self {
        let script = Blob::new_with_options((script + START).as_str(), Some("text/javascript"));
        Self { script: script.into(), module }
    }

    /// The program that is running now.
    pub async fn own() -> Result<Self, JsValue> {
        Ok(Self::new(assets::own_script().await?, wasm_bindgen::module().unchecked_into()))
    }

    /// Another binary, which `index.html` lists with `data-type="worker"`.
    pub async fn load(name: &str) -> Result<Self, JsValue> {
        let (script, module) = (format!("{name}.js"), format!("{name}_bg.wasm"));
        let (script, module) =
            futures::future::try_join(assets::text(&script), assets::module(&module)).await?;
        Ok(Self::new(script, module))
    }

    /// Messages may be posted at once: they wait until `main` has returned.
    pub fn spawn(&self) -> Result<Worker, JsValue> {
        let worker = Worker::new(&self.script)?;
        worker.post_message(&self.module)?;
        Ok(worker)
    }
}
