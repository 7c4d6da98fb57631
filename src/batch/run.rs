//! Solves every input of a walk.
//!
//! Workers take many files at a time, and read, solve and format them. A file too long to hold is put
//! off until the writer gets to it, and then all workers share its chunks.

use std::cell::LazyCell;
use std::io::Read;
use std::mem;
use std::ops::ControlFlow;

use super::expect::KnownAnswers;
use super::inputs::read::JobReader;
use super::inputs::walk::{Input, Origin, Selection};
use super::inputs::{name_of, open};
use super::solved::Solved;
use super::triage;
use crate::fault::{Fault, unreadable};
use crate::game::{FileSolver, Row, WHOLE_TEXT_BYTES};
use crate::parallel::Workers;
use crate::text::fill;

const FILES_PER_JOB: u64 = 128;

/// A block is passed on when it reaches this size, which bounds the memory for itemised reports.
const BLOCK_BYTES: usize = 1 << 20;

/// Consecutive results, in whatever form a worker leaves them in.
pub trait Block<Outcome>: Send {
    fn push(&mut self, solved: Solved<Outcome>);

    /// Takes one of the rows that an itemised report has before an input's own result.
    fn push_item(&mut self, _input: &str, _item: &dyn Row) {}

    /// About how much memory the items take.
    fn bytes(&self) -> usize {
        0
    }
}

impl<Outcome: Send> Block<Outcome> for Vec<Solved<Outcome>> {
    fn push(&mut self, solved: Solved<Outcome>) {
        Vec::push(self, solved);
    }
}

pub struct Run<'a, S, B> {
    pub solver: &'a S,
    pub known: Option<&'a KnownAnswers>,
    pub workers: &'a Workers,
    pub new_block: &'a (dyn Fn() -> B + Sync),
}

enum Piece<B> {
    Done(B),
    PutOff(Input),
}

/// One byte more than a whole text may have, so that filling it shows that a file is longer.
struct Buffer(Vec<u8>);

impl Default for Buffer {
    fn default() -> Self {
        Self(vec![0; WHOLE_TEXT_BYTES + 1])
    }
}

impl<S: FileSolver, B: Block<S::Outcome>> Run<'_, S, B> {
    pub fn solve_all<E>(
        &self,
        selection: &Selection,
        deliver: &mut impl FnMut(B) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut inputs = selection.walk().filter(|input| {
            if let (false, Some(known)) = (input.is_wanted, self.known) {
                known.mark_seen(&input.path);
            }
            input.is_wanted
        });
        let mut taken = 0;
        let next_job = |_: &mut _| {
            let size = self.workers.job_size(taken, FILES_PER_JOB);
            taken += size;
            Some(inputs.by_ref().take(size as usize).collect::<Vec<_>>())
                .filter(|job| !job.is_empty())
        };
        let mut scratch = Default::default();
        self.workers.map_in_order(
            next_job,
            |scratch, job| self.solve_job(job, scratch),
            |pieces| {
                pieces.into_iter().try_for_each(|piece| match piece {
                    Piece::Done(block) => deliver(block),
                    Piece::PutOff(input) => self.solve_stream(input, &mut scratch, deliver),
                })
            },
        )
    }

    fn solve_job(
        &self,
        job: Vec<Input>,
        (Buffer(buffer), scratch): &mut (Buffer, S::Scratch),
    ) -> Vec<Piece<B>> {
        let mut pieces = Vec::new();
        let mut block = (self.new_block)();
        let mut bytes_before = 0;
        let (mut reader, mut job) = (JobReader::default(), job.into_iter());
        while let Some(input) = job.next() {
            let read = match &input.origin {
                Origin::Unlisted(fault) => Err(fault.clone()),
                Origin::Stream => Ok(buffer.len()),
                _ if bytes_before + block.bytes() > 2 * BLOCK_BYTES => Ok(buffer.len()),
                _ => reader.read(&input, job.as_slice(), buffer).map_err(unreadable),
            };
            if read == Ok(buffer.len()) {
                bytes_before += block.bytes();
                pieces.push(Piece::Done(mem::replace(&mut block, (self.new_block)())));
                pieces.push(Piece::PutOff(input));
            } else {
                self.solve_whole(input, read.map(|len| &buffer[..len]), scratch, &mut block);
            }
        }
        pieces.push(Piece::Done(block));
        pieces
    }

    fn solve_whole(
        &self,
        input: Input,
        bytes: Result<&[u8], Fault>,
        scratch: &mut S::Scratch,
        block: &mut B,
    ) {
        let name = LazyCell::new(|| name_of(&input.path));
        let mut items = |item: &dyn Row| {
            block.push_item(&name, item);
            ControlFlow::Continue(())
        };
        let start = *bytes.as_ref().unwrap_or(&&[][..]);
        let outcome = bytes.and_then(|bytes| {
            let refine = |fault| triage::refine(fault, &input.path, bytes);
            self.solver.solve(bytes, scratch, &mut items).map_err(refine)
        });
        drop(name);
        block.push(Solved::new(input, start, outcome, self.known, self.solver));
    }

    fn solve_stream<E>(
        &self,
        input: Input,
        (Buffer(buffer), scratch): &mut (Buffer, S::Scratch),
        deliver: &mut impl FnMut(B) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut block = (self.new_block)();
        let opened = open(&input.path)
            .and_then(|mut rest| Ok((fill(&mut rest, buffer)?, rest)))
            .map_err(unreadable);
        let rest = match opened {
            Ok((len, rest)) if len == buffer.len() => rest,
            whole => {
                self.solve_whole(input, whole.map(|(len, _)| &buffer[..len]), scratch, &mut block);
                return deliver(block);
            }
        };

        let name = name_of(&input.path);
        let mut delivered = Ok(());
        let outcome =
            self.solver.solve_stream(buffer.as_slice().chain(rest), self.workers, &mut |item| {
                block.push_item(&name, item);
                if block.bytes() > BLOCK_BYTES {
                    delivered = deliver(mem::replace(&mut block, (self.new_block)()));
                }
                if delivered.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        delivered?;
        let outcome = outcome.map_err(|fault| triage::refine(fault, &input.path, buffer));
        block.push(Solved::new(input, buffer, outcome, self.known, self.solver));
        deliver(block)
    }
}
