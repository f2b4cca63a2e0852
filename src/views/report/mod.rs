//! The Report section: the files to hand in, the scripts for an assessor, and the methods in words.

mod files;
mod making;
mod methods;
mod scripts;

use yew::prelude::*;

#[component]
pub fn Report() -> Html {
    html! {
        <>
            <div class="columns">
                <files::Files />
                <scripts::Scripts />
            </div>
            <methods::Methods />
        </>
    }
}
