//! How many generated games had each value, in memory that does not grow with the games.
//!
//! ```
//! use dauber::bingo::{Generator, Profile, Shape};
//! use dauber::tally::Tally;
//!
//! let generator = Generator::new(Profile::Random, Shape::default(), 7)?;
//! let tally = Tally::of(&generator, 0..600).merge(Tally::of(&generator, 600..1000))?;
//!
//! let turns = tally.metric("first_turn").unwrap();
//! assert!((turns.mean().unwrap() - 25.15).abs() < 2.0 * turns.ci95().unwrap());
//! let (earliest, _) = turns.range().unwrap();
//! let record = generator.game(tally.example("first_turn", earliest).unwrap())?;
//! assert_eq!(record.winning_turns().iter().flatten().min(), Some(&(earliest as u32)));
//! # Ok::<(), dauber::Fault>(())
//! ```

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};

use rayon::prelude::*;

#[cfg(not(feature = "cli"))]
use super::metric::Counter;
pub use super::metric::Metric;
#[cfg(feature = "cli")]
pub(crate) use super::metric::{Counter, Exact};

use crate::fault::Fault;
use crate::game::{ColumnKind, GameGenerator, Layout, Row, Status, Value, Values};

/// A thread takes games of this [`GameGenerator::cost`] at a time, which is about 50 of the puzzle's.
const COST_OF_A_STEP: u64 = 1 << 17;

/// The games at some consecutive indices, counted by the value of each column of their rows.
#[derive(Clone)]
pub struct Tally {
    layout: &'static Layout,
    indices: Range<u64>,
    /// One for each column of the layout.
    columns: Vec<ColumnCounts>,
    statuses: [Occurrences; Status::ALL.len()],
    /// The first game that could not be played, and why.
    fault: Option<(u64, Fault)>,
}

/// How often something came, and in which game first.
#[derive(Clone, Copy, Default)]
pub(crate) struct Occurrences {
    pub count: u64,
    pub first: u64,
}

impl Occurrences {
    fn add(&mut self, other: Self) {
        if self.count == 0 || other.count > 0 && other.first < self.first {
            self.first = other.first;
        }
        self.count += other.count;
    }
}

#[derive(Clone, Default)]
struct ColumnCounts {
    numbers: Counter,
    /// Values with the index of a game that had them. The first game of each value is among these.
    examples: Vec<(u128, u64)>,
    /// How many of those there were when they were last tidied.
    tidy_len: usize,
    words: BTreeMap<String, Occurrences>,
}

impl Tally {
    /// Plays the games of a [`bingo::Generator`](crate::bingo::Generator) or a
    /// [`cards::Generator`](crate::cards::Generator), as a fold and a reduce on rayon's current pool.
    pub fn of<G: GameGenerator>(generator: &G, indices: Range<u64>) -> Self {
        // Each thread takes the next few games whenever it is free, and so needs only one tally.
        let step = (COST_OF_A_STEP / generator.cost().max(1)).max(1);
        let starts = indices.clone().step_by(step as usize).par_bridge();
        let empty =
            || Self::empty(generator.layout(), indices.start..indices.end.max(indices.start));
        let play = |(mut tally, mut scratch): (Self, G::Scratch), start: u64| {
            let games = start..start.saturating_add(step).min(indices.end);
            games.for_each(|index| tally.play(generator, index, &mut scratch));
            (tally, scratch)
        };
        let shares = starts.fold(|| (empty(), Default::default()), play).map(|(tally, _)| tally);
        shares.reduce_with(Self::with).unwrap_or_else(empty)
    }

    /// Adds the games that the same generator has just before or just after its own.
    ///
    /// # Errors
    ///
    /// If the two are of different games, or their indices do not meet.
    pub fn merge(self, other: Self) -> Result<Self, Fault> {
        let (first, second) =
            if other.indices.end == self.indices.start { (other, self) } else { (self, other) };
        match first.layout.title == second.layout.title && first.indices.end == second.indices.start
        {
            true if first.indices.is_empty() => Ok(second),
            true => Ok(first.with(second)),
            false => Err(Fault::invalid(
                "only tallies of one game, and of indices that meet, can be merged",
            )),
        }
    }

    /// The indices of its games.
    pub fn indices(&self) -> Range<u64> {
        self.indices.clone()
    }

    /// How many games had a status.
    pub fn count(&self, status: Status) -> u64 {
        self.statuses[status as usize].count
    }

    /// The values of a column of numbers, such as `first_turn` or `card_sum`.
    pub fn metric(&self, column: &str) -> Option<Metric> {
        Some(self.column(column, ColumnKind::Number)?.numbers.metric())
    }

    /// The index of the first game that had a value of such a column.
    pub fn example(&self, column: &str, value: u128) -> Option<u64> {
        let ColumnCounts { numbers, examples, .. } = self.column(column, ColumnKind::Number)?;
        let first = |is_alike: &dyn Fn(u128) -> bool| {
            examples.iter().filter(|(own, _)| is_alike(*own)).map(|&(_, index)| index).min()
        };
        let range = self.metric(column)?.range()?;
        match [range.0, range.1].contains(&value) {
            true => first(&|own| own == value),
            false => first(&|own| numbers.rounded(own) == numbers.rounded(value)),
        }
    }

    /// How many games had each word of a column of text, such as `winner`.
    pub fn words(&self, column: &str) -> impl Iterator<Item = (&str, u64)> {
        self.seen_words(column).map(|(word, seen)| (word, seen.count))
    }

    pub(crate) fn seen_words(&self, column: &str) -> impl Iterator<Item = (&str, Occurrences)> {
        let words = self.column(column, ColumnKind::Text).into_iter().flat_map(|own| &own.words);
        words.map(|(word, seen)| (word.as_str(), *seen))
    }

    /// The first game whose status is [`Status::Error`], and why.
    pub fn fault(&self) -> Option<(u64, &Fault)> {
        self.fault.as_ref().map(|(index, fault)| (*index, fault))
    }

    #[cfg(feature = "cli")]
    pub(crate) fn seen_statuses(&self) -> impl Iterator<Item = (Status, Occurrences)> {
        Status::ALL.into_iter().zip(self.statuses).filter(|(_, seen)| seen.count > 0)
    }

    /// [`Self::metric`], and the first game of each of its values.
    #[cfg(feature = "cli")]
    pub(crate) fn metric_with_examples(&self, column: &str) -> Option<(Metric, Vec<u64>)> {
        let ColumnCounts { numbers, examples, .. } = self.column(column, ColumnKind::Number)?;
        let metric = numbers.metric();
        let mut firsts = vec![u64::MAX; metric.values().len()];
        for &(value, index) in examples {
            let rounded = numbers.rounded(value);
            let place = metric.values().partition_point(|&(own, _)| numbers.rounded(own) < rounded);
            firsts[place] = firsts[place].min(index);
        }
        Some((metric, firsts))
    }

    fn column(&self, name: &str, kind: ColumnKind) -> Option<&ColumnCounts> {
        let position =
            self.layout.columns.iter().position(|own| own.name == name && own.kind == kind)?;
        Some(&self.columns[position])
    }

    fn empty(layout: &'static Layout, indices: Range<u64>) -> Self {
        let columns = vec![ColumnCounts::default(); layout.columns.len()];
        Self { layout, indices, columns, statuses: Default::default(), fault: None }
    }

    /// Plays a game that is later than any that it has.
    fn play<G: GameGenerator>(&mut self, generator: &G, index: u64, scratch: &mut G::Scratch) {
        let add_item = &mut |item: &dyn Row| {
            self.add(item, index);
            ControlFlow::Continue(())
        };
        match generator.play(index, scratch, None, add_item) {
            Ok(_) if self.layout.is_per_board => {}
            Ok(game) => self.add(&game, index),
            Err(fault) => {
                self.statuses[Status::Error as usize].add(Occurrences { count: 1, first: index });
                self.fault.get_or_insert((index, fault));
            }
        }
    }

    fn add(&mut self, row: &(impl Row + ?Sized), index: u64) {
        let (mut values, once) = (Values::new(), Occurrences { count: 1, first: index });
        row.add_values(&mut values);
        self.statuses[row.status() as usize].add(once);
        for (column, value) in self.columns.iter_mut().zip(&values) {
            match *value {
                Value::Unsigned(number) if column.numbers.add(number) => column.note(number, index),
                Value::Text(word) => match column.words.get_mut(word) {
                    Some(seen) => seen.count += 1,
                    None => _ = column.words.insert(word.to_owned(), once),
                },
                _ => {}
            }
        }
    }

    /// Takes in games that come after its own, or among them.
    fn with(mut self, other: Self) -> Self {
        let is_later = self.indices.end <= other.indices.start;
        self.indices.end = other.indices.end;
        self.statuses.iter_mut().zip(other.statuses).for_each(|(own, other)| own.add(other));
        self.fault = self.fault.into_iter().chain(other.fault).min_by_key(|(index, _)| *index);
        for (own, mut other) in self.columns.iter_mut().zip(other.columns) {
            other.examples.retain(|&(value, _)| !(is_later && own.numbers.has(value)));
            own.numbers.merge(other.numbers);
            other.examples.into_iter().for_each(|(value, index)| own.note(value, index));
            for (word, seen) in other.words {
                own.words.entry(word).or_default().add(seen);
            }
        }
        self
    }
}

impl ColumnCounts {
    /// Notes a game that may be the first of its value.
    fn note(&mut self, value: u128, index: u64) {
        const UNTIDY: usize = 1 << 16;
        self.examples.push((value, index));
        if self.examples.len() > self.tidy_len + UNTIDY {
            // Of values that are rounded alike, only the first game is needed, and the extremes'.
            let extremes = [
                self.examples.iter().min(),
                self.examples.iter().max_by_key(|(value, index)| (*value, !index)),
            ];
            let extremes = extremes.map(|extreme| extreme.copied());
            self.examples
                .sort_unstable_by_key(|&(value, index)| (self.numbers.rounded(value), index));
            self.examples.dedup_by_key(|(value, _)| self.numbers.rounded(*value));
            self.examples.extend(extremes.into_iter().flatten());
            self.tidy_len = self.examples.len();
        }
    }
}
