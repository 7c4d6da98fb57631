//! What each spot in a program's output holds, judged against the games that it was given.

use super::spot::{Index, Locator, Spot, spots};
use super::tokens::{Printed, Stream, Token};
use crate::game::Part;
use crate::runner::process::Finished;
use crate::runner::words;
use crate::stress::TestGame;
use crate::stress::puzzle::Recognise;

/// Numbers up to this are as likely to be draws, turns or positions as scores.
pub const SMALL: i128 = 120;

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
        let is_named =
            words::is_a_count(self.token.word_before()) || is_last && words::is_a_count(after);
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

/// The candidates in the order of the output, and each sample's output. `again` is a second run of
/// the first sample's game.
pub fn gather<P: Recognise>(
    puzzle: &P,
    samples: &[Sample<P::Game>],
    again: Option<&Finished>,
    joins_groups: bool,
) -> (Vec<Candidate>, Vec<IndexedOutput>) {
    let example = example_numbers(puzzle);
    let known = |sample: &Sample<P::Game>| OtherNumbers::new(puzzle, sample.game, &example);
    let evidence = Evidence {
        puzzle,
        samples,
        outputs: samples.iter().map(|sample| IndexedOutput::of(sample.run, joins_groups)).collect(),
        known: samples.iter().map(known).collect(),
        again: again.map(|run| IndexedOutput::of(run, joins_groups)),
    };
    let indices: Vec<_> = evidence.outputs.iter().map(|output| &output.index).collect();
    let mut candidates: Vec<_> =
        spots(&indices).into_iter().filter_map(|spot| evidence.about(spot)).collect();
    candidates.sort_by_key(Candidate::order);
    (candidates, evidence.outputs)
}

/// The samples, with the output and the known numbers of each.
struct Evidence<'a, P: Recognise> {
    puzzle: &'a P,
    samples: &'a [Sample<'a, P::Game>],
    outputs: Vec<IndexedOutput>,
    known: Vec<OtherNumbers>,
    again: Option<IndexedOutput>,
}

pub struct IndexedOutput {
    pub printed: Printed,
    pub index: Index,
}

/// The numbers of one game that are not answers.
struct OtherNumbers {
    background: Vec<u128>,
    workings: Vec<Vec<u128>>,
}

impl<P: Recognise> Evidence<'_, P> {
    fn about(&self, Spot { positions, locators }: Spot) -> Option<Candidate> {
        let token_of =
            |sample: usize| Some(&self.outputs[sample].printed.tokens[positions[sample]?]);
        let samples = 0..positions.len();
        let present: Vec<_> =
            samples.clone().filter_map(|sample| Some((sample, token_of(sample)?))).collect();
        let &(sample, token) = present.first()?;

        let number = |token: &Token| u128::try_from(token.value?).ok();
        let is_always_among = |list: &dyn Fn(&OtherNumbers) -> &Vec<u128>| {
            present.iter().all(|&(at, token)| {
                number(token).is_some_and(|own| list(&self.known[at]).contains(&own))
            })
        };
        let hits = |part| {
            let is_right = |at: usize, value| self.samples[at].game.right.accepts(part, value);
            present
                .iter()
                .filter(|(at, token)| token.value.is_some_and(|value| is_right(*at, value)))
                .count()
        };
        let is_lone = self.is_one_thing(&present, &locators)
            && present.iter().all(|&(at, token)| self.outputs[at].index.is_lone(token));
        let scored = present.iter().map(|&(at, token)| {
            let score = number(token).filter(|&number| is_lone && number > SMALL as u128)?;
            self.puzzle.part_scored(&self.samples[at].game.game, score)
        });
        let scored: Vec<_> = scored.collect();
        let votes = |part: &Part| scored.iter().filter(|&&scored| scored == Some(*part)).count();
        let parts = P::PARTS.iter().copied();

        Some(Candidate {
            values: samples.map(|sample| token_of(sample)?.value).collect(),
            token: token.clone(),
            sample,
            hits: parts.clone().map(hits).collect(),
            is_lone,
            is_steady: token_of(0).is_none_or(|first| self.comes_again(first, &locators)),
            is_background: is_always_among(&|known| &known.background),
            workings_of: parts
                .clone()
                .filter(|&part| is_always_among(&|known| &known.workings[part as usize]))
                .collect(),
            is_a_score: scored.iter().all(Option::is_some),
            nearer_part: parts.rev().filter(|part| votes(part) > 0).max_by_key(votes),
            positions,
            locators,
        })
    }

    /// Counting through an output whose length varies lands on unrelated tokens.
    fn is_one_thing(&self, present: &[(usize, &Token)], locators: &[Locator]) -> bool {
        let (sample, token) = present[0];
        let len = |sample: usize| self.outputs[sample].printed.tokens.len();
        let is_alike = |&(other, alike): &(usize, &Token)| {
            alike.line_shape == token.line_shape
                || !alike.before.is_empty() && alike.word_before() == token.word_before()
                || len(other) == len(sample)
        };
        present.iter().all(is_alike)
            || locators.iter().any(|at| at.depth() <= 1 && at.counts_from_end())
    }

    /// Whether a token of the first sample is there in a second run too, if one was made.
    fn comes_again(&self, token: &Token, locators: &[Locator]) -> bool {
        self.again.as_ref().is_none_or(|IndexedOutput { printed, index }| {
            let mut found = locators.iter().filter_map(|locator| index.find(locator));
            found.any(|at| printed.tokens[at].value == token.value)
        })
    }
}

impl IndexedOutput {
    pub fn of(run: &Finished, joins_groups: bool) -> Self {
        let printed = Printed::of(run, joins_groups);
        Self { index: Index::of(&printed), printed }
    }
}

impl OtherNumbers {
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
