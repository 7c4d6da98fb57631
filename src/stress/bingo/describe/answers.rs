//! What a wrong answer is. A score is a sum times a draw, so either factor can be traced.
//!
//! Many descriptions fit any one answer by chance. Only one that fits on game after game is told.

use std::ops::Range;

use super::{Scene, place};
use crate::bingo::{Board, Line, Turn, Win};
use crate::game::Part;
use crate::stress::mistake::NAMELY;
use crate::text::counted;

/// How many draws early or late are told apart.
const NEAR: Turn = 3;

/// Cells and lines are told apart only on boards up to this size.
const LARGEST_BY_CELL: usize = 8;

/// Takes a description if it holds. The words are made only then.
type Note<'a> = dyn FnMut(bool, &dyn Fn() -> String) + 'a;

impl Scene<'_> {
    pub(super) fn descriptions(&self, answer: i128) -> Vec<String> {
        let mut found = Vec::new();
        let note: &mut Note = &mut |holds, words| found.extend(holds.then(words));
        let Win { draw, unmarked, .. } = self.win;
        let (draw, unmarked) = (i128::from(draw), i128::from(unmarked));
        let share = |factor: i128| {
            answer.checked_div(factor).filter(|other| other * factor == answer && answer != 0)
        };
        note(answer == unmarked, &|| {
            "the right board's unmarked sum, not multiplied by the draw".into()
        });
        note(answer == draw, &|| "the winning draw alone".into());
        note(answer == unmarked + draw, &|| {
            "the right sum plus the winning draw, not times it".into()
        });
        if let Ok(score @ 1..) = u128::try_from(answer) {
            self.at_other_turns(score, note);
            self.of_other_winners(score, note);
        }
        share(unmarked).inspect(|&factor| self.with_the_right_sum(factor, note));
        share(draw).inspect(|&sum| self.with_the_right_draw(sum, note));
        if let Ok(score @ 1..) = u128::try_from(answer) {
            self.slips(score).into_iter().for_each(|words| note(true, &|| words.clone()));
            self.at_any_moment(score, note);
        }
        note(share(unmarked).is_some(), &|| {
            "the right sum, times a number that is not the winning draw".into()
        });
        if let Some(sum) = share(draw) {
            let side = if sum > unmarked { "high" } else { "low" };
            note(true, &|| format!("the right draw, times a sum that is too {side}"));
            note(true, &|| "the right draw, times a wrong sum".into());
        }
        found
    }

    /// Each turn near the winning one, and how far off it is: `1 draw late`.
    fn near_turns(&self) -> impl Iterator<Item = (Turn, String)> {
        let turn = self.win.turn;
        let near =
            turn.saturating_sub(NEAR).max(1)..=(turn + NEAR).min(self.game.draws().len() as Turn);
        near.filter(move |&other| other != turn).map(move |other| {
            (
                other,
                format!(
                    "{} {}",
                    counted(other.abs_diff(turn), "draw"),
                    if other < turn { "early" } else { "late" }
                ),
            )
        })
    }

    fn at_other_turns(&self, score: u128, note: &mut Note) {
        for (turn, off) in self.near_turns() {
            note(self.board.score(turn) == score, &|| format!("the right board, scored {off}"));
        }
    }

    fn of_other_winners(&self, score: u128, note: &mut Note) {
        let count = self.game.board_count() as u64;
        for (rank, win) in self.wins.iter().enumerate().filter(|(_, win)| win.score() == score) {
            let from_last = self.wins.len() - 1 - rank;
            let is_tied_with =
                |other: Option<&Win>| other.is_some_and(|other| other.turn == win.turn);
            note(is_tied_with(self.wins.get(1)), &|| "the score of the second board to win".into());
            note(is_tied_with(self.wins.iter().nth_back(1)), &|| {
                "the score of the second-last board to win".into()
            });
            note(rank.min(from_last) > 1 && rank < 5, &|| {
                format!("the score of the board that wins in place {}", rank + 1)
            });
            note(win.board == 1, &|| {
                "the score of the first board of the file, when it wins".into()
            });
            note(win.board == count, &|| {
                "the score of the final board of the file, when it wins".into()
            });
            note(win.board == self.win.board + 1, &|| {
                "the score of the board after the right one in the file, when it wins".into()
            });
            note(win.board + 1 == self.win.board, &|| {
                "the score of the board before the right one in the file, when it wins".into()
            });
        }
    }

    fn with_the_right_sum(&self, factor: i128, note: &mut Note) {
        let Win { draw, turn, board, .. } = self.win;
        let draws = self.game.draws();
        let mut times = |value: u64, words: &str| {
            note(factor == value.into(), &|| format!("the right sum, times {words}"))
        };
        for (other, off) in self.near_turns() {
            times(
                self.board.draws.on_turn(other).into(),
                &format!("the number drawn {off}")
                    .replace("early", "earlier")
                    .replace("late", "later"),
            );
        }
        times(turn.into(), "the number of the turn");
        times((turn - 1).into(), "the index of the turn");
        times(board, "the number of the board");
        times(board - 1, "the index of the board");
        times(draws[0].into(), "the game's first draw");
        times(draws[draws.len() - 1].into(), "the game's final draw");
        times(self.wins[0].draw.into(), "the first winner's draw");
        times(self.wins[self.wins.len() - 1].draw.into(), "the last winner's draw");
        note(true, &|| {
            format!("the right sum, times a draw that is {}", off_by(factor - i128::from(draw)))
        });
        note(true, &|| format!("the right sum, times {factor}"));
    }

    fn with_the_right_draw(&self, sum: i128, note: &mut Note) {
        let Win { turn, board: number, unmarked, .. } = self.win;
        let excess = sum - i128::from(unmarked);
        let mut is = |value: i128, words: &dyn Fn() -> String| {
            note(sum == value, &|| format!("the right board and draw, with {}", words()))
        };
        let total = i128::from(self.board.unmarked_sum(0));
        is(total, &|| "the sum of all its numbers, marked or not".into());
        is(total - i128::from(unmarked), &|| "the sum of its marked numbers".into());
        is(self.board.unmarked_sum(turn - 1).into(), &|| {
            "the winning number still in the sum".into()
        });
        for (other, off) in self.near_turns() {
            is(self.board.unmarked_sum(other).into(), &|| format!("the sum taken {off}"));
        }
        let crossed = self
            .board
            .cells
            .indexed_iter()
            .filter(|&((row, column), _)| !self.board.is_marked((column, row), turn));
        is(crossed.map(|(_, &number)| i128::from(number)).sum(), &|| {
            "the rows and columns of its marks swapped in the sum".into()
        });
        let left: Vec<i128> = self.board.unmarked(turn).map(Into::into).collect();
        let marks = self.board.cells.len() - left.len();
        is(left.len() as i128, &|| "the count of its unmarked numbers for their sum".into());
        is(left.first().copied().unwrap_or(0), &|| {
            "only its first unmarked number for the sum".into()
        });
        is(left.last().copied().unwrap_or(0), &|| {
            "only its last unmarked number for the sum".into()
        });
        is(sum - excess % marks as i128, &|| {
            format!("{} added to the sum for each marked cell", excess / marks as i128)
        });
        is(sum - excess % left.len().max(1) as i128, &|| {
            format!("each unmarked number {}", off_by(excess / left.len().max(1) as i128))
        });
        is(sum, &|| format!("a sum that is {}", off_by(excess)));
        for (words, cells) in regions(self.board.size()) {
            let sum_of = |is_marked| {
                let cells =
                    cells.iter().filter(|&&cell| self.board.is_marked(cell, turn) == is_marked);
                cells.map(|&cell| i128::from(self.board.cells[cell])).sum::<i128>()
            };
            is(sum - excess - sum_of(false), &|| format!("{words} left out of the sum"));
            is(sum_of(false), &|| format!("only {words} in the sum"));
            is(sum - excess + sum_of(true), &|| {
                format!("{words} in the sum even where it is marked")
            });
            is(sum - excess + sum_of(false), &|| format!("{words} twice in the sum"));
        }

        let count = self.game.board_count() as u64;
        let others = [
            (number + 1, "the board after the right one"),
            (number - 1, "the board before the right one"),
            (1, "the first board of the file"),
            (count, "the final board of the file"),
        ];
        for (other, words) in others.into_iter().filter(|(other, _)| (1..=count).contains(other)) {
            let other = self.game.board(other);
            // A solver stops marking a board that has won, or has not yet come to it on this draw.
            let turns = [Some(turn), Some(turn - 1), other.win().map(|(won, _)| won.min(turn))];
            let fits =
                turns.into_iter().flatten().any(|turn| sum == other.unmarked_sum(turn).into());
            note(fits, &|| format!("the right draw, times the unmarked sum of {words}"));
        }
    }

    /// Some board on some turn. Most numbers are that by chance, so each description says more.
    fn at_any_moment(&self, score: u128, note: &mut Note) {
        let moments: Vec<_> = self.game.moments_scoring(score).take(100).collect();
        let mut general = Vec::new();
        for (number, turn) in moments {
            let board = self.game.board(number);
            let (won_on, line) = board.win().unzip();
            let is_right_board = number == self.win.board;
            let is_unwon = won_on.is_none_or(|won_on| turn < won_on);
            // A false win matters only if it comes before the true first, or takes the last board out early.
            if is_unwon && (is_right_board || self.part == Part::One && turn <= self.win.turn) {
                note_near_lines(board, turn, note);
                general.push(match is_right_board {
                    true => "the right board, scored before it has won".to_owned(),
                    false => "a board that has not won, scored before any has".to_owned(),
                });
            }
            let (first, last) = (1, self.game.board_count() as u64);
            general.extend(match (is_right_board, won_on) {
                (true, Some(won_on)) if turn > won_on => {
                    Some("the right board, scored some draws after it has won".to_owned())
                }
                (false, Some(won_on)) if turn == won_on => {
                    let side = if turn > self.win.turn { "later" } else { "earlier" };
                    let kind = line
                        .map(|line| if matches!(line, Line::Row(_)) { "row" } else { "column" });
                    note(true, &|| {
                        format!(
                            "the score of a board that wins {side}, with a {}",
                            kind.unwrap_or_default()
                        )
                    });
                    Some(format!("the score of a board that wins {side}"))
                }
                (false, Some(won_on)) if turn == won_on + 1 => {
                    Some("another board, scored 1 draw after it wins".to_owned())
                }
                (false, Some(won_on))
                    if turn > won_on
                        && Line::all(board.size()).any(|line| board.line_turn(line) == turn) =>
                {
                    Some(
                        "a board that has already won, scored when it completes a further line"
                            .to_owned(),
                    )
                }
                _ => None,
            });
            general.extend((number == first).then(|| {
                "the first board of the file, on a turn when it does not decide".to_owned()
            }));
            general.extend((number == last).then(|| {
                "the final board of the file, on a turn when it does not decide".to_owned()
            }));
            general.extend(
                (turn <= 2 * board.size() as Turn)
                    .then(|| format!("the score that some board would have on turn {turn}")),
            );
            if is_unwon
                && board.cells.iter().any(|&cell| cell == board.draws.on_turn(turn))
                && turn <= self.win.turn
            {
                general.push("a board that has not won, scored on a draw that marks it".to_owned());
            }
        }
        general.into_iter().for_each(|words| note(true, &|| words.clone()));
    }
}

/// Notes each line of a board that has not won, but lacks only one mark, or is a diagonal.
fn note_near_lines(board: Board, turn: Turn, note: &mut Note) {
    let size = board.size();
    if size > LARGEST_BY_CELL {
        return;
    }
    let just_marked = |cell: &(usize, usize)| board.cells[*cell] == board.draws.on_turn(turn);
    let marked: Vec<_> = board
        .cells
        .indexed_iter()
        .map(|(cell, _)| cell)
        .filter(|&cell| board.is_marked(cell, turn))
        .collect();
    let unwon = "a board that has not won";
    for line in Line::all(size) {
        let missing: Vec<_> = line.cells(size).filter(|cell| !marked.contains(cell)).collect();
        let [lacking] = missing[..] else { continue };
        let is_fresh = line.cells(size).any(|cell| just_marked(&cell));
        let kind = if matches!(line, Line::Row(_)) { "row" } else { "column" };
        let lacks =
            |words: String| format!("{unwon}, when {} cells of {words} are marked", size - 1);
        note(is_fresh, &|| {
            format!("{}{NAMELY}all but that in {}", lacks(format!("its {line}")), place(lacking))
        });
        for words in [format!("its {line}"), format!("one {kind}"), "one line".to_owned()] {
            note(is_fresh, &|| lacks(words.clone()));
        }
    }
    let is_full =
        |column: &dyn Fn(usize) -> usize| (0..size).all(|row| marked.contains(&(row, column(row))));
    note(is_full(&|row| row) || is_full(&|row| size - 1 - row), &|| {
        format!("{unwon}, when a diagonal is marked")
    });
}

/// The parts of a board that a wrong bound or index could leave out, and what each is called.
fn regions(size: usize) -> Vec<(String, Vec<(usize, usize)>)> {
    if size > LARGEST_BY_CELL {
        return Vec::new();
    }
    let all = || (0..size).flat_map(|row| (0..size).map(move |column| (row, column)));
    let within = |rows: Range<usize>, columns: Range<usize>| {
        all().filter(|(row, column)| rows.contains(row) && columns.contains(column)).collect()
    };
    let mut regions: Vec<_> =
        Line::all(size).map(|line| (line.to_string(), line.cells(size).collect())).collect();
    regions.extend(all().map(|cell| (format!("the cell in {}", place(cell)), vec![cell])));
    for end in [0, size - 1] {
        let cross = all().filter(|&(row, column)| row == end || column == end).collect();
        regions.push((format!("row {0} and column {0}", end + 1), cross));
    }
    for (name, two) in [("first", 0..2), ("last", size - 2..size)] {
        regions.push((format!("the {name} two rows"), within(two.clone(), 0..size)));
        regions.push((format!("the {name} two columns"), within(0..size, two)));
    }
    regions.push(("the diagonal".to_owned(), (0..size).map(|step| (step, step)).collect()));
    regions
}

fn off_by(excess: i128) -> String {
    format!("too {} by {}", if excess > 0 { "high" } else { "low" }, excess.abs())
}
