//! `dauber explain`.

use std::io::{self, Read};
use std::path::PathBuf;

use super::Exit;
use super::flags::{ReadingFlag, Shared, wants_colour};
use super::games::GameName;
use crate::batch::input::{name_of, open};
use crate::batch::triage;
use crate::bingo::{Excerpt, Outcome};
use crate::fault::unreadable;
use crate::game::WHOLE_TEXT_BYTES;
use crate::output::error::{self, CommandError};
use crate::output::file::{Inputs, Output};
use crate::output::progress::say;
use crate::render::bingo::Focus;
use crate::text::printable;
use crate::{cards, render};

/// Show how one game went
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dauber explain input.txt
  dauber explain input.txt --board 2 --turn 12")]
pub struct Args {
    /// A game, or - for standard input
    file: PathBuf,
    /// Show this board, counted from 1, in place of the first and last to win
    #[arg(long, value_name = "N", help_heading = "Bingo")]
    board: Option<u64>,
    /// Show the marks after this many draws, in place of the moment of winning
    #[arg(long, value_name = "T", help_heading = "Bingo")]
    turn: Option<u32>,
    #[command(flatten)]
    reading: ReadingFlag,
}

impl Args {
    pub fn run(&self, shared: &Shared) -> Result<Exit, CommandError> {
        let (name, mut start) = (name_of(&self.file), Vec::new());
        if self.file.is_dir() {
            return Err(CommandError::Usage(format!(
                "{name} is a folder; name one file, or use `dauber solve`"
            )));
        }
        let opened = open(&self.file).and_then(|mut input| {
            input.by_ref().take(WHOLE_TEXT_BYTES as u64).read_to_end(&mut start).map(|_| input)
        });
        let input =
            start.as_slice().chain(opened.map_err(|error| unreadable(error).within(&name))?);

        let game = shared.game.or_else(|| GameName::of_bytes(&start)).unwrap_or_default();
        GameName::Bingo
            .owns(game, &[("--board", self.board.is_some()), ("--turn", self.turn.is_some())])?;
        let reading = self.reading.reading(game)?;
        let story = match game {
            GameName::Cards => {
                cards::solver::read(input).map(|deal| render::cards::explain(&deal, reading))
            }
            GameName::Bingo => match Excerpt::read(input, self.board, &shared.workers()?) {
                Ok(excerpt) => Ok(self.tell(&excerpt)?),
                Err(fault) => Err(fault),
            },
        };
        match story {
            Ok(story) => {
                Output::open(None, &Inputs::NONE)?.write(story.as_bytes()).map(|()| Exit::Success)
            }
            Err(fault) => {
                say(&printable(&error::in_file(&triage::refine(fault, &self.file, &start), &name)));
                Ok(Exit::Failures)
            }
        }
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
        let focus = Focus { board: self.board, turn: self.turn };
        let board = |number| excerpt.board(number).expect("the boards to be shown were kept");
        Ok(render::bingo::game(&excerpt.outcome, focus, board, wants_colour(&io::stdout())))
    }
}
