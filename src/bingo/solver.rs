//! From a file's bytes to its outcome: parse a stack, play it while it is in the cache, and go on.

use std::cell::RefCell;
use std::io::Read;
use std::ops::ControlFlow;

use super::engine::Engine;
use super::outcome::{Outcome, Win};
use super::parse::{
    Body, Buffers, CHUNK_BYTES, Chunk, Chunks, Damage, Head, HeadReader, read_stacks,
};
use super::rows::{self, BoardRow};
use super::scorer::{Scorer, SolveOptions};
use super::stack::Boards;
use crate::fault::{Fault, FaultKind, unreadable};
use crate::game::{FileSolver, Items, Layout};
use crate::parallel::Workers;
use crate::simd::Isa;
use crate::text;

/// Parses and solves a game, in any of the forms that the `dauber solve` command accepts.
///
/// ```
/// let outcome = dauber::bingo::solve("3,4,1\n\n1 2\n3 4\n")?;
/// assert_eq!(outcome.first.map(|win| win.score()), Some((1 + 2) * 4));
///
/// let fault = dauber::bingo::solve("3,4,1\n\n1 2\n3 A\n").unwrap_err();
/// assert_eq!(fault.to_string(), "line 4, column 3: board 1: `A` is not a number");
/// # Ok::<(), dauber::Fault>(())
/// ```
///
/// # Errors
///
/// If the text is damaged, beyond a limit, or not a game of bingo.
pub fn solve(text: impl AsRef<[u8]>) -> Result<Outcome, Fault> {
    thread_local! {
        static SCRATCH: RefCell<Scratch> = RefCell::default();
    }
    let (reader, text) = (BingoSolver::default(), text.as_ref());
    SCRATCH.with_borrow_mut(|scratch| reader.read(text, scratch, |_| ControlFlow::Continue(())))
}

/// Whether these bytes start a game of bingo, sound or broken.
pub fn is_game(bytes: &[u8]) -> bool {
    let head = HeadReader::new(&text::decode(bytes), Isa::default()).read();
    !head.is_err_and(|fault| fault.is_not_a_game())
}

/// Solves the files of a [`Batch`](crate::batch::Batch) as games of bingo.
#[derive(Clone, Copy, Debug, Default)]
pub struct BingoSolver {
    options: SolveOptions,
    per_board: bool,
}

/// Buffers that serve game after game.
#[derive(Default)]
pub struct Scratch {
    buffers: Buffers,
    scorer: Scorer,
}

/// What one chunk comes to, counting from its own start.
pub(crate) struct ChunkResult {
    pub outcome: Outcome,
    /// How each board wins, when that is wanted.
    wins: Vec<Option<Win>>,
    /// Its line ends, unless it is damaged.
    pub lines: Result<u64, Damage>,
}

impl BingoSolver {
    /// A solver that plays with this engine.
    pub fn new(engine: Engine) -> Self {
        Self::with_options(SolveOptions { engine, ..SolveOptions::default() }, false)
    }

    /// With `per_board`, reading also tells how each board wins.
    #[doc(hidden)]
    pub fn with_options(options: SolveOptions, per_board: bool) -> Self {
        Self { options, per_board }
    }

    /// Solves a whole file, calling `each` for the boards of a sound one.
    #[doc(hidden)]
    pub fn read(
        &self,
        bytes: &[u8],
        scratch: &mut Scratch,
        mut each: impl FnMut(BoardRow) -> ControlFlow<()>,
    ) -> Result<Outcome, Fault> {
        let text = text::decode(bytes);
        let head = HeadReader::new(&text, self.options.isa).read()?;
        let chunk = Chunk { text: &text[head.end..], is_last: true };
        let mut result = self.play(&head, chunk, scratch, |_, _| {});
        if result.lines.is_err() {
            result.wins.clear();
        }
        let mut total = RunningTotal::new(&head);
        total.add(result, &mut each)?;
        Ok(total.outcome)
    }

    /// Parses a file into stacks without playing them, and gives the number of boards.
    #[doc(hidden)]
    pub fn parse_only(&self, text: &[u8], scratch: &mut Scratch) -> Result<usize, Fault> {
        let (head, mut count) = (HeadReader::new(text, self.options.isa).read()?, 0);
        read_stacks(text, &head, self.options.isa, &mut scratch.buffers, |boards| {
            count += boards.len()
        })?;
        Ok(count)
    }

    /// Solves a stream in parallel, in chunks of about `chunk_bytes`, calling `each` as it goes.
    #[doc(hidden)]
    pub fn read_in_chunks(
        &self,
        input: impl Read + Send,
        chunk_bytes: usize,
        workers: &Workers,
        mut each: impl FnMut(BoardRow) -> ControlFlow<()>,
    ) -> Result<Outcome, Fault> {
        let (head, mut chunks) = Chunks::open(
            text::decoding(input).map_err(unreadable)?,
            chunk_bytes,
            self.options.isa,
        )?;
        let mut total = RunningTotal::new(&head);
        workers.map_in_order(
            |(buffer, _): &mut (Vec<u8>, Scratch)| chunks.next(buffer),
            |(buffer, scratch), cut| match cut {
                Ok(cut) => self.play(&head, cut.chunk(buffer), scratch, |_, _| {}),
                Err(damage) => ChunkResult::damaged(damage),
            },
            |result| total.add(result, &mut each),
        )?;
        Ok(total.outcome)
    }

    /// Plays a chunk. `watch` sees each stack, with the chunk's outcome up to the end of that stack.
    pub(crate) fn play(
        &self,
        head: &Head,
        chunk: Chunk,
        Scratch { buffers, scorer }: &mut Scratch,
        mut watch: impl FnMut(&Boards, &Outcome),
    ) -> ChunkResult {
        let mut body = Body::new(chunk, head.form, self.options.isa, buffers);
        let (mut outcome, mut wins) = (Outcome::default(), Vec::new());
        while let Some(boards) = body.next_stack() {
            if let Err(damage) = scorer.play(self.options, &head.draws, boards, &mut outcome) {
                return ChunkResult::damaged(damage);
            }
            if self.per_board {
                wins.extend((0..boards.len()).map(|index| scorer.win(&head.draws, boards, index)));
            }
            watch(boards, &outcome);
        }
        ChunkResult { outcome, wins, lines: body.finish() }
    }
}

impl ChunkResult {
    pub(crate) fn damaged(damage: Damage) -> Self {
        Self { outcome: Outcome::default(), wins: Vec::new(), lines: Err(damage) }
    }
}

/// What the chunks so far come to.
pub(crate) struct RunningTotal {
    pub outcome: Outcome,
    lines: u64,
}

impl RunningTotal {
    pub fn new(head: &Head) -> Self {
        let outcome =
            Outcome { title_lines: head.title_lines, ..Outcome::new(head.form.size, &head.draws) };
        Self { outcome, lines: head.lines }
    }

    pub fn add(
        &mut self,
        result: ChunkResult,
        mut each: impl FnMut(BoardRow) -> ControlFlow<()>,
    ) -> Result<(), Fault> {
        for (board, win) in (self.outcome.boards + 1..).zip(result.wins) {
            let win = win.map(|win| Win { board, ..win });
            if each(BoardRow { board, win, title_lines: self.outcome.title_lines }).is_break() {
                return Err(Fault::new(FaultKind::Cancelled, "stopped before the end"));
            }
        }
        self.lines +=
            result.lines.map_err(|damage| damage.after(self.lines, self.outcome.boards))?;
        self.outcome.append(&result.outcome);
        Ok(())
    }
}

impl FileSolver for BingoSolver {
    type Scratch = Scratch;
    type Outcome = Outcome;

    fn layout(&self) -> &'static Layout {
        if self.per_board { &rows::PER_BOARD } else { &rows::PER_GAME }
    }

    fn solve(&self, bytes: &[u8], scratch: &mut Scratch, items: Items) -> Result<Outcome, Fault> {
        self.read(bytes, scratch, |row| items(&row))
    }

    fn solve_stream(
        &self,
        input: impl Read + Send,
        workers: &Workers,
        items: Items,
    ) -> Result<Outcome, Fault> {
        self.read_in_chunks(input, CHUNK_BYTES, workers, |row| items(&row))
    }
}
