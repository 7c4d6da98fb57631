//! A whole game in memory.

use std::fmt;

use ndarray::{Array3, ArrayView3, Axis};

use super::draws::{Draws, MAX_DRAWS};
use super::engine::Engine;
use super::outcome::{Outcome, Win};
use super::parse::{Buffers, HeadReader, read_stacks};
use super::scorer::{Scorer, SolveOptions};
use super::stack::{Boards, SIZES, boards_per_stack};
use super::write;
use crate::fault::Fault;
use crate::simd::Isa;
use crate::text;

/// A list of draws and a stack of square boards. It displays in the puzzle's own form.
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) draws: Draws,
    /// In standard layout.
    boards: Array3<u32>,
}

impl Game {
    /// A game of the given draws, on boards of shape (N, size, size).
    ///
    /// # Errors
    ///
    /// Unless there are 1 to 10,000,000 draws and at least one square board, of size 2 to 1,000.
    pub fn new<T: Copy + Into<u32>>(draws: Vec<u32>, boards: Array3<T>) -> Result<Self, Fault> {
        let (count, rows, columns) = boards.dim();
        if count == 0 || rows != columns || !SIZES.contains(&rows) {
            let wanted = "at least one square board, of size 2 to 1,000";
            return Err(Fault::invalid(format!(
                "the boards have shape {:?}; a game needs {wanted}",
                boards.dim()
            )));
        }
        if !(1..=MAX_DRAWS).contains(&draws.len()) {
            return Err(Fault::invalid(format!(
                "there are {} draws; a game needs 1 to 10,000,000",
                draws.len()
            )));
        }
        Ok(Self::from_rows(
            Draws::new(draws),
            boards.iter().map(|&cell| cell.into()).collect(),
            rows,
        ))
    }

    /// Reads a game, in any of the forms that the `dauber solve` command accepts.
    /// To get only its outcome, [`solve`](super::solve) is faster.
    ///
    /// # Errors
    ///
    /// If the text is damaged, beyond a limit, or not a game of bingo.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, Fault> {
        let (text, isa) = (text::decode(text.as_ref()), Isa::default());
        let head = HeadReader::new(&text, isa).read()?;
        let mut numbers = Vec::new();
        read_stacks(&text, &head, isa, &mut Buffers::default(), |boards| {
            boards.append_to(&mut numbers)
        })?;
        Ok(Self::from_rows(head.draws, numbers, head.form.size))
    }

    pub(super) fn from_rows(draws: Draws, numbers: Vec<u32>, size: usize) -> Self {
        let shape = (numbers.len() / (size * size), size, size);
        Self { draws, boards: Array3::from_shape_vec(shape, numbers).expect("boards are whole") }
    }

    /// The numbers, in the order in which they are drawn.
    pub fn draws(&self) -> &[u32] {
        self.draws.numbers()
    }

    /// The boards, of shape (N, size, size).
    pub fn boards(&self) -> ArrayView3<'_, u32> {
        self.boards.view()
    }

    /// Plays the game to its end.
    pub fn solve(&self, engine: Engine) -> Outcome {
        self.play(engine, |_, _| {})
    }

    /// How each board wins, if it does, in the order of the boards.
    pub fn wins(&self) -> Vec<Option<Win>> {
        let mut wins = Vec::new();
        self.play(Engine::default(), |scorer, boards| {
            for index in 0..boards.len() {
                let board = wins.len() as u64 + 1;
                wins.push(scorer.win(&self.draws, boards, index).map(|win| Win { board, ..win }));
            }
        });
        wins
    }

    fn play(&self, engine: Engine, mut watch: impl FnMut(&Scorer, &Boards)) -> Outcome {
        let (size, options) = (self.size(), SolveOptions { engine, ..SolveOptions::default() });
        let (mut scorer, mut boards) = (Scorer::default(), Boards::default());
        let mut outcome = Outcome::new(size, &self.draws);
        for numbers in self.numbers().chunks(boards_per_stack(size) * size * size) {
            boards.fill(numbers, size);
            let played = scorer.play(options, &self.draws, &boards, &mut outcome);
            debug_assert!(played.is_ok(), "one engine cannot disagree with itself");
            watch(&scorer, &boards);
        }
        outcome
    }

    pub(super) fn size(&self) -> usize {
        self.boards.len_of(Axis(1))
    }

    /// Every number, board by board and row by row.
    pub(super) fn numbers(&self) -> &[u32] {
        self.boards.as_slice().expect("the boards are in standard layout")
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let largest = self.numbers().iter().chain(self.draws()).copied().fold(0, u32::max);
        let mut text = Vec::new();
        write::draws(&mut text, self.draws());
        write::boards(&mut text, self.numbers(), self.size(), largest);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}
