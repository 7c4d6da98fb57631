//! `dauber generate`.

use std::fs;
use std::ops::Range;
use std::path::PathBuf;

use super::Exit;
use crate::batch::Shard;
use crate::batch::inputs::name_of;
use crate::cli::flags::{AnyGenerator, EngineFlags, SeriesFlags, Shared};
use crate::cli::generated::Generated;
use crate::cli::output::{CommandError, Format, Output, Progress, write_games};
use crate::game::GameGenerator;
use crate::text::counted;

/// Write seeded games as files, with their answers
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dauber generate --out games --seed 7 --profile puzzle
  dauber generate --out big --games 1 --boards 1000000
  dauber generate --out deals --game cards")]
pub struct Args {
    /// The folder for the games and answers.csv
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
    /// Write only the Kth of N shares of the games, and answers.K-of-N.csv; needs --seed
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    series: SeriesFlags,
}

impl Args {
    pub fn run(&self, shared: &Shared) -> Result<Exit, CommandError> {
        match self.series.generator(
            shared.game.unwrap_or_default(),
            &EngineFlags::default(),
            self.shard,
        )? {
            (AnyGenerator::Bingo(generator), indices) => self.generate(&generator, indices, shared),
            (AnyGenerator::Cards(generator), indices) => self.generate(&generator, indices, shared),
        }
    }

    fn generate(
        &self,
        generator: &impl GameGenerator,
        indices: Range<u64>,
        shared: &Shared,
    ) -> Result<Exit, CommandError> {
        let answers = self.out.join(
            self.shard.map_or("answers.csv".to_owned(), |shard| format!("answers.{shard}.csv")),
        );
        let failed = |error| CommandError::writing(&name_of(&self.out), error);
        fs::create_dir_all(&self.out).map_err(failed)?;
        if !self.force {
            let index = |name: &str| name.strip_suffix(".txt")?.rsplit('-').next()?.parse().ok();
            let is_ours = |name: &str| {
                index(name)
                    .is_some_and(|index| indices.contains(&index) && generator.name(index) == name)
            };
            for entry in fs::read_dir(&self.out).map_err(failed)? {
                let entry = entry.map_err(failed)?;
                if entry.path() == answers || entry.file_name().to_str().is_some_and(is_ours) {
                    let name = name_of(&entry.path()).into_owned();
                    return Err(CommandError::Usage(format!(
                        "{name} exists; use --force to replace it, or another --out"
                    )));
                }
            }
        }

        let (output, layout) = (Output::replacing(&answers)?, generator.layout());
        let progress = Progress::new("games", Some(indices.end - indices.start), shared.quiet);
        let source = Generated { generator, indices, folder: Some(&self.out) };
        let counts = write_games(&source, &shared.workers()?, output, Format::Csv, &progress)?;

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
