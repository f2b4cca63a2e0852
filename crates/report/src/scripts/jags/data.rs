//! The data and the starting values for JAGS.

use upsilon_engine::model::{Interaction, Likelihood, Measure, ZeroCells};
use upsilon_engine::table::DataKind;

use super::dump::Array;
use super::priors::spread_start;
use crate::numbers::brief;
use crate::scripts::start::{Start, pooled_baseline};
use crate::scripts::text::one_line;
use crate::scripts::trials::{Trial, Trials};

fn by_study(name: &str, trials: &[Trial], value: impl Fn(&Trial) -> Option<f64>) -> Array {
    Array::new(name, &[trials.len()], |[i, ..]| value(&trials[i]))
}

fn most_arms(trials: &[Trial]) -> usize {
    trials.iter().map(Trial::arms).max().unwrap_or_default()
}

fn by_arm(name: &str, trials: &[Trial], value: impl Fn(&Trial, usize) -> Option<f64>) -> Array {
    Array::new(name, &[trials.len(), most_arms(trials)], |[i, k, _]| {
        (k < trials[i].arms()).then(|| value(&trials[i], k))?
    })
}

pub fn data(trials: &Trials) -> String {
    let (all, count) = (&trials.all[..], |name, count: usize| Array::scalar(name, count as f64));
    let mut others = vec![count("ns", all.len())];
    others.extend((1..all.len()).contains(&trials.of_arms).then(|| count("ns.arms", trials.of_arms)));
    let uses_treatments = trials.pairs.is_empty() || trials.interaction().is_some();
    others.extend(uses_treatments.then(|| count("nt", trials.network().treatments.len())));
    others.push(by_study("na", all, |trial| Some(trial.arms() as f64)));

    // These have a row for each study, and go in the table at the top.
    let mut shown = vec![by_arm("t", all, |trial, k| Some(trials.number(trial.pair(k)[1]) as f64))];
    if !trials.pairs.is_empty() {
        others.push(count("nd", trials.effects()));
        let place = |pair| trials.pairs.binary_search(&pair).map_or(1.0, |index| index as f64 + 2.0);
        shown.push(by_arm("pair", all, |trial, k| (k > 0).then(|| place(trial.pair(k)))));
    }
    shown.extend(trials.split.map(|_| by_study("is.direct", all, |trial| Some(trial.is_direct.into()))));
    shown.extend(all[0].covariate.map(|_| by_study("x", all, |trial| trial.covariate)));
    if trials.of_arms > 0 {
        add_arms(trials, &mut shown, &mut others);
    }
    if trials.of_arms < all.len() {
        shown.extend(contrasts(all));
    }
    // With unrelated mean effects only a regression needs `t`, and JAGS warns of data that it does not use.
    let unused = usize::from(!uses_treatments);
    let arrays: String = others.iter().chain(&shown[unused..]).map(Array::dump).collect();
    let comments = table(trials, &shown).into_iter().chain([String::new()]).chain(notes(trials));
    let comments: String =
        comments.map(|line| format!("# {}", one_line(&line)).trim_end().to_owned() + "\n").collect();
    format!("{comments}\n{arrays}")
}

fn add_arms(trials: &Trials, shown: &mut Vec<Array>, others: &mut Vec<Array>) {
    let (arms, measure) = (&trials.all[..trials.of_arms], trials.model().measure);
    for (index, (name, _)) in arms[0].figures(0, measure).into_iter().enumerate() {
        shown.push(by_arm(name, arms, |trial, k| Some(trial.figures(k, measure)[index].1)));
    }
    if measure == Measure::Smd {
        shown.push(by_study("unit", arms, Trial::unit));
    }
    if trials.is_bounded() {
        others.push(by_arm("in.range", arms, |_, _| Some(1.0)));
    }
    let categories = trials.categories();
    if categories > 0 {
        shown.push(by_arm("n", arms, |trial, k| Some(trial.groups(k).iter().map(|group| group.1).sum())));
        shown.push(Array::new("r", &[arms.len(), most_arms(arms), categories], |[i, k, j]| {
            (k < arms[i].arms()).then(|| Some(arms[i].groups(k).get(j)?.1))?
        }));
        others.push(Array::scalar("ncat", categories as f64));
        others.push(by_study("nc", arms, |trial| Some(trial.groups(0).len() as f64)));
        others.push(Array::new("C", &[arms.len(), categories + 1], |[i, j, _]| {
            let lowest = arms[i].groups(0).into_iter().map(|group| group.0);
            lowest.chain([categories + 1]).nth(j).map(|category| category as f64)
        }));
    }
}

fn contrasts(all: &[Trial]) -> [Array; 2] {
    let has = |trial: &Trial, k: usize| trial.is_contrast && (1..trial.arms()).contains(&k);
    let covariances: Vec<_> = all.iter().map(|trial| trial.estimates.against_baseline().1).collect();
    [
        by_arm("diff", all, |trial, k| has(trial, k).then(|| trial.estimates.contrast(k, 0).0)),
        // From one triangle, since JAGS refuses a matrix that rounding has left asymmetric.
        Array::new("V", &[all.len(), most_arms(all), most_arms(all)], |[i, k, l]| {
            (has(&all[i], k) && has(&all[i], l)).then(|| covariances[i][(k.min(l) - 1, k.max(l) - 1)])
        }),
    ]
}

/// A line for each arm, rounded, for people to read.
fn table(trials: &Trials, shown: &[Array]) -> Vec<String> {
    let header = ["i", "k"].into_iter().chain(shown.iter().map(|array| &array.name[..])).map(str::to_owned);
    let mut rows: Vec<(Vec<String>, String)> = vec![(header.collect(), "study: treatment".into())];
    for (i, trial) in trials.all.iter().enumerate() {
        for (k, arm) in trial.study.arms.iter().enumerate() {
            let cell = |array: &Array| {
                let values = (i < array.sizes[0]).then(|| array.at(&[i, k]).map(brief).collect::<Vec<_>>());
                values.unwrap_or_default().join(" ")
            };
            let cells =
                [i + 1, k + 1].map(|index| index.to_string()).into_iter().chain(shown.iter().map(cell));
            rows.push((
                cells.collect(),
                format!("{}: {}", trial.study.name, trials.network().name(arm.treatment)),
            ));
        }
    }
    let width =
        |column: usize| rows.iter().map(|row| row.0[column].chars().count()).max().unwrap_or_default();
    let widths: Vec<usize> = (0..shown.len() + 2).map(width).collect();
    let line = |(cells, names): &(Vec<String>, String)| {
        cells.iter().zip(&widths).map(|(cell, width)| format!("{cell:>width$}  ")).collect::<String>() + names
    };
    rows.iter().map(line).collect()
}

fn notes(trials: &Trials) -> Vec<String> {
    let (model, network) = (trials.model(), trials.network());
    let mut notes =
        vec!["The table is rounded. The arrays below hold the same in full, column by column.".into()];
    if let Some(column) = model.regression.as_ref().and_then(|regression| regression.covariate.as_ref()) {
        notes.push(match network.covariate(column).ok().and_then(|covariate| covariate.levels) {
            Some([zero, one]) => format!("x is {column}: 0 for {zero} and 1 for {one}."),
            None => format!("x is {column}."),
        });
    }
    if trials.split.is_some() {
        notes.push(
            "A study with both split treatments is cut to their arms. Its other arms become a study".into(),
        );
        notes.push("of their own, or are dropped if only one remains.".into());
    }
    if model.likelihood == Likelihood::Contrast && matches!(network.kind(), DataKind::Binary | DataKind::Rate)
    {
        notes.push("Counts were reduced to contrasts, with variances by the delta method.".into());
        if model.zero_cells == ZeroCells::One {
            notes.push("A zero count of events first became 1.".into());
        }
        notes.push("0.5 was added to every cell of a study with a zero cell.".into());
    }
    notes
}

pub fn inits(trials: &Trials, chain: usize) -> String {
    let (start, prior) = (Start::of(trials, chain), trials.model().priors.tau);
    let after_first = |name, size, value: f64| Array::new(name, &[size], |[k, ..]| (k > 0).then_some(value));
    let spread = |name| {
        let (node, value) = spread_start(name, prior, start.spread);
        Array::scalar(&node, value)
    };
    let mut arrays =
        vec![Array::scalar(".RNG.seed", chain as f64), after_first("d", trials.effects(), start.effect)];
    arrays.extend(trials.split.map(|_| Array::scalar("direct", start.effect)));
    if trials.of_arms > 0 {
        let baseline = |trial: &Trial| {
            if trials.is_random() { trial.estimates.values[0] } else { pooled_baseline(trial) }
        };
        arrays.push(by_study("mu", &trials.all[..trials.of_arms], |trial| Some(baseline(trial))));
    }
    if trials.is_random() {
        // Started equal, the studies' effects would hold τ near 0 for a long time.
        arrays
            .push(by_arm("delta", &trials.all, |trial, k| (k > 0).then(|| trial.estimates.contrast(k, 0).0)));
        arrays.push(spread("tau"));
    }
    let slopes = after_first("beta", trials.network().treatments.len(), 0.0);
    match trials.interaction() {
        None => {}
        Some(Interaction::Shared) => arrays.push(Array::scalar("B", 0.0)),
        Some(Interaction::Unrelated) => arrays.push(slopes),
        Some(Interaction::Exchangeable) => arrays.extend([slopes, Array::scalar("B", 0.0), spread("sigma")]),
    }
    if trials.categories() > 2 {
        arrays.push(after_first("gap", trials.categories() - 1, start.gap));
    }
    ".RNG.name <- \"base::Mersenne-Twister\"\n".to_owned()
        + &arrays.iter().map(Array::dump).collect::<String>()
}
