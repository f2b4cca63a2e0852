//! Generalised least squares on a network (Rücker 2012), with each study's arms kept together.

use nalgebra::{Cholesky, DMatrix, DVector, Dyn};

use super::{Estimate, Pair};
use crate::Problems;
use crate::network::{Estimates, Parts};

pub fn factored(matrix: DMatrix<f64>) -> Result<Cholesky<f64, Dyn>, Problems> {
    matrix.cholesky().ok_or_else(|| {
        Problems::one(
            "The studies' precisions differ too widely for this check. Look for a standard error that is far too small.",
        )
    })
}

/// One study. Its rows of `precision` sum to 0, so that only differences between arms count.
pub struct Block {
    /// The treatment of each arm.
    pub nodes: Vec<usize>,
    pub values: DVector<f64>,
    pub precision: DMatrix<f64>,
}

impl Block {
    /// Under random effects each arm gains a variance of τ²/2, which makes contrasts correlate at ½.
    pub fn new(nodes: Vec<usize>, estimates: &Estimates, tau: f64) -> Result<Self, Problems> {
        let (contrasts, mut covariance) = estimates.against_baseline();
        let count = contrasts.len();
        covariance.add_scalar_mut(tau * tau / 2.0);
        (0..count).for_each(|arm| covariance[(arm, arm)] += tau * tau / 2.0);
        let mut precision = factored(covariance)?.inverse().insert_row(0, 0.0).insert_column(0, 0.0);
        for arm in 1..=count {
            let sum = precision.column(arm).sum();
            (precision[(0, arm)], precision[(arm, 0)]) = (-sum, -sum);
            precision[(0, 0)] += sum;
        }
        Ok(Self { nodes, values: DVector::from_vec(contrasts).insert_row(0, 0.0), precision })
    }

    /// A comparison of this weight, with no data.
    pub fn link(pair: Pair, weight: f64) -> Self {
        let precision = DMatrix::from_vec(2, 2, vec![weight, -weight, -weight, weight]);
        Self { nodes: vec![pair.versus.0, pair.treatment.0], values: DVector::zeros(2), precision }
    }
}

/// The effects within each connected part, against that part's first treatment.
pub struct LeastSquares<'a> {
    blocks: Vec<&'a Block>,
    roots: Vec<usize>,
    /// Each treatment's place among the unknowns. The first of a part has none.
    slots: Vec<Option<usize>>,
    information: Cholesky<f64, Dyn>,
    effects: DVector<f64>,
}

impl<'a> LeastSquares<'a> {
    pub fn new(treatments: usize, blocks: Vec<&'a Block>) -> Result<Self, Problems> {
        let mut parts = Parts::new(treatments);
        blocks.iter().for_each(|block| parts.join_all(block.nodes.iter().copied()));
        let roots: Vec<usize> = (0..treatments).map(|node| parts.root(node)).collect();
        let mut free = 0..treatments;
        let slots: Vec<_> = (0..treatments).map(|node| (roots[node] != node).then(|| free.next())?).collect();
        let (mut information, mut score) =
            (DMatrix::zeros(free.start, free.start), DVector::zeros(free.start));
        for block in &blocks {
            for (a, row) in placed(&slots, block) {
                score[row] += block.precision.column(a).dot(&block.values);
                placed(&slots, block)
                    .for_each(|(b, column)| information[(row, column)] += block.precision[(a, b)]);
            }
        }
        let information = factored(information)?;
        Ok(Self { effects: information.solve(&score), blocks, roots, slots, information })
    }

    fn at(&self, values: &DVector<f64>, node: usize) -> f64 {
        self.slots[node].map_or(0.0, |slot| values[slot])
    }

    /// Each treatment's potential when a unit of current enters at the pair's `treatment` and leaves at its `versus`.
    pub fn potentials(&self, pair: Pair) -> Vec<f64> {
        let mut current = DVector::zeros(self.effects.len());
        for (node, sign) in [(pair.treatment, 1.0), (pair.versus, -1.0)] {
            self.slots[node.0].into_iter().for_each(|slot| current[slot] += sign);
        }
        self.information.solve_mut(&mut current);
        (0..self.slots.len()).map(|node| self.at(&current, node)).collect()
    }

    /// `None` if no chain of studies connects the pair.
    pub fn estimate(&self, pair: Pair) -> Option<Estimate> {
        let (treatment, versus) = (pair.treatment.0, pair.versus.0);
        (self.roots[treatment] == self.roots[versus]).then(|| {
            let potentials = self.potentials(pair);
            Estimate {
                estimate: self.at(&self.effects, treatment) - self.at(&self.effects, versus),
                se: (potentials[treatment] - potentials[versus]).sqrt(),
            }
        })
    }

    /// The weighted sum of squared residuals.
    pub fn q(&self) -> f64 {
        let squares = |block: &&Block| {
            let residuals = DVector::from_fn(block.nodes.len(), |arm, _| {
                block.values[arm] - self.at(&self.effects, block.nodes[arm])
                    + self.at(&self.effects, block.nodes[0])
            });
            (&block.precision * &residuals).dot(&residuals)
        };
        self.blocks.iter().map(squares).sum()
    }

    pub fn df(&self) -> usize {
        self.blocks.iter().map(|block| block.nodes.len() - 1).sum::<usize>() - self.effects.len()
    }

    /// How much a unit of τ² adds to the mean of Q (Jackson, White and Riley 2013).
    pub fn growth(&self) -> f64 {
        let covariance = self.information.inverse();
        let own = |block: &&Block| {
            let mut absorbed = 0.0;
            for (a, row) in placed(&self.slots, block) {
                for (b, column) in placed(&self.slots, block) {
                    absorbed +=
                        covariance[(row, column)] * block.precision.column(a).dot(&block.precision.column(b));
                }
            }
            (block.precision.trace() - absorbed) / 2.0
        };
        self.blocks.iter().map(own).sum()
    }
}

/// The arms whose treatment is an unknown, each with that unknown's place.
fn placed(slots: &[Option<usize>], block: &Block) -> impl Iterator<Item = (usize, usize)> {
    block.nodes.iter().enumerate().filter_map(|(arm, &node)| Some((arm, slots[node]?)))
}
