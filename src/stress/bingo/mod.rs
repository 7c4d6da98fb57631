//! Bingo in stress tests.

mod describe;
mod mistakes;
mod shrink;

use super::StressTest;
use super::puzzle::{GameSource, Recognise, RightAnswers, Rules, Shrink};
use crate::bingo::{BingoPuzzle, Engine, Game, Line, Profile, Shape, Win};
use crate::fault::Fault;
use crate::game::{GameGenerator, Layout, Part, Wanted};
use shrink::{DRAWS, TINY_BOARDS};

/// An index that no run is likely to reach.
const FRESH: u64 = 6 << 40;

/// Experiments are made on games of up to so many boards, however large the run's are.
const PROBE_BOARDS: u64 = 200;

/// No solver is written for exactly so many boards, so smaller games will do to set one up.
const HUGE_BOARDS: u64 = 5000;
const FEW_BOARDS: u64 = 12;

impl BingoPuzzle {
    fn any_fair(&self, boards: u64, number: u64) -> Option<Game> {
        let count = Profile::FAIR.len() as u64;
        let profile = Profile::FAIR[(number % count) as usize];
        // These must not be the run's own games, if they are to be fresh evidence.
        self.fair(profile, boards, FRESH + number / count)
    }
}

impl Rules for BingoPuzzle {
    type Game = Game;

    const WANTED: Wanted = Wanted::Bingo;
    const LAYOUT: &Layout = &crate::bingo::rows::PER_GAME;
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
        self.without(&game, DRAWS, end.min(len)..len)
    }

    fn tiny(&self, number: u64) -> Option<Game> {
        self.any_fair(TINY_BOARDS, number)
    }
}

impl Recognise for BingoPuzzle {
    const EXAMPLE: &str = include_str!("../../../data/bingo/example.txt");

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

impl StressTest<BingoPuzzle> {
    /// Games of the puzzle's shape, from each fair profile in turn.
    pub fn bingo(seed: u64) -> Self {
        Self::bingo_with(None, Shape::default(), seed).expect("the puzzle's shape is sound")
    }

    /// Games of any shape, from one profile or else from each fair one that the shape allows.
    ///
    /// # Errors
    ///
    /// If the games cannot be built in this shape, or have more than 10,000,000 cells.
    pub fn bingo_with(profile: Option<Profile>, shape: Shape, seed: u64) -> Result<Self, Fault> {
        BingoPuzzle::new(profile, shape, seed, 0).map(Self::new)
    }

    /// Tests a function that gives only this part's answer.
    pub fn only(self, part: Part) -> Self {
        Self { only_part: Some(part), ..self }
    }
}
