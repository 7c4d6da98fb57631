//! Known mistakes, each as one flawed rule in the game loop that most people write.

use super::game::Game;
use super::outcome::Line;
use crate::game::{Mistake, Prediction};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Flaw {
    BothDiagonals,
    MainDiagonal,
    RowsOnly,
    ColumnsOnly,
    LastBoardDropped,
    FirstBoardDropped,
    ZeroAsMark,
    SumsMarked,
    /// After a winner, the remaining boards are marked but not checked.
    StopsChecking,
    /// After a winner, the remaining boards do not even get the number.
    StopsMarking,
    /// Each winner overwrites the one before, and only the survivor is taken out.
    KeepsFinalWinner,
    SkipsNextCheck,
    SkipsNextMark,
    /// Every win is recorded, and the last one of all is the answer.
    WinsUntilDrawsEnd,
    /// The game ends when the wins add up to the number of boards.
    WinsAreCounted,
    /// The game ends when all have won, with whichever board was seen winning last.
    WinsUntilAllHave,
}

/// When a solver looks for a win. It matters only once a win has been missed or seen twice.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    EveryDraw,
    AtBoardsJustMarked,
    AtLinesJustMarked,
}

use Flaw::*;

const MISTAKES: [(&str, &[Flaw], &str); 10] = [
    (
        "diagonals",
        &[BothDiagonals, MainDiagonal],
        "A diagonal counts as a win. Check only rows and columns.",
    ),
    (
        "rows_only",
        &[RowsOnly],
        "A full column never wins. Look for a missing column check, or one that reads rows again.",
    ),
    (
        "columns_only",
        &[ColumnsOnly],
        "A full row never wins. Look for a missing row check, or one that reads columns again.",
    ),
    (
        "last_board_dropped",
        &[LastBoardDropped],
        "The final board is never played. If a blank line is what stores a board, store one at the end of the input too.",
    ),
    (
        "first_board_dropped",
        &[FirstBoardDropped],
        "The first board is never played. Look for a loop that starts at 1, or one skip too many after the draws.",
    ),
    (
        "zero_as_mark",
        &[ZeroAsMark],
        "A 0 on a board counts as marked before it is drawn. Keep marks apart from numbers, or mark with a value that no board has.",
    ),
    (
        "one_winner_per_draw",
        &[StopsChecking, StopsMarking, KeepsFinalWinner],
        "Only one board can win on a draw. Look for a break, a return or a single variable where several may win at once.",
    ),
    (
        "removed_while_looping",
        &[SkipsNextCheck, SkipsNextMark],
        "The board after a winner is skipped. Look for a list that loses an item while a loop runs over it; loop over a copy.",
    ),
    (
        "winners_keep_winning",
        &[WinsUntilDrawsEnd, WinsAreCounted, WinsUntilAllHave],
        "A board that has won wins again on later draws. Take it out of the game when it first wins.",
    ),
    (
        "sums_marked",
        &[SumsMarked],
        "The score adds up the marked numbers. It should add up the unmarked ones.",
    ),
];

pub fn all() -> Vec<Mistake<Game>> {
    let mut all = Vec::new();
    for (name, flaws, advice) in MISTAKES {
        for &flaw in flaws {
            for look in [Look::EveryDraw, Look::AtBoardsJustMarked, Look::AtLinesJustMarked] {
                all.push(Mistake {
                    name,
                    advice,
                    play: Box::new(move |game: &Game| play(game, flaw, look)),
                });
            }
        }
    }
    all
}

struct Board<'a> {
    numbers: &'a [u32],
    marked: Vec<bool>,
    has_won: bool,
}

fn play(game: &Game, flaw: Flaw, look: Look) -> Vec<Prediction> {
    let (lines, mut boards) = (lines(game.size(), flaw), boards(game, flaw));
    let (count, mut scores, mut is_over) = (boards.len(), Vec::new(), false);
    for &draw in game.draws() {
        let (mut winners, mut after_winner) = (Vec::new(), false);
        for (index, board) in boards.iter_mut().enumerate() {
            let is_passed_over = match flaw {
                StopsChecking | StopsMarking => !winners.is_empty(),
                SkipsNextCheck | SkipsNextMark => after_winner,
                _ => false,
            };
            if !(is_passed_over && matches!(flaw, StopsMarking | SkipsNextMark)) {
                board.mark(draw);
            }
            after_winner = !is_passed_over && board.wins(&lines, look, draw);
            winners.extend(after_winner.then_some(index));
        }
        if flaw == KeepsFinalWinner {
            winners.drain(..winners.len().saturating_sub(1));
        }
        for &index in &winners {
            boards[index].has_won = true;
            scores.push(boards[index].sum(flaw == SumsMarked) * u128::from(draw));
        }

        is_over = match flaw {
            WinsUntilDrawsEnd => false,
            WinsAreCounted => scores.len() >= count,
            WinsUntilAllHave => boards.iter().all(|board| board.has_won),
            _ => {
                boards.retain(|board| !board.has_won);
                boards.is_empty()
            }
        };
        if is_over {
            break;
        }
    }
    if flaw == WinsAreCounted {
        scores.truncate(count);
    }
    let guess = |score: Option<&u128>, is_determined: bool| Prediction {
        score: score.copied(),
        is_determined: is_determined && score.is_some(),
    };
    vec![guess(scores.first(), true), guess(scores.last(), is_over || flaw == WinsUntilDrawsEnd)]
}

fn boards(game: &Game, flaw: Flaw) -> Vec<Board<'_>> {
    let mut boards = game.numbers().chunks(game.size() * game.size());
    match flaw {
        FirstBoardDropped => boards.next(),
        LastBoardDropped => boards.next_back(),
        _ => None,
    };
    let marks =
        |numbers: &[u32]| numbers.iter().map(|&number| flaw == ZeroAsMark && number == 0).collect();
    boards.map(|numbers| Board { numbers, marked: marks(numbers), has_won: false }).collect()
}

/// The cells of each line that wins.
fn lines(size: usize, flaw: Flaw) -> Vec<Vec<usize>> {
    let counts = |line: &Line| {
        !matches!((flaw, line), (RowsOnly, Line::Column(_)) | (ColumnsOnly, Line::Row(_)))
    };
    let cells = |line: Line| line.cells(size).map(|(row, column)| row * size + column).collect();
    let mut lines: Vec<Vec<usize>> = Line::all(size).filter(counts).map(cells).collect();
    if matches!(flaw, BothDiagonals | MainDiagonal) {
        lines.push((0..size).map(|row| row * size + row).collect());
    }
    if flaw == BothDiagonals {
        lines.push((0..size).map(|row| row * size + size - 1 - row).collect());
    }
    lines
}

impl Board<'_> {
    fn mark(&mut self, draw: u32) {
        self.marked
            .iter_mut()
            .zip(self.numbers)
            .for_each(|(mark, &number)| *mark |= number == draw);
    }

    fn wins(&self, lines: &[Vec<usize>], look: Look, draw: u32) -> bool {
        let is_seen = |line: &[usize]| match look {
            Look::EveryDraw => true,
            Look::AtBoardsJustMarked => self.numbers.contains(&draw),
            Look::AtLinesJustMarked => line.iter().any(|&cell| self.numbers[cell] == draw),
        };
        lines.iter().any(|line| line.iter().all(|&cell| self.marked[cell]) && is_seen(line))
    }

    fn sum(&self, marked: bool) -> u128 {
        let cells = self.numbers.iter().zip(&self.marked).filter(|&(_, &mark)| mark == marked);
        cells.map(|(&number, _)| u128::from(number)).sum()
    }
}
