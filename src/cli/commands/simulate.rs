//! `dauber simulate`.

use super::Exit;
use crate::batch::Shard;
use crate::cli::flags::{
    EngineFlags, GameName, OutputFlags, Series, SeriesFlags, Shared, is_input,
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
        let (game, series) =
            (shared.game_or(GameName::default)?, self.series.series(100, self.shard)?);
        match game {
            GameName::Bingo => {
                let mut generator = series.bingo_generator(self.engine.options())?;
                generator.is_per_board = self.per_board;
                self.simulate(&generator, series, shared)
            }
            GameName::Cards => self.simulate(&series.cards_generator()?, series, shared),
        }
    }

    fn simulate(
        &self,
        generator: &impl GameGenerator,
        series: Series,
        shared: &Shared,
    ) -> Result<Exit, CommandError> {
        let output = self.output.open(&Inputs { named: &[], include: &is_input })?;
        let progress = Progress::new("games", Some(series.len()), shared.quiet);
        let source = Generated { generator, indices: series.indices, folder: None };
        let format = self.output.format_for(&output);
        let counts = write_games(&source, &shared.workers()?, output, format, &progress)?;
        progress.close(&counts.summary("game"));
        Ok(Exit::finished(counts.has_failures()))
    }
}
