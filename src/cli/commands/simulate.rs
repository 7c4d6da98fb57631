//! `dauber simulate`.

use std::ops::Range;

use super::Exit;
use crate::batch::Shard;
use crate::cli::flags::{
    AnyGenerator, EngineFlags, GameName, OutputFlags, SeriesFlags, Shared, is_input,
};
use crate::cli::generated::Generated;
use crate::cli::output::{CommandError, Inputs, Progress, write_games};
use crate::game::GameGenerator;

/// Generate and solve games in memory, a row for each
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dauber simulate --games 1000000 --seed 7 | dauber report -
  dauber simulate --games 100000 --verify -o /dev/null
  dauber simulate --game cards --players 4 --decks 1")]
pub struct Args {
    #[command(flatten)]
    output: OutputFlags,
    /// Take only the Kth of N shares of the games; needs --seed
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    series: SeriesFlags,
    /// Write a row for each board
    #[arg(long, help_heading = "Bingo")]
    per_board: bool,
    #[command(flatten)]
    engine: EngineFlags,
}

impl Args {
    pub fn run(&self, shared: &Shared) -> Result<Exit, CommandError> {
        let game = shared.game.unwrap_or_default();
        GameName::Bingo.owns(game, &[("--per-board", self.per_board)])?;
        match self.series.generator(game, &self.engine, self.shard)? {
            (AnyGenerator::Bingo(mut generator), indices) => {
                generator.is_per_board = self.per_board;
                self.simulate(&generator, indices, shared)
            }
            (AnyGenerator::Cards(generator), indices) => self.simulate(&generator, indices, shared),
        }
    }

    fn simulate(
        &self,
        generator: &impl GameGenerator,
        indices: Range<u64>,
        shared: &Shared,
    ) -> Result<Exit, CommandError> {
        let output = self.output.open(&Inputs { named: &[], include: &is_input })?;
        let progress = Progress::new("games", Some(indices.end - indices.start), shared.quiet);
        let (source, format) =
            (Generated { generator, indices, folder: None }, self.output.format_for(&output));
        let counts = write_games(&source, &shared.workers()?, output, format, &progress)?;
        progress.close(&counts.summary("game"));
        Ok(Exit::finished(counts.has_failures()))
    }
}
