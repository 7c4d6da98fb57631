//! The figures of all rows, or of those that share their values of some columns.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use super::kind::ReportKind;
use crate::game::Rate;
use crate::stats::tally::{Counter, Metric};

/// How many names are counted one by one. The rest are counted together.
const MOST_NAMES: usize = 1000;

pub struct Group<'a> {
    pub kind: &'a ReportKind,
    /// The values that its rows share.
    pub labels: Vec<String>,
    /// How many rows have each outcome of the kind.
    pub outcomes: Vec<u64>,
    /// One of each for each of the kind's metrics.
    pub counters: Vec<Counter>,
    pub records: Vec<Extremes>,
    names: BTreeMap<String, u64>,
    pub is_uniform: bool,
    /// Each setting that its games are known to have, with its value unless they differ in it.
    pub settings: BTreeMap<&'static str, Option<String>>,
    /// These are worked out once all rows have been added.
    metrics: OnceCell<Vec<Metric>>,
    odds: OnceCell<Option<Vec<Vec<f64>>>>,
}

/// The first inputs with the least and with the greatest value of a metric.
#[derive(Clone, Default)]
pub struct Extremes(pub Option<[Extreme; 2]>);

#[derive(Clone)]
pub struct Extreme {
    pub value: u128,
    pub input: String,
    /// Which comes first of two with one value: by the series of games, and then by index.
    pub order: (usize, u64),
}

impl Extremes {
    /// `input` is asked for only if the value is a record.
    pub fn note(&mut self, value: u128, order: (usize, u64), input: impl Fn() -> String) {
        let record = || Extreme { value, input: input(), order };
        let [least, most] = self.0.get_or_insert_with(|| [record(), record()]);
        if (value, order) < (least.value, least.order) {
            *least = record();
        }
        if (most.value, order) < (value, most.order) {
            *most = record();
        }
    }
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
    pub fn new(kind: &'a ReportKind, labels: Vec<String>) -> Self {
        Self {
            kind,
            labels,
            outcomes: vec![0; kind.outcomes.len()],
            counters: vec![Counter::default(); kind.metrics.len()],
            records: vec![Extremes::default(); kind.metrics.len()],
            names: BTreeMap::new(),
            is_uniform: true,
            settings: BTreeMap::new(),
            metrics: OnceCell::new(),
            odds: OnceCell::new(),
        }
    }

    /// Counts a name of the kind's column of names.
    pub fn add_name(&mut self, name: &str, count: u64) {
        let has_room = self.names.len() < MOST_NAMES;
        match self.names.get_mut(name) {
            Some(own) => *own += count,
            None => {
                *self
                    .names
                    .entry(if has_room { name } else { "(others)" }.to_owned())
                    .or_default() += count
            }
        }
    }

    pub fn add_setting(&mut self, name: &'static str, value: &str) {
        self.settings
            .entry(name)
            .or_insert_with(|| Some(value.to_owned()))
            .take_if(|own| own != value);
    }

    /// Adds the rows of another group, but not its settings.
    pub fn merge(&mut self, other: Self) {
        self.outcomes.iter_mut().zip(other.outcomes).for_each(|(own, more)| *own += more);
        self.counters.iter_mut().zip(other.counters).for_each(|(own, more)| own.merge(more));
        for (own, more) in self.records.iter_mut().zip(other.records) {
            more.0
                .iter()
                .flatten()
                .for_each(|record| own.note(record.value, record.order, || record.input.clone()));
        }
        other.names.iter().for_each(|(name, &count)| self.add_name(name, count));
        self.is_uniform &= other.is_uniform;
    }

    pub fn rows(&self) -> u64 {
        self.outcomes.iter().sum()
    }

    pub fn metrics(&self) -> &[Metric] {
        self.metrics.get_or_init(|| self.counters.iter().map(Counter::metric).collect())
    }

    pub fn metric(&self, column: &str) -> &Metric {
        &self.metrics()[self.kind.position(column).expect("a kind charts its own columns")]
    }

    /// The one value of a column, if all rows that have any have the same.
    pub fn constant(&self, column: &str) -> Option<u128> {
        let (min, max) = self.metrics()[self.kind.position(column)?].range()?;
        (min == max).then_some(min)
    }

    /// The exact chance of each value of a column or a rate, if all games are uniform and of one shape.
    pub fn exact(&self, name: &str) -> Option<&[f64]> {
        let odds = self.kind.odds.filter(|_| self.is_uniform)?;
        let position = odds.of.iter().position(|&own| own == name)?;
        let all = self.odds.get_or_init(|| {
            let given: Option<Vec<_>> = odds.given.iter().map(|name| self.constant(name)).collect();
            (odds.distributions)(&given?)
        });
        Some(&all.as_ref()?[position])
    }

    pub fn exact_mean(&self, name: &str) -> Option<f64> {
        Some((0..).zip(self.exact(name)?).map(|(value, chance)| f64::from(value) * chance).sum())
    }

    /// How often each kind of tie happens.
    pub fn ties(&self) -> Vec<Share> {
        let share = |rate: &Rate| {
            let metric = self.metric(rate.column);
            let count =
                metric.values().iter().filter(|&&(ties, _)| ties > 0).map(|(_, count)| count).sum();
            (metric.count() > 0).then(|| Share {
                label: rate.title.to_owned(),
                count,
                of: metric.count(),
            })
        };
        self.kind.ties.iter().filter_map(share).collect()
    }

    /// How often each name comes.
    pub fn names(&self) -> Vec<Share> {
        let of = self.names.values().sum();
        self.names.iter().map(|(name, &count)| Share { label: name.clone(), count, of }).collect()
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
