//! Every pair's effect, as a league table and as a list.

use std::rc::Rc;

use upsilon_report::tables;
use yew::prelude::*;

use crate::components::TableCard;
use crate::hooks::use_fitted;
use crate::views::matrix::LeagueTable;

#[component]
pub fn AllPairs() -> Html {
    let fitted = use_fitted();
    html! {
        <>
            <LeagueTable />
            <TableCard table={Rc::new(tables::pairs(fitted.subject()))} />
        </>
    }
}
