//! The source of `simulate` and `generate`: the games of a seed, in memory or also written as files.

use std::io::Write;
use std::ops::Range;

use super::pipeline::{EachNamedBoard, Judged, Source, Step};
use super::{Comparison, Solved};
use crate::fault::Fault;
use crate::game::{GameGenerator, Layout, Row, Status};
use crate::parallel::Workers;

/// A job of this [`GameGenerator::cost`] takes a millisecond or two.
const JOB_COST: u64 = 1 << 20;
const MOST_GAMES_PER_JOB: u64 = 2048;

/// A row for each board makes a game about so many times as dear.
const COST_OF_BOARD_ROWS: u64 = 8;

/// Writes the text of a game.
pub type WriteText<'a> = &'a mut dyn FnMut(&mut dyn Write) -> Result<(), Fault>;

/// Makes the file of some name, with its text.
pub type CreateFile<'a> = &'a (dyn Fn(&str, WriteText) -> Result<(), Fault> + Sync);

pub struct Generated<'a, G> {
    pub generator: &'a G,
    pub indices: Range<u64>,
    /// `None` if the games are only played.
    pub create_file: Option<CreateFile<'a>>,
}

impl<G: GameGenerator> Source for Generated<'_, G> {
    type Input = u64;
    type Scratch = G::Scratch;
    type Outcome = G::Outcome;

    fn layout(&self) -> &'static Layout {
        self.generator.layout()
    }

    fn inputs(&self) -> impl Iterator<Item = u64> + Send {
        self.indices.clone()
    }

    fn most_per_job(&self) -> u64 {
        let weight = if self.layout().is_per_board { COST_OF_BOARD_ROWS } else { 1 };
        (JOB_COST / weight / self.generator.cost()).min(MOST_GAMES_PER_JOB)
    }

    fn solve(
        &self,
        index: u64,
        _: &[u64],
        scratch: &mut G::Scratch,
        each_board: EachNamedBoard,
    ) -> Result<Step<Judged<G::Outcome>, u64>, Fault> {
        if self.layout().is_per_board && self.generator.cost() > JOB_COST {
            return Ok(Step::PutOff(index));
        }
        self.play(index, scratch, each_board).map(Step::Done)
    }

    fn solve_alone(
        &self,
        index: u64,
        _: &Workers,
        scratch: &mut G::Scratch,
        each_board: EachNamedBoard,
    ) -> Result<Judged<G::Outcome>, Fault> {
        self.play(index, scratch, each_board)
    }
}

impl<G: GameGenerator> Generated<'_, G> {
    fn play(
        &self,
        index: u64,
        scratch: &mut G::Scratch,
        each_board: EachNamedBoard,
    ) -> Result<Judged<G::Outcome>, Fault> {
        let name = self.generator.name(index);
        let mut play = |file: Option<&mut dyn Write>| {
            self.generator.play(index, scratch, file, &mut |board| each_board(&name, board))
        };
        let mut written = None;
        if let Some(create_file) = self.create_file {
            create_file(&name, &mut |file| {
                written = Some(play(Some(file))?);
                Ok(())
            })?;
        }
        let outcome = match written {
            Some(outcome) => Ok(outcome),
            None => play(None),
        };
        let status = outcome.as_ref().map_or(Status::Error, Row::status);
        let solved = Solved { path: name.into(), status, outcome, comparison: Comparison::NotMade };
        Ok(Judged { solved, peer: None })
    }
}
