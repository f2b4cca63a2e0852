//! Hands a file to the user.

use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
pub use upsilon_report::file_name;
use wasm_bindgen::JsCast;
use web_sys::HtmlAnchorElement;

pub const CSV: &str = "text/csv;charset=utf-8";
pub const JSON: &str = "application/json";
pub const SVG: &str = "image/svg+xml";

/// A browser reads the blob some time after the click.
const KEEP_URL_MS: u32 = 60_000;

pub fn save(name: &str, blob: Blob) {
    let url = ObjectUrl::from(blob);
    let link = gloo::utils::document().create_element("a").expect("a is a valid tag");
    let link: HtmlAnchorElement = link.unchecked_into();
    link.set_href(&url);
    link.set_download(name);
    link.click();
    Timeout::new(KEEP_URL_MS, move || drop(url)).forget();
}

pub fn save_text(name: &str, media_type: &str, text: &str) {
    save(name, Blob::new_with_options(text, Some(media_type)));
}
