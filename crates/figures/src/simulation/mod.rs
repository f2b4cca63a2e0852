//! A simulation's rates as curves and as a table, and the words for what it varies.

mod curves;
mod factors;

use upsilon_engine::model::{Effects, Likelihood};
use upsilon_engine::simulate::{CaseResults, Design, Factor, Hypothesis, Level, Results};
use upsilon_engine::words::{counted, listed};

pub use curves::rates;
pub use factors::Scales;

use crate::numbers::{MISSING, brief, count, fixed};
use crate::{Cell, DataTable, Tone};

/// A caption counts the treatments when there are more than this.
const MOST_NAMED: usize = 5;

/// A design with at least one batch of its results.
#[derive(Clone, Copy)]
pub struct Simulated<'a> {
    pub design: &'a Design,
    pub results: &'a Results,
}

/// What a simulation's rates are rates of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rates {
    Errors,
    Powers,
    Both,
    /// Of success after more trials, when some are finished.
    Chances,
}

impl Rates {
    pub fn name(self) -> &'static str {
        match self {
            Self::Errors => "Type I error",
            Self::Powers => "Power",
            Self::Both => "Type I error and power",
            Self::Chances => "Chance of success",
        }
    }
}

/// A rate as a percentage, with the digits that an error rate needs.
pub fn rate(value: f64) -> String {
    format!("{}%", fixed(100.0 * value, if value < 0.09995 { 2 } else { 1 }))
}

/// "2.51% (2.38% to 2.65%)", with its 95% Monte Carlo interval.
pub fn rate_with_interval(case: &CaseResults) -> String {
    match case.tally.rate().zip(case.tally.interval()) {
        Some((value, [low, high])) => format!("{} ({} to {})", rate(value), rate(low), rate(high)),
        None => MISSING.into(),
    }
}

impl Simulated<'_> {
    pub fn hypothesis(self) -> Hypothesis {
        self.results.cases[0].hypothesis
    }

    pub fn scales(self) -> Scales {
        Scales { measure: self.hypothesis().measure, sign: self.design.benefit_sign() }
    }

    pub fn rates(self) -> Rates {
        match self.results.cases.iter().filter(|case| case.hypothesis.is_null).count() {
            _ if self.design.table.is_some() => Rates::Chances,
            0 => Rates::Powers,
            nulls if nulls == self.results.cases.len() => Rates::Errors,
            _ => Rates::Both,
        }
    }

    /// The first so many of a case's levels: "baseline risk 0.1, arms".
    pub fn levels(self, levels: &[Level]) -> String {
        let named =
            self.design.sweeps().zip(levels).map(|(sweep, &level)| self.scales().named(sweep.factor, level));
        named.collect::<Vec<_>>().join(", ")
    }

    pub fn title(self) -> String {
        let (name, test) = (self.rates().name(), &self.design.test);
        let when = if self.rates() == Rates::Chances { " after the next trial" } else { "" };
        format!("{name} for {} over {}{when}", test.treatment, test.versus)
    }

    /// Whatever the design holds constant, so that a figure or table can stand alone.
    pub fn setting(self) -> String {
        let (design, scales, hypothesis) = (self.design, self.scales(), self.hypothesis());
        let (model, measure) = (&design.model, hypothesis.measure);
        let is_drawn = hypothesis.true_effect.is_none();
        let shared = |value: Option<f64>, is_own: fn(&upsilon_engine::simulate::Trials) -> bool| {
            value.filter(|_| !design.studies.iter().any(is_own)).map(Level::Number)
        };
        let constants = [
            (Factor::N, shared(design.n, |trials| trials.n.is_some() || trials.se.is_some())),
            (Factor::Size, design.size.map(Level::Number)),
            (Factor::BaselineRisk, shared(design.baseline_risk, |trials| trials.baseline_risk.is_some())),
            (Factor::Sd, shared(design.sd, |trials| trials.sd.is_some())),
            (Factor::Effect, hypothesis.true_effect.filter(|_| !design.test.at_margin).map(Level::Number)),
            (Factor::Tau, (!is_drawn).then_some(Level::Number(design.tau))),
            (Factor::Margin, Some(Level::Number(hypothesis.margin))),
            (Factor::Threshold, Some(Level::Number(hypothesis.threshold))),
            (Factor::Model, Some(Level::Model(model.effects.unwrap_or(Effects::Random)))),
            (Factor::Likelihood, Some(Level::Likelihood(model.likelihood.unwrap_or(Likelihood::Arm)))),
        ];
        let constants = constants.into_iter().filter(|(factor, _)| !design.varies(*factor));
        let constants = constants.filter_map(|(factor, level)| Some(scales.named(factor, level?)));
        let trials = match design.studies.iter().map(|trials| trials.count as usize).sum() {
            _ if design.varies(Factor::Count) => "Simulated trials".into(),
            trials => counted(trials, "simulated trial", "simulated trials"),
        };
        let truth = if is_drawn {
            " True effects and τ are drawn from the posterior of the finished trials."
        } else if design.test.at_margin && !design.varies(Factor::Effect) {
            " The true effect is on the margin."
        } else {
            ""
        };
        format!(
            "{trials} of {}{}; {}; {}.{truth} {} counts as better. {} replicates of each case, with seed {}.",
            match design.treatments() {
                names if names.len() <= MOST_NAMED => listed(names),
                names => format!("{} treatments", names.len()),
            },
            if design.table.is_some() { " beside the finished ones" } else { "" },
            measure.name(),
            constants.collect::<Vec<_>>().join(", "),
            if scales.sign > 0.0 { "Higher" } else { "Lower" },
            count(self.results.replicates() as f64),
            design.seed,
        )
    }

    /// A table with a row for each case that `cells` gives any for, after the case's levels.
    pub fn by_case(self, columns: &[&str], cells: &dyn Fn(&CaseResults) -> Option<Vec<Cell>>) -> DataTable {
        let (scales, test) = (self.scales(), &self.design.test);
        let mut names: Vec<String> = self.design.sweeps().map(|sweep| scales.label(sweep.factor)).collect();
        let only = names.is_empty().then(|| Cell::text(format!("{} over {}", test.treatment, test.versus)));
        names.extend(only.is_some().then(|| "Test".into()));
        let level = |factor: Factor, level: Level| match level {
            Level::Number(value) => {
                Cell::shown(scales.natural(factor, value), brief(scales.natural(factor, value)))
            }
            _ => Cell::text(crate::capitalised(&scales.named(factor, level))),
        };
        let row = |case: &CaseResults| {
            let levels =
                self.design.sweeps().zip(&case.levels).map(|(sweep, &value)| level(sweep.factor, value));
            Some(levels.chain(only.clone()).chain(cells(case)?).collect())
        };
        let columns: Vec<&str> = names.iter().map(String::as_str).chain(columns.iter().copied()).collect();
        DataTable::new(&columns, self.results.cases.iter().filter_map(row).collect())
    }

    pub fn table(self) -> DataTable {
        let name = if self.rates() == Rates::Both { "Rejection rate" } else { self.rates().name() };
        let columns = [name, "MCSE", "Lower 95%", "Upper 95%", "Replicates", "Failed", "Mean draws"];
        let table = self.by_case(&columns, &|case| {
            let (tally, limit) = (case.tally, |side: usize| case.tally.interval().map(|limits| limits[side]));
            let mut cells = Vec::from(
                [tally.rate(), tally.mcse(), limit(0), limit(1)].map(|share| Cell::fixed(share, 4)),
            );
            cells.extend([
                Cell::count(tally.replicates as usize),
                Cell::count(tally.failed as usize).toned(if tally.failed > 0 {
                    Tone::Caution
                } else {
                    Tone::Plain
                }),
                Cell::fixed(tally.draws as f64 / (tally.replicates - tally.failed) as f64, 0),
            ]);
            Some(cells)
        });
        table.titled(self.title(), self.setting())
    }
}
