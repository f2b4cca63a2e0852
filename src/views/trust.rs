//! Whether to trust the results: a badge for each check, and the sentence behind it.

use upsilon_report::{Level, Topic, checks};
use yew::prelude::*;

use crate::components::{Disclosure, Notice, Tone};
use crate::hooks::{use_current, use_fitted};
use crate::state::Route;

const SLIPS_SHOWN: usize = 3;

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

/// Every warning about the fit. A long run of remarks on the table is folded, so that it buries neither those nor the results.
#[component]
pub fn Warnings() -> Html {
    let (fitted, current) = (use_fitted(), use_current());
    let slips = current.table.as_ref().map_or(&[][..], |table| &table.warnings);
    let mut shown: Vec<&String> = fitted.results.warnings.iter().collect();
    let mut folded: Vec<&String> =
        shown.iter().copied().filter(|&warning| slips.iter().any(|slip| slip.message == *warning)).collect();
    folded.drain(..if folded.len() > SLIPS_SHOWN + 1 { SLIPS_SHOWN } else { folded.len() });
    shown.retain(|warning| !folded.contains(warning));
    let list = |warnings: &[&String]| html! { <ul>{ for warnings.iter().map(|&warning| html! { <li>{warning}</li> }) }</ul> };
    match shown[..] {
        [] => Html::default(),
        [only] => html! { <Notice tone={Tone::Warn}>{only}</Notice> },
        _ => html! {
            <Notice tone={Tone::Warn}>
                {list(&shown)}
                if !folded.is_empty() {
                    <Disclosure summary={format!("{} more remarks on the table", folded.len())}>{list(&folded)}</Disclosure>
                }
            </Notice>
        },
    }
}
