//! `dauber compare`.

use std::path::PathBuf;

use clap::ValueEnum;
use regex::Regex;

use super::Exit;
use crate::batch::csv_reader::whole_number;
use crate::batch::inputs::name_of;
use crate::bingo::{self, BingoPuzzle, Profile};
use crate::cards::CardsPuzzle;
use crate::cli::compare::leaderboard::{COLUMNS, Leaderboard, scale_title};
use crate::cli::compare::roster::{self, Cells, Listed};
use crate::cli::compare::{self, Entry, Scale};
use crate::cli::explain::failure::{Tell, phase_name};
use crate::cli::explain::setup::Given;
use crate::cli::flags::game::{GameName, is_input};
use crate::cli::flags::series::{Recipe, Series};
use crate::cli::flags::solver::{PartName, SolverFlags, pattern, relative_path};
use crate::cli::flags::{OutputFlags, Shared};
use crate::cli::output::error::CommandError;
use crate::cli::output::file::{Inputs, Output};
use crate::cli::output::progress::Progress;
use crate::cli::output::rows::Format;
use crate::cli::output::wrap::Paragraph;
use crate::cli::program::{Options, Refusal};
use crate::fault::Fault;
use crate::stress::puzzle::Puzzle;
use crate::stress::{StressTest, TestGame};
use crate::text::{counted, listed, printable};

/// Test many solvers on the same games, and time the right ones
#[derive(clap::Args)]
#[command(after_help = "\
A roster is a CSV file with the columns solver, folder and command, and
optionally input_name, part and pattern. Its folders are relative to it.

Examples:
  dauber compare 'python3 a.py' './b {}'
  dauber compare --roster class.csv --scale 100,1000 --html ranking.html")]
pub struct Args {
    /// A solver's command, in quotes; it is split as a shell would, and run with none
    #[arg(value_name = "COMMAND", required_unless_present = "roster")]
    commands: Vec<String>,
    /// Take solvers from this CSV file
    #[arg(long, value_name = "FILE.csv")]
    roster: Option<PathBuf>,
    /// Time them on games of so many boards, such as 100,1000 [default: --boards]
    #[arg(long, value_name = "N,…", value_delimiter = ',', help_heading = "Bingo")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    scale: Vec<u64>,
    /// Also write one self-contained page of rankings, failures and times
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    solver_flags: SolverFlags,
}

/// What a roster says of one solver, in place of the flags.
#[derive(Default)]
struct Settings {
    input_name: Option<PathBuf>,
    part: Option<PartName>,
    pattern: Option<Regex>,
}

impl Settings {
    fn of(cells: Cells, game: GameName) -> Result<Self, String> {
        let part = |cell: String| {
            let name = cell.to_lowercase().replace("part", "");
            let name = whole_number(name.trim()).map_or(name, |number| number.to_string());
            PartName::from_str(&name, true)
                .map_err(|_| format!("`{cell}` is no part; write 1, 2 or both"))
        };
        let input_name = |cell: String| {
            relative_path(&cell.replace('\\', "/")).map_err(|why| format!("input_name: {why}"))
        };
        Ok(Self {
            input_name: cells.input_name.map(input_name).transpose()?,
            part: cells.part.map(part).transpose()?.filter(|_| game == GameName::Bingo),
            pattern: cells
                .pattern
                .map(|cell| pattern(&cell))
                .transpose()
                .map_err(|why| format!("pattern: {why}"))?,
        })
    }
}

impl Args {
    pub fn run(&self, shared: &Shared) -> Result<Exit, CommandError> {
        let game = shared.game.unwrap_or_default();
        GameName::Bingo.owns(
            game,
            &[("--part", self.solver_flags.part.is_some()), ("--scale", !self.scale.is_empty())],
        )?;
        let solvers = self.solvers(game)?;
        let Series { seed, indices, recipe } = self.solver_flags.series.series(game, 100, None)?;
        let games = self.solver_flags.generated(indices.end - indices.start);
        let sources = self.sources(games, seed);
        match recipe {
            Recipe::Bingo(profile, shape) => {
                let at_scale = |&boards: &u64| {
                    let puzzle = |profile| {
                        BingoPuzzle::new(
                            profile,
                            bingo::Shape { boards, ..shape },
                            seed,
                            indices.start,
                        )
                    };
                    // A huge uniform game nearly always has ties, and then another fair profile serves.
                    let puzzle =
                        puzzle(profile.or(Some(Profile::Puzzle))).or_else(|_| puzzle(profile))?;
                    self.scale_of(&puzzle, Some(boards))
                };
                let boards = if self.scale.is_empty() { &[shape.boards][..] } else { &self.scale };
                let scales = boards.iter().map(at_scale).collect::<Result<Vec<_>, _>>()?;
                let test = StressTest::new(BingoPuzzle::new(profile, shape, seed, indices.start)?);
                self.compare(solvers, test.games(games), &scales, &sources, shared)
            }
            Recipe::Cards(shape, reading) => {
                let test = StressTest::new(CardsPuzzle::new(shape, seed, indices.start, reading)?);
                let scales = [self.scale_of(&test.puzzle, None)?];
                self.compare(solvers, test.games(games), &scales, &sources, shared)
            }
        }
    }

    fn solvers(&self, game: GameName) -> Result<Vec<Listed<Settings>>, CommandError> {
        let listed = self
            .roster
            .as_deref()
            .map(|roster| roster::read(roster, |cells| Settings::of(cells, game)));
        let given = self.commands.iter().map(|command| Listed {
            name: command.clone(),
            folder: ".".into(),
            command: command.clone(),
            settings: Settings::default(),
        });
        Ok(listed.transpose()?.into_iter().flatten().chain(given).collect())
    }

    /// The first game of a puzzle that has one clear answer.
    fn scale_of<P: Puzzle>(
        &self,
        puzzle: &P,
        boards: Option<u64>,
    ) -> Result<Scale<P::Game>, Fault> {
        const TRIES: u64 = 200;
        for position in 0..TRIES {
            let (name, game) = puzzle.nth(position)?;
            if let Some(game) = TestGame::new(puzzle, game, self.solver_flags.form()) {
                return Ok(Scale { boards, game: TestGame { name, ..game } });
            }
        }
        Err(Fault::invalid("hardly any game of this shape has one clear answer; try other flags"))
    }

    fn compare<P: Tell>(
        &self,
        solvers: Vec<Listed<Settings>>,
        mut test: StressTest<P>,
        scales: &[Scale<P::Game>],
        sources: &str,
        shared: &Shared,
    ) -> Result<Exit, CommandError> {
        self.solver_flags.check_save()?;
        test = test.keep_going(self.solver_flags.keep_going);
        test.form = self.solver_flags.form();
        for (name, text) in self.solver_flags.read_inputs::<P>()? {
            test = test.with_game(name, text)?;
        }
        let named = self.named(&solvers);
        let inputs = Inputs { named: &named, include: &is_input };
        let page = self.output.open_page(self.html.as_deref(), &inputs)?;
        let output = self.output.open(&inputs)?;

        let progress = Progress::new("games", None, shared.quiet);
        let given: Vec<_> = solvers.iter().map(|solver| self.given(solver)).collect();
        let mut entries = Vec::new();
        for (number, solver) in (1..).zip(&solvers) {
            let short: String = printable(&solver.name).chars().take(16).collect();
            let announce =
                |phase| progress.set_phase(&format!("{number}/{} {short}: {phase}", solvers.len()));
            progress.restart("games", test.len());
            announce("setting up");
            let (name, options) = (solver.name.clone(), self.options(solver));
            entries.push(Entry::test(
                name,
                options,
                &test,
                shared.workers()?,
                &progress,
                |phase| announce(phase_name(phase)),
            ));
        }
        time(&mut entries, scales, &progress);

        let leaderboard =
            Leaderboard { entries: &entries, scales, given: &given, parts: P::PARTS.len() };
        if let Some(mut page) = page {
            page.write(compare::page::render(&leaderboard, &test.puzzle, sources).as_bytes())?;
            page.finish()?;
        }
        match self.write(&leaderboard, output, &progress) {
            Err(CommandError::ClosedPipe) => {}
            written => written?,
        }
        let failures: Vec<_> = entries
            .iter()
            .flat_map(|entry| &entry.tested)
            .flat_map(|tested| &tested.report.failures)
            .collect();
        failures.iter().try_for_each(|failure| self.solver_flags.save(failure).map(drop))?;
        let saved = if failures.is_empty() {
            String::new()
        } else {
            format!("; failing games are in {}", name_of(&self.solver_flags.save))
        };
        progress.close(&(leaderboard.tally() + &saved));
        Ok(Exit::finished(!leaderboard.failures().is_empty()))
    }

    /// The files that no output may replace.
    fn named(&self, solvers: &[Listed<Settings>]) -> Vec<PathBuf> {
        let files = |solver: &Listed<Settings>| {
            let words = solver.command_line().map_or_else(|_| Vec::new(), |command| command.words);
            words.iter().map(|word| solver.folder.join(word)).collect::<Vec<_>>()
        };
        solvers
            .iter()
            .flat_map(files)
            .chain(self.roster.clone())
            .chain(self.solver_flags.inputs.clone())
            .collect()
    }

    fn options(&self, solver: &Listed<Settings>) -> Result<Options, Refusal> {
        let Settings { input_name, part, pattern } = &solver.settings;
        let usual = self.solver_flags.options(solver.command_line()?, &solver.folder)?;
        Ok(Options {
            input_name: input_name.clone().or(usual.input_name),
            parts: part.map(PartName::parts).or(usual.parts),
            pattern: pattern.clone().or(usual.pattern),
            ..usual
        })
    }

    fn given(&self, solver: &Listed<Settings>) -> Given {
        Given {
            input_name: solver.settings.input_name.is_some()
                || self.solver_flags.input_name.is_some(),
            root: self.solver_flags.root.is_some(),
            path: solver.command_line().is_ok_and(|command| command.takes_path()),
        }
    }

    fn sources(&self, games: u64, seed: u64) -> String {
        let mut sources: Vec<_> =
            self.solver_flags.inputs.iter().map(|path| name_of(path)).collect();
        sources.extend((games > 0).then(|| counted(games, "generated game").into()));
        let roster = self
            .roster
            .as_deref()
            .map_or_else(String::new, |roster| format!("From {}. ", name_of(roster)));
        format!("{roster}Tested on {}. The seed is {seed}.", listed(&sources, "and"))
    }

    fn write<G>(
        &self,
        leaderboard: &Leaderboard<G>,
        mut output: Output,
        progress: &Progress,
    ) -> Result<(), CommandError> {
        if self.output.format_for(&output) == Format::Table {
            progress.aside(|| {
                output.tell(&[Paragraph::Prose(leaderboard.for_terminal(output.width()))])
            })?;
            return output.finish();
        }
        let mut sink = self.output.sink(output, &COLUMNS, progress)?;
        let mut rows = sink.rows();
        leaderboard.each_row(|values| rows.push(values));
        sink.add(rows)?;
        sink.finish()
    }
}

/// Gives each right solver a timing at each scale.
fn time<G>(entries: &mut [Entry<G>], scales: &[Scale<G>], progress: &Progress) {
    progress.hold_still();
    for scale in scales {
        let programs: Vec<_> = entries.iter().filter_map(Entry::right_program).collect();
        progress.restart("solvers", programs.len() as u64);
        progress.set_phase(&format!("timing {}", scale_title(scale).to_lowercase()));
        let timings =
            compare::time(&programs, &scale.game, |done| progress.set_position(done as u64));
        let right = entries.iter_mut().filter(|entry| entry.right_program().is_some());
        right.zip(timings).for_each(|(entry, timing)| entry.timings.push(timing));
    }
}
