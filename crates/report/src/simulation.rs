//! A simulation's findings in words, and the table of its full-length fits.

use statrs::distribution::{Binomial, DiscreteCDF};
use upsilon_engine::simulate::CaseResults;
pub use upsilon_figures::simulation::Simulated;
use upsilon_figures::simulation::{Rates, rate, rate_with_interval};
use upsilon_figures::{capitalised, link_name};

use crate::numbers::{brief, count};
use crate::{Cell, DataTable};

/// The power that trials are usually planned for.
const ENOUGH: f64 = 0.8;
/// The chance, over all of a curve's cases and on each side, of calling an exact test liberal or conservative.
const FALSE_ALARM: f64 = 0.005;
/// The findings take each of this many curves in turn. More are summed up together.
const MOST_CURVES: usize = 3;

/// A sentence for each value of the last series.
pub fn findings(simulated: Simulated) -> Vec<String> {
    let (design, cases) = (simulated.design, &simulated.results.cases);
    let of = |cases: Vec<&CaseResults>| {
        let is_error = |case: &&CaseResults| case.hypothesis.is_null && simulated.rates() != Rates::Chances;
        let (errors, powers): (Vec<_>, Vec<_>) =
            cases.into_iter().filter(|case| case.tally.rate().is_some()).partition(is_error);
        let clauses: Vec<String> =
            [errors_in_words(&errors), powers_in_words(simulated, &powers)].into_iter().flatten().collect();
        if clauses.is_empty() { "no replicate could be fitted".into() } else { clauses.join("; ") }
    };
    match design.series.last().filter(|series| series.values.len() <= MOST_CURVES) {
        Some(series) => (series.values.iter())
            .map(|&level| {
                let own = cases.iter().filter(|case| case.levels[design.series.len() - 1] == level);
                format!("With {}, {}.", simulated.scales().named(series.factor, level), of(own.collect()))
            })
            .collect(),
        None => vec![format!("{}.", capitalised(&of(cases.iter().collect())))],
    }
}

/// "is 2.51% (2.38% to 2.65%)", or "runs from 1.77% to 3.21%".
fn span(cases: &[&CaseResults]) -> Option<String> {
    let rates = || cases.iter().filter_map(|case| case.tally.rate());
    Some(match cases {
        [only] => format!("is {}", rate_with_interval(only)),
        _ => format!("runs from {} to {}", rate(rates().reduce(f64::min)?), rate(rates().reduce(f64::max)?)),
    })
}

fn errors_in_words(cases: &[&CaseResults]) -> Option<String> {
    let span = span(cases)?;
    let threshold = cases[0].hypothesis.threshold;
    let nominal = if cases.iter().all(|case| case.hypothesis.threshold == threshold) {
        format!("the nominal {}%", brief(100.0 * (1.0 - threshold)))
    } else {
        "the nominal rate".into()
    };
    let (mut above, mut below) = (0, 0);
    for CaseResults { tally, hypothesis, .. } in cases {
        let exact = Binomial::new(1.0 - hypothesis.threshold, tally.replicates - tally.failed).ok()?;
        let is_rare = |chance: f64| usize::from(chance < FALSE_ALARM / cases.len() as f64);
        above += tally.rejected.checked_sub(1).map_or(0, |fewer| is_rare(exact.sf(fewer)));
        below += is_rare(exact.cdf(tally.rejected));
    }
    let among = |found: usize| {
        if found == cases.len() { String::new() } else { format!(" in {found} of {} cases", cases.len()) }
    };
    let verdict = match (above, below) {
        (0, 0) => format!("within simulation error of {nominal}"),
        (_, 0) => format!("clearly above {nominal}{}", among(above)),
        (0, _) => format!("clearly below {nominal}{}", among(below)),
        _ => format!("clearly above {nominal}{} and below it in {below}", among(above)),
    };
    Some(format!("the type I error {span}, {verdict}"))
}

fn powers_in_words(simulated: Simulated, cases: &[&CaseResults]) -> Option<String> {
    let name = match simulated.rates() {
        Rates::Chances => "the chance that υ then reaches the threshold",
        _ => "power",
    };
    let words = format!("{name} {}", span(cases)?);
    // Along one curve that crosses the mark once, say where.
    let is_one_curve = cases.windows(2).all(|pair| {
        pair[0].levels.split_last().map(|split| split.1) == pair[1].levels.split_last().map(|split| split.1)
    });
    let is_enough = |case: &CaseResults| case.tally.rate() >= Some(ENOUGH);
    let crossings: Vec<_> =
        cases.windows(2).filter(|pair| is_enough(pair[0]) != is_enough(pair[1])).collect();
    match (&simulated.design.sweep, &crossings[..]) {
        (Some(sweep), [pair]) if is_one_curve => {
            let level = *pair[usize::from(is_enough(pair[1]))].levels.last()?;
            Some(format!(
                "{words}, and is 80% or more with {}",
                simulated.scales().named(sweep.factor, level)
            ))
        }
        _ => Some(words),
    }
}

/// What a reader must know before using the rates.
pub fn warnings(simulated: Simulated) -> Vec<String> {
    let results = simulated.results;
    let capped = results.cases.iter().flat_map(|case| &case.full_fits).filter(|fit| fit.is_capped).count();
    let failed = (results.failed() > 0).then(|| {
        format!(
            "{} of {} replicates could not be fitted. The rates leave them out, which can bias them.",
            count(results.failed() as f64),
            count(results.replicates() as f64 * results.cases.len() as f64)
        )
    });
    let capped = (capped > 0).then(|| {
        format!("{capped} of the full-length fits reached the cap on draws before they were precise.")
    });
    let fixed = simulated.design.model.draws.map(|draws| {
        format!(
            "The model fixes each fit at {} draws a chain, and the noise of a short run raises error rates. Without \
             \"draws\", each fit runs until its decision is clear.",
            count(draws as f64)
        )
    });
    [failed, capped, fixed].into_iter().flatten().collect()
}

/// Bias, coverage and the agreement of the estimators, once any case has two full-length fits.
pub fn accuracy(simulated: Simulated) -> Option<DataTable> {
    let columns = [
        "Fits",
        "Bias",
        "MCSE of bias",
        "Coverage",
        "MCSE of coverage",
        "Largest gap in υ",
        "Estimators agree",
        "Early stop agrees",
    ];
    let table = simulated.by_case(&columns, &|case| {
        let accuracy = case.accuracy()?;
        let decimals = crate::numbers::decimals(accuracy.bias_mcse, 2);
        Some(vec![
            Cell::count(accuracy.fits),
            Cell::fixed(accuracy.bias, decimals),
            Cell::fixed(accuracy.bias_mcse, decimals),
            Cell::fixed(accuracy.coverage, 3),
            Cell::fixed(accuracy.coverage_mcse, 3),
            Cell::fixed(accuracy.largest_gap, 3),
            Cell::fixed(accuracy.estimators_agree, 3),
            Cell::fixed(accuracy.stopping_agrees, 3),
        ])
    });
    let caption = format!(
        "Bias is the mean error of the posterior median of the {}, and coverage is that of the 95% credible interval. \
         The estimators of υ are the share of draws and the normal approximation. Agreement is the share of fits with \
         the same decision.",
        link_name(simulated.hypothesis().measure)
    );
    (!table.rows.is_empty()).then(|| table.titled("Bias, coverage and agreement", caption))
}
