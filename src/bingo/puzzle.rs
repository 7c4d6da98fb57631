//! Bingo in stress tests.

use std::ops::Range;

use super::engine::Engine;
use super::game::Game;
use super::generate::{Generator, Profile};
use super::mistakes;
use super::outcome::{Line, Win};
use crate::bingo::Shape;
use crate::fault::Fault;
use crate::game::{
    Dimension, GameGenerator, GameSource, Mistake, Mistakes, Part, Recognise, RightAnswers, Rules,
    Shrink,
};
use crate::shape::ShapeError;

const TINY_BOARDS: u64 = 4;

/// A game is held whole while it is shrunk, and each model plays it cell by cell.
const MOST_CELLS: u64 = 10_000_000;

/// Probes up to this one have the run's own shape, which is all that some solvers can take. Some
/// mistakes only ever answer 0 to such games, so later probes have few boards or stop drawing early.
const FULL_PROBES: u64 = 18;
const FEW_BOARDS: u64 = 12;

/// Bingo as a [`StressTest`](crate::stress::StressTest) sees it.
pub struct BingoPuzzle {
    shape: Shape,
    seed: u64,
    start: u64,
    rotation: Vec<Generator>,
}

impl BingoPuzzle {
    /// Games of one profile, or else of each fair one that the shape allows, in turn.
    pub(crate) fn new(
        profile: Option<Profile>,
        shape: Shape,
        seed: u64,
        start: u64,
    ) -> Result<Self, Fault> {
        let generator = |profile| Generator::new(profile, shape, seed);
        let mut rotation: Vec<_> =
            Profile::FAIR.into_iter().filter_map(|fair| generator(fair).ok()).collect();
        if profile.is_some() || rotation.is_empty() {
            rotation = vec![generator(profile.unwrap_or(Profile::Puzzle))?];
        }
        if rotation[0].cost() > MOST_CELLS {
            return Err(ShapeError::TooManyCells { most: MOST_CELLS }.into());
        }
        Ok(Self { shape, seed, start, rotation })
    }

    fn fair(&self, profile: Profile, boards: u64, index: u64) -> Option<Game> {
        let generator = Generator::new(profile, Shape { boards, ..self.shape }, self.seed);
        generator.and_then(|generator| generator.game(index)).ok()
    }

    fn any_fair(&self, boards: u64, number: u64) -> Option<Game> {
        let count = Profile::FAIR.len() as u64;
        self.fair(Profile::FAIR[(number % count) as usize], boards, number / count)
    }
}

impl Rules for BingoPuzzle {
    type Game = Game;

    const PARTS: &[Part] = &[Part::One, Part::Two];

    fn parse(text: &[u8]) -> Result<Game, Fault> {
        Game::parse(text)
    }

    fn right_answers(&self, game: &Game) -> Option<RightAnswers> {
        let outcome = game.solve(Engine::default());
        let wins = if outcome.has_ties() { game.wins() } else { Vec::new() };
        let with_ties = |deciding: Win| {
            let is_tied = |win: &&Win| win.turn == deciding.turn && win.board != deciding.board;
            [&deciding]
                .into_iter()
                .chain(wins.iter().flatten().filter(is_tied))
                .map(Win::score)
                .collect()
        };
        Some(RightAnswers(vec![with_ties(outcome.first?), with_ties(outcome.last?)]))
    }
}

impl GameSource for BingoPuzzle {
    fn nth(&self, position: u64) -> Result<(String, Game), Fault> {
        let count = self.rotation.len() as u64;
        let generator = &self.rotation[(position % count) as usize];
        let index = self.start + position / count;
        Ok((generator.name(index), generator.game(index)?))
    }

    fn plain(&self, number: u64, like: Option<&Game>) -> Option<Game> {
        let boards = like.map_or(self.shape.boards, |game| game.board_count() as u64);
        self.fair(Profile::Puzzle, boards, number)
            .or_else(|| self.fair(Profile::Lines, boards, number))
    }

    fn probe(&self, number: u64) -> Option<Game> {
        // Five and the six profiles have no common factor, so each profile comes in each form.
        let form = if number < FULL_PROBES { 0 } else { number % 5 };
        let game = self.any_fair(if form < 3 { self.shape.boards } else { FEW_BOARDS }, number)?;
        if form != 2 {
            return Some(game);
        }
        let end = game.solve(Engine::default()).last?.turn as usize + 1;
        let len = game.draws().len();
        self.without(&game, BingoDimension::Draws, end.min(len)..len)
    }

    fn tiny(&self, number: u64) -> Option<Game> {
        self.any_fair(TINY_BOARDS, number)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BingoDimension {
    Boards,
    Draws,
}

impl Dimension for BingoDimension {
    fn noun(self) -> &'static str {
        match self {
            Self::Boards => "board",
            Self::Draws => "draw",
        }
    }

    fn is_shape(self) -> bool {
        self == Self::Boards
    }
}

impl Shrink for BingoPuzzle {
    type Dimension = BingoDimension;

    fn dimensions(game: &Game) -> Vec<(BingoDimension, usize)> {
        vec![
            (BingoDimension::Boards, game.board_count()),
            (BingoDimension::Draws, game.draws().len()),
        ]
    }

    fn without(&self, game: &Game, dimension: BingoDimension, range: Range<usize>) -> Option<Game> {
        let smaller = match dimension {
            BingoDimension::Boards => {
                let cells = game.size() * game.size();
                let numbers = game.numbers();
                let rest =
                    [&numbers[..range.start * cells], &numbers[range.end * cells..]].concat();
                Game::from_rows(game.draws.clone(), rest, game.size())
            }
            BingoDimension::Draws => {
                let draws = game.draws();
                game.with_draws([&draws[..range.start], &draws[range.end..]].concat()).ok()?
            }
        };
        // Many a solver that is right for the puzzle waits for every board to win.
        let [before, after] = [game, &smaller].map(|game| game.solve(Engine::default()));
        let all_still_win = after.winners == after.boards || before.winners < before.boards;
        (after.winners > 0 && all_still_win && !after.has_ties() && after.draws > 1)
            .then_some(smaller)
    }

    fn is_tiny(game: &Game) -> bool {
        game.board_count() as u64 <= TINY_BOARDS
    }
}

impl Mistakes for BingoPuzzle {
    fn mistakes(&self) -> Vec<Mistake<Game>> {
        mistakes::all()
    }
}

impl Recognise for BingoPuzzle {
    const EXAMPLE: &str = include_str!("../../data/bingo/example.txt");

    fn is_full_size(game: &Game) -> bool {
        game.board_count() >= 20
    }

    fn measures(game: &Game) -> Vec<u128> {
        let (boards, size, _) = game.boards().dim();
        let lines = boards * (size + 1) + 1;
        let counts = [
            boards,
            size,
            game.draws().len(),
            size * size,
            boards * size,
            boards * size * size,
            lines,
        ];
        counts
            .into_iter()
            .flat_map(|count| count - 1..=count + 1)
            .map(|count| count as u128)
            .collect()
    }

    fn workings(&self, game: &Game, part: Part) -> Vec<u128> {
        let Some(win) = game.solve(Engine::default()).deciding(part) else { return Vec::new() };
        let board = game.board(win.board);
        let total = board.unmarked_sum(0);
        let (Line::Row(line) | Line::Column(line)) = win.line;
        let places =
            [win.board, win.turn.into(), line as u64].into_iter().flat_map(|at| [at - 1, at]);
        let sums = [win.draw.into(), win.unmarked, total, total - win.unmarked];
        places
            .chain(sums)
            .chain(board.cells.iter().map(|&cell| cell.into()))
            .map(u128::from)
            .collect()
    }

    fn part_scored(&self, game: &Game, number: u128) -> Option<Part> {
        let outcome = game.solve(Engine::default());
        let moments: Vec<_> = game.moments_scoring(number).collect();
        let distance = |part| {
            let win = outcome.deciding(part)?;
            let distances =
                moments.iter().map(|&(board, turn)| (board != win.board, turn.abs_diff(win.turn)));
            Some((distances.min()?, part))
        };
        Self::PARTS.iter().copied().filter_map(distance).min().map(|(_, part)| part)
    }
}
