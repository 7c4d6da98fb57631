//! A column's values in bins of a round width.

use super::group::Group;
use crate::game::Chart;

pub struct Histogram {
    pub title: &'static str,
    pub start: u128,
    pub width: u128,
    pub bins: usize,
    /// One for each group, unless it has no values.
    pub curves: Vec<Option<Curve>>,
    /// Whether the last bin also holds a thin tail of larger values.
    pub has_tail: bool,
}

pub struct Curve {
    /// The percentage of values in each bin.
    pub observed: Vec<f64>,
    /// The percentage that the exact odds give.
    pub exact: Option<Vec<f64>>,
}

impl Histogram {
    pub fn new(chart: &Chart, groups: &[&Group], most_bins: u128) -> Option<Self> {
        let metrics = || groups.iter().map(|group| group.metric(chart.column));
        let ranges = metrics().filter_map(|metric| metric.range());
        let (min, max) = ranges.reduce(|(min, max), (low, high)| (min.min(low), max.max(high)))?;
        // One game in a thousand must not squeeze all the others into a corner.
        let bulk = metrics().filter_map(|metric| metric.percentile(999)).max()?;
        let end = if (max - min) / 3 > (bulk - min) / 2 { bulk } else { max };
        let widths = (0..38).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u128.pow(power)));
        let width = widths.into_iter().find(|&width| end / width - min / width < most_bins)?;
        let (start, bins) = (min / width * width, (end / width - min / width + 1) as usize);
        let has_tail = (max - start) / width >= bins as u128;

        let mut histogram =
            Self { title: chart.title, start, width, bins, curves: Vec::new(), has_tail };
        histogram.curves =
            groups.iter().map(|group| histogram.curve(group, chart.column)).collect();
        Some(histogram)
    }

    fn curve(&self, group: &Group, column: &str) -> Option<Curve> {
        let metric = group.metric(column);
        let all = Some(metric.count()).filter(|&count| count > 0)? as f64;
        Some(Curve {
            observed: self
                .binned(metric.values().iter().map(|&(value, count)| (value, count as f64 / all))),
            exact: group
                .exact(column)
                .map(|chances| self.binned((0..).zip(chances.iter().copied()))),
        })
    }

    fn binned(&self, shares: impl Iterator<Item = (u128, f64)>) -> Vec<f64> {
        let mut percentages = vec![0.0; self.bins];
        for (value, share) in shares.filter(|&(value, _)| value >= self.start) {
            let bin = (value - self.start) / self.width;
            if self.has_tail || bin < self.bins as u128 {
                percentages[bin.min(self.bins as u128 - 1) as usize] += 100.0 * share;
            }
        }
        percentages
    }

    /// The values in a bin, in words.
    pub fn label(&self, bin: usize) -> String {
        let low = self.start + bin as u128 * self.width;
        match self.width {
            _ if self.has_tail && bin + 1 == self.bins => format!("{low}+"),
            1 => low.to_string(),
            width => format!("{low}-{}", low.saturating_add(width - 1)),
        }
    }

    pub fn tallest(&self) -> f64 {
        let heights = self
            .curves
            .iter()
            .flatten()
            .flat_map(|curve| curve.observed.iter().chain(curve.exact.iter().flatten()));
        heights.copied().fold(0.0, f64::max)
    }
}
