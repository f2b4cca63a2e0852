//! Each study's own estimate beside its shrunken effect.

use yew::prelude::*;

use crate::components::FigureCard;
use crate::hooks::use_fitted;

#[component]
pub fn Studies() -> Html {
    let fitted = use_fitted();
    html! { <FigureCard figure={upsilon_figures::study_effects(fitted.subject())} /> }
}
