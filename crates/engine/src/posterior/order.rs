//! Order statistics of draws, in time that is linear for any smooth distribution.

use wide::f64x4;

use super::Interval;

/// The mean and the SD (with n − 1) of at least two values.
pub fn moments(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let (blocks, rest) = values.as_chunks::<4>();
    let blocks = || blocks.iter().map(|&block| f64x4::from(block));
    let sum = blocks().fold(f64x4::ZERO, |sum, x| sum + x).reduce_add();
    let mean = (sum + rest.iter().sum::<f64>()) / count;
    let squares = blocks().fold(f64x4::ZERO, |sum, x| sum + (x - mean) * (x - mean)).reduce_add();
    let squares = squares + rest.iter().map(|x| (x - mean).powi(2)).sum::<f64>();
    (mean, (squares / (count - 1.0)).sqrt())
}

/// R's default quantile (type 7) of `count` values, given a way to get the one of each rank.
pub(super) fn quantile(count: usize, p: f64, mut ranked: impl FnMut(usize) -> f64) -> f64 {
    let place = (count - 1) as f64 * p;
    let (low, high) = (ranked(place as usize), ranked(place.ceil() as usize));
    if low == high { low } else { (1.0 - place.fract()) * low + place.fract() * high }
}

/// Maps values to cells of equal width over the mean ± 6 SD, never reversing their order.
struct Cells {
    low: f64,
    scale: f64,
    last: f64,
}

impl Cells {
    fn new((mean, sd): (f64, f64), count: usize) -> Self {
        let scale = count as f64 / (12.0 * sd);
        Self { low: mean - 6.0 * sd, scale, last: (count - 1) as f64 }
    }

    fn of(&self, value: f64) -> u32 {
        // Adding 2⁵² leaves the nearest integer in the low bits, which vectorises where a cast does not.
        const SHIFT: f64 = (1u64 << 52) as f64;
        let place = (value - self.low) * self.scale;
        let place = if place > 0.0 { place } else { 0.0 };
        let place = if place < self.last { place } else { self.last };
        (place + SHIFT).to_bits() as u32
    }
}

/// The indices that put the values in ascending order: a radix sort of their cells, then a
/// comparison sort within each cell.
pub(super) fn ascending(values: &[f64], moments: (f64, f64)) -> Vec<u32> {
    const BITS: u32 = 11;
    const DIGITS: usize = 1 << BITS;
    let cells = Cells::new(moments, DIGITS * DIGITS);
    let keys: Vec<u32> = values.iter().map(|&value| cells.of(value)).collect();
    let digit = |key: u32, place: u32| (key >> (place * BITS)) as usize % DIGITS;
    let mut next = [[0u32; DIGITS]; 2];
    for &key in &keys {
        next[0][digit(key, 0)] += 1;
        next[1][digit(key, 1)] += 1;
    }
    for counts in &mut next {
        let mut total = 0;
        for count in counts {
            total += std::mem::replace(count, total);
        }
    }
    let (mut by_low, mut order) = (vec![0; keys.len()], vec![0; keys.len()]);
    for (index, &key) in keys.iter().enumerate() {
        let slot = &mut next[0][digit(key, 0)];
        by_low[*slot as usize] = index as u32;
        *slot += 1;
    }
    for index in by_low {
        let slot = &mut next[1][digit(keys[index as usize], 1)];
        order[*slot as usize] = index;
        *slot += 1;
    }
    for cell in order.chunk_by_mut(|&a, &b| keys[a as usize] == keys[b as usize]) {
        if cell.len() > 1 {
            cell.sort_unstable_by(|&a, &b| values[a as usize].total_cmp(&values[b as usize]));
        }
    }
    order
}

impl Interval {
    /// The exact quantiles of at least two draws.
    pub fn of(values: &[f64]) -> Self {
        Self::select(values, moments(values))
    }

    /// A histogram finds the cells that hold the quantiles, and only those are sorted.
    pub(super) fn select(values: &[f64], moments: (f64, f64)) -> Self {
        const CELLS: usize = 2048;
        let cells = Cells::new(moments, CELLS);
        let keys: Vec<u32> = values.iter().map(|&value| cells.of(value)).collect();
        let mut ends = [0u32; CELLS];
        for &key in &keys {
            ends[key as usize % CELLS] += 1;
        }
        for cell in 1..CELLS {
            ends[cell] += ends[cell - 1];
        }
        let cell_of = |rank: usize| ends.partition_point(|&end| end as usize <= rank);
        let [q025, median, q975] = [0.025, 0.5, 0.975].map(|p| {
            let place = (values.len() - 1) as f64 * p;
            let (first, last) = (cell_of(place as usize), cell_of(place.ceil() as usize));
            let before = if first == 0 { 0 } else { ends[first - 1] as usize };
            let mut near = within(values, &keys, first as u32, last as u32);
            quantile(values.len(), p, |rank| *near.select_nth_unstable_by(rank - before, f64::total_cmp).1)
        });
        Self { q025, median, q975 }
    }
}

/// The values whose keys are from `first` to `last`. Most blocks have none, and are passed at once.
fn within(values: &[f64], keys: &[u32], first: u32, last: u32) -> Vec<f64> {
    const BLOCK: usize = 16;
    let is_wanted = |key: u32| key.wrapping_sub(first) <= last - first;
    let mut found = Vec::with_capacity(64);
    let mut take = |range: std::ops::Range<usize>| {
        found.extend(range.filter(|&index| is_wanted(keys[index])).map(|index| values[index]));
    };
    let (blocks, rest) = keys.as_chunks::<BLOCK>();
    for (index, block) in blocks.iter().enumerate() {
        if block.iter().fold(false, |any, &key| any | is_wanted(key)) {
            take(index * BLOCK..(index + 1) * BLOCK);
        }
    }
    take(keys.len() - rest.len()..keys.len());
    found
}
