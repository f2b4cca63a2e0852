//! Views that the route chooses between, and the links to them.

use yew::prelude::*;

use crate::hooks::use_route;
use crate::state::Route;

pub struct Page {
    /// Its segment of the route's path.
    pub slug: &'static str,
    pub name: &'static str,
    pub view: fn() -> Html,
}

impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        self.slug == other.slug
    }
}

#[derive(Properties, PartialEq)]
pub struct LinksProps {
    pub pages: &'static [Page],
    pub current: &'static str,
    /// What each link's path starts with.
    #[prop_or_default]
    pub prefix: AttrValue,
    pub label: AttrValue,
    pub class: Classes,
}

#[component]
pub fn PageLinks(props: &LinksProps) -> Html {
    let link = |page: &Page| {
        let href = Route::to(&format!("{}{}", props.prefix, page.slug)).to_string();
        html! { <a {href} aria-current={(page.slug == props.current).then_some("page")}>{page.name}</a> }
    };
    html! { <nav class={props.class.clone()} aria-label={&props.label}>{ for props.pages.iter().map(link) }</nav> }
}

#[derive(Properties, PartialEq)]
pub struct SubPagesProps {
    /// The first shows unless the route names another.
    pub pages: &'static [Page],
}

/// The pages within a section.
#[component]
pub fn SubPages(props: &SubPagesProps) -> Html {
    let route = use_route();
    let page = props.pages.iter().find(|page| page.slug == route.segment(1)).unwrap_or(&props.pages[0]);
    html! {
        <>
            <PageLinks class="subtabs" label="Pages in this section" pages={props.pages} current={page.slug}
                prefix={format!("{}/", route.segment(0))} />
            {(page.view)()}
        </>
    }
}
