//! A study's Gaussian likelihood, as independent scalar components.
//!
//! A study's contrasts c have random effects with covariance τ²Σ, where Σ has 1 on its diagonal and
//! ½ elsewhere. One rotation c = Tδ makes both Σ and the likelihood diagonal, whatever τ is. Each
//! component is then a two-arm study: δ ~ N(xθ, τ²), with an estimate of known variance.

use nalgebra::{DMatrix, DVector};

use crate::sampler::design::{Row, combine};

#[derive(Clone, Debug)]
pub struct Component {
    /// x, the mean of δ.
    pub row: Row,
    pub estimate: f64,
    pub variance: f64,
}

/// centre + noise × z + Σ loadings × δ, where z is the study's standard normal level.
#[derive(Clone, Debug)]
pub struct Linear {
    pub centre: f64,
    pub noise: f64,
    pub loadings: Vec<f64>,
}

impl Linear {
    /// This plus `factor` times `other`.
    pub fn plus(&self, factor: f64, other: &Self) -> Self {
        Self {
            centre: self.centre + factor * other.centre,
            noise: self.noise + factor * other.noise,
            loadings: self.loadings.iter().zip(&other.loadings).map(|(a, b)| a + factor * b).collect(),
        }
    }
}

pub struct Block {
    pub components: Vec<Component>,
    /// Each arm's linear predictor. In a study of contrasts the baseline's is 0.
    pub arms: Vec<Linear>,
}

impl Block {
    /// From the likelihood exp(cᵀ shift − ½ cᵀ precision c) of contrasts whose means are `rows`.
    pub fn of_contrasts(precision: &DMatrix<f64>, shift: &DVector<f64>, rows: &[Row]) -> Self {
        let size = rows.len();
        // Σ has the eigenvalue (size + 1)/2 along the vector of ones, and ½ across it.
        let power = |exponent: f64| {
            let (along, across) = (((size + 1) as f64 / 2.0).powf(exponent), 0.5f64.powf(exponent));
            DMatrix::from_fn(size, size, |a, b| {
                (along - across) / size as f64 + if a == b { across } else { 0.0 }
            })
        };
        let (precisions, rotation, inverse) = if size == 1 {
            (DVector::from_element(1, precision[0]), DMatrix::identity(1, 1), DMatrix::identity(1, 1))
        } else {
            let root = power(0.5);
            let eigen = (&root * precision * &root).symmetric_eigen();
            (eigen.eigenvalues, root * &eigen.eigenvectors, eigen.eigenvectors.tr_mul(&power(-0.5)))
        };
        let least = (precisions.max() * 1e-14).max(1e-100);
        let component = |j: usize| {
            let variance = 1.0 / precisions[j].max(least);
            let row = combine(rows.iter().enumerate().map(|(arm, row)| (inverse[(j, arm)], row)));
            Component { row, estimate: variance * rotation.column(j).dot(shift), variance }
        };
        let arm = |arm: usize| Linear {
            centre: 0.0,
            noise: 0.0,
            loadings: (0..size).map(|j| if arm == 0 { 0.0 } else { rotation[(arm - 1, j)] }).collect(),
        };
        Self { components: (0..size).map(component).collect(), arms: (0..=size).map(arm).collect() }
    }

    /// The same from a likelihood of all the arms, whose common level is integrated out.
    pub fn of_arms(precision: &DMatrix<f64>, shift: &DVector<f64>, rows: &[Row]) -> Self {
        let size = rows.len();
        let (total, level_shift) = (precision.sum(), shift.sum());
        let pull = DVector::from_fn(size, |arm, _| precision.column(arm + 1).sum() / total);
        let mut block = Self::of_contrasts(
            &DMatrix::from_fn(size, size, |a, b| precision[(a + 1, b + 1)] - total * pull[a] * pull[b]),
            &DVector::from_fn(size, |arm, _| shift[arm + 1] - level_shift * pull[arm]),
            rows,
        );
        let level =
            Linear { centre: level_shift / total, noise: total.sqrt().recip(), loadings: vec![0.0; size] };
        let level = block.arms[1..]
            .iter()
            .zip(&pull)
            .fold(level, |level, (contrast, pull)| level.plus(-pull, contrast));
        for arm in &mut block.arms {
            *arm = arm.plus(1.0, &level);
        }
        block
    }

    /// For each arm, the change in the level's z, and then in each δ, that adds 1 to it and leaves the others.
    pub fn moves(&self) -> Vec<Vec<f64>> {
        let size = self.arms.len();
        let map = DMatrix::from_fn(size, size, |arm, column| match column {
            0 => self.arms[arm].noise,
            _ => self.arms[arm].loadings[column - 1],
        });
        map.try_inverse().map_or(Vec::new(), |inverse| {
            inverse.column_iter().map(|column| column.iter().copied().collect()).collect()
        })
    }
}
