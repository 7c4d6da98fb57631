//! The source of `solve`: each file of a walk is read, solved, and held against its known answers.

use std::cell::LazyCell;
use std::io::Read;

use super::expect::KnownAnswers;
use super::inputs::read::Reader;
use super::inputs::walk::Selection;
use super::inputs::{Input, Origin, name_of, open};
use super::pipeline::{Comparison, NamedItems, Solved, Source, Step};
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
        self.selection.walk().filter(|input| {
            let is_wanted = self.selection.wants(input);
            if let (false, Some(known)) = (is_wanted, self.known) {
                known.mark_seen(&input.path);
            }
            is_wanted
        })
    }

    fn most_per_job(&self) -> u64 {
        FILES_PER_JOB
    }

    fn solve(
        &self,
        input: Input,
        later: &[Input],
        (reader, scratch): &mut Self::Scratch,
        items: NamedItems,
    ) -> Result<Step<Solved<S::Outcome>, Input>, Fault> {
        let read = match &input.origin {
            Origin::Stream => return Ok(Step::PutOff(input)),
            Origin::Unlisted(fault) => Err(fault.clone()),
            Origin::Named | Origin::Walked => reader.read(&input, later).map_err(unreadable),
        };
        Ok(match read {
            Ok(start) if start.len() > WHOLE_TEXT_BYTES => Step::PutOff(input),
            Ok(text) => Step::Done(self.solve_whole(input, text, scratch, items)),
            Err(fault) => Step::Done(self.judge(input, &[], Err(fault))),
        })
    }

    fn solve_alone(
        &self,
        input: Input,
        workers: &Workers,
        (reader, scratch): &mut Self::Scratch,
        items: NamedItems,
    ) -> Result<Solved<S::Outcome>, Fault> {
        let opened = match &input.origin {
            Origin::Unlisted(fault) => Err(fault.clone()),
            _ => open(&input.path)
                .and_then(|mut rest| Ok((reader.read_start(&mut rest)?, rest)))
                .map_err(unreadable),
        };
        Ok(match opened {
            Ok((start, rest)) if start.len() > WHOLE_TEXT_BYTES => {
                let name = name_of(&input.path).into_owned();
                let items = &mut |item: &dyn Row| items(&name, item);
                let outcome = self.solver.solve_stream(start.chain(rest), workers, items);
                self.judge(input, start, outcome)
            }
            Ok((text, _)) => self.solve_whole(input, text, scratch, items),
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
        let known = self.known.map(|known| known.of(&input.path, self.layout()));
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
