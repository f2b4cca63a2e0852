//! The Upsilon page. `docs/architecture.md` has the map.

pub mod browser;
pub mod components;
pub mod glossary;
pub mod hooks;
pub mod state;
pub mod views;
pub mod worker;

/// Replaces the page's placeholder with the app.
pub fn start_page() {
    let root = gloo::utils::document().get_element_by_id("app").expect("index.html has the app's root");
    yew::Renderer::<views::App>::with_root(root).render();
}
