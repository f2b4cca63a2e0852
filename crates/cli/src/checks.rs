//! `upsilon fit --checks`: the checks of a fit's assumptions, with the related fits that they need.

use upsilon_engine::checks::{Checks, Extent, regressions_beside};
use upsilon_engine::posterior::Results;
use upsilon_engine::table::Table;
use upsilon_engine::{Fit, Problems};

use crate::threads::answers;

/// Call it within [`Threads::run`](crate::threads::Threads::run).
pub fn run(table: &Table, fit: &Fit, results: &Results, extent: Extent) -> Result<Checks, Problems> {
    let plan = fit.plan();
    let mut checks = Checks { bubbles: fit.bubbles(), ..Checks::without_refits(plan, results)? };
    if let Some(consistency) = &mut checks.consistency {
        let fits = consistency.related(plan, extent);
        fits.iter().zip(answers(table, &fits)).for_each(|(related, answer)| consistency.add(related, answer));
    }
    let mut fits = regressions_beside(plan);
    fits.truncate(extent.most_fits(&plan.network));
    for (related, answer) in fits.iter().zip(answers(table, &fits)) {
        checks.regression.push((related.name.clone(), answer?));
    }
    Ok(checks)
}
