//! Which game a run plays, and which of its generated games.

use std::ops::Range;

use clap::ValueEnum;

use crate::batch::Shard;
use crate::bingo::internals::SolveOptions;
use crate::bingo::{self, BingoPuzzle, Profile};
use crate::cards::{self, CardsPuzzle, PickupTurns};
use crate::fault::Fault;
use crate::game::Layout;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum GameName {
    #[default]
    Bingo,
    Cards,
}

impl GameName {
    pub fn name(self) -> &'static str {
        ["bingo", "cards"][self as usize]
    }

    /// The flags of its shape, which a sweep can vary.
    pub fn settings(self) -> [&'static str; 3] {
        [["boards", "size", "numbers"], ["players", "hand", "decks"]][self as usize]
    }

    pub fn layouts(self) -> &'static [&'static Layout] {
        match self {
            Self::Bingo => &[&bingo::rows::PER_GAME, &bingo::rows::PER_BOARD],
            Self::Cards => &[&cards::solver::LAYOUT],
        }
    }
}

/// The flags of a game's shape, for either game. In a sweep the first changes most slowly.
pub const SETTINGS: [&str; 6] = ["boards", "size", "numbers", "players", "hand", "decks"];

/// Some consecutive games of one seed.
pub struct Series {
    pub seed: u64,
    /// Those of the shard, if there is one.
    pub indices: Range<u64>,
    pub shard: Option<Shard>,
    pub profile: Option<Profile>,
    pub bingo: bingo::Shape,
    pub cards: cards::Shape,
    pub reading: PickupTurns,
}

impl Series {
    pub fn len(&self) -> u64 {
        self.indices.end - self.indices.start
    }

    /// The value of one of [`SETTINGS`].
    pub fn setting(&self, name: &str) -> Option<u64> {
        let (bingo::Shape { boards, size, numbers }, cards::Shape { players, hand, decks }) =
            (self.bingo, self.cards);
        let values = [boards as usize, size, numbers, players, hand, decks];
        Some(values[SETTINGS.iter().position(|own| *own == name)?] as u64)
    }

    pub fn profile_or_random(&self) -> Profile {
        self.profile.unwrap_or(Profile::Random)
    }

    pub fn reading_name(&self) -> &'static str {
        if self.reading == PickupTurns::Count { "count" } else { "skip" }
    }

    pub fn bingo_generator(&self, options: SolveOptions) -> Result<bingo::Generator, Fault> {
        bingo::Generator::with_options(self.profile_or_random(), self.bingo, self.seed, options)
    }

    pub fn cards_generator(&self) -> Result<cards::Generator, Fault> {
        Ok(cards::Generator::new(self.cards, self.seed)?.with_reading(self.reading))
    }

    /// The games on which a solver is tested, with so many boards.
    pub fn bingo_puzzle(
        &self,
        profile: Option<Profile>,
        boards: u64,
    ) -> Result<BingoPuzzle, Fault> {
        let shape = bingo::Shape { boards, ..self.bingo };
        BingoPuzzle::new(profile, shape, self.seed, self.indices.start)
    }

    pub fn cards_puzzle(&self) -> Result<CardsPuzzle, Fault> {
        CardsPuzzle::new(self.cards, self.seed, self.indices.start, self.reading)
    }
}
