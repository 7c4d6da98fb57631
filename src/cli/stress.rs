//! `dauber stress`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, io};

use regex::Regex;

use super::Exit;
use super::flags::{OutputFlags, Shared, wants_colour};
use super::games::{GameName, is_input};
use super::series::{Recipe, Series, SeriesFlags};
use crate::batch::input::name_of;
use crate::bingo::BingoPuzzle;
use crate::cards::CardsPuzzle;
use crate::output::error::CommandError;
use crate::output::file::Inputs;
use crate::output::progress::{Progress, say};
use crate::output::verdicts;
use crate::program::{Launcher, Program, preflight};
use crate::render::stress::{Story, Tell, message};
use crate::stress::{Event, StressTest};

/// Test a solver on generated games; shrink and diagnose a failure
#[derive(clap::Args)]
#[command(after_help = "\
The answers are the last two integers that the command prints, not counting labels and timings;
with --part, and for cards, the last one.

Examples:
  dauber stress -- python3 day4.py {}
  dauber stress --part 2 -- ./day4
  dauber stress --input-name input.txt -- node day4.js
  dauber stress --pattern 'score: (\\d+)' -- ./chatty {}")]
pub struct Args {
    /// The solver, run with no shell; {} is the game's path, and without it the game is standard input
    #[arg(required = true, last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    /// Run the command in a fresh folder that holds the game under this name
    #[arg(long, value_name = "NAME")]
    input_name: Option<PathBuf>,
    /// Test only this part of bingo
    #[arg(long, value_name = "1|2", value_parser = clap::value_parser!(u8).range(1..=2))]
    part: Option<u8>,
    /// Take each capture group of each match, on either stream, as an answer
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true, value_parser = pattern)]
    pattern: Option<Regex>,
    /// The time for one game, such as 10s or 500ms
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = duration)]
    timeout: Duration,
    /// Go on after a failure
    #[arg(long)]
    keep_going: bool,
    /// The folder for failing games
    #[arg(long, value_name = "DIR", default_value = "dauber-failures")]
    save: PathBuf,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    series: SeriesFlags,
}

fn pattern(text: &str) -> Result<Regex, regex::Error> {
    regex::RegexBuilder::new(text).multi_line(true).build()
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let seconds = [("ms", 0.001), ("s", 1.0), ("", 1.0), ("m", 60.0)]
        .into_iter()
        .find(|&(name, _)| name == unit);
    let time = seconds.and_then(|(_, seconds)| {
        Duration::try_from_secs_f64(number.trim().parse::<f64>().ok()? * seconds).ok()
    });
    time.filter(|time| !time.is_zero()).ok_or("give a time above zero, such as 10s or 500ms")
}

impl Args {
    pub fn run(&self, shared: &Shared) -> Result<Exit, CommandError> {
        let game = shared.game.unwrap_or_default();
        GameName::Bingo.owns(game, &[("--part", self.part.is_some())])?;
        let Series { seed, indices, recipe } = self.series.series(game, 500, None)?;
        let games = indices.end - indices.start;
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
        let existing = self.save.ancestors().find(|folder| folder.exists());
        if existing.is_some_and(|folder| !folder.is_dir()) {
            return Err(CommandError::Usage(format!(
                "cannot make the folder {}; choose another --save",
                name_of(&self.save)
            )));
        }
        let words: Vec<PathBuf> = self.command.iter().map(PathBuf::from).collect();
        let output = self.output.open(&Inputs { named: &words, include: &is_input })?;
        let launcher = Launcher::new(self.command.clone(), self.input_name.clone(), self.timeout)?;
        let parts =
            self.part.map_or(P::PARTS.to_vec(), |part| vec![P::PARTS[usize::from(part) - 1]]);
        let program = Program { launcher, pattern: self.pattern.clone(), parts };
        let test =
            StressTest::new(puzzle).games(games).keep_going(self.keep_going).jobs(shared.jobs());
        let progress = Progress::new("games", Some(games), shared.quiet);
        let story = Story {
            puzzle: &test.puzzle,
            program: &program,
            trips_on_final_newline: preflight::check(&test.puzzle, &program)?,
            colour: wants_colour(&io::stderr()),
        };

        // Hundreds of passes would scroll past a person to no purpose.
        let lists_passes = self.output.format.is_some() || !output.is_terminal();
        let mut sink = self.output.sink(output, &verdicts::columns(P::PARTS), &progress)?;
        let schema = sink.schema();
        let report = test.run_and_tell(&program, |event| {
            progress.advance(u64::from(!matches!(event, Event::Failed(_))));
            match event {
                Event::Passed(game, attempt) if lists_passes => {
                    sink.add(verdicts::row(&schema, P::PARTS, &game.name, attempt, ["", ""]))
                }
                Event::Failing(game) => self.save(&game.name, &game.text).map(drop),
                Event::Failed(failure) => {
                    let remarks = [
                        failure.diagnosis.map_or("", |found| found.name),
                        &message(&failure.attempt),
                    ];
                    sink.add(verdicts::row(
                        &schema,
                        P::PARTS,
                        &failure.name,
                        &failure.attempt,
                        remarks,
                    ))
                }
                _ => Ok(()),
            }
        })?;
        if lists_passes || !report.failures.is_empty() {
            sink.finish()?;
        }

        let mut stories = String::new();
        for failure in &report.failures {
            let small = failure.shrunk.as_ref().map_or(&failure.game, |small| &small.game);
            let small =
                self.save(&failure.name.replace(".txt", ".min.txt"), small.to_string().as_bytes())?;
            stories += &story.tell(failure, &self.save.join(&failure.name), &small);
        }
        if !stories.is_empty() {
            progress.aside(|| say(&stories));
        }
        progress.close(&report.tally());
        if report.verdicts.is_empty() {
            let reason = "no game had one clear answer, so nothing was tested; try more --games or other flags";
            return Err(CommandError::Usage(reason.to_owned()));
        }
        Ok(Exit::finished(!report.has_passed()))
    }

    fn save(&self, name: &str, text: &[u8]) -> Result<PathBuf, CommandError> {
        let path = self.save.join(name);
        let written = fs::create_dir_all(&self.save).and_then(|()| fs::write(&path, text));
        written.map_err(|error| CommandError::writing(&name_of(&path), error)).map(|()| path)
    }
}
