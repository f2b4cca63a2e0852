//! Models of the same data side by side, and what their difference means.

use upsilon_engine::checks::Appraisal;
use upsilon_engine::posterior::Results;

use crate::numbers::{MISSING, fixed, plain_estimate};
use crate::trust::{DOUBTFUL_FIT, excess_deviance};
use crate::{Cell, DataTable};

/// A gap in DIC below the first settles nothing, and one above the second is clear.
pub(crate) const SLIGHT_GAP: f64 = 3.0;
pub(crate) const CLEAR_GAP: f64 = 5.0;

/// One row for each named fit. They must share their data and likelihood.
pub fn model_comparison(fits: &[(&str, &Results)]) -> DataTable {
    appraisals(&fits.iter().map(|&(name, results)| (name.into(), Appraisal::of(results))).collect::<Vec<_>>())
}

/// The same from what a check keeps of each fit.
pub(crate) fn appraisals(fits: &[(String, Appraisal)]) -> DataTable {
    let row = |(name, results): &(String, Appraisal)| {
        vec![
            Cell::text(name),
            Cell::fixed(results.fit.residual_deviance, 1),
            Cell::count(results.fit.data_points),
            Cell::fixed(results.fit.pd, 1),
            Cell::fixed(results.fit.dic, 1),
            Cell::figures(results.tau.map_or(MISSING.into(), |tau| plain_estimate(tau.interval()))),
        ]
    };
    let columns = ["Model", "Residual deviance", "Data points", "pD", "DIC", "τ (95% CrI)"];
    DataTable::new(&columns, fits.iter().map(row).collect()).titled(
        "Model fit",
        "A model that fits has a residual deviance (posterior mean) near its number of data points. pD is the sum \
         of the leverages, at the posterior mean of the fitted values. DIC is deviance plus pD, and lower is better.",
    )
}

/// A plain reading of the fixed-effect fit against the random-effects fit.
pub fn fixed_or_random(fixed_effect: &Results, random: &Results) -> String {
    let gap = fixed_effect.fit.dic - random.fit.dic;
    let size = fixed(gap.abs(), 1);
    let choice = match gap {
        CLEAR_GAP.. => {
            format!("Random effects describe the data clearly better: their DIC is lower by {size}.")
        }
        SLIGHT_GAP.. => {
            format!("Random effects describe the data somewhat better: their DIC is lower by {size}.")
        }
        _ if gap <= -SLIGHT_GAP => {
            format!(
                "The fixed effect has the lower DIC, by {size}: the data show no need for random effects."
            )
        }
        _ => format!(
            "The DICs differ by only {size}, which settles nothing. Choose by whether the trials are alike enough \
             to share one true effect."
        ),
    };
    let against = |results: &Results| {
        format!(
            "deviance {} on {} data points",
            fixed(results.fit.residual_deviance, 1),
            fixed(results.fit.data_points as f64, 0)
        )
    };
    let fit = match [fixed_effect, random].map(|results| excess_deviance(results) >= DOUBTFUL_FIT) {
        [false, false] => "Both models fit.".into(),
        [true, false] => {
            format!(
                "The fixed effect does not fit well ({}), so its intervals may be too narrow.",
                against(fixed_effect)
            )
        }
        [_, true] => format!(
            "Even random effects do not fit well ({}): look for slips in the data, and for inconsistency.",
            against(random)
        ),
    };
    format!("{choice} {fit}")
}
