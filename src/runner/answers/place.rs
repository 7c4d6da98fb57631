//! A place in a program's output: a stream, the shape of a line, and a position among such lines.

use super::printed::{FEW, Number, Printed, Shape};

#[derive(Clone, Debug)]
pub struct Place {
    pub shape: Shape,
    /// The ways to count to it that agree on the trial games. They may part ways on a new output,
    /// as when a line of debugging comes and goes.
    positions: Vec<Position>,
}

#[derive(Clone, Copy, Debug)]
struct Position {
    index: usize,
    end: End,
    /// Draws and indices are not counted, if they are printed in the same shape.
    counts_only_scores: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    First,
    Last,
}

/// What tells a score from other numbers in the output for one game.
#[derive(Clone, Copy)]
pub struct Yardstick<'a> {
    pub largest_working: i128,
    /// A right answer is a score, however small.
    pub is_right: &'a dyn Fn(i128) -> bool,
}

impl Yardstick<'_> {
    pub fn is_score(self, number: &Number) -> bool {
        number.is_above(self.largest_working) || self.holds_right(number)
    }

    pub fn holds_right(self, number: &Number) -> bool {
        number.value.is_some_and(self.is_right)
    }
}

impl Printed {
    pub fn of_shape(&self, shape: Shape) -> impl DoubleEndedIterator<Item = &Number> {
        self.numbers.iter().filter(move |number| number.shape == shape)
    }
}

impl Position {
    fn find<'a>(
        self,
        shape: Shape,
        printed: &'a Printed,
        yardstick: Yardstick,
    ) -> Option<&'a Number> {
        let mut counted = printed
            .of_shape(shape)
            .filter(|number| !self.counts_only_scores || yardstick.is_score(number));
        match self.end {
            End::First => counted.nth(self.index),
            End::Last => counted.nth_back(self.index),
        }
    }
}

impl Place {
    /// The number that is there. If the ways to count differ, the solver has the benefit of the doubt.
    pub fn read<'a>(&self, printed: &'a Printed, yardstick: Yardstick) -> Option<&'a Number> {
        let find = |position: &Position| position.find(self.shape, printed, yardstick);
        let right =
            self.positions.iter().filter_map(find).find(|number| yardstick.holds_right(number));
        right.or_else(|| find(&self.positions[0]))
    }
}

/// The places that one shape has in the outputs for some games.
pub enum Places {
    /// Each has a number of its own.
    Lone(Vec<Place>),
    /// The first few places from each end of a list of scores, since other numbers may stand there.
    List { from_first: Vec<Place>, from_last: Vec<Place> },
}

impl Places {
    pub fn of(shape: Shape, outputs: &[(&Printed, Yardstick)]) -> Self {
        let count = |only_scores: bool| {
            let in_output = |&(printed, yardstick): &(&Printed, Yardstick)| {
                printed
                    .of_shape(shape)
                    .filter(|number| !only_scores || yardstick.is_score(number))
                    .count()
            };
            steady_count(outputs.iter().map(in_output).collect())
        };
        let place = |positions: Vec<Position>| Place { shape, positions };
        let from_both_ends = |index: usize, count: usize, counts_only_scores| {
            vec![
                Position { index, end: End::First, counts_only_scores },
                Position { index: count - 1 - index, end: End::Last, counts_only_scores },
            ]
        };
        if let Some(count) = count(false) {
            return Self::Lone(
                (0..count).map(|index| place(from_both_ends(index, count, false))).collect(),
            );
        }

        let among_scores = |mut positions: Vec<Position>| {
            if let Some(plain) = among_all_numbers(shape, positions[0], outputs) {
                positions.insert(0, plain);
            }
            place(positions)
        };
        if let Some(count) = count(true) {
            let mut places: Vec<_> =
                (0..count).map(|index| among_scores(from_both_ends(index, count, true))).collect();
            // An answer of 0 is no score, and would be lost among the draws.
            places.push(place(vec![Position {
                index: 0,
                end: End::Last,
                counts_only_scores: false,
            }]));
            return Self::Lone(places);
        }
        let from = |end| {
            (0..FEW)
                .map(|index| among_scores(vec![Position { index, end, counts_only_scores: true }]))
                .collect()
        };
        Self::List { from_first: from(End::First), from_last: from(End::Last) }
    }
}

/// How many numbers of a shape an output has, if they are few and as many in each that has any.
/// Of two answers, the second may be missing.
fn steady_count(counts: Vec<usize>) -> Option<usize> {
    let most = counts.iter().copied().max().unwrap_or(0);
    let is_steady = most <= 2 || counts.iter().all(|&count| count == 0 || count == most);
    (is_steady && most <= FEW).then_some(most)
}

/// The same position with every number counted, if that is the same in most outputs. Counted so,
/// an answer is found even where it is small and wrong.
fn among_all_numbers(
    shape: Shape,
    position: Position,
    outputs: &[(&Printed, Yardstick)],
) -> Option<Position> {
    for end in [position.end, End::Last] {
        let mut indices = Vec::new();
        for &(printed, yardstick) in outputs {
            let Some(found) = position.find(shape, printed, yardstick) else { continue };
            let is_nearer_the_end = |number: &&Number| match end {
                End::First => number.position < found.position,
                End::Last => number.position > found.position,
            };
            indices.push(printed.of_shape(shape).filter(is_nearer_the_end).count());
        }
        let is_usual = |index: &&usize| {
            2 * indices.iter().filter(|other| other == index).count() > outputs.len()
        };
        if let Some(&index) = indices.iter().find(is_usual) {
            return Some(Position { index, end, counts_only_scores: false });
        }
    }
    None
}
