//! The probability of each rank, and SUCRA.

use super::Rank;

/// Draws ranked at a time, few enough that every treatment's stay in the cache.
const BLOCK: usize = 256;

/// `effects` are each treatment's joint draws. A `sign` of 1 ranks the highest first, −1 the lowest.
pub(super) fn ranks(names: &[String], effects: &[Vec<f64>], sign: f64) -> Vec<Rank> {
    let Some(draws) = effects.first().map(Vec::len) else { return Vec::new() };
    let mut counts = vec![vec![0u32; effects.len()]; effects.len()];
    let mut higher = vec![[0u64; BLOCK]; effects.len()];
    for start in (0..draws).step_by(BLOCK) {
        let block = |treatment: usize| &effects[treatment][start..draws.min(start + BLOCK)];
        // Each starts below all that come before it, and passes them one by one.
        higher.iter_mut().zip(0..).for_each(|(higher, before)| higher.fill(before));
        for late in 1..effects.len() {
            let (earlier, rest) = higher.split_at_mut(late);
            for (early, above_early) in earlier.iter_mut().enumerate() {
                let values = block(early).iter().zip(block(late));
                for ((above_early, above_late), (a, b)) in
                    above_early.iter_mut().zip(&mut rest[0]).zip(values)
                {
                    let passes = u64::from(b > a);
                    *above_early = above_early.wrapping_add(passes);
                    *above_late = above_late.wrapping_sub(passes);
                }
            }
        }
        for (counts, higher) in counts.iter_mut().zip(&higher) {
            higher[..block(0).len()].iter().for_each(|&rank| counts[rank as usize] += 1);
        }
    }
    let rank = |(name, counts): (&String, Vec<u32>)| {
        let highest_first = counts.iter().map(|&count| f64::from(count) / draws as f64).collect();
        let rank = Rank::new(name.clone(), highest_first);
        if sign < 0.0 { rank.reversed() } else { rank }
    };
    names.iter().zip(counts).map(rank).collect()
}

impl Rank {
    fn new(treatment: String, probabilities: Vec<f64>) -> Self {
        let beaten: f64 = probabilities.iter().rev().enumerate().map(|(beaten, p)| beaten as f64 * p).sum();
        Self { treatment, sucra: (beaten / (probabilities.len() - 1) as f64).min(1.0), probabilities }
    }

    /// The ranks when the other direction is better.
    pub(super) fn reversed(mut self) -> Self {
        self.probabilities.reverse();
        Self::new(self.treatment, self.probabilities)
    }

    /// The first rank, counted from 1, at which the cumulative probability reaches `p`.
    pub fn quantile(&self, p: f64) -> usize {
        let mut total = 0.0;
        let reached = self.probabilities.iter().position(|probability| {
            total += probability;
            total >= p
        });
        reached.map_or(self.probabilities.len(), |index| index + 1)
    }
}
