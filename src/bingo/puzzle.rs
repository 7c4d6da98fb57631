//! Bingo in stress tests.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use super::engine::Engine;
use super::game::Game;
use super::generate::{Generator, Profile};
use super::outcome::{Line, Win};
use super::solver::BingoSolver;
use crate::bingo::Shape;
use crate::fault::Fault;
use crate::game::{
    Date, Dimension, FileSolver, GameGenerator, GameSource, Part, Recognise, RightAnswers, Rules,
    Shrink,
};
use crate::shape::ShapeError;

const TINY_BOARDS: u64 = 4;

/// An index that no run is likely to reach.
const FRESH: u64 = 6 << 40;

/// A game is held whole while it is shrunk, and each model plays it cell by cell.
const MOST_CELLS: u64 = 10_000_000;

/// Experiments are made on games of up to so many boards, however large the run's are.
const PROBE_BOARDS: u64 = 200;

/// No solver is written for exactly so many boards, so smaller games will do to set one up.
const HUGE_BOARDS: u64 = 5000;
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
        let profile = Profile::FAIR[(number % count) as usize];
        // These must not be the run's own games, if they are to be fresh evidence.
        self.fair(profile, boards, FRESH + number / count)
    }
}

impl Rules for BingoPuzzle {
    type Game = Game;

    const DATE: Date = BingoSolver::DATE;
    const PARTS: &[Part] = &[Part::One, Part::Two];

    fn parse(text: &[u8]) -> Result<Game, Fault> {
        Game::parse(text)
    }

    fn cost(game: &Game) -> usize {
        game.numbers().len() + game.draws().len()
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
        let usual = if self.shape.boards > HUGE_BOARDS { PROBE_BOARDS } else { self.shape.boards };
        // One board would answer both parts alike.
        let usual = usual.max(2);
        let boards = like.map_or(usual, |game| game.board_count() as u64);
        // A user's input may itself be a generated game, and must not be mistaken for one of these.
        let index = 2 * FRESH + number;
        self.fair(Profile::Puzzle, boards, index)
            .or_else(|| self.fair(Profile::Lines, boards, index))
    }

    fn probe(&self, number: u64) -> Option<Game> {
        self.any_fair(self.shape.boards.min(PROBE_BOARDS), number)
    }

    /// Some mistakes only ever answer 0 to a full game, so these have few boards or stop drawing early.
    fn odd_probe(&self, number: u64) -> Option<Game> {
        if number % 3 == 2 {
            return self.any_fair(FEW_BOARDS, number);
        }
        let game = self.probe(number)?;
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
        is_as_fair(&smaller, game).then_some(smaller)
    }

    fn shortcuts(&self, game: &Game, wrong: &[(Part, Option<i128>)]) -> Vec<Game> {
        let mut wins: Vec<_> = game.wins().into_iter().flatten().collect();
        wins.sort_by_key(|win| win.turn);
        let ends = |depth: usize| {
            let nearest = |&(part, _): &(Part, _)| match part {
                Part::One => &wins[..depth.min(wins.len())],
                Part::Two => &wins[wins.len().saturating_sub(depth)..],
            };
            wrong.iter().flat_map(nearest).map(|win| win.board).collect::<BTreeSet<_>>()
        };
        let scores = wrong
            .iter()
            .filter_map(|&(_, got)| u128::try_from(got?).ok())
            .filter(|&score| score > 0);
        let moments: Vec<_> =
            scores.flat_map(|score| game.moments_scoring(score).take(3)).collect();
        let sources: BTreeSet<_> = moments.iter().map(|&(board, _)| board).collect();
        let edges = BTreeSet::from([1, game.board_count() as u64]);
        let sets = [&ends(1) | &sources, &(&ends(2) | &sources) | &edges, &ends(8) | &sources];
        let fewer_boards = sets
            .iter()
            .filter(|set| set.len() < game.board_count())
            .map(|set| with_boards(game, set));

        // A draw matters if it completes a line, or at least if it is on some board before the end.
        let end = moments
            .iter()
            .map(|&(_, turn)| turn)
            .chain(wins.last().map(|win| win.turn))
            .max()
            .unwrap_or(0);
        let on_lines = wins.iter().flat_map(|win| {
            win.line.cells(game.size()).map(|cell| game.board(win.board).cells[cell])
        });
        let on_lines =
            on_lines.chain(moments.iter().map(|&(_, turn)| game.draws.on_turn(turn))).collect();
        let on_boards = game.numbers().iter().copied().collect();
        let up_to = |end: u32, kept: &HashSet<u32>| {
            let draws = game.draws().iter().take(end as usize).filter(|draw| kept.contains(draw));
            game.with_draws(draws.copied().collect()).ok()
        };
        let all = game.draws().iter().copied().collect();
        let cuts = [(end, &on_lines), (end, &on_boards), (end + 1, &all)];
        // Among many boards, nearly every draw is on one.
        let cuts = cuts.into_iter().skip(if Self::is_tiny(game) { 0 } else { 2 });
        let fewer_draws = cuts.filter_map(|(end, kept)| up_to(end, kept));
        let fewer_draws = fewer_draws.filter(|smaller| smaller.draws().len() < game.draws().len());
        fewer_boards.chain(fewer_draws).filter(|smaller| is_as_fair(smaller, game)).collect()
    }

    fn is_tiny(game: &Game) -> bool {
        game.board_count() as u64 <= TINY_BOARDS
    }
}

/// The game with only some boards, counted from 1.
fn with_boards(game: &Game, kept: &BTreeSet<u64>) -> Game {
    let numbers = kept.iter().flat_map(|&board| game.board(board).cells).copied().collect();
    Game::from_rows(game.draws.clone(), numbers, game.size())
}

/// Whether a smaller game has one right answer. Many a solver that is right for the puzzle waits
/// for every board to win, so they must all still do that if they did before.
fn is_as_fair(smaller: &Game, original: &Game) -> bool {
    let [before, after] = [original, smaller].map(|game| game.solve(Engine::default()));
    let all_still_win = after.winners == after.boards || before.winners < before.boards;
    after.winners > 0 && all_still_win && !after.has_ties() && after.draws > 1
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
