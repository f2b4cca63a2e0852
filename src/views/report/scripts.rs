//! The model on screen and its data, for JAGS and Stan.

use upsilon_report::file_stem;
use upsilon_report::scripts::why_not_stan;
use yew::prelude::*;

use super::making::use_making;
use crate::components::Card;
use crate::hooks::use_fitted;
use crate::state::Input;
use crate::worker::documents::Order;

#[component]
pub fn Scripts() -> Html {
    let (fitted, making) = (use_fitted(), use_making());
    let obstacle = why_not_stan(&fitted.plan);
    let setting = fitted.subject().model_setting();
    let onclick = making.start.reform(move |_| {
        let input = Input { table: fitted.input.table.clone(), model: fitted.results.model.spec() };
        (Order::Scripts(input.into()), format!("{}-scripts.zip", file_stem(&fitted.outcome)))
    });
    html! {
        <Card title="Scripts for an assessor" caption="They repeat the fit on screen without Upsilon." class="narrow">
            <p>{"The model, its priors, the data and starting values, with instructions."}</p>
            <p class="hint">{setting}</p>
            <div><button class="button" {onclick}>{if obstacle.is_some() { "JAGS script (zip)" } else { "JAGS and Stan scripts (zip)" }}</button></div>
            if let Some(obstacle) = obstacle {
                <p class="hint">{obstacle}</p>
            }
            {making.view}
        </Card>
    }
}
