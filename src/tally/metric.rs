//! The statistics of one column of whole numbers, in bounded memory.
//!
//! Every value is counted exactly, as long as few of them are large. When there are too many
//! different large ones, those are rounded, and percentiles that fall among them are approximate.

use std::collections::BTreeMap;

/// Values below this are counted in an array. That covers all but the rarest scores of the puzzle.
const SMALL: u128 = 1 << 17;

/// Until a column has so many values, a list of them takes less room than that array.
const FEW: usize = 1 << 10;

/// How many different large values are counted exactly.
const EXACT_LARGE_VALUES: usize = 1 << 13;

/// The bits that a rounded value keeps.
const KEPT_BITS: u32 = 9;

/// How far off a rounded value can be, in words.
pub const ROUNDING: &str = "0.2%";

#[derive(Default)]
pub struct Metric {
    few: Vec<u32>,
    /// How often each small value came, modulo 2^16, so that the counts stay in the cache.
    small: Vec<u16>,
    /// How often each of those counts went round.
    carries: BTreeMap<u32, u64>,
    large_range: Option<(u128, u128)>,
    large: BTreeMap<u128, u64>,
    is_rounded: bool,
    /// The count, mean and sum of squared deviations of the large values, by Welford's method.
    large_moments: (f64, f64, f64),
}

pub struct Percentile {
    pub value: u128,
    pub is_approximate: bool,
}

impl Metric {
    #[inline(always)]
    pub fn add(&mut self, value: u128) {
        match usize::try_from(value).ok().and_then(|value| self.small.get_mut(value)) {
            Some(count) if *count < u16::MAX => *count += 1,
            _ => self.add_rare(value),
        }
    }

    #[cold]
    fn add_rare(&mut self, value: u128) {
        if value >= SMALL {
            self.add_large(value);
        } else if let Some(count) = self.small.get_mut(value as usize) {
            *count = 0;
            *self.carries.entry(value as u32).or_default() += 1;
        } else if self.few.len() < FEW {
            self.few.push(value as u32);
        } else {
            self.small.resize((value as usize + 1).next_power_of_two(), 0);
            self.add(value);
        }
    }

    fn add_large(&mut self, value: u128) {
        let (min, max) = self.large_range.unwrap_or((value, value));
        self.large_range = Some((min.min(value), max.max(value)));
        let (count, mean, squares) = &mut self.large_moments;
        let deviation = value as f64 - *mean;
        *count += 1.0;
        *mean += deviation / *count;
        *squares += deviation * (value as f64 - *mean);

        *self.large.entry(if self.is_rounded { round(value) } else { value }).or_default() += 1;
        if !self.is_rounded && self.large.len() > EXACT_LARGE_VALUES {
            self.is_rounded = true;
            for (value, count) in std::mem::take(&mut self.large) {
                *self.large.entry(round(value)).or_default() += count;
            }
        }
    }

    pub fn count(&self) -> u64 {
        self.values().map(|(_, count)| count).sum()
    }

    pub fn range(&self) -> Option<(u128, u128)> {
        let mut small = self.small_values().map(|(value, _)| (value, value));
        let (lowest, highest) = (small.next(), small.next_back());
        Some((lowest.or(self.large_range)?.0, self.large_range.or(highest).or(lowest)?.1))
    }

    pub fn mean(&self) -> Option<f64> {
        let (large_count, large_mean, _) = self.large_moments;
        let small_sum: u128 =
            self.small_values().map(|(value, count)| value * u128::from(count)).sum();
        let count = self.count();
        (count > 0).then(|| (small_sum as f64 + large_count * large_mean) / count as f64)
    }

    /// The sample standard deviation.
    pub fn stddev(&self) -> Option<f64> {
        let (mean, (large_count, large_mean, large_squares)) = (self.mean()?, self.large_moments);
        let small: f64 = self
            .small_values()
            .map(|(value, count)| count as f64 * (value as f64 - mean).powi(2))
            .sum();
        let squares = small + large_squares + large_count * (large_mean - mean).powi(2);
        let count = self.count();
        (count > 1).then(|| (squares / (count - 1) as f64).sqrt())
    }

    /// The least value that at least so many thousandths of all values do not exceed.
    pub fn percentile(&self, thousandths: u64) -> Option<Percentile> {
        let (rank, mut seen) =
            ((u128::from(self.count()) * u128::from(thousandths)).div_ceil(1000), 0);
        let (value, _) = self.values().find(|&(_, count)| {
            seen += u128::from(count);
            seen >= rank
        })?;
        Some(Percentile { value, is_approximate: self.is_rounded && value >= SMALL })
    }

    /// Each value, in order, with how often it came.
    pub fn values(&self) -> impl Iterator<Item = (u128, u64)> {
        let (min, max) = self.large_range.unwrap_or_default();
        self.small_values()
            .chain(self.large.iter().map(move |(&value, &count)| (value.clamp(min, max), count)))
    }

    fn small_values(&self) -> impl DoubleEndedIterator<Item = (u128, u64)> {
        let counted = (0..).zip(&self.small).filter(|(_, count)| **count > 0);
        let mut all: Vec<_> = counted.map(|(value, &count)| (value, u64::from(count))).collect();
        all.extend(self.few.iter().map(|&value| (value, 1)));
        all.extend(self.carries.iter().map(|(&value, &carries)| (value, carries << 16)));
        all.sort_by_key(|&(value, _)| value);
        all.dedup_by(|later, kept| {
            kept.1 += if later.0 == kept.0 { later.1 } else { 0 };
            later.0 == kept.0
        });
        all.into_iter().map(|(value, count)| (value.into(), count))
    }
}

/// The middle of all values that share its leading bits.
fn round(value: u128) -> u128 {
    let dropped = value.ilog2() + 1 - KEPT_BITS;
    value >> dropped << dropped | 1 << (dropped - 1)
}
