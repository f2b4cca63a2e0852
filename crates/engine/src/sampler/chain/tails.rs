//! The spherical distributions from which standardised coordinates are proposed.

use rand::{Rng, RngExt};

use crate::sampler::lanes::Lanes;

/// A Gaussian proposal sticks in the exponential tail of an arm with few events; a t does not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tails {
    Normal,
    /// Multivariate t, with twice this many degrees of freedom.
    Student(usize),
}

impl Tails {
    /// What to multiply standard normals by, in each lane.
    #[inline]
    pub fn stretch(self, rng: &mut impl Rng) -> Lanes {
        let Self::Student(half_df) = self else { return Lanes::ONE };
        // Minus the log of a product of k uniforms is half a χ² on 2k degrees of freedom.
        let product = Lanes::from_array(std::array::from_fn(|_| {
            (0..half_df).map(|_| 1.0 - rng.random::<f64>()).product()
        }));
        (-(half_df as f64) / product.ln()).sqrt()
    }

    /// The log density, up to a constant, at a point with this sum of squares.
    #[inline]
    pub fn log_density(self, squares: Lanes, dimensions: usize) -> Lanes {
        match self {
            Self::Normal => squares * -0.5,
            Self::Student(half_df) => {
                (squares * (0.5 / half_df as f64) + 1.0).ln() * -(half_df as f64 + 0.5 * dimensions as f64)
            }
        }
    }
}
