//! `dauber explain`.

use std::path::{Path, PathBuf};

use super::Exit;
use crate::batch::triage::{self, Content};
use crate::bingo::excerpt::Excerpt;
use crate::bingo::{BingoPuzzle, BingoSolver, Outcome};
use crate::cards::solver::read_deal;
use crate::cards::{CardsPuzzle, PickupTurns};
use crate::cli::flags::{DrawsFlag, ReadingFlag, Shared, game_of, one_standard_input};
use crate::fault::Fault;
use crate::game::{FileSolver, Wanted};
use crate::input::archive::Format;
use crate::input::csv_reader::whole_number;
use crate::input::{name_of, open_start, read_to_hold};
use crate::output::{CommandError, Inputs, Output, error, refuse, say};
use crate::parallel::Workers;
use crate::render;
use crate::render::bingo::Focus;
use crate::render::document::Element;
use crate::render::failure::Tell;
use crate::render::trace::Traces;
use crate::runner::command::{as_argument, for_shell};
use crate::runner::options::PartName;
use crate::series::GameName;
use crate::stress::form::Form;
use crate::stress::trace::trace;

/// Show how one game is played, or trace a wrong answer to its likely cause
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dauber explain input.txt
  dauber explain input.txt --got 6327 --part 2
  dauber explain input.txt --board 2 --turn 12")]
pub struct Args {
    /// A game, or - for standard input
    file: PathBuf,
    /// List the mistakes that would give this wrong answer; may be repeated
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = answer, conflicts_with_all = ["board", "turn"])]
    got: Vec<i128>,
    /// Which part the number after --got answers [default: dauber tries both]
    #[arg(long, requires = "got", help_heading = "Bingo")]
    part: Option<PartName>,
    /// Show this board, counted from 1, instead of the first and last winners
    #[arg(long, value_name = "N", help_heading = "Bingo")]
    board: Option<u64>,
    /// Show boards after this many draws, instead of when they win
    #[arg(long, value_name = "T", help_heading = "Bingo")]
    turn: Option<u32>,
    #[command(flatten)]
    draws: DrawsFlag,
    #[command(flatten)]
    reading: ReadingFlag,
}

fn answer(text: &str) -> Result<i128, &'static str> {
    let grouped = || whole_number(text)?.try_into().ok();
    text.parse().ok().or_else(grouped).ok_or("give a whole number, such as 4512")
}

impl Args {
    pub fn run(&self, shared: &Shared) -> Result<Exit, CommandError> {
        let name = name_of(&self.file);
        if self.file.is_dir() {
            refuse!("{name} is a folder; name one file, or use `dauber solve`");
        }
        one_standard_input(self.draws.draws.iter().chain([&self.file]))?;
        let (start, input) = open_start(&self.file).map_err(|fault| fault.within(&name))?;
        let content = Content::of(&start);
        if matches!(content, Content::Archive(Format::Zip | Format::Tar)) {
            refuse!("{name} is an archive; name one game in it, as `dauber solve {name}` does");
        }
        let game = shared.game_or(|| game_of(content).unwrap_or_default())?;
        let solver = self.draws.give_to(BingoSolver::default())?;
        let workers = shared.workers()?;
        let reading = self.reading.pickup_turns;

        let story = match (game, self.got.is_empty()) {
            (GameName::Bingo, true) => match Excerpt::read(&solver, input, self.board, &workers) {
                Ok(excerpt) => Ok(self.tell(&excerpt)?),
                Err(fault) => Err(fault),
            },
            (GameName::Cards, true) => {
                read_deal(input).map(|deal| render::cards::explain(&deal, reading))
            }
            (GameName::Bingo, false) => {
                let puzzle = BingoPuzzle::new(None, Default::default(), 0, 0)?;
                let game = read_to_hold(input).and_then(|text| solver.parse(&text));
                game.and_then(|game| self.trace(&puzzle, &game, "dauber stress", &workers))
            }
            (GameName::Cards, false) => {
                let puzzle = CardsPuzzle::new(Default::default(), 0, 0, reading)?;
                let stress = match reading {
                    PickupTurns::Skip => "dauber stress --game cards --pickup-turns skip",
                    PickupTurns::Count => "dauber stress --game cards",
                };
                read_deal(input).and_then(|deal| self.trace(&puzzle, &deal, stress, &workers))
            }
        };
        let wanted = match game {
            GameName::Bingo => solver.wanted(),
            GameName::Cards => Wanted::Cards,
        };
        match story.map_err(|fault| triage::refine(fault, content, wanted)) {
            Ok(mut story) => {
                story.extend(render::trace::form_note(Form::of(&start)));
                render::terminal::write(&story, &mut Output::open(None, &Inputs::NONE)?)?;
                Ok(Exit::Success)
            }
            Err(fault) => {
                say(&error::in_file(&fault, &name));
                Ok(Exit::Failures)
            }
        }
    }

    /// `stress` is the start of the command that would test a solver of this game.
    fn trace<P: Tell>(
        &self,
        puzzle: &P,
        game: &P::Game,
        stress: &str,
        workers: &Workers,
    ) -> Result<Vec<Element>, Fault> {
        let no_winner = || Fault::invalid("nobody wins this game, so no answer is right");
        let right = &puzzle.usual_answers(game).ok_or_else(no_winner)?;
        let parts = &self.part.map_or_else(|| P::PARTS.to_vec(), PartName::parts);
        let file = as_argument(&self.file);
        let mut command: Vec<_> = stress.split(' ').map(Path::new).collect();
        if self.file.as_os_str() != "-" && self.draws.draws.is_none() {
            command.extend([Path::new("--inputs"), &file, "--games".as_ref(), "500".as_ref()]);
        }
        let traces = Traces { puzzle, game, right, parts };
        Ok(traces.tell(&trace(puzzle, game, right, parts, &self.got, workers), for_shell(command)))
    }

    fn tell(&self, excerpt: &Excerpt) -> Result<Vec<Element>, CommandError> {
        let Outcome { boards, draws, .. } = excerpt.outcome;
        if let Some(board) = self.board.filter(|board| !(1..=boards).contains(board)) {
            refuse!("there is no board {board}; --board goes from 1 to {boards}");
        }
        if let Some(turn) = self.turn.filter(|&turn| turn as usize > draws) {
            refuse!("there is no turn {turn}; --turn goes from 0 to {draws}");
        }
        if let Some(doubt) = &excerpt.outcome.doubt {
            say(&error::warning(doubt, &name_of(&self.file)));
        }
        let focus = Focus { board: self.board, turn: self.turn };
        let board = |number| excerpt.board(number).expect("the boards to be shown were kept");
        Ok(render::bingo::game(&excerpt.outcome, focus, board))
    }
}
