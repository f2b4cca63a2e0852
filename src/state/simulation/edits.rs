//! Changes to a design that touch several of its parts, and sweeps as they are typed.

use upsilon_engine::model::{Measure, PriorSpec};
use upsilon_engine::simulate::{Design, Factor, Level, Sweep};
use upsilon_figures::simulation::Scales;

use crate::components::{parse_number, shown_number};

pub fn scales(design: &Design) -> Scales {
    Scales { measure: design.measure(), sign: design.benefit_sign() }
}

/// After a change of arms: each treatment in a trial has a true effect, and no other is named.
pub fn reconcile(design: &mut Design) {
    let mut names = design.treatments();
    if design.table.is_some() {
        names.extend([design.test.treatment.clone(), design.test.versus.clone()]);
    } else {
        design.model.order.retain(|name| names.contains(name));
        design.model.reference.take_if(|name| !names.contains(name));
    }
    if design.table.is_none() || !design.effects.is_empty() {
        give_effects(design, names);
    }
}

/// Those that have none get no effect.
pub fn give_effects(design: &mut Design, names: Vec<String>) {
    let effects = std::mem::take(&mut design.effects);
    for name in names {
        let effect = effects.get(&name).copied().unwrap_or(0.0);
        design.effects.insert(name, effect);
    }
}

/// A name that is empty or taken changes nothing.
pub fn rename(design: &mut Design, old: &str, new: &str) {
    let new = new.trim();
    if new.is_empty() || design.effects.contains_key(new) {
        return;
    }
    let arms = design.studies.iter_mut().flat_map(|trials| &mut trials.treatments);
    let test = [&mut design.test.treatment, &mut design.test.versus];
    for name in arms.chain(test).chain(&mut design.model.order).chain(&mut design.model.reference) {
        if name == old {
            *name = new.into();
        }
    }
    if let Some(effect) = design.effects.remove(old) {
        design.effects.insert(new.into(), effect);
    }
}

pub fn unused_name(names: &[String]) -> String {
    let candidates = ('A'..='Z').map(String::from).chain((1..).map(|number| format!("T{number}")));
    candidates.into_iter().find(|name| !names.contains(name)).expect("there is no end of numbers")
}

pub fn stop_varying(design: &mut Design, factors: &[Factor]) {
    design.sweep.take_if(|sweep| factors.contains(&sweep.factor));
    design.series.retain(|series| !factors.contains(&series.factor));
}

/// Whatever was typed on the old measure's scale returns to its default.
pub fn change_measure(design: &mut Design, measure: Measure) {
    let (keeps_scale, was_binary) = (design.measure().is_ratio() && measure.is_ratio(), design.is_binary());
    design.model.measure = Some(measure);
    if !keeps_scale {
        design.effects.values_mut().for_each(|effect| *effect = 0.0);
        (design.tau, design.model.margin, design.model.priors) = (0.0, None, PriorSpec::default());
        stop_varying(design, &[Factor::Effect, Factor::Margin, Factor::Tau, Factor::TauSquared]);
    }
    if design.is_binary() != was_binary {
        (design.baseline_risk, design.sd) = if was_binary { (None, Some(1.0)) } else { (Some(0.1), None) };
        stop_varying(design, &[Factor::BaselineRisk, Factor::Sd]);
    }
}

/// The factors that mean something for this design.
pub fn factors(design: &Design) -> Vec<Factor> {
    let has_people = design.studies.iter().all(|trials| trials.se.is_none());
    let has_effects = !design.effects.is_empty();
    let factors = [
        (Factor::N, has_people),
        (Factor::Size, true),
        (Factor::Count, true),
        (Factor::BaselineRisk, has_people && design.is_binary()),
        (Factor::Sd, has_people && !design.is_binary()),
        (Factor::Effect, has_effects),
        (Factor::Tau, has_effects),
        (Factor::TauSquared, has_effects),
        (Factor::Margin, true),
        (Factor::Threshold, true),
        (Factor::Model, true),
        (Factor::Likelihood, true),
    ];
    factors
        .into_iter()
        .filter(|&(factor, applies)| applies || design.sweeps().any(|sweep| sweep.factor == factor))
        .map(|entry| entry.0)
        .collect()
}

/// Values to begin with, few enough for a series.
pub fn usual_sweep(design: &Design, factor: Factor) -> Sweep {
    let scales = scales(design);
    let unit = match scales.measure {
        Measure::RiskDifference => 0.1,
        Measure::MeanDifference | Measure::AsGiven => design.sd.unwrap_or(1.0),
        _ => 1.0,
    };
    let scaled = |values: &[f64]| values.iter().map(|value| value * unit).collect();
    let values: Vec<f64> = match factor {
        Factor::Model => return Sweep::models(),
        Factor::Likelihood => return Sweep::likelihoods(),
        Factor::N => vec![50.0, 100.0, 200.0, 500.0, 1000.0],
        Factor::Size => vec![0.5, 1.0, 2.0, 4.0],
        Factor::Count => vec![1.0, 2.0, 4.0, 8.0],
        Factor::BaselineRisk => vec![0.05, 0.1, 0.2],
        Factor::Sd => [0.5, 1.0, 2.0].map(|share| share * design.sd.unwrap_or(1.0)).into(),
        Factor::Effect if scales.measure.is_ratio() => {
            [1.0, 1.1, 1.25, 1.6, 2.0].map(|ratio: f64| scales.sign * ratio.ln() + 0.0).into()
        }
        Factor::Effect => [0.0, 0.1, 0.2, 0.3, 0.5].map(|size| scales.sign * size * unit + 0.0).into(),
        Factor::Margin if scales.measure.is_ratio() => [0.5, 0.8, 1.0, 1.25, 2.0].map(f64::ln).into(),
        Factor::Margin => scaled(&[-0.2, -0.1, 0.0, 0.1, 0.2]),
        Factor::Tau => scaled(&[0.0, 0.1, 0.25, 0.5]),
        Factor::TauSquared => [0.01, 0.1, 1.0].map(|value| value * unit * unit).into(),
        Factor::Threshold => vec![0.9, 0.95, 0.975, 0.99],
    };
    Sweep::of(factor, values)
}

/// Numbers apart by spaces, or by a comma and a space: 1,250 has two readings.
pub fn read_numbers(text: &str) -> Result<Vec<f64>, &'static str> {
    let one = |text: &str| {
        parse_number(text).map_err(|_| "Give numbers with a space between them, such as 0.05 0.1 0.2.")
    };
    let read = |word: &str| match word.split_once('/') {
        Some((above, below)) => {
            one(&(one(above)?.unwrap_or(f64::NAN) / one(below)?.unwrap_or(f64::NAN)).to_string())
        }
        None => one(word),
    };
    text.split([' ', '\t', ';']).filter_map(|word| read(word.trim_end_matches(',')).transpose()).collect()
}

pub fn written_numbers(numbers: impl Iterator<Item = f64>) -> String {
    let short = |number: f64| {
        format!("{number:.4e}").parse().ok().filter(|_| number.fract() != 0.0).unwrap_or(number)
    };
    numbers.map(|number| shown_number(short(number))).collect::<Vec<_>>().join(", ")
}

pub fn written_sweep(scales: Scales, sweep: &Sweep) -> String {
    let numbers = sweep.values.iter().filter_map(|level| level.number());
    written_numbers(numbers.map(|value| scales.natural(sweep.factor, value)))
}

pub fn read_sweep(scales: Scales, factor: Factor, text: &str) -> Result<Sweep, &'static str> {
    let sweep =
        Sweep::of(factor, read_numbers(text)?.into_iter().map(|natural| scales.link(factor, natural)));
    match &sweep.values[..] {
        [] => Err("Give at least one value."),
        values if values.iter().any(|level| matches!(level, Level::Number(value) if !value.is_finite())) => {
            Err("A ratio is above 0.")
        }
        _ => Ok(sweep),
    }
}

#[cfg(test)]
mod tests {
    use upsilon_engine::simulate::{PRESETS, Simulation};

    use super::*;

    #[test]
    fn lists_are_read_as_typed_or_refused() {
        assert_eq!(read_numbers(" 1, 2.5;−3  1/4,"), Ok(vec![1.0, 2.5, -3.0, 0.25]));
        for text in ["1,250", "0,05 0,1", "1/0", "/2", "ten"] {
            assert!(read_numbers(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_margin_is_typed_as_the_effect_that_must_be_passed() {
        let scales = Scales { measure: Measure::OddsRatio, sign: -1.0 };
        let sweep = read_sweep(scales, Factor::Margin, "0.5 1").unwrap();
        assert_eq!(sweep, Sweep::of(Factor::Margin, [2f64.ln(), 0.0]));
        assert_eq!(written_sweep(scales, &sweep), "0.5, 1");
        assert!(read_sweep(scales, Factor::Effect, "0").is_err());
    }

    #[test]
    fn every_measure_with_every_factor_gives_a_design_that_runs() {
        for measure in [Measure::RiskRatio, Measure::RiskDifference, Measure::MeanDifference, Measure::Smd] {
            let mut design = (PRESETS[0].design)();
            change_measure(&mut design, measure);
            design.series.clear();
            for factor in factors(&design) {
                let design = Design { sweep: Some(usual_sweep(&design, factor)), ..design.clone() };
                assert!(Simulation::new(&design).is_ok(), "{measure:?} {factor:?}");
            }
        }
    }

    #[test]
    fn renaming_and_dropping_treatments_keep_a_design_whole() {
        let mut design = Design::of_paper(100.0, 0.2);
        rename(&mut design, "E", "New drug");
        rename(&mut design, "S", "P");
        design.studies.retain(|trials| !trials.treatments.contains(&"P".into()));
        reconcile(&mut design);
        assert_eq!(design.effects.keys().collect::<Vec<_>>(), ["New drug", "S"]);
        assert!(Simulation::new(&design).is_ok());
    }
}
