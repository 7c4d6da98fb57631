//! A whole game in memory, and the shape that one has.

use std::fmt;
use std::sync::Arc;

use ndarray::{Array1, Array3, ArrayView3, Axis};

use super::board::Board;
use super::draws::{Draws, MAX_DRAWS, NEVER, Turn};
use super::engine::Engine;
use super::outcome::{Outcome, Win};
use super::parse::{Buffers, HeadReader, read_stacks};
use super::scorer::{Scorer, SolveOptions};
use super::stack::{Boards, SIZES, boards_per_stack};
use super::write;
use crate::fault::Fault;
use crate::input::encoding::ascii_compatible;
use crate::simd::Isa;

/// A list of draws and a stack of square boards, ready to play. It displays in the puzzle's own form.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) draws: Draws,
    boards: Arc<StoredBoards>,
}

/// The same boards twice: as a caller sees them, and as the engines take them.
#[derive(Debug)]
struct StoredBoards {
    /// In standard layout.
    array: Array3<u32>,
    stacks: Vec<Boards>,
}

impl Game {
    /// A game of the given draws, on boards of shape (N, size, size).
    ///
    /// # Errors
    ///
    /// Unless there are 1 to 10,000,000 draws and at least one square board, of size 2 to 1,000.
    pub fn new<T: Copy + Into<u32>>(draws: Vec<u32>, boards: Array3<T>) -> Result<Self, Fault> {
        let size = checked_size(boards.dim())?;
        let numbers = boards.iter().map(|&cell| cell.into()).collect();
        Ok(Self::from_rows(checked_draws(draws)?, numbers, size))
    }

    /// [`Self::new`] for a view in any layout, with cells of any integer type.
    ///
    /// ```
    /// use dauber::bingo::Game;
    /// use dauber::ndarray::array;
    ///
    /// let boards = array![[[1_i64, 2], [3, 4]], [[5, 1], [6, 7]]];
    /// let game = Game::from_view(&[1, 7, 3], boards.view())?;
    /// assert_eq!(game.winning_turns(), array![Some(3), Some(2)]);
    /// assert_eq!(game.marks(1), boards.mapv(|number| number == 1));
    /// # Ok::<(), dauber::Fault>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::new`], and if a number is negative or above 4,294,967,295.
    pub fn from_view<T: Copy + TryInto<u32>>(
        draws: &[T],
        boards: ArrayView3<'_, T>,
    ) -> Result<Self, Fault> {
        let size = checked_size(boards.dim())?;
        let out_of_range =
            |what: String| Fault::invalid(format!("{what} is not from 0 to 4,294,967,295"));
        let draws = draws.iter().enumerate().map(|(index, &draw)| {
            draw.try_into().map_err(|_| out_of_range(format!("the draw at index {index}")))
        });
        let numbers = boards.indexed_iter().map(|(index, &cell)| {
            cell.try_into().map_err(|_| out_of_range(format!("the cell at index {index:?}")))
        });
        let draws = checked_draws(draws.collect::<Result<_, _>>()?)?;
        Ok(Self::from_rows(draws, numbers.collect::<Result<_, _>>()?, size))
    }

    /// Reads a game, in any of the forms that the `dauber solve` command accepts.
    /// To get only its outcome, [`solve`](super::solve) is faster.
    ///
    /// # Errors
    ///
    /// If the text is damaged, beyond a limit, or not a game of bingo.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, Fault> {
        Self::parse_with(text.as_ref(), None)
    }

    /// [`Self::parse`] for a game whose draws may come from elsewhere.
    pub(super) fn parse_with(text: &[u8], draws: Option<&Draws>) -> Result<Self, Fault> {
        let text = ascii_compatible(text);
        let isa = Isa::default();
        let head = HeadReader::new(&text, isa).read_with(draws)?;
        let mut numbers = Vec::new();
        read_stacks(&text, &head, isa, &mut Buffers::default(), |boards| {
            boards.append_to(&mut numbers)
        })?;
        Ok(Self::from_rows(head.draws, numbers, head.style.size))
    }

    /// The same boards, which are shared and not copied, with other draws.
    ///
    /// # Errors
    ///
    /// Unless there are 1 to 10,000,000 draws.
    pub fn with_draws(&self, draws: Vec<u32>) -> Result<Self, Fault> {
        Ok(Self { draws: checked_draws(draws)?, boards: Arc::clone(&self.boards) })
    }

    pub(crate) fn from_rows(draws: Draws, numbers: Vec<u32>, size: usize) -> Self {
        let stack = |numbers: &[u32]| {
            let mut boards = Boards::default();
            boards.fill(numbers, size);
            boards
        };
        let stacks = numbers.chunks(boards_per_stack(size) * size * size).map(stack).collect();
        let shape = (numbers.len() / (size * size), size, size);
        let array = Array3::from_shape_vec(shape, numbers).expect("boards are whole");
        Self { draws, boards: Arc::new(StoredBoards { array, stacks }) }
    }

    /// The numbers, in the order in which they are drawn.
    pub fn draws(&self) -> &[u32] {
        self.draws.numbers()
    }

    /// The boards, of shape (N, size, size).
    pub fn boards(&self) -> ArrayView3<'_, u32> {
        self.boards.array.view()
    }

    /// Plays the game to its end.
    pub fn solve(&self, engine: Engine) -> Outcome {
        self.play(engine, |_, _| {})
    }

    /// How each board wins, if it does, in the order of the boards.
    pub fn wins(&self) -> Vec<Option<Win>> {
        let mut wins = Vec::new();
        self.play(Engine::default(), |scorer, boards| {
            scorer.append_wins(Isa::default(), &self.draws, boards, &mut wins);
        });
        wins
    }

    /// The turn on which each board wins, counted from 1, if it does.
    pub fn winning_turns(&self) -> Array1<Option<u32>> {
        let mut turns = Vec::with_capacity(self.board_count());
        self.play(Engine::default(), |scorer, _| {
            turns.extend(scorer.turns().iter().map(|&turn| (turn != NEVER).then_some(turn)));
        });
        turns.into()
    }

    /// Which cells are marked after so many draws, in the shape of [`Self::boards`].
    pub fn marks(&self, turn: u32) -> Array3<bool> {
        let turn = turn.min(NEVER - 1);
        self.boards().mapv(|number| self.draws.turn_of(number) <= turn)
    }

    fn play(&self, engine: Engine, mut watch: impl FnMut(&Scorer, &Boards)) -> Outcome {
        let options = SolveOptions { engine, ..SolveOptions::default() };
        let mut scorer = Scorer::default();
        let mut outcome = Outcome::new(self.size(), &self.draws);
        for boards in &self.boards.stacks {
            let played = scorer.play(options, &self.draws, boards, &mut outcome);
            debug_assert!(played.is_ok(), "one engine cannot disagree with itself");
            watch(&scorer, boards);
        }
        outcome
    }

    /// Every win, in the order of winning.
    pub(crate) fn wins_in_order(&self) -> Vec<Win> {
        let mut wins: Vec<_> = self.wins().into_iter().flatten().collect();
        wins.sort_by_key(|win| win.turn);
        wins
    }

    /// The board with this number, counted from 1.
    pub(crate) fn board(&self, number: u64) -> Board<'_> {
        Board {
            cells: self.boards().index_axis_move(Axis(0), number as usize - 1),
            draws: &self.draws,
        }
    }

    /// Each board and turn that would score `score`, which is above 0.
    pub(crate) fn moments_scoring(&self, score: u128) -> impl Iterator<Item = (u64, Turn)> {
        (1..=self.board_count() as u64).flat_map(move |number| {
            self.board(number).turns_scoring(score).into_iter().map(move |turn| (number, turn))
        })
    }

    pub(crate) fn board_count(&self) -> usize {
        self.boards.array.len_of(Axis(0))
    }

    pub(crate) fn size(&self) -> usize {
        self.boards.array.len_of(Axis(1))
    }

    /// Every number, board by board and row by row.
    pub(crate) fn numbers(&self) -> &[u32] {
        self.boards.array.as_slice().expect("the boards are in standard layout")
    }
}

/// The length of a side of boards that have this shape.
fn checked_size(shape: (usize, usize, usize)) -> Result<usize, Fault> {
    let (count, rows, columns) = shape;
    if count == 0 || rows != columns || !SIZES.contains(&rows) {
        let wanted = "at least one square board, of size 2 to 1,000";
        return Err(Fault::invalid(format!(
            "the boards have shape {shape:?}; a game needs {wanted}"
        )));
    }
    Ok(rows)
}

fn checked_draws(draws: Vec<u32>) -> Result<Draws, Fault> {
    let count = draws.len();
    if !(1..=MAX_DRAWS).contains(&count) {
        return Err(Fault::invalid(format!(
            "there are {count} draws; a game needs 1 to 10,000,000"
        )));
    }
    Ok(Draws::new(draws))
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

/// How large a game is. The default is the puzzle's: 100 boards of 5×5, and 100 numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// How many boards there are.
    pub boards: u64,
    /// The length of a board's side.
    pub size: usize,
    /// The numbers are those below this.
    pub numbers: usize,
}

impl Default for Shape {
    fn default() -> Self {
        Self { boards: 100, size: 5, numbers: 100 }
    }
}
