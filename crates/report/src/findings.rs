//! The findings in a few sentences. They name what differs from the reference, and never a winner.

use upsilon_engine::model::{Better, Consistency, Likelihood, Measure};
use upsilon_engine::posterior::{Effect, Interval, Stop};
use upsilon_engine::words::{counted, listed};

use crate::Subject;
use crate::numbers::estimate;

/// More treatments than this are counted, and not named.
const MOST_NAMED: usize = 4;

/// Which treatments differ from the reference, by their 95% intervals, and whether a new trial would agree.
pub fn findings(subject: Subject) -> String {
    let results = subject.results;
    let is_unsound = results.sampling.stop != Stop::Running && !results.convergence().is_converged();
    let warning = if is_unsound { " The chains have not converged, so do not rely on this yet." } else { "" };
    differences(subject) + warning
}

fn differences(subject: Subject) -> String {
    let results = subject.results;
    let at = subject.covariate().map_or(String::new(), |at| format!(", at {at}"));
    let outcome = if subject.outcome.is_empty() {
        String::new()
    } else {
        format!(" reporting “{}”", subject.outcome)
    };
    let trials = match subject.network.studies.len() {
        1 => format!("In 1 trial{outcome}{at}"),
        count => format!("Across {count} trials{outcome}{at}"),
    };
    if let (Some(split), Consistency::Split([first, second])) = (&results.split, &results.model.consistency) {
        let [direct, indirect] =
            [split.direct, split.indirect].map(|part| estimate(subject.measure(), part.interval()));
        let measure = subject.measure().name();
        return format!(
            "{trials}, the {measure} of {second} against {first} is {direct} directly and {indirect} indirectly."
        );
    }
    if results.model.consistency == Consistency::Ume && !results.effects.is_empty() {
        return format!("{trials}, {}", unrelated(&results.effects));
    }
    let effects: Vec<Effect> =
        results.ids().filter_map(|id| results.effect(id, results.reference())).collect();
    if effects.is_empty() {
        return "There are no estimates yet.".into();
    }
    let reference = &subject.model().reference;
    let side = |sign: f64| -> Vec<&Effect> {
        effects.iter().filter(|effect| clears(effect.summary.interval(), sign)).collect()
    };
    let sign = subject.model().benefit_sign();
    let (gains, losses) = (side(sign), side(-sign));
    if gains.is_empty() && losses.is_empty() {
        let nothing = match &effects[..] {
            [only] => format!("{} does not clearly differ", only.treatment),
            _ => "no treatment clearly differs".into(),
        };
        return format!("{trials}, {nothing} from {reference}. That does not show that they are equivalent.");
    }
    let clauses: Vec<String> = [(&gains, sign), (&losses, -sign)]
        .into_iter()
        .filter(|(group, _)| !group.is_empty())
        .enumerate()
        .map(|(index, (group, sign))| clause(subject, group, effects.len(), sign, index == 0))
        .collect();
    let is_unclear =
        |effect: &&Effect| [1.0, -1.0].iter().all(|&sign| !clears(effect.summary.interval(), sign));
    let unclear: Vec<&Effect> = effects.iter().filter(is_unclear).collect();
    let rest = match unclear.len() {
        0 => String::new(),
        1..=2 => format!(
            " For {} the difference is uncertain.",
            listed(unclear.iter().map(|effect| &effect.treatment))
        ),
        count => format!(" For the other {count} the difference is uncertain."),
    };
    let doubt = unbounded(subject, gains.iter().chain(&losses).copied());
    format!("{trials}, {}.{doubt}{rest}{}", clauses.join(", while "), new_trial(subject, &gains))
}

/// With unrelated mean effects, every estimated pair is a finding and none speaks for the network.
fn unrelated(effects: &[Effect]) -> String {
    let clear = effects
        .iter()
        .filter(|effect| [1.0, -1.0].iter().any(|&sign| clears(effect.summary.interval(), sign)));
    let clear: Vec<String> =
        clear.map(|effect| format!("{} against {}", effect.treatment, effect.versus)).collect();
    let which = match clear.len() {
        0 => "none".into(),
        1..=MOST_NAMED => listed(clear),
        count => format!("{count} of the {}", effects.len()),
    };
    format!(
        "with each comparison estimated from its own trials alone, there is a clear difference for {which}."
    )
}

/// Under a vague prior, a single event against none already gives an interval that excludes no effect.
fn unbounded<'a>(subject: Subject, clear: impl Iterator<Item = &'a Effect>) -> String {
    let network = subject.network;
    let is_bounded = network.bounded_against(network.reference, subject.measure());
    let names = clear
        .map(|effect| &effect.treatment)
        .filter(|name| network.id(name).is_some_and(|id| !is_bounded[id.0]));
    match listed(names) {
        names if names.is_empty() || subject.model().likelihood == Likelihood::Contrast => String::new(),
        names => format!(
            " For {names}, though, this rests on arms in which nobody, or everybody, had the event, so its size and its \
             certainty owe much to the prior."
        ),
    }
}

/// Whether the whole interval lies on this side of no effect.
pub(crate) fn clears(interval: Interval, sign: f64) -> bool {
    sign * interval.q025 > 0.0 && sign * interval.q975 > 0.0
}

/// "A and B do better than C, with higher odds". Only the first clause names the reference.
fn clause(subject: Subject, group: &[&Effect], others: usize, sign: f64, is_first: bool) -> String {
    let who = match group.len() {
        ..=MOST_NAMED => listed(group.iter().map(|effect| &effect.treatment)),
        count if count + 1 == subject.results.treatments.len() => format!("all {count} other treatments"),
        count if is_first => format!("{count} of {}", counted(others, "treatment", "treatments")),
        count => count.to_string(),
    };
    let (does, has) = if group.len() == 1 { ("does", "has") } else { ("do", "have") };
    let than = if is_first { format!(" than {}", subject.model().reference) } else { String::new() };
    let amount = amount(subject, sign);

    match subject.model().better {
        None => format!("{who} {has} {amount}{than}"),
        Some(better) => {
            let how = if (better == Better::Higher) == (sign > 0.0) { "better" } else { "worse" };
            let detail = if is_first { format!(", with {amount}") } else { String::new() };
            format!("{who} {does} {how}{than}{detail}")
        }
    }
}

/// "higher odds", "a lower rate".
fn amount(subject: Subject, sign: f64) -> String {
    let way = if sign > 0.0 { "higher" } else { "lower" };
    let is_harm = subject.model().better == Some(Better::Lower);
    match subject.measure() {
        Measure::OddsRatio => format!("{way} odds"),
        Measure::RiskRatio | Measure::RiskDifference if is_harm => format!("a {way} risk"),
        Measure::RiskRatio | Measure::RiskDifference => format!("a {way} probability"),
        Measure::HazardRatio => format!("a {way} hazard"),
        Measure::RateRatio => format!("a {way} rate"),
        Measure::MeanDifference | Measure::Smd => format!("a {way} mean"),
        Measure::OrderedProbit => format!("{way} categories"),
        Measure::AsGiven => format!("{way} values"),
    }
}

/// Says so when the prediction interval of a clear gain includes no effect.
fn new_trial(subject: Subject, gains: &[&Effect]) -> String {
    let sign = subject.model().benefit_sign();
    let is_fragile = |effect: &&&Effect| effect.prediction.is_some_and(|new| !clears(new, sign));
    let fragile: Vec<&String> = gains.iter().filter(is_fragile).map(|effect| &effect.treatment).collect();
    let which = match fragile.len() {
        0 => return String::new(),
        count if count == gains.len() => String::new(),
        1..=2 => format!(" for {}", listed(fragile)),
        count => format!(" for {count} of them"),
    };
    let nothing = if subject.model().better.is_some() { "no benefit" } else { "no increase" };
    format!(" Effects may vary so much between trials that a new one could find {nothing}{which}.")
}
