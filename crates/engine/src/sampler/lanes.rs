//! Four values at once. Every move weighs four candidates in one pass over the data.

pub use wide::f64x4 as Lanes;

pub const LANES: usize = 4;
pub const IMPOSSIBLE: Lanes = Lanes::splat(f64::NEG_INFINITY);

/// A sum of log densities. Factors are multiplied as they come, and cost one logarithm in all.
pub struct LogSum {
    sum: Lanes,
    product: Lanes,
}

impl LogSum {
    pub const fn new() -> Self {
        Self { sum: Lanes::ZERO, product: Lanes::ONE }
    }

    #[inline]
    pub fn add(&mut self, term: Lanes) {
        self.sum += term;
    }

    /// Adds the logarithm of a factor that is at most 1.
    #[inline]
    pub fn add_log_of(&mut self, factor: Lanes) {
        self.product *= factor;
        if self.product.simd_lt(Lanes::splat(1e-150)).any() {
            *self = Self { sum: self.total(), product: Lanes::ONE };
        }
    }

    #[inline]
    pub fn total(&self) -> Lanes {
        self.sum + self.product.ln()
    }

    /// The total, less the factors: enough where they are the same in every lane.
    pub fn terms(&self) -> Lanes {
        self.sum
    }
}

/// A sparse row times θ.
#[inline]
pub fn dot(row: &[(usize, f64)], theta: &[Lanes]) -> Lanes {
    row.iter().fold(Lanes::ZERO, |sum, &(parameter, weight)| sum + theta[parameter] * weight)
}

/// One lane's value in every lane.
#[inline]
pub fn spread(values: Lanes, lane: usize) -> Lanes {
    Lanes::splat(values.as_array()[lane])
}

/// `count` × `log`, which is 0 for no count even where the probability is 0.
#[inline]
pub fn counted(count: f64, log: impl FnOnce() -> Lanes) -> Lanes {
    if count > 0.0 { log() * count } else { Lanes::ZERO }
}
