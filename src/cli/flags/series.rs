//! The flags that choose a series of generated games.

use std::hash::{BuildHasher, RandomState};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::{ReadingFlag, count};
use crate::batch::Shard;
use crate::bingo::{self, Profile};
use crate::cards;
use crate::output::{CommandError, refuse, say};
use crate::series::{SETTINGS, Series};
use crate::text::a_few;

#[derive(clap::Args)]
pub struct SeriesFlags {
    /// How many games [default: 100]
    #[arg(long, value_name = "N", value_parser = count::<u64>)]
    pub games: Option<u64>,
    /// The same seed always gives the same games [default: dauber chooses one and prints it]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The index of the first game
    #[arg(long, value_name = "INDEX", default_value_t = 0, value_parser = count::<u64>)]
    start: u64,

    /// How many boards a game has
    #[arg(long, value_name = "N", default_value = "100", help_heading = "Bingo")]
    #[arg(value_delimiter = ',', value_parser = count::<usize>)]
    boards: Vec<usize>,

    /// How many rows and columns a board has
    #[arg(long, value_name = "N", default_value = "5", help_heading = "Bingo")]
    #[arg(value_delimiter = ',', value_parser = count::<usize>)]
    size: Vec<usize>,

    /// How many different numbers there are, starting at 0
    #[arg(long, value_name = "N", default_value = "100", help_heading = "Bingo")]
    #[arg(value_delimiter = ',', value_parser = count::<usize>)]
    numbers: Vec<usize>,

    /// The kind of game [default: random]
    #[arg(long, help_heading = "Bingo", value_parser = profile_parser())]
    profile: Option<Profile>,

    /// How many players there are
    #[arg(long, value_name = "N", default_value = "9", help_heading = "Cards")]
    #[arg(value_delimiter = ',', value_parser = count::<usize>)]
    players: Vec<usize>,

    /// How many cards each player is dealt
    #[arg(long, value_name = "N", default_value = "7", help_heading = "Cards")]
    #[arg(value_delimiter = ',', value_parser = count::<usize>)]
    hand: Vec<usize>,

    /// How many decks of 52 cards are used
    #[arg(long, value_name = "N", default_value = "2", help_heading = "Cards")]
    #[arg(value_delimiter = ',', value_parser = count::<usize>)]
    decks: Vec<usize>,
    #[command(flatten)]
    reading: ReadingFlag,
}

const PROFILES: &[(Profile, &str)] = &[
    (Profile::Random, "Uniformly random; winners may tie"),
    (Profile::Puzzle, "Uniformly random with no tie for first or last, like real inputs"),
    (Profile::Edges, "The first and last winners are at the two ends of the file"),
    (Profile::Lines, "The result depends on one particular row or column"),
    (Profile::Diagonal, "A diagonal is completed before any board wins"),
    (Profile::Zero, "A line lacks only the number 0, or a board wins when 0 is drawn"),
    (Profile::Pileup, "Many boards win together, one draw before the last win"),
    (Profile::Extremes, "The earliest and latest possible wins, or very large scores"),
    (Profile::Crosses, "One draw completes a row and a column of the same board"),
    (Profile::Ties, "Ties for first and for last"),
    (Profile::Repeats, "Some numbers are drawn twice"),
    (Profile::Short, "The draws end before all boards have won"),
];

fn profile_parser() -> impl TypedValueParser<Value = Profile> {
    let values =
        PROFILES.iter().map(|(profile, help)| PossibleValue::new(profile.name()).help(help));
    PossibleValuesParser::new(values).map(|name| {
        let mut profiles = PROFILES.iter().map(|&(profile, _)| profile);
        profiles.find(|profile| profile.name() == name).expect("clap has checked the name")
    })
}

const MOST_COMBINATIONS: usize = 10_000;

impl SeriesFlags {
    /// The series has `usual` games, unless the flags give a count.
    pub fn series(&self, usual: u64, shard: Option<Shard>) -> Result<Series, CommandError> {
        if let Some(name) = self.swept().first() {
            refuse!("--{name} takes one number here; only `dauber simulate` takes a list");
        }
        Ok(self.sweep(usual, shard)?.remove(0))
    }

    fn lists(&self) -> [&[usize]; SETTINGS.len()] {
        [&self.boards, &self.size, &self.numbers, &self.players, &self.hand, &self.decks]
    }

    /// The settings that have several values.
    pub fn swept(&self) -> Vec<&'static str> {
        SETTINGS
            .into_iter()
            .zip(self.lists())
            .filter(|(_, list)| list.len() > 1)
            .map(|(name, _)| name)
            .collect()
    }

    /// What a sweep is of. `--boards 2,500` may have been meant as one number, so this is said aloud.
    pub fn sweep_note(&self) -> Option<String> {
        let mut swept = Vec::new();
        for (name, list) in SETTINGS.into_iter().zip(self.lists()) {
            if list.len() > 1 {
                swept.push(format!("--{name} {}", a_few(list)));
            }
        }
        if swept.is_empty() {
            return None;
        }
        Some(format!("sweeping {}; for one number, leave out the commas", swept.join(", by ")))
    }

    /// A series for each combination of the settings.
    pub fn sweep(&self, usual: u64, shard: Option<Shard>) -> Result<Vec<Series>, CommandError> {
        let lists = self.lists();
        let combinations = lists.iter().fold(1_usize, |all, list| all.saturating_mul(list.len()));
        if combinations > MOST_COMBINATIONS {
            refuse!(
                "a sweep may have at most {MOST_COMBINATIONS} combinations; give shorter lists"
            );
        }
        let Some(end) = self.start.checked_add(self.games.unwrap_or(usual)) else {
            refuse!("--start plus --games must be below 2^64");
        };
        if shard.is_some() && self.seed.is_none() {
            refuse!("--shard needs --seed, so that every shard takes from the same games");
        }
        let seed = self.seed.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(()) % 1_000_000_000;
            say(&format!("seed {seed}; add --seed {seed} for the same games again"));
            seed
        });
        let series = |mut position: usize| {
            let mut values = [0; SETTINGS.len()];
            for (value, list) in values.iter_mut().zip(lists).rev() {
                *value = list[position % list.len()];
                position /= list.len();
            }
            let [boards, size, numbers, players, hand, decks] = values;
            Series {
                seed,
                indices: shard.unwrap_or(Shard::WHOLE).stretch(&(self.start..end)),
                shard,
                profile: self.profile,
                bingo: bingo::Shape { boards: boards as u64, size, numbers },
                cards: cards::Shape { players, hand, decks },
                reading: self.reading.pickup_turns,
            }
        };
        Ok((0..combinations).map(series).collect())
    }
}
