//! The bar at the top: the areas, and the ways to bring in, keep and share an analysis.

use yew::prelude::*;

use super::keep::{Recent, Save, Share};
use super::open::{Examples, NewTable, OpenFile};
use crate::components::{Page, PageLinks};

#[derive(Properties, PartialEq)]
pub struct HeaderProps {
    pub areas: &'static [Page],
    pub current: &'static str,
}

#[component]
pub fn Header(props: &HeaderProps) -> Html {
    let icon = Html::from_html_unchecked(include_str!("../../static/icon.svg").into());
    html! {
        <header class="header">
            <h1 class="brand">{icon}{"Upsilon"}</h1>
            if props.areas.len() > 1 {
                <PageLinks class="areas" label="Areas" pages={props.areas} current={props.current} />
            }
            <div class="header-actions row">
                <span class="privacy">{"Your data stay on this computer"}</span>
                <Examples />
                <NewTable />
                <OpenFile />
                <Recent />
                <Save />
                <Share keeps_view={props.current == props.areas[0].slug} />
            </div>
        </header>
    }
}
