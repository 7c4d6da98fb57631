//! The source of `solve`: each file of a walk is read, solved, and held against its known answers.

use std::cell::LazyCell;
use std::io::Read;

use super::expect::KnownAnswers;
use super::inputs::read::Reader;
use super::inputs::selection::Selection;
use super::inputs::{Body, Input, Origin, name_of};
use super::pipeline::{Comparison, Load, NamedItems, Solved, Source, Step};
use super::triage::Refused;
use crate::fault::{Fault, unreadable};
use crate::game::{FileSolver, Layout, Row, Status, WHOLE_TEXT_BYTES};
use crate::parallel::Workers;

const FILES_PER_JOB: u64 = 128;

pub struct Files<'a, S> {
    pub selection: &'a Selection,
    pub solver: &'a S,
    pub known: Option<&'a KnownAnswers>,
}

impl<S: FileSolver> Source for Files<'_, S> {
    type Input = Input;
    type Scratch = (Reader, S::Scratch);
    type Outcome = S::Outcome;

    fn layout(&self) -> &'static Layout {
        self.solver.layout()
    }

    fn inputs(&self) -> impl Iterator<Item = Input> + Send {
        self.selection.inputs().filter(|input| {
            let is_wanted = self.selection.wants(input);
            if let (false, Some(known)) = (is_wanted, self.known) {
                known.mark_seen(input);
            }
            is_wanted
        })
    }

    fn most_per_job(&self) -> u64 {
        FILES_PER_JOB
    }

    fn load(&self, input: &Input) -> Load {
        match &input.body {
            Body::Stream(_) => Load::Source,
            Body::Held(text) => Load::Bytes(text.len()),
            _ => Load::Bytes(0),
        }
    }

    fn solve(
        &self,
        mut input: Input,
        later: &[Input],
        (reader, scratch): &mut Self::Scratch,
        items: NamedItems,
    ) -> Result<Step<Solved<S::Outcome>, Input>, Fault> {
        let held;
        let read = match &mut input.body {
            Body::Pipe | Body::Stream(_) => return Ok(Step::PutOff(input)),
            Body::File { .. } => reader.read(&input, later).map_err(unreadable),
            Body::Held(text) if text.len() <= WHOLE_TEXT_BYTES => {
                held = std::mem::take(text);
                Ok(held.as_slice())
            }
            Body::Zipped(member) if member.len > WHOLE_TEXT_BYTES as u64 => {
                return Ok(Step::PutOff(input));
            }
            _ => input.read_with(|text| reader.read_start(text).map_err(unreadable)),
        };
        Ok(match read {
            Ok(start) if start.len() > WHOLE_TEXT_BYTES => Step::PutOff(input),
            Ok(text) => Step::Done(self.solve_whole(input, text, scratch, items)),
            Err(fault) => Step::Done(self.judge(input, &[], Err(fault))),
        })
    }

    fn solve_alone(
        &self,
        mut input: Input,
        workers: &Workers,
        (reader, scratch): &mut Self::Scratch,
        items: NamedItems,
    ) -> Result<Solved<S::Outcome>, Fault> {
        let name = name_of(&input.path).into_owned();
        let read = input.read_with(|rest| {
            let start = reader.read_start(rest).map_err(unreadable)?;
            let items = &mut |item: &dyn Row| items(&name, item);
            let is_long = start.len() > WHOLE_TEXT_BYTES;
            Ok((
                start,
                is_long.then(|| self.solver.solve_stream(start.chain(rest), workers, items)),
            ))
        });
        Ok(match read {
            Ok((start, Some(outcome))) => self.judge(input, start, outcome),
            Ok((text, None)) => self.solve_whole(input, text, scratch, items),
            Err(fault) => self.judge(input, &[], Err(fault)),
        })
    }
}

impl<S: FileSolver> Files<'_, S> {
    fn solve_whole(
        &self,
        input: Input,
        text: &[u8],
        scratch: &mut S::Scratch,
        items: NamedItems,
    ) -> Solved<S::Outcome> {
        let outcome = {
            let name = LazyCell::new(|| name_of(&input.path));
            self.solver.solve(text, scratch, &mut |item| items(&name, item))
        };
        self.judge(input, text, outcome)
    }

    /// Gives an input its status. `start` is what was read of it at first.
    fn judge(
        &self,
        input: Input,
        start: &[u8],
        outcome: Result<S::Outcome, Fault>,
    ) -> Solved<S::Outcome> {
        let known = self.known.map(|known| known.of(&input, self.layout()));
        let (status, outcome, comparison) = match (outcome, known) {
            (Ok(game), None) => (game.status(), Ok(game), Comparison::NotMade),
            (Ok(game), Some(Ok(None))) => (game.status(), Ok(game), Comparison::NothingKnown),
            (Ok(game), Some(Ok(Some(known)))) => match known.differences(self.layout(), &game) {
                none if none.is_empty() => (game.status(), Ok(game), Comparison::Agrees),
                differences => (Status::Mismatch, Ok(game), Comparison::Differs(differences)),
            },
            (Ok(_), Some(Err(fault))) => (Status::Error, Err(fault), Comparison::NotMade),
            (Err(fault), known) => {
                let has_answers = matches!(known, Some(Ok(Some(_))))
                    && self.known.is_some_and(|known| known.are_meant_for(&input, S::DATE));
                let refused = Refused::new(&input, start, S::DATE);
                let fault =
                    if has_answers { refused.blame(fault) } else { refused.blame_or_excuse(fault) };
                let (status, comparison) = match (fault.is_not_a_game(), &input.origin) {
                    (true, _) if has_answers => (Status::Mismatch, Comparison::NotAGame),
                    (true, Origin::Walked) => (Status::Skipped, Comparison::NotMade),
                    _ => (Status::Error, Comparison::NotMade),
                };
                (status, Err(fault), comparison)
            }
        };
        Solved { path: input.path, status, outcome, comparison }
    }
}
