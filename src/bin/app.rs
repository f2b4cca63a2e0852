//! One program serves as the page and as its sampling workers, so that the engine ships once.

fn main() {
    match web_sys::window() {
        Some(_) => upsilon_page::start_page(),
        None => upsilon_page::worker::serve(),
    }
}
