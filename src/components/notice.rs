//! Messages set apart from the content.

use upsilon_engine::Problems;
use upsilon_report::Level;
use yew::prelude::*;

const MOST_PROBLEMS: usize = 50;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Warn,
    Bad,
}

impl Tone {
    /// The class that sets `--tone` and `--wash`.
    pub fn class(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Good => "good",
            Self::Warn => "warn",
            Self::Bad => "bad",
        }
    }
}

impl From<Level> for Tone {
    fn from(level: Level) -> Self {
        match level {
            Level::Good => Self::Good,
            Level::Neutral => Self::Plain,
            Level::Caution => Self::Warn,
            Level::Poor => Self::Bad,
        }
    }
}

#[derive(Properties, PartialEq)]
pub struct NoticeProps {
    #[prop_or_default]
    pub tone: Tone,
    /// Buttons or links after the text.
    #[prop_or_default]
    pub actions: Html,
    pub children: Html,
}

#[component]
pub fn Notice(props: &NoticeProps) -> Html {
    html! {
        <div class={classes!("notice", props.tone.class())} role={(props.tone == Tone::Bad).then_some("alert")}>
            <div>{props.children.clone()}</div>
            {props.actions.clone()}
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct ProblemsProps {
    pub problems: Problems,
    #[prop_or_default]
    pub actions: Html,
}

/// The reasons for a refusal.
#[component]
pub fn ProblemList(props: &ProblemsProps) -> Html {
    let problems = &props.problems.0;
    html! {
        <Notice tone={Tone::Bad} actions={props.actions.clone()}>
            if let [only] = &problems[..] {
                {&only.message}
            } else {
                <strong>{format!("There are {} problems.", problems.len())}</strong>
                <ul>{ for problems.iter().take(MOST_PROBLEMS).map(|problem| html! { <li>{&problem.message}</li> }) }</ul>
                if problems.len() > MOST_PROBLEMS {
                    {format!("These are the first {MOST_PROBLEMS}.")}
                }
            }
        </Notice>
    }
}
