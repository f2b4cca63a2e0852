//! The gaps between ordered cut points, as further linear parameters.
//!
//! An arm's best η shifts as the gaps change. That shift joins the design, and what the arms say
//! of the gaps besides acts as their prior.

use nalgebra::{DMatrix, DVector};

use super::StandIn;
use super::equations::Moments;
use crate::sampler::design::{Design, WIDEST_GAP, value};
use crate::sampler::likelihood::ArmLikelihood;

/// The cut points, from the first, which is 0.
pub fn cuts(gaps: &[f64]) -> Vec<f64> {
    (0..=gaps.len()).map(|cut| gaps[..cut].iter().sum()).collect()
}

/// A Gaussian factor in the gaps' distance from their centre.
pub struct GapPrior {
    pub precision: DMatrix<f64>,
    pub shift: DVector<f64>,
}

impl GapPrior {
    /// Also sets each arm's shift.
    pub fn linearise(design: &Design, gaps: &[f64], stand_ins: &mut [StandIn]) -> Self {
        let size = gaps.len();
        let uniform = 12.0 / (WIDEST_GAP * WIDEST_GAP);
        let mut prior = Self {
            precision: DMatrix::from_diagonal_element(size, size, uniform),
            shift: DVector::from_fn(size, |gap, _| uniform * (WIDEST_GAP / 2.0 - gaps[gap])),
        };
        if size == 0 {
            return prior;
        }
        // A narrow gap's posterior is a gamma, whose mean is the mode with one more person in it.
        let extra = 1.0 / design.trials.iter().map(|trial| trial.arms.len()).sum::<usize>() as f64;
        let cuts = cuts(gaps);
        for (trial, stand_in) in design.trials.iter().zip(stand_ins) {
            for (likelihood, arm) in trial.arms.iter().zip(&mut stand_in.arms) {
                let ArmLikelihood::Ordered(ordered) = likelihood else { continue };
                let (score, information) = ordered.information(arm.mean, &cuts, extra);
                let cross = information.view((1, 0), (size, 1)).column(0).into_owned();
                let response = -&cross / (information[(0, 0)] + 1e-3);
                prior.precision += information.view((1, 1), (size, size)) + &response * cross.transpose();
                prior.shift += score.rows(1, size) + &response * score[0];
                arm.shift = design.gaps.clone().zip(response.iter().copied()).collect();
            }
        }
        prior
    }
}

/// Moves the gaps towards their posterior mean, and the stand-ins with them. Gives the largest
/// distance, in SDs.
pub fn recentre(
    design: &Design,
    gaps: &mut [f64],
    stand_ins: &mut [StandIn],
    posterior: &Moments,
    step: f64,
) -> f64 {
    let (mut moved, mut largest) = (vec![0.0; posterior.mean.len()], 0.0f64);
    for (parameter, gap) in design.gaps.clone().zip(gaps) {
        let new =
            (*gap + step * posterior.mean[parameter]).clamp(*gap / 3.0, (*gap + 0.5).min(0.9 * WIDEST_GAP));
        moved[parameter] = new - std::mem::replace(gap, new);
        largest = largest.max(moved[parameter].abs() / posterior.variance(&vec![(parameter, step)]).sqrt());
    }
    for arm in stand_ins.iter_mut().flat_map(|stand_in| &mut stand_in.arms) {
        let shift = value(&arm.shift, &moved);
        arm.mean += shift;
        arm.site.shift += arm.site.precision * shift;
    }
    largest
}
