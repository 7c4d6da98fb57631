//! `dauber solve`.

use std::path::{Path, PathBuf};

use super::Exit;
use crate::batch::inputs::file_id::FileId;
use crate::batch::{Batch, KnownAnswers, Shard};
use crate::cli::flags::{
    DrawsFlag, EngineFlags, GameName, OutputFlags, ReadingFlag, Shared, is_input,
    one_standard_input, sniff,
};
use crate::cli::output::{CommandError, Counts, Inputs, Progress, write_games};
use crate::game::{FileSolver, Status};
use crate::text::counted;
use crate::{bingo, cards};

/// Solve files and whole directories, a row for each input
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dauber solve inputs/ -o report.csv
  dauber solve inputs/ --expect report.csv
  dauber solve aoc/ --iglob '*day*4*'
  dauber solve --per-board - < input.txt")]
pub struct Args {
    /// Files, directories to walk, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputFlags,
    /// From directories, take only files whose name or path matches; may be repeated
    #[arg(long, value_name = "PATTERN")]
    glob: Vec<String>,
    /// Like --glob, without regard to case
    #[arg(long, value_name = "PATTERN")]
    iglob: Vec<String>,
    /// Compare with the answers in a CSV file, such as an earlier report
    #[arg(long, value_name = "FILE.csv")]
    expect: Option<PathBuf>,
    /// Compare with the answers, one to a line, in the file of the same stem with this extension, or of this name
    #[arg(long, value_name = "EXT|NAME", conflicts_with = "expect", value_parser = extension)]
    expect_beside: Option<String>,
    /// Take only the Kth of N shares of the inputs
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Write a row for each board
    #[arg(long, help_heading = "Bingo")]
    per_board: bool,
    #[command(flatten)]
    draws: DrawsFlag,
    #[command(flatten)]
    engine: EngineFlags,
    #[command(flatten)]
    reading: ReadingFlag,
}

fn extension(text: &str) -> Result<String, &'static str> {
    let bare = text.trim_start_matches('.');
    let is_valid = !bare.is_empty() && !bare.contains(std::path::is_separator);
    is_valid
        .then(|| bare.to_owned())
        .ok_or("give an extension or a file name, such as out or answers.txt")
}

impl Args {
    pub fn run(&self, shared: &Shared) -> Result<Exit, CommandError> {
        let game = shared.game.unwrap_or_else(|| GameName::of_files(&self.paths));
        GameName::Bingo.owns(
            game,
            &[("--per-board", self.per_board), ("--draws", self.draws.draws.is_some())],
        )?;
        one_standard_input(&self.named())?;
        let (options, reading) = (self.engine.options(game)?, self.reading.reading(game)?);
        match game {
            GameName::Bingo => {
                let solver = bingo::BingoSolver::with_options(options, self.per_board);
                self.solve(&self.draws.give_to(solver)?, game, shared)
            }
            GameName::Cards => self.solve(&cards::CardsSolver::new(reading), game, shared),
        }
    }

    /// Every path that the run reads by name.
    fn named(&self) -> Vec<PathBuf> {
        self.paths.iter().chain(&self.expect).chain(&self.draws.draws).cloned().collect()
    }

    fn solve(
        &self,
        solver: &impl FileSolver,
        game: GameName,
        shared: &Shared,
    ) -> Result<Exit, CommandError> {
        let mut batch = Batch::new(&self.paths).globs(&self.glob)?.iglobs(&self.iglob)?;
        let known = match &self.expect {
            Some(path) => Some(KnownAnswers::from_report(path, solver)?),
            None => self.expect_beside.as_ref().map(KnownAnswers::beside),
        };
        if let Some(known) = &known {
            batch = batch.expect(known);
        }
        if let Some(shard) = self.shard {
            batch = batch.shard(shard);
        }
        let include =
            |path: &Path| is_input(path) || known.as_ref().is_some_and(|known| known.are_in(path));
        let output = self.output.open(&Inputs { named: &self.named(), include: &include })?;
        batch.selection.own_files = output.own_files();
        let draws_alone = self
            .draws
            .draws
            .as_deref()
            .filter(|&draws| sniff(draws).and_then(GameName::of).is_none());
        batch.selection.own_files.ids.extend(draws_alone.and_then(FileId::of));

        let progress = Progress::new("files", None, shared.quiet);
        let selection = batch.selection.clone();
        progress.count_total(move || {
            selection.walk().filter(|input| selection.wants(input)).count() as u64
        });
        let (source, format) = (batch.source(solver), self.output.format_for(&output));
        let counts = write_games(&source, &shared.workers()?, output, format, &progress)?;

        let mut unseen = 0;
        let listed = known.iter().flat_map(KnownAnswers::unseen);
        for input in listed.filter(|input| batch.selection.globs.allow(Path::new(input))) {
            progress.error(&format!("{input}: it has known answers, but is not among the inputs"));
            unseen += 1;
        }
        let mut summary = counts.summary("input");
        if counts.doubted > 0 {
            summary += &format!("; {}", counted(counts.doubted, "warning"));
        }
        if known.is_some() {
            summary += &format!("; {} compared with known answers", counts.compared);
        }
        if unseen > 0 {
            summary += &format!("; {} not met", counted(unseen, "listed input"));
        }
        progress.close(&summary);
        // One shard of many may be left with no game, though the run as a whole has some.
        let is_spare_shard = || {
            self.shard.is_some()
                && counts.of(Status::Skipped) == counts.total()
                && batch.selection.walk().any(|input| !batch.selection.wants(&input))
        };
        match self.why_nothing_ran(&counts, game) {
            Some(reason) if !is_spare_shard() => Err(CommandError::Usage(reason)),
            _ => Ok(Exit::finished(counts.has_failures() || unseen > 0)),
        }
    }

    /// Why the run did nothing, if so. A run that solved or compared nothing must not exit 0.
    fn why_nothing_ran(&self, counts: &Counts, game: GameName) -> Option<String> {
        if counts.of(Status::Skipped) == counts.total() {
            return Some(format!(
                "no input is a game of {}; check the paths, --game and --glob",
                game.name()
            ));
        }
        let hint = match (&self.expect, &self.expect_beside) {
            (Some(_), _) => {
                "`input` in the --expect file must name a game as printed, or relative to that file"
                    .to_owned()
            }
            (_, Some(extension)) => {
                format!("no game has its answers beside it, in NAME.{extension} or in {extension}")
            }
            _ => return None,
        };
        let has_games = counts.of(Status::Ok) + counts.of(Status::NoWinner) > 0;
        (has_games && counts.compared == 0).then(|| format!("nothing was compared: {hint}"))
    }
}
