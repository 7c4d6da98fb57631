//! The one way in which values are counted, whether they come from games, rows or tallies.

use std::collections::BTreeMap;

use super::metric::Counter;

/// How often each outcome came, and each value of each column. Any two of one shape merge.
#[derive(Clone)]
pub struct Accumulator<E> {
    pub outcomes: Vec<Occurrences>,
    pub columns: Vec<ColumnCounts<E>>,
}

#[derive(Clone, Default)]
pub struct ColumnCounts<E> {
    pub numbers: Counter,
    pub examples: E,
    pub words: BTreeMap<String, Occurrences>,
}

/// What a column remembers of where its numbers came from.
pub trait Examples: Clone + Default {
    /// Takes in those of another column. `numbers` are those of both.
    fn merge(&mut self, other: Self, numbers: &Counter);
}

/// How often something came and, where games are played, in which of them first.
#[derive(Clone, Copy, Default)]
pub struct Occurrences {
    pub count: u64,
    pub first: u64,
}

impl Occurrences {
    pub fn add(&mut self, other: Self) {
        if self.count == 0 || (other.count > 0 && other.first < self.first) {
            self.first = other.first;
        }
        self.count = self.count.saturating_add(other.count);
    }
}

impl<E: Examples> Accumulator<E> {
    pub fn new(outcomes: usize, columns: usize) -> Self {
        Self {
            outcomes: vec![Occurrences::default(); outcomes],
            columns: vec![ColumnCounts::default(); columns],
        }
    }

    pub fn merge(&mut self, other: Self) {
        for (own, more) in self.outcomes.iter_mut().zip(other.outcomes) {
            own.add(more);
        }
        for (own, more) in self.columns.iter_mut().zip(other.columns) {
            own.numbers.merge(more.numbers);
            own.examples.merge(more.examples, &own.numbers);
            for (word, seen) in more.words {
                own.words.entry(word).or_default().add(seen);
            }
        }
    }
}

impl<E> ColumnCounts<E> {
    pub fn add_word(&mut self, word: &str, seen: Occurrences) {
        if let Some(own) = self.words.get_mut(word) {
            own.add(seen);
        } else {
            self.words.insert(word.to_owned(), seen);
        }
    }
}
