//! The one pipeline: inputs come from a source, rayon's workers solve them, and results leave in order.
//!
//! `solve` runs it on files, `simulate` on games that are made in memory, and `generate` on games that
//! are also written out. Workers take many inputs at a time. One that is too large for that is put
//! off until every result before it has been delivered, and then has all workers to itself.

use std::mem;
use std::ops::ControlFlow;
use std::path::PathBuf;

use super::expect::Difference;
use crate::cause::Cause;
use crate::fault::Fault;
use crate::game::{Layout, Row, Status};
use crate::parallel::Workers;

/// A large game's rows are passed on whenever they reach this size, and a job stops at twice that.
const BLOCK_BYTES: usize = 1 << 20;

/// A job whose inputs hold their own text is no longer than this, so that it stays in a core's cache.
const HELD_BYTES: usize = 256 << 10;

/// Takes the name of a game and the row of one of its boards, and says whether to go on.
pub type NamedItems<'a> = &'a mut dyn FnMut(&str, &dyn Row) -> ControlFlow<()>;

/// Where the games of a run come from, and how each is solved. A `Fault` from here ends the run.
pub trait Source: Sync {
    /// What stands for a game until it is solved: a path, or an index.
    type Input: Send;
    /// Buffers that one thread keeps from game to game.
    type Scratch: Default + Send;
    type Outcome: Row + Send;

    fn layout(&self) -> &'static Layout;

    fn inputs(&self) -> impl Iterator<Item = Self::Input> + Send;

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
        items: NamedItems,
    ) -> Result<Step<Solved<Self::Outcome>, Self::Input>, Fault>;

    /// Solves an input of any size on the calling thread, which may share it out among the `workers`.
    fn solve_alone(
        &self,
        input: Self::Input,
        workers: &Workers,
        scratch: &mut Self::Scratch,
        items: NamedItems,
    ) -> Result<Solved<Self::Outcome>, Fault>;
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

/// Consecutive results, as a worker leaves them: values for the library, and rows for the command.
pub trait Block<Outcome>: Send {
    fn push(&mut self, solved: Solved<Outcome>);

    /// Takes the row of one board, which comes before the result of its game.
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

/// Solves every input, and has the calling thread `deliver` the results in order.
pub fn run<S: Source, B: Block<S::Outcome>, E: From<Fault>>(
    source: &S,
    workers: &Workers,
    new_block: impl Fn() -> B + Sync,
    mut deliver: impl FnMut(B) -> Result<(), E>,
) -> Result<(), E> {
    let (mut inputs, mut taken) = (source.inputs(), 0);
    let (mut scratch, mut is_held_up) = (S::Scratch::default(), true);
    while mem::take(&mut is_held_up) {
        let next_job = |_: &mut S::Scratch| {
            let (size, mut job, mut bytes) =
                (workers.job_size(taken, source.most_per_job()), Vec::new(), 0);
            while !is_held_up
                && (job.len() as u64) < size
                && bytes < HELD_BYTES
                && let Some(input) = inputs.next()
            {
                match source.load(&input) {
                    Load::Bytes(held) => bytes += held,
                    Load::Source => is_held_up = true,
                }
                job.push(input);
            }
            taken += size;
            (!job.is_empty()).then_some(job)
        };
        let mut deliver_step = |step| match step {
            Step::Done(block) => deliver(block),
            Step::PutOff(input) => {
                solve_alone(source, input, workers, &mut scratch, &new_block, &mut deliver)
            }
        };
        workers.map_in_order(
            next_job,
            |scratch, job| solve_job(source, job, scratch, &new_block),
            |steps| steps?.into_iter().try_for_each(&mut deliver_step),
        )?;
    }
    Ok(())
}

fn solve_job<S: Source, B: Block<S::Outcome>>(
    source: &S,
    job: Vec<S::Input>,
    scratch: &mut S::Scratch,
    new_block: impl Fn() -> B,
) -> Result<Vec<Step<B, S::Input>>, Fault> {
    let (mut steps, mut block, mut bytes_before) = (Vec::new(), new_block(), 0);
    let mut job = job.into_iter();
    while bytes_before + block.bytes() <= 2 * BLOCK_BYTES
        && let Some(input) = job.next()
    {
        let mut items = |name: &str, item: &dyn Row| {
            block.push_item(name, item);
            ControlFlow::Continue(())
        };
        match source.solve(input, job.as_slice(), scratch, &mut items)? {
            Step::Done(solved) => block.push(solved),
            Step::PutOff(input) => {
                bytes_before += block.bytes();
                steps.push(Step::Done(mem::replace(&mut block, new_block())));
                steps.push(Step::PutOff(input));
            }
        }
    }
    steps.push(Step::Done(block));
    steps.extend(job.map(Step::PutOff));
    Ok(steps)
}

fn solve_alone<S: Source, B: Block<S::Outcome>, E: From<Fault>>(
    source: &S,
    input: S::Input,
    workers: &Workers,
    scratch: &mut S::Scratch,
    new_block: impl Fn() -> B,
    mut deliver: impl FnMut(B) -> Result<(), E>,
) -> Result<(), E> {
    let (mut block, mut delivered) = (new_block(), Ok(()));
    let solved = source.solve_alone(input, workers, scratch, &mut |name, item| {
        block.push_item(name, item);
        if block.bytes() > BLOCK_BYTES {
            delivered = deliver(mem::replace(&mut block, new_block()));
        }
        if delivered.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    delivered?;
    block.push(solved?);
    deliver(block)
}

/// The result for one input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solved<Outcome> {
    /// The path as it was given, or as the walk came to it.
    pub path: PathBuf,
    /// What became of it.
    pub status: Status,
    /// How the game ends, or why the input has no answer.
    pub outcome: Result<Outcome, Fault>,
    /// How it stands to its known answers.
    pub comparison: Comparison,
}

impl<Outcome: Row> Solved<Outcome> {
    /// Why it is not a plain [`Status::Ok`].
    pub fn cause(&self) -> Option<Cause> {
        match &self.outcome {
            Err(fault) => Some(fault.code()),
            Ok(_) if self.status == Status::Mismatch => Some(Cause::WrongAnswer),
            Ok(game) => game.cause(),
        }
    }
}

/// How an input stands to its known answers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Comparison {
    /// No comparison was asked for, or the input has no answer to compare.
    NotMade,
    /// The game has no known answer.
    NothingKnown,
    /// The game has the answers that it should.
    Agrees,
    /// The game has other answers.
    Differs(Vec<Difference>),
    /// The input has known answers, but is no game.
    NotAGame,
}
