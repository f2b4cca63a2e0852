//! Whether to trust the results: a badge for each check, and the sentence behind it.

use upsilon_report::{Level, Topic, checks};
use yew::prelude::*;

use crate::components::{Notice, Tone};
use crate::hooks::use_fitted;
use crate::state::Route;

#[derive(Properties, PartialEq)]
pub struct BadgeProps {
    pub level: Level,
    pub label: AttrValue,
    /// Shown on hover.
    pub sentence: AttrValue,
    /// Where its evidence is.
    pub route: Route,
}

#[component]
pub fn Badge(props: &BadgeProps) -> Html {
    let mark = match props.level {
        Level::Good => "✓ ",
        Level::Neutral => "",
        Level::Caution => "! ",
        Level::Poor => "✗ ",
    };
    html! {
        <a class={classes!("chip", Tone::from(props.level).class())} href={props.route.to_string()} title={&props.sentence}>
            {mark}{&props.label}
        </a>
    }
}

/// The checks that the main fit alone can make.
#[component]
pub fn FitBadges() -> Html {
    let fitted = use_fitted();
    let badge = |check: upsilon_report::Check| {
        let route = Route::to(match check.topic {
            Topic::Convergence => "checks/convergence",
            Topic::Fit => "checks/fit",
            Topic::Heterogeneity => "checks/priors",
            Topic::Consistency => "checks/consistency",
        });
        html! { <Badge level={check.level} label={check.label} sentence={check.sentence} {route} /> }
    };
    checks(fitted.subject()).into_iter().map(badge).collect()
}

#[derive(Properties, PartialEq)]
pub struct VerdictProps {
    pub topic: Topic,
}

/// One check in full, to head the page with its evidence.
#[component]
pub fn Verdict(props: &VerdictProps) -> Html {
    let fitted = use_fitted();
    let found = checks(fitted.subject()).into_iter().filter(|check| check.topic == props.topic);
    found
        .map(|check| html! { <Notice tone={Tone::from(check.level)}><strong>{check.label}{". "}</strong>{check.sentence}</Notice> })
        .collect()
}

#[component]
pub fn Warnings() -> Html {
    let fitted = use_fitted();
    match &fitted.results.warnings[..] {
        [] => Html::default(),
        [only] => html! { <Notice tone={Tone::Warn}>{only}</Notice> },
        warnings => html! {
            <Notice tone={Tone::Warn}><ul>{ for warnings.iter().map(|warning| html! { <li>{warning}</li> }) }</ul></Notice>
        },
    }
}
