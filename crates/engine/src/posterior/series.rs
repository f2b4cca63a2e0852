//! Chains as time series: their R-hat, autocovariance and effective sample size.

use std::f64::consts::TAU;

use nalgebra::Complex;
use wide::f32x8;

/// Past this lag, a Fourier transform of the whole series costs less than going on lag by lag.
const DIRECT_LAGS: usize = 256;

/// Chains of one length, each centred on its own mean. Values are of order 1 and in single
/// precision, which doubles the width of a vector and errs far less than Monte Carlo does.
pub(super) struct Series {
    values: Vec<f32>,
    length: usize,
    /// The variance of the chains' means.
    between: f64,
    /// The autocovariances that are known so far, averaged over chains.
    covariances: Vec<f64>,
}

impl Series {
    pub fn new(mut values: Vec<f32>, length: usize) -> Self {
        let centre = |chain: &mut [f32]| {
            let mean = total(chain, chain, |x, _| x) / length as f64;
            chain.iter_mut().for_each(|value| *value -= mean as f32);
            mean
        };
        let means: Vec<f64> = values.chunks_exact_mut(length).map(centre).collect();
        let between = if means.len() > 1 { super::moments(&means).1.powi(2) } else { 0.0 };
        Self { values, length, between, covariances: Vec::new() }
    }

    /// The mean over chains of the biased autocovariance. `lag` is below the chains' length.
    pub fn covariance(&mut self, lag: usize) -> f64 {
        if lag >= self.covariances.len().max(DIRECT_LAGS) {
            self.covariances = self.all_covariances();
        }
        for lag in self.covariances.len()..=lag {
            let products = |chain: &[f32]| total(&chain[..self.length - lag], &chain[lag..], |x, y| x * y);
            let sum: f64 = self.values.chunks_exact(self.length).map(products).sum();
            self.covariances.push(sum / self.values.len() as f64);
        }
        self.covariances[lag]
    }

    /// The variance within chains, and the estimate of the posterior's that also counts their means.
    fn variances(&mut self) -> (f64, f64) {
        let (biased, length) = (self.covariance(0), self.length as f64);
        (biased * length / (length - 1.0), biased + self.between)
    }

    pub fn rhat(&mut self) -> Option<f64> {
        let (within, overall) = self.variances();
        // Chains that are each stuck at a different value give the largest number, which JSON can hold.
        (self.length > 1 && overall > 0.0).then(|| (overall / within).sqrt().min(f64::MAX))
    }

    /// By Geyer's initial monotone sequence, with the refinements of Vehtari et al. (2021).
    pub fn ess(&mut self) -> Option<f64> {
        let (within, overall) = self.variances();
        let (length, draws) = (self.length, self.values.len() as f64);
        if length < 3 || overall <= 0.0 {
            return None;
        }
        let mut correlation = |lag: usize| 1.0 - (within - self.covariance(lag)) / overall;
        let (mut lag, mut even, mut odd) = (0, 1.0, correlation(1));
        let (mut sum, mut least) = (0.0, f64::INFINITY);
        while lag + 5 < length && even + odd > 0.0 {
            least = least.min(even + odd);
            sum += least;
            lag += 2;
            (even, odd) = (correlation(lag), correlation(lag + 1));
        }
        let last = if even > 0.0 || even + odd >= 0.0 { even } else { 0.0 };
        let time = if lag == 0 { 2.0 } else { 2.0 * sum - 1.0 + last };
        Some(draws / time.max(1.0 / draws.log10()))
    }

    /// Every lag at once, as the transform of the power spectrum.
    fn all_covariances(&self) -> Vec<f64> {
        let size = (2 * self.length).next_power_of_two();
        let turn = |step: usize| (TAU * step as f64 / size as f64).sin_cos();
        let roots: Vec<_> = (0..size / 2).map(turn).map(|(sin, cos)| Complex::new(cos, sin)).collect();
        let mut power = vec![Complex::new(0.0, 0.0); size];
        // As real and imaginary parts, two chains give the sum of their autocovariances.
        for pair in self.values.chunks(2 * self.length) {
            let mut terms = vec![Complex::new(0.0, 0.0); size];
            let (real, imaginary) = pair.split_at(self.length);
            terms.iter_mut().zip(real).for_each(|(term, &x)| term.re = x.into());
            terms.iter_mut().zip(imaginary).for_each(|(term, &x)| term.im = x.into());
            fourier(&mut terms, &roots);
            power.iter_mut().zip(terms).for_each(|(sum, term)| sum.re += term.norm_sqr());
        }
        fourier(&mut power, &roots);
        power[..self.length].iter().map(|sum| sum.re / size as f64 / self.values.len() as f64).collect()
    }
}

/// The sum of `term` over two slices of one length, carried to double precision block by block.
fn total(a: &[f32], b: &[f32], term: impl Fn(f32x8, f32x8) -> f32x8) -> f64 {
    let padded = |rest: &[f32]| f32x8::from(std::array::from_fn::<_, 8, _>(|i| *rest.get(i).unwrap_or(&0.0)));
    let block = |(a, b): (&[f32], &[f32])| {
        let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
        let rest = term(padded(a_rest), padded(b_rest));
        f64::from(a.iter().zip(b).fold(rest, |sum, (&a, &b)| sum + term(a.into(), b.into())).reduce_add())
    };
    a.chunks(1024).zip(b.chunks(1024)).map(block).sum()
}

/// The radix-2 transform, in place. `roots` are the first half of the roots of unity.
fn fourier(terms: &mut [Complex<f64>], roots: &[Complex<f64>]) {
    let (size, bits) = (terms.len(), terms.len().ilog2());
    for index in 0..size {
        let mirror = index.reverse_bits() >> (usize::BITS - bits);
        if index < mirror {
            terms.swap(index, mirror);
        }
    }
    for half in (0..bits).map(|level| 1 << level) {
        for block in terms.chunks_exact_mut(2 * half) {
            let (low, high) = block.split_at_mut(half);
            for ((low, high), root) in low.iter_mut().zip(high).zip(roots.iter().step_by(size / 2 / half)) {
                let turned = *high * root;
                (*low, *high) = (*low + turned, *low - turned);
            }
        }
    }
}
