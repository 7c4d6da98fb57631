//! What each spot in a program's output holds, judged against the games that it was given.

use super::spot::{Index, Locator, Spot, spots};
use super::tokens::{Printed, Stream, Token};
use crate::cli::program::process::Finished;
use crate::cli::program::words;
use crate::game::Part;
use crate::stress::TestGame;
use crate::stress::puzzle::Recognise;

/// Numbers up to this are as likely to be draws, turns or positions as scores.
const SMALL: i128 = 120;

/// A plain game, and what the program did with it.
pub struct Sample<'a, G> {
    pub game: &'a TestGame<G>,
    pub run: &'a Finished,
}

/// A spot, and what is known of it.
pub struct Candidate {
    pub locators: Vec<Locator>,
    /// The position of its token in each sample, and the token's value.
    pub positions: Vec<Option<usize>>,
    pub values: Vec<Option<i128>>,
    /// Its token in the first sample that has it, and which sample that is.
    pub token: Token,
    pub sample: usize,
    /// For each part, in how many samples it holds the right answer.
    pub hits: Vec<usize>,
    pub is_lone: bool,
    /// Whether it is the same when a game is run twice, as a time or an address is not.
    pub is_steady: bool,
    /// Whether it always holds a size of the game, or a number from the puzzle's example.
    pub is_background: bool,
    /// The parts whose workings it always holds.
    pub workings_of: Vec<Part>,
    /// Whether it always holds some board's score, and the part that most of those are nearer to.
    pub is_a_score: bool,
    pub nearer_part: Option<Part>,
}

impl Candidate {
    pub fn is_constant(&self) -> bool {
        self.values.iter().all(|&value| value == self.values[0])
    }

    /// Whether it always holds what stands for no answer, such as 0 or `None`.
    pub fn is_placeholder(&self) -> bool {
        self.values.iter().all(|value| matches!(value, None | Some(-1 | 0)))
    }

    /// Whether it follows the game, and is of a score's size.
    pub fn is_score_like(&self) -> bool {
        !self.is_constant() && self.values.iter().flatten().any(|value| value.abs() > SMALL)
    }

    pub fn is_bare(&self) -> bool {
        self.token.before.is_empty() && self.token.after.is_empty()
    }

    /// Whether the word beside it makes it a count or a status.
    pub fn is_a_count(&self) -> bool {
        let Token { before, after, column, line_len, .. } = &self.token;
        let is_last = column + 1 == *line_len;
        let last_word = before.rsplit(' ').next().unwrap_or_default();
        let is_named = words::is_a_count(last_word) || is_last && words::is_a_count(after);
        is_named && !words::announce_an_answer(before) && words::suggested_part(before).is_none()
    }

    /// Whether it is where a list of winners has a part's answer. The example's winners may come first.
    pub fn ends_a_list(&self, part: Part) -> bool {
        let is_always_first = part == Part::One && self.hits[0] == self.values.len();
        is_always_first || self.locators.iter().any(|locator| locator.depth() == 0)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.positions
            .iter()
            .zip(&other.positions)
            .any(|(own, other)| own.is_some() && own == other)
    }

    /// Whether it always divides a larger number, as in `188 * 24 = 4512`.
    pub fn is_factor_of(&self, other: &Self) -> bool {
        let divides = |(own, other): (&Option<i128>, &Option<i128>)| {
            own.zip(*other).is_some_and(|(own, other)| other.checked_rem(own).unwrap_or(other) == 0)
        };
        other.is_score_like()
            && self.values != other.values
            && self.values.iter().zip(&other.values).all(divides)
    }

    /// Where it comes in the output.
    pub fn order(&self) -> (Stream, Option<usize>) {
        (self.token.stream, self.positions.iter().flatten().next().copied())
    }
}

/// The candidates in the order of the output, and the parts that have labels. `again` is a second
/// run of the first sample's game.
pub fn gather<P: Recognise>(
    puzzle: &P,
    samples: &[Sample<P::Game>],
    again: Option<&Finished>,
    joins_groups: bool,
) -> (Vec<Candidate>, Vec<Part>) {
    let read = |run| {
        let printed = Printed::of(run, joins_groups);
        (Index::of(&printed), printed)
    };
    let outputs: Vec<_> = samples.iter().map(|sample| read(sample.run)).collect();
    let again = again.map(read);
    let example = example_numbers(puzzle);
    let known: Vec<_> =
        samples.iter().map(|sample| Known::new(puzzle, sample.game, &example)).collect();

    let candidate = |Spot { positions, locators }: Spot| {
        let tokens: Vec<_> = positions
            .iter()
            .zip(&outputs)
            .map(|(&position, (_, printed))| Some(&printed.tokens[position?]))
            .collect();
        let present =
            || tokens.iter().enumerate().filter_map(|(sample, token)| Some((sample, (*token)?)));
        let (sample, token) = present().next()?;
        let numbers = || {
            present().map(|(sample, token)| {
                (sample, token.value.and_then(|value| u128::try_from(value).ok()))
            })
        };
        let always_in = |list: &dyn Fn(&Known) -> &Vec<u128>| {
            numbers().all(|(sample, number)| {
                number.is_some_and(|number| list(&known[sample]).contains(&number))
            })
        };
        let is_right = |part, (sample, token): &(usize, &Token)| {
            token.value.is_some_and(|value| samples[*sample].game.right.accepts(part, value))
        };
        // Counting through an output whose length varies lands on unrelated tokens.
        let is_one_thing = present().all(|(other, alike)| {
            alike.line_shape == token.line_shape
                || !alike.before.is_empty()
                    && alike.before.rsplit(' ').next() == token.before.rsplit(' ').next()
                || outputs[other].1.tokens.len() == outputs[sample].1.tokens.len()
                || locators.iter().any(|locator| locator.depth() <= 1 && locator.counts_from_end())
        });
        let is_lone =
            is_one_thing && present().all(|(sample, token)| outputs[sample].0.is_lone(token));
        let scored = |(sample, number): (usize, Option<u128>)| {
            puzzle.part_scored(
                &samples[sample].game.game,
                number.filter(|&number| is_lone && number > SMALL as u128)?,
            )
        };
        let scored: Vec<_> = numbers().map(scored).collect();
        let votes = |part| scored.iter().filter(|&&scored| scored == Some(part)).count();
        let is_steady = again.as_ref().zip(tokens[0]).is_none_or(|((index, printed), first)| {
            locators.iter().any(|locator| {
                index.find(locator).is_some_and(|at| printed.tokens[at].value == first.value)
            })
        });
        Some(Candidate {
            values: tokens.iter().map(|token| token.and_then(|token| token.value)).collect(),
            token: token.clone(),
            sample,
            hits: P::PARTS
                .iter()
                .map(|&part| present().filter(|found| is_right(part, found)).count())
                .collect(),
            is_lone,
            is_steady,
            is_background: always_in(&|known| &known.background),
            workings_of: P::PARTS
                .iter()
                .copied()
                .filter(|&part| always_in(&|known| &known.workings[part as usize]))
                .collect(),
            is_a_score: scored.iter().all(Option::is_some),
            nearer_part: P::PARTS
                .iter()
                .rev()
                .copied()
                .filter(|&part| votes(part) > 0)
                .max_by_key(|&part| votes(part)),
            positions,
            locators,
        })
    };
    let indices: Vec<_> = outputs.iter().map(|(index, _)| index).collect();
    let mut candidates: Vec<_> = spots(&indices).into_iter().filter_map(candidate).collect();
    candidates.sort_by_key(Candidate::order);
    (candidates, outputs.into_iter().flat_map(|(_, printed)| printed.labels).collect())
}

/// The numbers of one game that are not answers.
struct Known {
    background: Vec<u128>,
    workings: Vec<Vec<u128>>,
}

impl Known {
    fn new<P: Recognise>(puzzle: &P, game: &TestGame<P::Game>, example: &[u128]) -> Self {
        let background = [&P::measures(&game.game), example, &[game.text.len() as u128]].concat();
        let workings = P::PARTS.iter().map(|&part| puzzle.workings(&game.game, part)).collect();
        Self { background, workings }
    }
}

/// What a solver that also runs the example may print, and the puzzle's date.
fn example_numbers<P: Recognise>(puzzle: &P) -> Vec<u128> {
    let mut numbers = vec![4, 2021, 21, 2024];
    if let Ok(example) = P::parse(P::EXAMPLE.as_bytes()) {
        numbers
            .extend(puzzle.right_answers(&example).into_iter().flat_map(|right| right.0).flatten());
        numbers.extend(P::PARTS.iter().flat_map(|&part| puzzle.workings(&example, part)));
    }
    numbers.retain(|&number| number > 1);
    numbers
}
