//! Seeded games. Boards come a stack at a time, so a game of any length takes little memory.

mod plan;
mod plant;
mod profile;
mod uniform;

use std::io::Write;
use std::ops::Range;

use plan::Plan;
use plant::Planter;
pub use profile::Profile;
use rayon::prelude::*;

use super::draws::Draws;
use super::game::{Game, Shape};
use super::odds::Odds;
use super::outcome::{Outcome, Win};
use super::rows::{self, BoardRow};
use super::scorer::{Scorer, SolveOptions};
use super::stack::{Boards, boards_per_stack};
use super::write;
use crate::fault::{Fault, ShapeError, cancelled, unwritable};
use crate::game::{EachBoard, GameGenerator, Layout};
use crate::random::{Random, WideRandom};

/// The `puzzle` profile deals until nothing ties, and refuses shapes in which that is rarer than this.
const RAREST_PUZZLE: f64 = 1e-3;

/// Where the odds are not known, it gives up after dealing about this many cells.
const PUZZLE_EFFORT: u64 = 1 << 28;

/// The most cells of a game that is held whole.
const MOST_CELLS: u64 = 1_000_000_000;

/// The games of one profile, shape and seed: the ones that `dauber generate` writes.
///
/// ```
/// use dauber::bingo::{Engine, Generator, Profile, Shape};
/// use dauber::rayon::prelude::*;
///
/// let generator = Generator::new(Profile::Puzzle, Shape::default(), 7)?;
/// let ties: u64 = generator.games(0..100)?.map(|game| game.solve(Engine::Turns).first_ties).sum();
/// assert_eq!(ties, 0);
/// # Ok::<(), dauber::Fault>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    profile: Profile,
    shape: Shape,
    seed: u64,
    options: SolveOptions,
    name_prefix: String,
    /// How many games the `puzzle` profile tries for one with no tie.
    attempts: u64,
    /// Whether reports have a row for each board.
    pub(crate) is_per_board: bool,
}

/// Buffers that serve game after game.
#[derive(Default)]
pub struct Scratch {
    boards: Boards,
    uniform: uniform::Buffers,
    numbers: Vec<u32>,
    scorer: Scorer,
}

/// A game whose boards are still to be drawn from `random`.
struct PendingGame {
    draws: Draws,
    plan: Option<Box<Plan>>,
    random: WideRandom,
}

impl Generator {
    /// The generator for these games.
    ///
    /// # Errors
    ///
    /// If the profile cannot be built in this shape.
    pub fn new(profile: Profile, shape: Shape, seed: u64) -> Result<Self, Fault> {
        Self::with_options(profile, shape, seed, SolveOptions::default())
    }

    pub(crate) fn with_options(
        profile: Profile,
        shape: Shape,
        seed: u64,
        options: SolveOptions,
    ) -> Result<Self, Fault> {
        profile.check(shape)?;
        let name_prefix = format!("{}-{seed}", profile.name());
        let mut generator =
            Self { profile, shape, seed, options, name_prefix, attempts: 1, is_per_board: false };
        if profile == Profile::Puzzle {
            generator.attempts = match Odds::new(shape).map(|odds| odds.no_ties()) {
                Some(chance) if chance < RAREST_PUZZLE => {
                    return Err(ShapeError::TooManyTies.into());
                }
                Some(chance) => (200.0 / chance) as u64,
                None => (PUZZLE_EFFORT / generator.cost()).max(20),
            };
            // In tiny games a lone first and a lone last can exclude each other, which the odds miss.
            if generator.cost() < 10_000 {
                generator.choose(0, &mut Scratch::default())?;
            }
        }
        Ok(generator)
    }

    /// The games at these indices, made as they are wanted.
    ///
    /// # Errors
    ///
    /// As for [`Self::game`].
    pub fn games(
        &self,
        indices: Range<usize>,
    ) -> Result<impl IndexedParallelIterator<Item = Game> + use<>, Fault> {
        self.game(0)?;
        // One game shows that the shape has games with no tie, so a search for another will end.
        let patient = Self { attempts: u64::MAX, ..self.clone() };
        let game = move |index| patient.game(index as u64).expect("the shape has been checked");
        Ok(indices.into_par_iter().map(game))
    }

    /// The game at one index.
    ///
    /// # Errors
    ///
    /// If it has more than 1,000,000,000 cells, or the profile finds no game without a tie.
    pub fn game(&self, index: u64) -> Result<Game, Fault> {
        if self.cost() > MOST_CELLS {
            return Err(ShapeError::TooManyCells { most: MOST_CELLS }.into());
        }
        let scratch = &mut Scratch::default();
        let mut numbers = Vec::new();
        let (mut pending, _) = self.choose(index, scratch)?;
        self.run(&mut pending, scratch, |boards, _| {
            boards.append_to(&mut numbers);
            Ok(())
        })?;
        Ok(Game::from_rows(pending.draws, numbers, self.shape.size))
    }

    /// The game at `index`, and its outcome if finding it meant playing it.
    fn choose(
        &self,
        index: u64,
        scratch: &mut Scratch,
    ) -> Result<(PendingGame, Option<Outcome>), Fault> {
        let mut random = Random::new(self.profile as u64, self.seed, index);
        if self.profile != Profile::Puzzle {
            return Ok((self.begin(index, random), None));
        }
        for _ in 0..self.attempts {
            let mut pending = self.begin(index, random);
            let start = pending.random.clone();
            let outcome = self.run(&mut pending, scratch, |_, _| Ok(()))?;
            if !outcome.has_ties() {
                return Ok((PendingGame { random: start, ..pending }, Some(outcome)));
            }
            random = pending.random.narrow;
        }
        Err(ShapeError::TooManyTies.into())
    }

    fn begin(&self, index: u64, mut random: Random) -> PendingGame {
        let mut order: Vec<u32> = (0..self.shape.numbers as u32).collect();
        random.shuffle(&mut order);
        let (plan, draws) = match self.profile {
            Profile::Random | Profile::Puzzle => (None, order),
            profile => {
                let (plan, draws) = Plan::new(profile, self.shape, index, order, &mut random);
                (Some(Box::new(plan)), draws)
            }
        };
        PendingGame { draws: Draws::new(draws), plan, random: WideRandom::new(random) }
    }

    /// Draws and plays the boards of a game, handing over each stack and a way to list its wins.
    fn run(
        &self,
        PendingGame { draws, plan, random }: &mut PendingGame,
        Scratch { boards, uniform, numbers, scorer }: &mut Scratch,
        mut each: impl FnMut(&Boards, &dyn Fn(&mut Vec<Option<Win>>)) -> Result<(), Fault>,
    ) -> Result<Outcome, Fault> {
        let size = self.shape.size;
        let mut outcome = Outcome::new(size, draws);
        let mut planned = plan.as_ref().map(|plan| (plan, Planter::new(self.shape)));
        while outcome.boards < self.shape.boards {
            let count = (self.shape.boards - outcome.boards).min(boards_per_stack(size) as u64);
            if let Some((plan, planter)) = &mut planned {
                numbers.clear();
                for position in outcome.boards..outcome.boards + count {
                    plan.board(position, planter, &mut random.narrow, numbers);
                }
                boards.fill(numbers, size);
            } else {
                uniform::fill(
                    self.options.isa,
                    self.shape,
                    random,
                    count as usize,
                    uniform,
                    boards,
                );
            }
            let played = scorer.play(self.options, draws, boards, &mut outcome);
            played.map_err(|damage| damage.after(0, 0))?;
            each(boards, &|wins| scorer.append_wins(self.options.isa, draws, boards, wins))?;
        }
        Ok(outcome)
    }
}

impl GameGenerator for Generator {
    type Scratch = Scratch;
    type Outcome = Outcome;

    fn layout(&self) -> &'static Layout {
        if self.is_per_board { &rows::PER_BOARD } else { &rows::PER_GAME }
    }

    fn name_prefix(&self) -> &str {
        &self.name_prefix
    }

    fn cost(&self) -> u64 {
        let Shape { boards, size, numbers } = self.shape;
        boards.saturating_mul((size * size) as u64).saturating_add(numbers as u64)
    }

    fn play(
        &self,
        index: u64,
        scratch: &mut Scratch,
        file: Option<&mut dyn Write>,
        each_board: EachBoard,
    ) -> Result<Outcome, Fault> {
        let (mut pending, outcome) = self.choose(index, scratch)?;
        if self.is_per_board {
            let mut before = 0;
            let mut wins = Vec::new();
            return self.run(&mut pending, scratch, |_, append_wins| {
                wins.clear();
                append_wins(&mut wins);
                let given = BoardRow::give_all(&wins, before, None, |row| each_board(&row));
                before += wins.len() as u64;
                given.continue_value().ok_or_else(cancelled)
            });
        }
        let Some(file) = file else {
            return match outcome {
                Some(outcome) => Ok(outcome),
                None => self.run(&mut pending, scratch, |_, _| Ok(())),
            };
        };
        let mut text = Vec::new();
        let mut numbers = Vec::new();
        write::draws(&mut text, pending.draws.numbers());
        self.run(&mut pending, scratch, |boards, _| {
            numbers.clear();
            boards.append_to(&mut numbers);
            write::boards(&mut text, &numbers, self.shape.size, self.shape.numbers as u32 - 1);
            file.write_all(&text).map_err(unwritable)?;
            text.clear();
            Ok(())
        })
    }
}
