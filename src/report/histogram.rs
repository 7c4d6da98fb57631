//! A column's values in bins of a round width.

use super::metric::Metric;

pub struct Histogram {
    pub title: &'static str,
    pub start: u128,
    pub width: u128,
    /// The percentage of values in each bin.
    pub observed: Vec<f64>,
    /// The percentage that the exact odds give.
    pub exact: Option<Vec<f64>>,
    /// Whether the last bin also holds a thin tail of larger values.
    pub has_tail: bool,
}

impl Histogram {
    pub fn new(
        title: &'static str,
        metric: &Metric,
        exact: Option<Vec<f64>>,
        most_bins: u128,
    ) -> Option<Self> {
        let (min, max) = metric.range()?;
        // One game in a thousand must not squeeze all the others into a corner.
        let bulk = metric.percentile(999)?.value;
        let end = if (max - min) / 3 > (bulk - min) / 2 { bulk } else { max };
        let widths = (0..38).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u128.pow(power)));
        let width = widths.into_iter().find(|&width| end / width - min / width < most_bins)?;
        let (start, bins) = (min / width * width, (end / width - min / width + 1) as usize);
        let has_tail = (max - start) / width >= bins as u128;

        let binned = |shares: &mut dyn Iterator<Item = (u128, f64)>| {
            let mut percentages = vec![0.0; bins];
            for (value, share) in shares.filter(|&(value, _)| value >= start) {
                let bin = (value - start) / width;
                if has_tail || bin < bins as u128 {
                    percentages[bin.min(bins as u128 - 1) as usize] += 100.0 * share;
                }
            }
            percentages
        };
        let observed = binned(
            &mut metric
                .values()
                .map(|(value, count)| (value, count as f64 / metric.count() as f64)),
        );
        let exact = exact.map(|chances| binned(&mut (0..).zip(chances)));
        Some(Self { title, start, width, observed, exact, has_tail })
    }

    /// The values in a bin, in words.
    pub fn label(&self, bin: usize) -> String {
        let low = self.start + bin as u128 * self.width;
        match self.width {
            _ if self.has_tail && bin + 1 == self.observed.len() => format!("{low}+"),
            1 => low.to_string(),
            width => format!("{low}-{}", low.saturating_add(width - 1)),
        }
    }

    pub fn tallest(&self) -> f64 {
        self.observed.iter().chain(self.exact.iter().flatten()).copied().fold(0.0, f64::max)
    }
}
