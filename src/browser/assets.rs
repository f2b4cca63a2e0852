//! The site's own files.

use js_sys::WebAssembly;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlScriptElement, Response};

async fn fetch(url: &str) -> Result<Response, JsValue> {
    let response: Response =
        JsFuture::from(gloo::utils::window().fetch_with_str(url)).await?.unchecked_into();
    if response.ok() { Ok(response) } else { Err(format!("{url} could not be loaded").into()) }
}

pub async fn text(url: &str) -> Result<String, JsValue> {
    Ok(JsFuture::from(fetch(url).await?.text()?).await?.as_string().unwrap_or_default())
}

pub async fn module(url: &str) -> Result<WebAssembly::Module, JsValue> {
    let bytes = JsFuture::from(fetch(url).await?.array_buffer()?).await?;
    Ok(JsFuture::from(WebAssembly::compile(&bytes)).await?.unchecked_into())
}

/// The JavaScript that runs this program.
pub async fn own_script() -> Result<String, JsValue> {
    let script = gloo::utils::document().get_element_by_id("app-script").ok_or("the page has no script")?;
    text(&script.unchecked_into::<HtmlScriptElement>().src()).await
}
