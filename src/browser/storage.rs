//! The browser's `localStorage` and `sessionStorage`, either of which may be full or blocked.

use gloo::utils::window;
use web_sys::Storage;

use crate::state::{Fault, Library, Shelf};

/// Blocked storage is absent, or throws when it is asked for.
pub fn library() -> Library {
    let [lasting, tab] =
        [window().local_storage(), window().session_storage()].map(|storage| storage.ok().flatten());
    Library::new(Box::new(lasting), Box::new(tab), js_sys::Date::now)
}

impl Shelf for Option<Storage> {
    fn keys(&self) -> Vec<String> {
        let Some(storage) = self else { return Vec::new() };
        (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?).collect()
    }

    fn get(&self, key: &str) -> Option<String> {
        self.as_ref()?.get_item(key).ok()?
    }

    fn set(&self, key: &str, text: &str) -> Result<(), Fault> {
        self.as_ref().ok_or(Fault::Blocked)?.set_item(key, text).map_err(|error| {
            let name = js_sys::Error::from(error).name();
            if name == "QuotaExceededError" { Fault::Full } else { Fault::Blocked }
        })
    }

    fn remove(&self, key: &str) {
        if let Some(storage) = self {
            let _ = storage.remove_item(key);
        }
    }
}
