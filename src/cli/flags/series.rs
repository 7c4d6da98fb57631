//! The flags that choose a series of generated games.

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::game::GameName;
use super::{EngineFlags, ReadingFlag};
use crate::batch::Shard;
use crate::bingo::{self, Profile};
use crate::cards::{self, PickupTurns};
use crate::cli::output::{CommandError, say};

#[derive(clap::Args)]
pub struct SeriesFlags {
    /// How many games [default: 100, or 500 for stress]
    #[arg(long, value_name = "N")]
    pub games: Option<u64>,
    /// The seed [default: one is chosen and printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The index of the first game
    #[arg(long, value_name = "INDEX", default_value_t = 0)]
    start: u64,

    /// Boards in a game [default: 100]
    #[arg(long, value_name = "N", help_heading = "Bingo")]
    boards: Option<u64>,
    /// The length of a board's side [default: 5]
    #[arg(long, value_name = "N", help_heading = "Bingo")]
    size: Option<usize>,
    /// The numbers run from 0 to one below this [default: 100]
    #[arg(long, value_name = "N", help_heading = "Bingo")]
    numbers: Option<usize>,
    /// The sort of game [default: random, or for a solver each of puzzle to extremes in turn]
    #[arg(long, help_heading = "Bingo", value_parser = profile_parser())]
    profile: Option<Profile>,

    /// Players at the table [default: 9]
    #[arg(long, value_name = "N", help_heading = "Cards")]
    players: Option<usize>,
    /// Cards dealt to each [default: 7]
    #[arg(long, value_name = "N", help_heading = "Cards")]
    hand: Option<usize>,
    /// Decks of 52 [default: 2]
    #[arg(long, value_name = "N", help_heading = "Cards")]
    decks: Option<usize>,
    #[command(flatten)]
    reading: ReadingFlag,
}

const PROFILES: &[(Profile, &str)] = &[
    (Profile::Random, "Uniform; winners may tie"),
    (Profile::Puzzle, "Uniform among games with no tie for first or last, like the puzzle's"),
    (Profile::Edges, "The first and the final board of the file decide the answers"),
    (Profile::Lines, "Each row and column in turn is the only line that decides"),
    (Profile::Diagonal, "A diagonal fills before any true line"),
    (Profile::Zero, "An undrawn 0 is all that a line lacks, or 0 is the winning draw"),
    (Profile::Pileup, "Many boards, neighbours among them, win on the draw before the last win"),
    (
        Profile::Extremes,
        "The earliest and the latest wins that a game allows, or the largest scores",
    ),
    (Profile::Ties, "Ties for first and for last"),
    (Profile::Repeats, "Numbers are drawn twice, before and after they matter"),
    (Profile::Short, "The draws end before some boards, or any, win"),
];

fn profile_parser() -> impl TypedValueParser<Value = Profile> {
    let values =
        PROFILES.iter().map(|(profile, help)| PossibleValue::new(profile.name()).help(help));
    PossibleValuesParser::new(values).map(|name| {
        let mut profiles = PROFILES.iter().map(|&(profile, _)| profile);
        profiles.find(|profile| profile.name() == name).expect("clap has checked the name")
    })
}

pub struct Series {
    pub seed: u64,
    pub indices: Range<u64>,
    pub recipe: Recipe,
}

#[derive(Clone, Copy)]
pub enum Recipe {
    Bingo(Option<Profile>, bingo::Shape),
    Cards(cards::Shape, PickupTurns),
}

pub enum AnyGenerator {
    Bingo(bingo::Generator),
    Cards(cards::Generator),
}

impl SeriesFlags {
    pub fn series(
        &self,
        game: GameName,
        default_games: u64,
        shard: Option<Shard>,
    ) -> Result<Series, CommandError> {
        let Self { boards, size, numbers, profile, players, hand, decks, .. } = *self;
        let bingo_flags = [
            ("--boards", boards.is_some()),
            ("--size", size.is_some()),
            ("--numbers", numbers.is_some()),
            ("--profile", profile.is_some()),
        ];
        GameName::Bingo.owns(game, &bingo_flags)?;
        GameName::Cards.owns(
            game,
            &[
                ("--players", players.is_some()),
                ("--hand", hand.is_some()),
                ("--decks", decks.is_some()),
            ],
        )?;
        let reading = self.reading.reading(game)?;
        let recipe = match game {
            GameName::Bingo => {
                let usual = bingo::Shape::default();
                let shape = bingo::Shape {
                    boards: boards.unwrap_or(usual.boards),
                    size: size.unwrap_or(usual.size),
                    numbers: numbers.unwrap_or(usual.numbers),
                };
                Recipe::Bingo(profile, shape)
            }
            GameName::Cards => {
                let usual = cards::Shape::default();
                let shape = cards::Shape {
                    players: players.unwrap_or(usual.players),
                    hand: hand.unwrap_or(usual.hand),
                    decks: decks.unwrap_or(usual.decks),
                };
                Recipe::Cards(shape, reading)
            }
        };

        let end = self.start.checked_add(self.games.unwrap_or(default_games));
        let end = end.ok_or_else(|| {
            CommandError::Usage("--start plus --games must be below 2^64".to_owned())
        })?;
        if shard.is_some() && self.seed.is_none() {
            return Err(CommandError::Usage(
                "--shard needs --seed, so that every shard takes from the same games".to_owned(),
            ));
        }
        let seed = self.seed.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(()) % 1_000_000_000;
            say(&format!("seed {seed}; add --seed {seed} for the same games again"));
            seed
        });
        Ok(Series {
            seed,
            indices: shard.unwrap_or(Shard::WHOLE).stretch(&(self.start..end)),
            recipe,
        })
    }

    /// The generator and the indices for `generate` and `simulate`.
    pub fn generator(
        &self,
        game: GameName,
        engine: &EngineFlags,
        shard: Option<Shard>,
    ) -> Result<(AnyGenerator, Range<u64>), CommandError> {
        let options = engine.options(game)?;
        let Series { seed, indices, recipe } = self.series(game, 100, shard)?;
        let generator = match recipe {
            Recipe::Bingo(profile, shape) => AnyGenerator::Bingo(bingo::Generator::with_options(
                profile.unwrap_or(Profile::Random),
                shape,
                seed,
                options,
            )?),
            Recipe::Cards(shape, reading) => {
                AnyGenerator::Cards(cards::Generator::new(shape, seed)?.with_reading(reading))
            }
        };
        Ok((generator, indices))
    }
}
