//! Bingo in stress tests.

use std::ops::Range;

use super::draws::Draws;
use super::engine::Engine;
use super::game::Game;
use super::generate::{Generator, Profile};
use super::mistakes;
use crate::bingo::Shape;
use crate::fault::Fault;
use crate::game::{GameGenerator, Mistake, Trial};
use crate::shape::ShapeError;

const TINY_BOARDS: u64 = 4;

/// A game is held whole while it is shrunk, and each model plays it cell by cell.
const MOST_CELLS: u64 = 10_000_000;

/// Probes up to this one have the run's own shape, which is all that some solvers can take. Some
/// mistakes only ever answer 0 to such games, so later probes have few boards or stop drawing early.
const FULL_PROBES: u64 = 18;
const FEW_BOARDS: u64 = 12;

pub struct BingoTrial {
    shape: Shape,
    seed: u64,
    start: u64,
    rotation: Vec<Generator>,
}

impl BingoTrial {
    /// Games of one profile, or else of each fair one that the shape allows, in turn.
    pub fn new(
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

impl Trial for BingoTrial {
    type Case = Game;

    const PARTS: &[&str] = &["first_", "last_"];
    const SHAPE: usize = 1;

    fn case(&self, position: u64) -> Result<(String, Game), Fault> {
        let count = self.rotation.len() as u64;
        let (generator, index) =
            (&self.rotation[(position % count) as usize], self.start + position / count);
        Ok((generator.name(index), generator.game(index)?))
    }

    fn plain(&self, number: u64, like: Option<&Game>) -> Option<Game> {
        let boards = like.map_or(self.shape.boards, |game| game.boards().dim().0 as u64);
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
        let (end, len) =
            (game.solve(Engine::default()).last?.turn as usize + 1, game.draws().len());
        self.without(&game, 1, end.min(len)..len)
    }

    fn tiny(&self, number: u64) -> Option<Game> {
        self.any_fair(TINY_BOARDS, number)
    }

    fn is_tiny(game: &Game) -> bool {
        game.boards().dim().0 as u64 <= TINY_BOARDS
    }

    fn accepted(&self, game: &Game) -> Option<Vec<Vec<u128>>> {
        let (outcome, wins) = (game.solve(Engine::default()), game.wins());
        let with_ties = |deciding: super::Win| {
            let others = wins
                .iter()
                .flatten()
                .filter(|win| win.turn == deciding.turn && win.board != deciding.board);
            [&deciding].into_iter().chain(others).map(|win| win.score()).collect()
        };
        Some(vec![with_ties(outcome.first?), with_ties(outcome.last?)])
    }

    fn text(game: &Game) -> Vec<u8> {
        game.to_string().into_bytes()
    }

    fn dimensions(game: &Game) -> Vec<(usize, &'static str)> {
        vec![(game.boards().dim().0, "board"), (game.draws().len(), "draw")]
    }

    fn without(&self, game: &Game, dimension: usize, range: Range<usize>) -> Option<Game> {
        let (size, mut draws, mut numbers) =
            (game.size(), game.draws().to_vec(), game.numbers().to_vec());
        match dimension {
            0 => numbers.drain(range.start * size * size..range.end * size * size),
            _ => draws.drain(range),
        };
        let smaller = Game::from_rows(Draws::new(draws), numbers, size);
        // Many a solver that is right for the puzzle waits for every board to win.
        let (before, after) = (game.solve(Engine::default()), smaller.solve(Engine::default()));
        let all_still_win = after.winners == after.boards || before.winners < before.boards;
        (after.winners > 0 && all_still_win && !after.has_ties() && after.draws > 1)
            .then_some(smaller)
    }

    fn mistakes(&self) -> Vec<Mistake<Game>> {
        mistakes::all()
    }

    fn explain(&self, game: &Game, wrong: &[u128], colour: bool) -> String {
        crate::render::bingo::failed_game(game, wrong, colour)
    }
}
