//! `dauber explain`.

use std::io::{self, Read};
use std::path::PathBuf;

use super::Exit;
use crate::batch::csv_reader::whole_number;
use crate::batch::inputs::{name_of, open_start, read_to_hold};
use crate::batch::triage::{self, Content};
use crate::bingo::excerpt::Excerpt;
use crate::bingo::{BingoPuzzle, BingoSolver, Outcome};
use crate::cards::{self, CardsPuzzle, PickupTurns};
use crate::cli::explain;
use crate::cli::explain::bingo::Focus;
use crate::cli::explain::failure::Tell;
use crate::cli::explain::trace::Traces;
use crate::cli::flags::{
    DrawsFlag, GameName, PartName, ReadingFlag, Shared, one_standard_input, wants_colour,
};
use crate::cli::output::{CommandError, Inputs, Output, Paragraph, error, say};
use crate::cli::program::command::for_shell;
use crate::fault::Fault;
use crate::parallel::Workers;
use crate::stress::Form;
use crate::stress::trace::trace;
use crate::text::printable;

/// Show how one game went, or where a wrong answer to it may come from
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dauber explain input.txt
  dauber explain input.txt --got 6327 --part 2
  dauber explain input.txt --board 2 --turn 12")]
pub struct Args {
    /// A game, or - for standard input
    file: PathBuf,
    /// Trace this rejected answer to the mistakes that would give it; may be repeated
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = answer, conflicts_with_all = ["board", "turn"])]
    got: Vec<i128>,
    /// The part that --got was meant for [default: either]
    #[arg(long, requires = "got", help_heading = "Bingo")]
    part: Option<PartName>,
    /// Show this board, counted from 1, in place of the first and last to win
    #[arg(long, value_name = "N", help_heading = "Bingo")]
    board: Option<u64>,
    /// Show the marks after this many draws, in place of the moment of winning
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
            return Err(CommandError::Usage(format!(
                "{name} is a folder; name one file, or use `dauber solve`"
            )));
        }
        one_standard_input(&Vec::from_iter(self.draws.draws.iter().chain([&self.file]).cloned()))?;
        let (start, rest) = open_start(&self.file).map_err(|fault| fault.within(&name))?;

        let content = Content::of(&start);
        let game = shared.game.or(GameName::of(content)).unwrap_or_default();
        GameName::Bingo.owns(
            game,
            &[
                ("--board", self.board.is_some()),
                ("--turn", self.turn.is_some()),
                ("--part", self.part.is_some()),
                ("--draws", self.draws.draws.is_some()),
            ],
        )?;
        let reading = self.reading.reading(game)?;
        let solver = self.draws.give_to(BingoSolver::default())?;
        let story = match game {
            GameName::Bingo if !self.got.is_empty() => {
                let puzzle = BingoPuzzle::new(None, Default::default(), 0, 0)?;
                let game = read_to_hold(start.chain(rest)).and_then(|text| solver.parse(&text));
                game.and_then(|game| self.trace(&puzzle, &game, "", shared))
            }
            GameName::Cards if !self.got.is_empty() => {
                let puzzle = CardsPuzzle::new(Default::default(), 0, 0, reading)?;
                let flags = match reading {
                    PickupTurns::Skip => " --game cards --pickup-turns skip",
                    PickupTurns::Count => " --game cards",
                };
                cards::solver::read(start.chain(rest))
                    .and_then(|deal| self.trace(&puzzle, &deal, flags, shared))
            }
            GameName::Cards => cards::solver::read(start.chain(rest))
                .map(|deal| vec![Paragraph::Prose(explain::cards::explain(&deal, reading))]),
            GameName::Bingo => {
                match Excerpt::read(&solver, start.chain(rest), self.board, &shared.workers()?) {
                    Ok(excerpt) => Ok(vec![Paragraph::Prose(self.tell(&excerpt)?)]),
                    Err(fault) => Err(fault),
                }
            }
        };
        match story {
            Ok(mut story) => {
                story.extend(explain::trace::form_note(Form::of(&start)));
                Output::open(None, &Inputs::NONE)?.tell(&story).map(|()| Exit::Success)
            }
            Err(fault) => {
                say(&printable(&error::in_file(
                    &triage::refine(fault, &self.file, content),
                    &name,
                )));
                Ok(Exit::Failures)
            }
        }
    }

    /// `flags` are those that `stress` would need for this game.
    fn trace<P: Tell>(
        &self,
        puzzle: &P,
        game: &P::Game,
        flags: &str,
        shared: &Shared,
    ) -> Result<Vec<Paragraph>, Fault> {
        let right = puzzle
            .usual_answers(game)
            .ok_or_else(|| Fault::invalid("nobody wins this game, so no answer is right"))?;
        let parts = self.part.map_or_else(|| P::PARTS.to_vec(), PartName::parts);
        let traces = trace(puzzle, game, &right, &parts, &self.got, &Workers::new(shared.jobs())?);
        let mut command = for_shell(format!("dauber stress{flags}").split(' '));
        if self.file.as_os_str() != "-" && self.draws.draws.is_none() {
            command.extend(for_shell([
                "--inputs".as_ref(),
                &*self.file,
                "--games".as_ref(),
                "500".as_ref(),
            ]));
        }
        let colour = wants_colour(&io::stdout());
        Ok(Traces { puzzle, game, right: &right, parts: &parts, colour }.tell(&traces, command))
    }

    fn tell(&self, excerpt: &Excerpt) -> Result<String, CommandError> {
        let Outcome { boards, draws, .. } = excerpt.outcome;
        if let Some(board) = self.board.filter(|board| !(1..=boards).contains(board)) {
            let reason = format!("there is no board {board}; --board goes from 1 to {boards}");
            return Err(CommandError::Usage(reason));
        }
        if let Some(turn) = self.turn.filter(|&turn| turn as usize > draws) {
            let reason = format!("there is no turn {turn}; --turn goes from 0 to {draws}");
            return Err(CommandError::Usage(reason));
        }
        if let Some(doubt) = &excerpt.outcome.doubt {
            say(&printable(&error::warning(doubt, &name_of(&self.file))));
        }
        let focus = Focus { board: self.board, turn: self.turn };
        let board = |number| excerpt.board(number).expect("the boards to be shown were kept");
        Ok(explain::bingo::game(&excerpt.outcome, focus, board, wants_colour(&io::stdout())))
    }
}
