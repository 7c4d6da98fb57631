//! Solves every input of a walk.
//!
//! Workers take files in batches, and read, solve and format them. A file too long to hold is put
//! off until the writer gets to it, and then all workers share its chunks.

use std::fs::File;
use std::io::Read;
use std::mem;
use std::ops::ControlFlow;

use super::expect::{Expect, Known};
use super::triage::{self, Recognise};
use super::walk::{Input, Origin, Selection};
use super::{name_of, open};
use crate::fault::{Fault, unreadable};
use crate::game::{FileSolver, Row, Status, WHOLE_TEXT_BYTES};
use crate::output::error::CommandError;
use crate::output::rows::{Rows, Schema};
use crate::output::sink::Sink;
use crate::parallel::Workers;
use crate::text::fill;

const FILES_PER_BATCH: u64 = 128;

/// Rows are passed on when they reach this size, which bounds the memory for itemised reports.
const BLOCK_BYTES: usize = 1 << 20;

pub struct Solve<'a, S> {
    pub solver: &'a S,
    pub expect: Option<&'a Expect>,
    pub recognise: Recognise,
    pub workers: &'a Workers,
}

#[expect(clippy::large_enum_variant, reason = "the large variant is the common one")]
enum Piece {
    Done(Rows),
    PutOff(Input),
}

/// One byte more than a whole text may have, so that filling it shows that a file is longer.
struct Buffer(Vec<u8>);

impl Default for Buffer {
    fn default() -> Self {
        Self(vec![0; WHOLE_TEXT_BYTES + 1])
    }
}

impl<S: FileSolver> Solve<'_, S> {
    pub fn run(&self, selection: &Selection, sink: &mut Sink) -> Result<(), CommandError> {
        let mut inputs = selection.walk().filter(|input| {
            if let (false, Some(Expect::Listed(list))) = (input.is_wanted, self.expect) {
                list.mark_seen(&input.path);
            }
            input.is_wanted
        });
        let (mut taken, mut scratch) = (0, Default::default());
        let schema = sink.schema();
        self.workers.map_in_order(
            |_| {
                let size = self.workers.job_size(taken, FILES_PER_BATCH);
                taken += size;
                Some(inputs.by_ref().take(size as usize).collect::<Vec<_>>())
                    .filter(|batch| !batch.is_empty())
            },
            |scratch, batch| self.solve_batch(batch, &schema, scratch),
            |pieces| {
                pieces.into_iter().try_for_each(|piece| match piece {
                    Piece::Done(rows) => sink.add(rows),
                    Piece::PutOff(input) => self.solve_stream(&input, &mut scratch, sink),
                })
            },
        )
    }

    fn solve_batch(
        &self,
        batch: Vec<Input>,
        schema: &Schema,
        (Buffer(buffer), scratch): &mut (Buffer, S::Scratch),
    ) -> Vec<Piece> {
        let (mut pieces, mut rows, mut bytes_before) = (Vec::new(), schema.rows(), 0);
        for input in batch {
            let read = match &input.origin {
                Origin::Unlisted(fault) => Err(Fault::clone(fault)),
                Origin::Stream => Ok(buffer.len()),
                _ if bytes_before + rows.bytes() > 2 * BLOCK_BYTES => Ok(buffer.len()),
                _ => File::open(&input.path)
                    .and_then(|mut file| fill(&mut file, buffer))
                    .map_err(unreadable),
            };
            if read == Ok(buffer.len()) {
                bytes_before += rows.bytes();
                pieces.extend([
                    Piece::Done(mem::replace(&mut rows, schema.rows())),
                    Piece::PutOff(input),
                ]);
            } else {
                self.solve_whole(&input, read.map(|len| &buffer[..len]), scratch, &mut rows);
            }
        }
        pieces.push(Piece::Done(rows));
        pieces
    }

    fn solve_whole(
        &self,
        input: &Input,
        bytes: Result<&[u8], Fault>,
        scratch: &mut S::Scratch,
        rows: &mut Rows,
    ) {
        let name = name_of(&input.path);
        let mut items = |item: &dyn Row| {
            rows.push_plain(&name, item);
            ControlFlow::Continue(())
        };
        let result = bytes.and_then(|bytes| {
            let refine = |fault| triage::refine(fault, &input.path, bytes, self.recognise);
            self.solver.solve(bytes, scratch, &mut items).map_err(refine)
        });
        self.conclude(input, &name, result, rows);
    }

    fn solve_stream(
        &self,
        input: &Input,
        (Buffer(buffer), scratch): &mut (Buffer, S::Scratch),
        sink: &mut Sink,
    ) -> Result<(), CommandError> {
        let schema = sink.schema();
        let mut rows = schema.rows();
        let opened = open(&input.path)
            .and_then(|mut rest| Ok((fill(&mut rest, buffer)?, rest)))
            .map_err(unreadable);
        let rest = match opened {
            Ok((len, rest)) if len == buffer.len() => rest,
            whole => {
                self.solve_whole(input, whole.map(|(len, _)| &buffer[..len]), scratch, &mut rows);
                return sink.add(rows);
            }
        };

        let (name, mut written) = (name_of(&input.path), Ok(()));
        let result =
            self.solver.solve_stream(buffer.as_slice().chain(rest), self.workers, &mut |item| {
                rows.push_plain(&name, item);
                if rows.bytes() > BLOCK_BYTES {
                    written = sink.add(mem::replace(&mut rows, schema.rows()));
                }
                if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        written?;
        let result =
            result.map_err(|fault| triage::refine(fault, &input.path, buffer, self.recognise));
        self.conclude(input, &name, result, &mut rows);
        sink.add(rows)
    }

    /// Adds an input's own row, and counts it.
    fn conclude(
        &self,
        input: &Input,
        name: &str,
        result: Result<S::Outcome, Fault>,
        rows: &mut Rows,
    ) {
        let layout = self.solver.layout();
        let known = self.expect.map_or(Ok(None), |expect| expect.known(&input.path, layout));
        match (result, known) {
            (Ok(game), Ok(known)) => self.conclude_game(name, &game, known, rows),
            (Err(fault), Ok(Some(_))) if fault.is_not_a_game() && self.answers_are_for(input) => {
                rows.counts.compared += 1;
                let fault = Fault::invalid(format!(
                    "it has known answers, but is {}",
                    crate::output::error::message(&fault)
                ));
                rows.push_fault(name, Status::Mismatch, &fault);
            }
            (Err(fault), _) if fault.is_not_a_game() && matches!(input.origin, Origin::Walked) => {
                rows.push_fault(name, Status::Skipped, &fault);
            }
            (Err(fault), _) | (_, Err(fault)) => rows.push_fault(name, Status::Error, &fault),
        }
    }

    fn conclude_game(&self, name: &str, game: &S::Outcome, known: Option<Known>, rows: &mut Rows) {
        let layout = self.solver.layout();
        let difference = known.as_ref().and_then(|known| known.difference(layout, game));
        let status = if difference.is_some() { Status::Mismatch } else { game.status() };
        rows.counts.count(status);
        rows.counts.compared += u64::from(known.is_some());
        rows.errors.extend(difference.iter().map(|difference| format!("{name}: {difference}")));

        if !layout.is_itemised || status.is_failure() {
            let unknown =
                (self.expect.is_some() && known.is_none()).then(|| "no known answer".to_owned());
            let message = [difference, unknown, game.note()]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join("; ");
            rows.push_row(name, status, (!layout.is_itemised).then_some(game), &message);
        }
    }

    /// `day4.py` shares its stem with `day4.out`, but those are not its answers.
    fn answers_are_for(&self, input: &Input) -> bool {
        matches!(self.expect, Some(Expect::Listed(_))) || triage::may_be_input(&input.path)
    }
}
