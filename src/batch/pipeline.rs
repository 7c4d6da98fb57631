//! The one pipeline: inputs come from a source, rayon's workers solve them, and results leave in order.
//!
//! `solve` runs it on files, `simulate` on games that are made in memory, and `generate` on games that
//! are also written out. Workers take many inputs at a time. One that is too large for that is put
//! off until every result before it has been delivered, and then has all workers to itself.

use std::mem;
use std::ops::ControlFlow;

use super::delivery::{Block, Delivery, Filling, Piece};
use super::solved::Solved;
use super::triage::Peer;
use crate::fault::Fault;
use crate::game::{Layout, Row, Status};
use crate::parallel::Workers;

/// A large game's rows are passed on whenever they reach this size, and a job stops at twice that.
const BLOCK_BYTES: usize = 1 << 20;

/// A job whose inputs hold their own text is no longer than this, so that it stays in a core's cache.
const HELD_BYTES: usize = 512 << 10;

/// Takes the name of a game and the row of one of its boards, and says whether to go on.
pub type EachNamedBoard<'a> = &'a mut dyn FnMut(&str, &dyn Row) -> ControlFlow<()>;

/// Where the games of a run come from, and how each is solved. A `Fault` from here ends the run.
pub trait Source: Sync {
    /// What stands for a game until it is solved: a path, or an index.
    type Input: Send;
    /// Buffers that one thread keeps from game to game.
    type Scratch: Default + Send;
    type Outcome: Row + Send;

    fn layout(&self) -> &'static Layout;

    fn inputs(&self) -> impl Iterator<Item = Self::Input> + Send;

    /// Whether an input is part of the run. A worker asks, so that no other has to wait meanwhile.
    fn wants(&self, _input: &Self::Input) -> bool {
        true
    }

    /// How many inputs are worth one trip to a worker.
    fn most_per_job(&self) -> u64;

    fn load(&self, _input: &Self::Input) -> Load {
        Load::Bytes(0)
    }

    /// Solves an input on a worker, unless it is too large. The worker has the `later` ones next.
    fn solve(
        &self,
        input: Self::Input,
        later: &[Self::Input],
        scratch: &mut Self::Scratch,
        each_board: EachNamedBoard,
    ) -> Result<Step<Judged<Self::Outcome>, Self::Input>, Fault>;

    /// Solves an input of any size on the calling thread, which may share it out among the `workers`.
    fn solve_alone(
        &self,
        input: Self::Input,
        workers: &Workers,
        scratch: &mut Self::Scratch,
        each_board: EachNamedBoard,
    ) -> Result<Judged<Self::Outcome>, Fault>;
}

/// A result as a source gives it. A file that is `skipped` here may still be made an error by its peers.
pub struct Judged<Outcome> {
    pub solved: Solved<Outcome>,
    /// `None` for a game that is no file.
    pub peer: Option<Peer>,
}

/// What an input holds on to until it is solved.
pub enum Load {
    Bytes(usize),
    /// The source itself, which cannot go on to the next input before that.
    Source,
}

/// What a worker makes of its work.
pub enum Step<Done, Input> {
    Done(Done),
    PutOff(Input),
}

/// Solves every input, and has the calling thread `deliver` the results in order.
pub fn run<S: Source, B: Block<S::Outcome>, E: From<Fault>>(
    source: &S,
    workers: &Workers,
    new_block: impl Fn() -> B + Sync,
    mut deliver: impl FnMut(Vec<B>) -> Result<(), E>,
) -> Result<(), E> {
    let mut jobs = Jobs { source, inputs: source.inputs(), taken: 0, is_held_up: false };
    let mut delivery = Delivery::new(&new_block, &mut deliver);
    let mut own_scratch = S::Scratch::default();
    loop {
        workers.map_in_order(
            |_| jobs.next(workers),
            |scratch, job| solve_job(source, job, scratch, &new_block),
            |steps| {
                for step in steps? {
                    match step {
                        Step::Done(piece) => delivery.add(piece),
                        Step::PutOff(input) => {
                            delivery.release()?;
                            solve_alone(source, input, workers, &mut own_scratch, &mut delivery)?;
                        }
                    }
                }
                delivery.release()
            },
        )?;
        if !jobs.is_held_up {
            return delivery.finish();
        }
        jobs.is_held_up = false;
    }
}

/// The inputs of a source, a worker's share at a time.
struct Jobs<'a, S, I> {
    source: &'a S,
    inputs: I,
    taken: u64,
    /// Whether the source cannot go on until the latest input has been solved.
    is_held_up: bool,
}

impl<S: Source, I: Iterator<Item = S::Input>> Jobs<'_, S, I> {
    fn next(&mut self, workers: &Workers) -> Option<Vec<S::Input>> {
        let size = workers.job_size(self.taken, self.source.most_per_job());
        self.taken += size;
        let mut job = Vec::with_capacity(size as usize);
        let mut bytes = 0;
        while !self.is_held_up && (job.len() as u64) < size && bytes < HELD_BYTES {
            let Some(input) = self.inputs.next() else { break };
            match self.source.load(&input) {
                Load::Bytes(held) => bytes += held,
                Load::Source => self.is_held_up = true,
            }
            job.push(input);
        }
        if job.is_empty() { None } else { Some(job) }
    }
}

type Steps<S, B> = Vec<Step<Piece<B, <S as Source>::Outcome>, <S as Source>::Input>>;

fn solve_job<S: Source, B: Block<S::Outcome>>(
    source: &S,
    mut job: Vec<S::Input>,
    scratch: &mut S::Scratch,
    new_block: impl Fn() -> B,
) -> Result<Steps<S, B>, Fault> {
    job.retain(|input| source.wants(input));
    let mut steps = Vec::new();
    let mut filling = Filling::new(new_block());
    let mut bytes_before = 0;
    let mut job = job.into_iter();
    while bytes_before + filling.bytes() <= 2 * BLOCK_BYTES {
        let Some(input) = job.next() else { break };
        let mut each_board = |name: &str, board: &dyn Row| {
            filling.push_board(name, board);
            ControlFlow::Continue(())
        };
        let apart = match source.solve(input, job.as_slice(), scratch, &mut each_board)? {
            Step::Done(Judged { solved, peer: Some(peer) }) if solved.status == Status::Skipped => {
                Step::Done(Piece::Undecided(solved, peer))
            }
            Step::Done(judged) => {
                filling.push(judged.solved, judged.peer);
                continue;
            }
            Step::PutOff(input) => Step::PutOff(input),
        };
        if !filling.is_empty() {
            bytes_before += filling.bytes();
            let full = mem::replace(&mut filling, Filling::new(new_block()));
            steps.push(Step::Done(Piece::Decided(full)));
        }
        steps.push(apart);
    }
    if !filling.is_empty() {
        steps.push(Step::Done(Piece::Decided(filling)));
    }
    steps.extend(job.map(Step::PutOff));
    Ok(steps)
}

fn solve_alone<S: Source, B: Block<S::Outcome>, E: From<Fault>>(
    source: &S,
    input: S::Input,
    workers: &Workers,
    scratch: &mut S::Scratch,
    delivery: &mut Delivery<B, S::Outcome, E>,
) -> Result<(), E> {
    let mut filling = delivery.new_filling();
    let mut delivered = Ok(());
    let judged = source.solve_alone(input, workers, scratch, &mut |name, board| {
        filling.push_board(name, board);
        if filling.bytes() > BLOCK_BYTES {
            let full = mem::replace(&mut filling, delivery.new_filling());
            delivery.add(Piece::Decided(full));
            delivered = delivery.release();
        }
        if delivered.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    delivered?;
    match judged? {
        Judged { solved, peer: Some(peer) } if solved.status == Status::Skipped => {
            delivery.add(Piece::Decided(filling));
            delivery.add(Piece::Undecided(solved, peer));
        }
        Judged { solved, peer } => {
            filling.push(solved, peer);
            delivery.add(Piece::Decided(filling));
        }
    }
    Ok(())
}
