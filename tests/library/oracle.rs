//! Bingo as slowly and plainly as it can be played, and games to play.

use dauber::bingo::{Line, Outcome, Win};
use proptest::prelude::*;

#[derive(Clone, Debug)]
pub struct Naive {
    pub draws: Vec<u32>,
    pub boards: Vec<Vec<Vec<u32>>>,
}

/// Board, turn, draw, line and unmarked sum.
pub type Plain = (u64, u32, u32, Line, u64);

pub fn plain(win: Win) -> Plain {
    (win.board, win.turn, win.draw, win.line, win.unmarked)
}

impl Naive {
    pub fn wins(&self) -> Vec<Option<Plain>> {
        (1..).zip(&self.boards).map(|(number, board)| self.play(number, board)).collect()
    }

    fn play(&self, number: u64, board: &[Vec<u32>]) -> Option<Plain> {
        let size = board.len();
        let mut left: Vec<Vec<Option<u32>>> =
            board.iter().map(|row| row.iter().copied().map(Some).collect()).collect();
        for (turn, &draw) in (1..).zip(&self.draws) {
            left.iter_mut()
                .flatten()
                .for_each(|cell| *cell = cell.filter(|&number| number != draw));
            let row =
                (0..size).find(|&r| left[r].iter().all(Option::is_none)).map(|r| Line::Row(r + 1));
            let column = (0..size)
                .find(|&c| left.iter().all(|row| row[c].is_none()))
                .map(|c| Line::Column(c + 1));
            if let Some(line) = row.or(column) {
                return Some((
                    number,
                    turn,
                    draw,
                    line,
                    left.iter().flatten().flatten().map(|&n| u64::from(n)).sum(),
                ));
            }
        }
        None
    }

    pub fn check(&self, outcome: &Outcome, wins: &[Option<Win>]) {
        let expected = self.wins();
        assert_eq!(wins.iter().map(|win| win.map(plain)).collect::<Vec<_>>(), expected);
        let mut order: Vec<Plain> = expected.into_iter().flatten().collect();
        order.sort_by_key(|win| (win.1, win.0));
        let with_ties = |win: Option<&Plain>| {
            (
                win.copied(),
                order.iter().filter(|o| win.is_some_and(|w| o.1 == w.1 && o.0 != w.0)).count()
                    as u64,
            )
        };
        assert_eq!((outcome.first.map(plain), outcome.first_ties), with_ties(order.first()));
        assert_eq!((outcome.last.map(plain), outcome.last_ties), with_ties(order.last()));
        assert_eq!(
            (outcome.size, outcome.boards, outcome.draws, outcome.winners),
            (self.boards[0].len(), self.boards.len() as u64, self.draws.len(), order.len() as u64)
        );
    }

    /// The downloaded form.
    pub fn text(&self) -> String {
        let width = self.boards.iter().flatten().flatten().max().unwrap().to_string().len();
        let mut text = self.draws.iter().map(u32::to_string).collect::<Vec<_>>().join(",") + "\n";
        for board in &self.boards {
            text += "\n";
            for row in board {
                text += &(row
                    .iter()
                    .map(|number| format!("{number:width$}"))
                    .collect::<Vec<_>>()
                    .join(" ")
                    + "\n");
            }
        }
        text
    }
}

/// Games with repeats and undrawn numbers, on both sides of every width that a kernel cares about.
pub fn any_game() -> impl Strategy<Value = Naive> {
    use prop::sample::select;
    let boards =
        select(vec![1, 2, 15, 16, 17, 31, 32, 33, 63, 64, 65, 96, 97, 100, 127, 128, 129, 257]);
    let size = prop_oneof![5 => Just(5_usize), 4 => 2..12_usize, 1 => select(vec![16, 17, 64, 65])];
    let largest = select(vec![
        9,
        30,
        99,
        99,
        99,
        127,
        128,
        254,
        255,
        256,
        999,
        9999,
        65_535,
        65_536,
        123_456_789,
        u32::MAX,
    ]);
    let draws = select(vec![2, 20, 100, 126, 127, 128, 129, 253, 254, 255, 256, 257, 400]);
    (boards, size, largest, draws, any::<bool>()).prop_flat_map(
        |(boards, size, largest, draws, is_late)| {
            let boards = if size > 12 { boards % 3 + 1 } else { boards };
            let number = largest.saturating_sub(if size > 12 { 20 } else { 130 })..=largest;
            let board = prop::collection::vec(prop::collection::vec(number.clone(), size), size);
            (prop::collection::vec(number, draws), prop::collection::vec(board, boards)).prop_map(
                move |(mut draws, boards)| {
                    // Stalling puts the wins on the very last turns, around 127 and 255.
                    let stall = draws[0];
                    let len = draws.len();
                    draws[..if is_late { len.saturating_sub(70) } else { 0 }].fill(stall);
                    Naive { draws, boards }
                },
            )
        },
    )
}

/// Games that keep the puzzle's shape, with so many boards.
pub fn puzzle_game(boards: impl Into<prop::collection::SizeRange>) -> impl Strategy<Value = Naive> {
    let shuffled = || Just((0..100).collect::<Vec<u32>>()).prop_shuffle();
    let board =
        shuffled().prop_map(|numbers| numbers[..25].chunks(5).map(<[u32]>::to_vec).collect());
    (shuffled(), prop::collection::vec(board, boards))
        .prop_map(|(draws, boards)| Naive { draws, boards })
}
