//! The index υ for every ordered pair, with its decisions.

use yew::prelude::*;

use super::list::{Listing, PairList};
use crate::components::Term;
use crate::views::matrix::UpsilonMatrix;
use crate::views::sidebar::Threshold;
use crate::views::trust::FitBadges;

#[component]
pub fn Superiority() -> Html {
    html! {
        <>
            <div class="lead-and-field">
                <div class="findings">
                    <p class="lead">
                        <Term of="upsilon">{"The index υ"}</Term>
                        {" is the probability that one treatment beats another by more than the "}
                        <Term of="margin">{"margin"}</Term>
                        {". It is only as good as the model. Looking at many pairs, or choosing the margin afterwards, \
                          voids its reading as a test."}
                    </p>
                    <div class="row"><FitBadges /></div>
                </div>
                <Threshold />
            </div>
            <UpsilonMatrix />
            <PairList of={Listing::Decisions} />
        </>
    }
}
