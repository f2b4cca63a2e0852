//! A step's settings, which the URL follows a moment behind.

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use gloo::utils::window;
use yew::prelude::*;

use super::EMBED;
use crate::hooks::{replace_route, use_route};
use crate::lessons::kit::{Change, Settings};
use crate::state::Route;

/// Browsers limit how often a page may change its URL, which a drag would exceed.
const REST_MS: u32 = 200;

#[derive(Default, PartialEq)]
pub struct Chosen(pub Settings);

pub enum Edit {
    Set(Change),
    Reset,
    Replace(Settings),
}

impl Reducible for Chosen {
    type Action = Edit;

    fn reduce(self: Rc<Self>, edit: Edit) -> Rc<Self> {
        let mut settings = self.0.clone();
        match edit {
            Edit::Set((key, value)) => drop(settings.insert(key.into(), value)),
            Edit::Reset => settings.retain(|key, _| key == EMBED),
            Edit::Replace(others) => settings = others,
        }
        Rc::new(Self(settings))
    }
}

/// For a component that lives as long as its step is on screen.
#[hook]
pub fn use_settings() -> UseReducerHandle<Chosen> {
    let route = use_route();
    let chosen = use_reducer_eq(|| Chosen(route.params.clone()));
    let path = use_memo((), |()| route.path.clone());
    let in_url = use_mut_ref(|| route.params.clone());
    use_effect_with(route.params.clone(), {
        let (edit, in_url) = (chosen.dispatcher(), in_url.clone());
        move |params| {
            if in_url.replace(params.clone()) != *params {
                edit.dispatch(Edit::Replace(params.clone()));
            }
        }
    });
    use_effect_with(chosen.0.clone(), move |settings| {
        let params = settings.clone();
        let timeout = Timeout::new(REST_MS, move || {
            let is_still_here = Route::parse(&window().location().hash().unwrap_or_default()).path == *path;
            if is_still_here && in_url.replace(params.clone()) != params {
                replace_route(&Route { path: (*path).clone(), params });
            }
        });
        || drop(timeout)
    });
    chosen
}
