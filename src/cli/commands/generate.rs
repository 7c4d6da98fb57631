//! `dauber generate`.

use std::error::Error;
use std::fs;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::Exit;
use crate::batch::Shard;
use crate::batch::generated::{Generated, WriteText};
use crate::cli::flags::{SeriesFlags, Shared};
use crate::fault::{Fault, unwritable};
use crate::game::{GameGenerator, Row};
use crate::input::name_of;
use crate::output::{CommandError, Format, GameSink, Output, Progress, StagedFile, refuse};
use crate::series::{GameName, Series};
use crate::text::counted;

/// Write random games to files, with their answers
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dauber generate --out games --seed 7 --profile puzzle
  dauber generate --out big --games 1 --boards 1000000
  dauber generate --out deals --game cards")]
pub struct Args {
    /// The folder for the games and answers.csv, or - for one game on standard output
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
    /// Split the games into N shares and write only share K, with answers.K-of-N.csv; needs --seed
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    series: SeriesFlags,
}

impl Args {
    pub fn run(&self, shared: &Shared) -> Result<Exit, CommandError> {
        let usual = if self.is_to_stream() { 1 } else { 100 };
        if self.is_to_stream()
            && (self.series.games.is_some_and(|games| games != 1) || self.shard.is_some())
        {
            refuse!(
                "standard output takes one game; leave out --games and --shard, or give --out a folder"
            );
        }
        let game = shared.game_or(GameName::default)?;
        let series = self.series.series(usual, self.shard)?;
        match game {
            GameName::Bingo => {
                self.generate(&series.bingo_generator(Default::default())?, series, shared)
            }
            GameName::Cards => self.generate(&series.cards_generator()?, series, shared),
        }
    }

    fn is_to_stream(&self) -> bool {
        self.out.as_os_str() == "-"
    }

    fn generate(
        &self,
        generator: &impl GameGenerator,
        series: Series,
        shared: &Shared,
    ) -> Result<Exit, CommandError> {
        if self.is_to_stream() {
            return print(generator, series.indices.start).map(|()| Exit::Success);
        }
        let share = self.shard.map(|shard| format!(".{shard}")).unwrap_or_default();
        let answers = self.out.join(format!("answers{share}.csv"));
        let failed = |error| CommandError::writing(&name_of(&self.out), error);
        fs::create_dir_all(&self.out).map_err(failed)?;
        if !self.force {
            let is_ours = |name: &str| {
                let index = name.strip_suffix(".txt")?.rsplit('-').next()?.parse().ok()?;
                Some(series.indices.contains(&index) && generator.name(index) == name)
            };
            for entry in fs::read_dir(&self.out).map_err(failed)? {
                let entry = entry.map_err(failed)?;
                let path = entry.path();
                if path == answers || entry.file_name().to_str().and_then(is_ours) == Some(true) {
                    refuse!(
                        "{} exists; use --force to replace it, or another --out",
                        name_of(&path)
                    );
                }
            }
        }

        let output = Output::replacing(&answers)?;
        let layout = generator.layout();
        let progress = Progress::new("games", Some(series.len()), shared.quiet);
        let create_file = |name: &str, write: WriteText| write_game(&self.out.join(name), write);
        let source =
            Generated { generator, indices: series.indices, create_file: Some(&create_file) };
        let columns = layout.header();
        let mut sink = GameSink::new(output, Format::Csv, &columns, &progress)?;
        sink.write(&source, &shared.workers()?, &[])?;
        let counts = sink.finish()?;

        let mut summary =
            format!("wrote {} and {}", counted(counts.total(), "game"), name_of(&answers));
        if !layout.ties.is_empty() {
            let hint = if counts.tied > 0 { ", which --profile puzzle avoids" } else { "" };
            summary += &format!("; {} with tied winners{hint}", counts.tied);
        }
        progress.close(&summary);
        Ok(Exit::Success)
    }
}

/// A game cut off between two boards would pass for a whole one, so it is hidden until it is done.
fn write_game(path: &Path, write: WriteText) -> Result<(), Fault> {
    let mut write_whole = || {
        let mut staged = StagedFile::hidden(path).map_err(unwritable)?;
        write(&mut staged.file)?;
        staged.replace().map_err(unwritable)
    };
    write_whole().map_err(|fault| fault.within(name_of(path)))
}

/// Writes one game to standard output.
fn print<G: GameGenerator>(generator: &G, index: u64) -> Result<(), CommandError> {
    let mut out = io::stdout();
    let no_rows = &mut |_: &dyn Row| ControlFlow::Continue(());
    let played = generator.play(index, &mut G::Scratch::default(), Some(&mut out), no_rows);
    if let Err(fault) = &played
        && let Some(error) = fault.source().and_then(|source| source.downcast_ref::<io::Error>())
        && error.kind() == io::ErrorKind::BrokenPipe
    {
        return Err(CommandError::ClosedPipe);
    }
    played.map_err(|fault| fault.within("standard output"))?;
    out.flush().map_err(|error| CommandError::writing("standard output", error))
}
