//! The figures of all rows, or of those that share a value of one column.

use std::collections::BTreeMap;

use super::kind::ReportKind;
use super::metric::Metric;
use crate::game::Chart;

/// How many names are counted one by one. The rest are counted together.
const MOST_NAMES: usize = 1000;

pub struct Group<'a> {
    pub kind: &'a ReportKind,
    /// The value that its rows share.
    pub label: String,
    /// How many rows have each outcome of the kind.
    pub outcomes: Vec<u64>,
    pub metrics: Vec<Metric>,
    tallied: BTreeMap<String, u64>,
    pub is_uniform: bool,
}

/// Some games out of all.
pub struct Share {
    pub label: String,
    pub count: u64,
    pub of: u64,
}

impl Share {
    pub fn percent(&self) -> f64 {
        100.0 * self.count as f64 / self.of as f64
    }
}

impl<'a> Group<'a> {
    pub fn new(kind: &'a ReportKind, label: String) -> Self {
        Self {
            kind,
            label,
            outcomes: vec![0; kind.outcomes.len()],
            metrics: kind.metrics.iter().map(|_| Metric::default()).collect(),
            tallied: BTreeMap::new(),
            is_uniform: true,
        }
    }

    pub fn tally(&mut self, name: &str) {
        let has_room = self.tallied.len() < MOST_NAMES;
        match self.tallied.get_mut(name) {
            Some(count) => *count += 1,
            None => {
                *self
                    .tallied
                    .entry(if has_room { name } else { "(others)" }.to_owned())
                    .or_default() += 1
            }
        }
    }

    pub fn rows(&self) -> u64 {
        self.outcomes.iter().sum()
    }

    pub fn metric(&self, column: &str) -> &Metric {
        let position = self.kind.metrics.iter().position(|name| *name == column);
        &self.metrics[position.expect("a kind charts its own columns")]
    }

    /// The exact chance of each value of a column, if all games are uniform and of one shape.
    pub fn exact(&self, column: &str) -> Option<Vec<f64>> {
        let odds = self.kind.odds.filter(|_| self.is_uniform)?;
        let position = odds.of.iter().position(|&name| name == column)?;
        let shared = |name: &&str| {
            self.metric(name).range().filter(|(min, max)| min == max).map(|(min, _)| min)
        };
        let given: Vec<u128> = odds.given.iter().map(shared).collect::<Option<_>>()?;
        Some((odds.distributions)(&given)?.swap_remove(position))
    }

    /// How often each kind of tie happens.
    pub fn ties(&self) -> Vec<Share> {
        let share = |chart: &Chart| {
            let metric = self.metric(chart.column);
            let count = metric.values().filter(|&(ties, _)| ties > 0).map(|(_, count)| count).sum();
            (metric.count() > 0).then(|| Share {
                label: chart.title.to_owned(),
                count,
                of: metric.count(),
            })
        };
        self.kind.ties.iter().filter_map(share).collect()
    }

    /// How often each name of the kind's tally comes.
    pub fn tallied(&self) -> Vec<Share> {
        let of = self.tallied.values().sum();
        self.tallied.iter().map(|(name, &count)| Share { label: name.clone(), count, of }).collect()
    }

    /// How often each outcome comes, of those that do.
    pub fn outcome_shares(&self) -> Vec<Share> {
        let counts = self.kind.outcomes.iter().zip(&self.outcomes).filter(|(_, count)| **count > 0);
        counts
            .map(|(outcome, &count)| Share {
                label: outcome.name.to_owned(),
                count,
                of: self.rows(),
            })
            .collect()
    }
}
