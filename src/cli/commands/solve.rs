//! `dauber solve`.

use std::path::{Path, PathBuf};

use super::Exit;
use crate::batch::files::Files;
use crate::batch::inputs::file_id::{FileId, OwnFiles};
use crate::batch::inputs::walk::Selection;
use crate::batch::{Batch, KnownAnswers, Shard};
use crate::bingo::BingoSolver;
use crate::cards::CardsSolver;
use crate::cli::flags::{
    DrawsFlag, EngineFlags, GameName, OutputFlags, ReadingFlag, Shared, is_input,
    one_standard_input, sniff,
};
use crate::cli::output::{CommandError, Counts, Inputs, Output, Progress, refuse, write_games};
use crate::game::{FileSolver, Status};
use crate::text::counted;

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
        let game = shared.game_or(|| GameName::of_files(&self.paths))?;
        one_standard_input(&self.named())?;
        match game {
            GameName::Bingo => {
                let solver = BingoSolver::with_options(self.engine.options(), self.per_board);
                self.solve(&self.draws.give_to(solver)?, game, shared)
            }
            GameName::Cards => {
                self.solve(&CardsSolver::new(self.reading.pickup_turns), game, shared)
            }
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
        let batch = Batch::new(&self.paths).globs(&self.glob)?.iglobs(&self.iglob)?;
        let known = match &self.expect {
            Some(path) => Some(KnownAnswers::from_report(path, solver)?),
            None => self.expect_beside.as_ref().map(KnownAnswers::beside),
        };
        let has_answers = |path: &Path| known.as_ref().is_some_and(|known| known.are_in(path));
        let include = |path: &Path| is_input(path) || has_answers(path);
        let output = self.output.open(&Inputs { named: &self.named(), include: &include })?;

        let (shard, own_files) = (self.shard.unwrap_or(Shard::WHOLE), self.own_files(&output));
        let selection = &Selection { shard, own_files, ..batch.selection };
        let (progress, all) = (Progress::new("files", None, shared.quiet), selection.clone());
        progress.count_total(move || all.walk().filter(|input| all.wants(input)).count() as u64);

        let source = Files { selection, solver, known: known.as_ref() };
        let format = self.output.format_for(&output);
        let counts = write_games(&source, &shared.workers()?, output, format, &progress)?;

        let mut unseen: Vec<_> = known.iter().flat_map(KnownAnswers::unseen).collect();
        unseen.retain(|input| selection.globs.allow(Path::new(input)));
        for input in &unseen {
            progress.error(&format!("{input}: it has known answers, but is not among the inputs"));
        }
        progress.close(&closing_line(&counts, known.is_some(), unseen.len()));
        self.check_something_ran(&counts, selection, game)?;
        Ok(Exit::finished(counts.has_failures() || !unseen.is_empty()))
    }

    /// The files that a walk passes over: those that the run writes, and a file of draws alone.
    fn own_files(&self, output: &Output) -> OwnFiles {
        let is_no_game = |draws: &&Path| sniff(draws).and_then(GameName::of).is_none();
        let mut own = output.own_files();
        own.ids.extend(self.draws.draws.as_deref().filter(is_no_game).and_then(FileId::of));
        own
    }

    /// A run that solved or compared nothing must not exit 0.
    fn check_something_ran(
        &self,
        counts: &Counts,
        selection: &Selection,
        game: GameName,
    ) -> Result<(), CommandError> {
        // One shard of many may be left with no game, though the run as a whole has some.
        let is_spare_shard =
            || self.shard.is_some() && selection.walk().any(|input| !selection.wants(&input));
        if counts.of(Status::Skipped) == counts.total() && !is_spare_shard() {
            refuse!("no input is a game of {}; check the paths, --game and --glob", game.name());
        }
        if counts.compared > 0 || counts.of(Status::Ok) + counts.of(Status::NoWinner) == 0 {
            return Ok(());
        }
        match (&self.expect, &self.expect_beside) {
            (Some(_), _) => refuse!(
                "nothing was compared: `input` in the --expect file must name a game as printed, \
                 or relative to that file"
            ),
            (_, Some(name)) => refuse!(
                "nothing was compared: no game has its answers beside it, in NAME.{name} or in {name}"
            ),
            _ => Ok(()),
        }
    }
}

fn closing_line(counts: &Counts, has_answers: bool, unseen: usize) -> String {
    let parts = [
        Some(counts.summary("input")),
        (counts.doubted > 0).then(|| counted(counts.doubted, "warning")),
        has_answers.then(|| format!("{} compared with known answers", counts.compared)),
        (unseen > 0).then(|| format!("{} not met", counted(unseen, "listed input"))),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join("; ")
}
