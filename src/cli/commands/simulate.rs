//! `dauber simulate`.

use super::Exit;
use crate::batch::Shard;
use crate::batch::generated::Generated;
use crate::cli::flags::{EngineFlags, OutputFlags, SeriesFlags, Shared, is_input};
use crate::fault::Fault;
use crate::game::{Column, GameGenerator};
use crate::output::{CommandError, GameSink, Inputs, Progress};
use crate::series::{GameName, Series};
use crate::stats::tally_rows::{self, Combination};

/// Generate and solve games in memory, without writing them to files
#[derive(clap::Args)]
#[command(after_help = "\
Each of --boards, --size, --numbers, --players, --hand and --decks takes a list, such as 1,10,100.
Every combination then plays --games games.

Examples:
  dauber simulate --games 1e6 --seed 7 | dauber report -
  dauber simulate --boards 1,10,100 --games 1e7 --tally | dauber report - --by boards
  dauber simulate --games 100000 --verify -o /dev/null
  dauber simulate --game cards --players 4 --decks 1")]
pub struct Args {
    #[command(flatten)]
    output: OutputFlags,
    /// Split the games into N shares and play only share K; needs --seed
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Write counts instead of a row for each game. `dauber report` summarises and combines them
    #[arg(long)]
    tally: bool,
    #[command(flatten)]
    series: SeriesFlags,
    /// Write a row for each board. With --tally, count boards instead of games
    #[arg(long, help_heading = "Bingo")]
    per_board: bool,
    #[command(flatten)]
    engine: EngineFlags,
}

impl Args {
    pub fn run(&self, shared: &Shared) -> Result<Exit, CommandError> {
        let game = shared.game_or(GameName::default)?;
        let sweep = self.series.sweep(100, self.shard)?;
        let bingo = |series: &Series| {
            let mut generator = series.bingo_generator(self.engine.options())?;
            generator.is_per_board = self.per_board;
            Ok(generator)
        };
        match game {
            GameName::Bingo => self.simulate(game, &sweep, bingo, shared),
            GameName::Cards => self.simulate(game, &sweep, Series::cards_generator, shared),
        }
    }

    fn simulate<G: GameGenerator>(
        &self,
        game: GameName,
        sweep: &[Series],
        generator: impl Fn(&Series) -> Result<G, Fault>,
        shared: &Shared,
    ) -> Result<Exit, CommandError> {
        // An impossible combination is refused before any work.
        let generators = sweep.iter().map(generator).collect::<Result<Vec<_>, _>>()?;
        let output = self.output.open(&Inputs { named: &[], include: &is_input })?;
        let games = sweep[0].len().saturating_mul(sweep.len() as u64);
        let progress = Progress::new("games", Some(games), shared.quiet);
        if let Some(note) = self.series.sweep_note() {
            progress.note(&note);
        }
        let format = self.output.format_for(&output);
        let workers = shared.workers()?;
        let layout = generators[0].layout();
        let cells = generators.iter().zip(sweep);
        let counts = if self.tally {
            let combinations = cells.map(|(generator, series)| Combination {
                game,
                generator,
                series,
                planned_combinations: sweep.len(),
            });
            tally_rows::write(combinations, &workers, output, format, &progress)?
        } else {
            // The rows of a sweep must show which combination they are of.
            let mut swept = self.series.swept();
            swept.retain(|name| layout.columns.iter().all(|column| column.name != *name));
            let more = swept.iter().map(|name| Column::number(name).brief());
            let mut columns = layout.header();
            let after_message =
                1 + columns.iter().take_while(|own| **own != Column::MESSAGE).count();
            columns.splice(after_message..after_message, more);
            let mut sink = GameSink::new(output, format, &columns, &progress)?;
            for (generator, series) in cells {
                let source =
                    Generated { generator, indices: series.indices.clone(), create_file: None };
                let settings = Vec::from_iter(swept.iter().map(|name| series.setting(name).into()));
                sink.write(&source, &workers, &settings)?;
            }
            sink.finish()?
        };
        progress.close(&counts.summary(if self.tally && self.per_board {
            "board"
        } else {
            "game"
        }));
        Ok(Exit::finished(counts.has_failures()))
    }
}
