//! The trials themselves: pooled pair by pair, compared in their characteristics, and by their size.

use upsilon_engine::checks::{Evidence, Funnel, Modifier, ModifierGroup, Pairwise};
use upsilon_engine::words::counted;
use upsilon_figures::capitalised;
use upsilon_figures::checks::{modifier_value, p_cell};

use crate::numbers::{estimate, p_is};
use crate::{Cell, DataTable, Subject};

/// Tests of asymmetry are weak, so they are read at this level (Egger et al. 1997).
const ASYMMETRIC: f64 = 0.1;

/// What kinds of evidence an estimate has.
pub fn sources_of(evidence: &Evidence) -> String {
    let direct = evidence.pairwise.as_ref().map_or(0, |pairwise| pairwise.trials.len());
    let (own, others) = (
        counted(direct, "trial compares", "trials compare"),
        evidence.contributions.iter().filter(|own| !own.is_direct).count(),
    );
    let pair = format!("{} with {}", evidence.comparison.treatment, evidence.comparison.versus);
    match (direct, &evidence.split) {
        (0, _) => format!(
            "No trial compares {pair}. The estimate is wholly indirect, from {}.",
            counted(others, "trial", "trials")
        ),
        (_, None) => format!(
            "{own} {pair}. No other trials connect the two, so there is no indirect estimate to set beside the direct one."
        ),
        _ => format!("{own} {pair}, and {} indirect evidence.", counted(others, "other adds", "others add")),
    }
}

pub fn pairwise_table(subject: Subject, all: &[Pairwise]) -> DataTable {
    let row = |pairwise: &Pairwise| {
        let (test, mut row) = (
            pairwise.heterogeneity,
            vec![Cell::text(pairwise.comparison.to_string()), Cell::count(pairwise.trials.len())],
        );
        row.extend(
            [pairwise.fixed, pairwise.random]
                .map(|pooled| Cell::figures(estimate(subject.measure(), pooled.interval()))),
        );
        row.extend([Cell::fixed(test.i_squared.map(|share| 100.0 * share), 0), p_cell(test.p_value)]);
        row
    };
    let columns = ["Comparison", "Trials", "Fixed effect", "Random effects", "I² (%)", "p of Q"];
    DataTable::new(&columns, all.iter().map(row).collect()).titled(
        "Each comparison's own trials",
        format!(
            "Inverse-variance estimates with 95% confidence intervals, each with its own DerSimonian and Laird τ and no \
             covariate. {}",
            subject.outcome_setting()
        ),
    )
}

/// The comparisons that differ most in a number. Categories have no such sentence.
pub fn modifier_reading(modifier: &Modifier) -> Option<String> {
    let by_median = |a: &&ModifierGroup, b: &&ModifierGroup| a.median().total_cmp(&b.median());
    let groups = || modifier.comparisons.iter().filter(|_| modifier.levels.is_empty());
    let (least, most) = (groups().min_by(by_median)?, groups().max_by(by_median)?);
    let read = |group: &ModifierGroup| {
        format!("{} ({})", modifier_value(modifier, group.median()), group.comparison)
    };
    (least.median() < most.median()).then(|| {
        format!("{}: the median runs from {} to {}.", capitalised(&modifier.name), read(least), read(most))
    })
}

pub fn funnel_reading(subject: Subject, funnel: &Funnel) -> String {
    let Some(test) = funnel.asymmetry else {
        if funnel.informative_studies >= Funnel::LEAST_STUDIES {
            return "The studies of each comparison are too alike to test for asymmetry.".into();
        }
        return format!(
            "Too few studies share a comparison with another: {}, where a funnel plot needs about {} to say anything.",
            funnel.informative_studies,
            Funnel::LEAST_STUDIES
        );
    };
    let evidence = format!("(Egger's test within comparisons, {})", p_is(test.p_value));
    if test.p_value >= ASYMMETRIC {
        return format!(
            "Small studies do not clearly differ from large ones {evidence}. The test is weak, and cannot rule out missing studies."
        );
    }
    let side = if test.slope.estimate * subject.model().benefit_sign() > 0.0 {
        subject.better()
    } else {
        subject.worse()
    };
    format!(
        "Small studies make treatments look {side} against their comparators than large ones do {evidence}. Missing \
         studies can cause that, but so can real differences between small and large trials."
    )
}
