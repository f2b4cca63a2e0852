//! Every pair's effect, as a league table and as a list.

use yew::prelude::*;

use super::list::{Listing, PairList};
use crate::views::matrix::LeagueTable;

#[component]
pub fn AllPairs() -> Html {
    html! {
        <>
            <LeagueTable />
            <PairList of={Listing::Effects} />
        </>
    }
}
