//! The browser's services, behind plain functions.

pub mod assets;
pub mod clipboard;
pub mod download;
pub mod files;
pub mod png;
pub mod spawn;
pub mod storage;

use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

pub async fn bytes_of(blob: &web_sys::Blob) -> Result<Vec<u8>, JsValue> {
    Ok(js_sys::Uint8Array::new(&JsFuture::from(blob.array_buffer()).await?).to_vec())
}

/// What a thrown value says.
pub fn error_text(error: JsValue) -> String {
    match error.dyn_ref::<js_sys::Error>() {
        Some(error) => error.message().into(),
        None => error.as_string().unwrap_or_else(|| "unknown error".into()),
    }
}
