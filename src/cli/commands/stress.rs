//! `dauber stress`.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use super::Exit;
use crate::batch::inputs::name_of;
use crate::bingo::BingoPuzzle;
use crate::cards::CardsPuzzle;
use crate::cli::explain::failure::{Story, Tell, disturbed, message, phase_name};
use crate::cli::explain::setup::{self, Given};
use crate::cli::explain::verdicts;
use crate::cli::flags::game::{GameName, is_input};
use crate::cli::flags::series::{Recipe, Series};
use crate::cli::flags::solver::SolverFlags;
use crate::cli::flags::{OutputFlags, Shared, wants_colour};
use crate::cli::output::error::CommandError;
use crate::cli::output::file::{Inputs, Output};
use crate::cli::output::progress::{Progress, tell};
use crate::cli::output::saved;
use crate::cli::output::wrap::Paragraph;
use crate::cli::program::command::{CommandLine, for_shell};
use crate::cli::program::{Program, Route};
use crate::parallel::Workers;
use crate::stress::{Diagnosis, Event, Failure, Phase, Report, StressTest};

/// Test a solver on generated games; shrink and diagnose a failure
#[derive(clap::Args)]
#[command(after_help = "\
Run it where you would run the solver. dauber finds out how the solver takes its input and where it
prints its answers, and never changes your files.

Examples:
  dauber stress -- python3 day4.py
  dauber stress -- cargo run --release
  dauber stress --inputs dauber-failures -- ./day4 {}
  dauber stress --input-name data/04.txt --part 2 -- node day4.js")]
pub struct Args {
    /// The solver, run with no shell; {} stands for the game's path
    #[arg(required = true, last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    solver_flags: SolverFlags,
}

impl Args {
    pub fn run(&self, shared: &Shared) -> Result<Exit, CommandError> {
        let game = shared.game.unwrap_or_default();
        GameName::Bingo.owns(game, &[("--part", self.solver_flags.part.is_some())])?;
        let Series { seed, indices, recipe } = self.solver_flags.series.series(game, 500, None)?;
        let games = self.solver_flags.generated(indices.end - indices.start);
        match recipe {
            Recipe::Bingo(profile, shape) => {
                self.stress(BingoPuzzle::new(profile, shape, seed, indices.start)?, games, shared)
            }
            Recipe::Cards(shape, reading) => {
                self.stress(CardsPuzzle::new(shape, seed, indices.start, reading)?, games, shared)
            }
        }
    }

    fn stress<P: Tell>(
        &self,
        puzzle: P,
        games: u64,
        shared: &Shared,
    ) -> Result<Exit, CommandError> {
        self.solver_flags.check_save()?;
        let inputs = self.solver_flags.read_inputs::<P>()?;
        let named: Vec<PathBuf> = self
            .command
            .iter()
            .map(PathBuf::from)
            .chain(self.solver_flags.inputs.clone())
            .collect();
        let output = self.output.open(&Inputs { named: &named, include: &is_input })?;
        let progress = Progress::new("games", Some(games), shared.quiet);
        progress.set_phase("setting up");
        let program = self.set_up(&puzzle)?;
        progress.note(&setup::learnt(&program, P::PARTS.len()));

        let mut test =
            StressTest::new(puzzle).games(games).keep_going(self.solver_flags.keep_going);
        test.form = self.solver_flags.form();
        let own =
            program.own_input.iter().filter(|own| inputs.iter().all(|(_, text)| *text != own.text));
        let own: Vec<_> = own.map(|own| (name_of(&own.path).into(), own.text.clone())).collect();
        for (name, text) in own.into_iter().chain(inputs) {
            test = test.with_game(name, text)?;
        }
        progress.set_phase(phase_name(Phase::Testing));
        progress.set_total(test.len());
        let Some(report) =
            self.write_rows(&test, &program, shared.workers()?, output, &progress)?
        else {
            return Ok(Exit::Failures);
        };

        let story = Story {
            puzzle: &test.puzzle,
            program: &program,
            given: self.given(),
            colour: wants_colour(&io::stderr()),
        };
        let mut paragraphs = Vec::new();
        for failure in &report.failures {
            let [path, small] = self.solver_flags.save(failure)?;
            paragraphs.push(Paragraph::Prose(story.tell(failure, &path)));
            let words = self.recipe(&program, &small);
            paragraphs.push(Paragraph::Command { label: "To see it again: ", words });
        }
        paragraphs.extend((!paragraphs.is_empty()).then(|| Paragraph::Prose("\n".to_owned())));
        progress.aside(|| tell(&paragraphs));
        progress.close(&match program.finder.parts[..] {
            [part] if P::PARTS.len() > 1 && self.solver_flags.part.is_none() => {
                format!("{}; {}", report.tally(), setup::untested(part))
            }
            _ => report.tally(),
        });
        if report.verdicts.is_empty() {
            let reason = "no game had one clear answer, so nothing was tested; try more --games or other flags";
            return Err(CommandError::Usage(reason.to_owned()));
        }
        Ok(Exit::finished(!report.has_passed()))
    }

    fn given(&self) -> Given {
        let path = CommandLine { words: self.command.clone() }.takes_path();
        Given {
            input_name: self.solver_flags.input_name.is_some(),
            root: self.solver_flags.root.is_some(),
            path,
        }
    }

    fn set_up<P: Tell>(&self, puzzle: &P) -> Result<Program, CommandError> {
        let options = self
            .solver_flags
            .options(CommandLine { words: self.command.clone() }, Path::new("."))?;
        Program::set_up(puzzle, self.solver_flags.form(), options)
            .map_err(|refusal| CommandError::Usage(setup::refusal(&refusal, self.given())))
    }

    /// Runs the test. `None` if the reader of the rows left early, but after a failure was known.
    fn write_rows<P: Tell>(
        &self,
        test: &StressTest<P>,
        program: &Program,
        workers: Workers,
        output: Output,
        progress: &Progress,
    ) -> Result<Option<Report<P::Game>>, CommandError> {
        // Hundreds of passes would scroll past a person to no purpose.
        let lists_passes = self.output.format.is_some() || !output.is_terminal();
        let columns = verdicts::columns(P::PARTS);
        let mut sink = match self.output.sink(output, &columns, progress) {
            Err(CommandError::ClosedPipe) if program.has_failed => return Ok(None),
            sink => sink?,
        };
        let mut has_failed = program.has_failed;
        let report = test.run_and_tell(program, workers, |event| {
            match event {
                Event::Entering(phase) => {
                    progress.set_phase(phase_name(phase));
                    return Ok(());
                }
                Event::LeftOut => {}
                Event::Passed(game, attempt) if lists_passes => {
                    sink.add_row(&verdicts::row(P::PARTS, &game.name, attempt, ["", "", ""]))?;
                }
                Event::Passed(..) => {}
                Event::Failing(game) => {
                    has_failed = true;
                    return saved::save(
                        &self.solver_flags.save,
                        saved::stem(&game.name),
                        "txt",
                        &game.text,
                    )
                    .map(drop);
                }
                Event::Failed(Failure { name, attempt, diagnosis, findings, .. }) => {
                    let diagnosis = diagnosis.as_ref().map(Diagnosis::name).unwrap_or_default();
                    let findings: Vec<_> = findings.iter().map(ToString::to_string).collect();
                    let remarks = [diagnosis.as_str(), &message(attempt), &findings.join("; ")];
                    match sink.add_row(&verdicts::row(P::PARTS, name, attempt, remarks)) {
                        // The story of the failure is still to be told, on standard error.
                        Err(CommandError::ClosedPipe) if !self.solver_flags.keep_going => {}
                        added => added?,
                    }
                }
                Event::Disturbed { game, verdict, takes_turns } => {
                    progress.note(&disturbed(&game.name, verdict, takes_turns));
                    return Ok(());
                }
            }
            progress.advance(1);
            Ok(())
        });
        let report = match report {
            Err(CommandError::ClosedPipe) if has_failed => return Ok(None),
            report => report?,
        };
        match (lists_passes || !report.failures.is_empty()).then(|| sink.finish()) {
            Some(Err(CommandError::ClosedPipe)) | None => Ok(Some(report)),
            Some(finished) => finished.map(|()| Some(report)),
        }
    }

    /// A shell command that runs the solver on a saved game.
    fn recipe(&self, program: &Program, game: &Path) -> Vec<String> {
        let command = CommandLine { words: self.command.clone() };
        match &program.route {
            Route::InPlace if command.takes_path() => for_shell(command.with_path(game)),
            Route::InPlace => {
                [for_shell(&self.command), vec!["<".to_owned()], for_shell([game])].concat()
            }
            Route::Copied(feed) if feed.is_last_argument => {
                [for_shell(&self.command), for_shell([game])].concat()
            }
            // Only dauber can put a game in the place of the user's input without touching that.
            Route::Copied(_) => for_shell(replay(std::env::args_os(), game)),
        }
    }
}

/// The words of this run, changed to test one saved game.
fn replay(mut words: impl Iterator<Item = OsString>, game: &Path) -> Vec<OsString> {
    const DROPPED: [&str; 5] = ["--inputs", "--games", "--start", "--output", "-o"];
    let mut kept = Vec::new();
    while let Some(word) = words.next().filter(|word| word != "--") {
        let text = word.to_string_lossy();
        let flag =
            if text.starts_with("-o") { "-o" } else { text.split('=').next().unwrap_or_default() };
        match DROPPED.contains(&flag) {
            true if flag == text => _ = words.next(),
            true => {}
            false => kept.push(word),
        }
    }
    kept.into_iter().chain(["--inputs".into(), game.into(), "--".into()]).chain(words).collect()
}
