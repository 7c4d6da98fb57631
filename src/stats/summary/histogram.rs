//! A column's values in bins of a round width.

use crate::stats::metric::Metric;

/// The values of a column that is worth a chart. There is at least one.
#[derive(Clone)]
pub struct Distribution {
    pub title: &'static str,
    pub metric: Metric,
    /// The exact chance of each value from 0 on.
    pub exact: Option<Vec<f64>>,
}

pub struct Histogram {
    pub start: u128,
    pub width: u128,
    /// The percentage of values in each bin, and what the exact odds give.
    pub observed: Vec<f64>,
    pub exact: Option<Vec<f64>>,
    /// Whether the last bin also holds a thin tail of larger values.
    pub has_tail: bool,
}

impl Distribution {
    pub fn histogram(&self, most_bins: u128) -> Histogram {
        let (min, max) = self.metric.range().unwrap_or_default();
        // One game in a thousand must not squeeze all the others into a corner.
        let bulk = self.metric.percentile(999).unwrap_or(max);
        let end = if (max - min) / 3 > (bulk - min) / 2 { bulk } else { max };
        let mut widths =
            (0..38).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u128.pow(power)));
        let width =
            widths.find(|&width| end / width - min / width < most_bins).unwrap_or(u128::MAX);
        let start = min / width * width;
        let bins = end / width - min / width + 1;
        let has_tail = (max - start) / width >= bins;

        let add = |percentages: &mut [f64], value: u128, share: f64| {
            let Some(bin) = value.checked_sub(start).map(|above| above / width) else { return };
            if has_tail || bin < bins {
                percentages[bin.min(bins - 1) as usize] += 100.0 * share;
            }
        };
        let mut observed = vec![0.0; bins as usize];
        for &(value, count) in self.metric.values() {
            add(&mut observed, value, count as f64 / self.metric.count() as f64);
        }
        let exact = self.exact.as_ref().map(|chances| {
            let mut exact = vec![0.0; bins as usize];
            for (value, &chance) in (0..).zip(chances) {
                add(&mut exact, value, chance);
            }
            exact
        });
        Histogram { start, width, observed, exact, has_tail }
    }
}

impl Histogram {
    /// The values in a bin, in words.
    pub fn label(&self, bin: usize) -> String {
        let low = self.start + bin as u128 * self.width;
        if self.has_tail && bin + 1 == self.observed.len() {
            format!("{low}+")
        } else if self.width == 1 {
            low.to_string()
        } else {
            format!("{low}-{}", low.saturating_add(self.width - 1))
        }
    }

    pub fn tallest(&self) -> f64 {
        self.observed.iter().chain(self.exact.iter().flatten()).copied().fold(0.0, f64::max)
    }
}
