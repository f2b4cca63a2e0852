//! The Data section: the table in a grid, and its studies, treatments and network.

mod grid;
mod network;
mod problems;
mod read;
mod reading;
mod start;
mod studies;
mod table;
mod treatments;

use std::rc::Rc;

use yew::prelude::*;

use self::read::{Read, use_reading};
use crate::components::{Page, SubPages};

const PAGES: &[Page] = &[
    Page { slug: "table", name: "Table", view: || html! { <table::TablePage /> } },
    Page { slug: "studies", name: "Studies", view: || html! { <studies::Studies /> } },
    Page { slug: "treatments", name: "Treatments", view: || html! { <treatments::Treatments /> } },
    Page { slug: "network", name: "Network", view: || html! { <network::NetworkPage /> } },
];

#[component]
pub fn Data() -> Html {
    let context = use_reading();
    html! {
        <ContextProvider<Rc<Read>> {context}><SubPages pages={PAGES} /></ContextProvider<Rc<Read>>>
    }
}
