//! The whole analysis as a report, a workbook or an archive.

use upsilon_engine::analysis::Analysis;
use upsilon_engine::words::counted;
use upsilon_report::contents::{Depth, Format};
use upsilon_report::file_stem;
use yew::prelude::*;

use super::making::use_making;
use crate::components::{Card, Notice, Tone};
use crate::hooks::use_current;
use crate::worker::documents::Order;

#[component]
pub fn Files() -> Html {
    let (session, making) = (use_current().session, use_making());
    let is_full = use_state(|| true);
    let depth = if *is_full { Depth::Full } else { Depth::Quick };
    let offer = |format: Format| {
        let (session, start) = (session.clone(), making.start.clone());
        let onclick = move |_| {
            let analysis = &session.analysis;
            start.emit((Order::Report(analysis.clone(), depth, format), file_name(analysis, format)));
        };
        let class = classes!("button", (format == Format::Word).then_some("primary"));
        html! { <li><button {class} {onclick}>{label(format)}</button><span>{format.about()}</span></li> }
    };
    let outcomes = &session.analysis.outcomes;
    let scenarios = outcomes.iter().map(|outcome| outcome.scenarios.len()).sum();
    let holds = format!(
        "The data, network, methods, results, checks, references and PRISMA-NMA items{}{}.",
        if outcomes.len() > 1 { format!(" of all {} outcomes", outcomes.len()) } else { String::new() },
        if scenarios > 0 {
            format!(", with {} beside the base case", counted(scenarios, "scenario", "scenarios"))
        } else {
            String::new()
        },
    );
    let onchange = {
        let is_full = is_full.clone();
        move |_| is_full.set(!*is_full)
    };
    html! {
        <Card title="Hand in" caption={holds} class="wide">
            if outcomes.iter().any(|outcome| outcome.model.better.is_none()) {
                <Notice tone={Tone::Warn}>
                    {"Say which direction is better for every outcome first, or the report can speak only of higher and lower."}
                </Notice>
            }
            <ul class="offers">{ for Format::ALL.map(offer) }</ul>
            <label class="offer-option">
                <input type="checkbox" checked={*is_full} {onchange} />
                {"Run the robustness grid and every node split, which in a large network takes minutes"}
            </label>
            {making.view}
        </Card>
    }
}

fn label(format: Format) -> &'static str {
    match format {
        Format::Word => "Word report",
        Format::Html => "HTML report",
        Format::Excel => "Excel workbook",
        Format::Archive => "Archive (zip)",
    }
}

fn file_name(analysis: &Analysis, format: Format) -> String {
    let name = if let [only] = &analysis.outcomes[..] { &only.name } else { "" };
    format!("{}-{}", file_stem(name), format.file())
}
