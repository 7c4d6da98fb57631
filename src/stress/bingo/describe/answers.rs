//! What a wrong answer is. A score is a sum times a draw, so either factor can be traced.
//!
//! Many descriptions fit any one answer by chance. Only one that fits on game after game is told.

use std::ops::Range;

use super::{LARGEST_BY_CELL, Scene, has_full_diagonal, kind_of, place};
use crate::bingo::{Board, Line, Turn, Win};
use crate::game::Part;
use crate::stress::description::{Description, Notes, off_by};
use crate::text::counted;

/// How many draws early or late are told apart.
const NEAR: Turn = 3;

impl Scene<'_> {
    pub(super) fn descriptions(&self, answer: i128, notes: &mut Notes<Description>) {
        let (draw, unmarked) = (i128::from(self.win.draw), i128::from(self.win.unmarked));
        let score = u128::try_from(answer).ok().filter(|&score| score > 0);
        let [other_draw, other_sum] = [unmarked, draw].map(|factor| {
            answer.checked_div(factor).filter(|other| other * factor == answer && answer != 0)
        });

        notes
            .note(answer == unmarked, "the right board's unmarked sum, not multiplied by the draw");
        notes.note(answer == draw, "the winning draw alone");
        notes.note(answer == unmarked + draw, "the right sum plus the winning draw, not times it");
        score.inspect(|&score| self.of_other_wins(score, notes));
        other_draw.inspect(|&factor| self.with_the_right_sum(factor, notes));
        other_sum.inspect(|&sum| self.with_the_right_draw(sum, notes));
        other_sum.inspect(|&sum| self.with_another_boards_sum(sum, notes));
        score.inspect(|&score| self.slips(score, notes));
        score.inspect(|&score| self.at_any_moment(score, notes));
        notes.note(
            other_draw.is_some(),
            "the right sum, times a number that is not the winning draw",
        );
        if let Some(sum) = other_sum {
            notes.about("the right draw, times a sum that is too").either(
                sum > unmarked,
                "high",
                "low",
            );
            notes.add("the right draw, times a wrong sum");
        }
    }

    /// Each turn near the winning one, how far off it is, and whether it is `early` or `late`.
    fn near_turns(&self, [early, late]: [&str; 2]) -> impl Iterator<Item = (Turn, String)> {
        let (turn, draws) = (self.win.turn, self.game.draws().len() as Turn);
        let near = turn.saturating_sub(NEAR).max(1)..=(turn + NEAR).min(draws);
        near.filter(move |&other| other != turn).map(move |other| {
            let side = if other < turn { early } else { late };
            (other, format!("{} {side}", counted(other.abs_diff(turn), "draw")))
        })
    }

    fn of_other_wins(&self, score: u128, notes: &mut Notes<Description>) {
        for (turn, off) in self.near_turns(["early", "late"]) {
            notes.note(
                self.board.score(turn) == score,
                format_args!("the right board, scored {off}"),
            );
        }
        let (wins, right, mut of) = (&self.wins, self.win.board, notes.about("the score of the"));
        for (rank, win) in wins.iter().enumerate().filter(|(_, win)| win.score() == score) {
            let ties_with = |other: Option<&Win>| other.is_some_and(|other| other.turn == win.turn);
            let is_early = (2..5).contains(&rank) && rank + 2 < wins.len();
            of.note(ties_with(wins.get(1)), "second board to win");
            of.note(ties_with(wins.iter().nth_back(1)), "second-last board to win");
            of.note(is_early, format_args!("board that wins in place {}", rank + 1));
            of.note(win.board == 1, "first board of the file, when it wins");
            of.note(win.board == self.final_board, "final board of the file, when it wins");
            of.note(win.board == right + 1, "board after the right one in the file, when it wins");
            of.note(win.board + 1 == right, "board before the right one in the file, when it wins");
        }
    }

    fn with_the_right_sum(&self, factor: i128, notes: &mut Notes<Description>) {
        let (Win { draw, turn, board, .. }, draws) = (self.win, self.game.draws());
        let mut times = notes.about("the right sum, times");
        for (other, off) in self.near_turns(["earlier", "later"]) {
            let is_drawn_then = factor == self.board.draws.on_turn(other).into();
            times.note(is_drawn_then, format_args!("the number drawn {off}"));
        }
        for (value, words) in [
            (turn.into(), "the number of the turn"),
            ((turn - 1).into(), "the index of the turn"),
            (board, "the number of the board"),
            (board - 1, "the index of the board"),
            (draws[0].into(), "the game's first draw"),
            (draws[draws.len() - 1].into(), "the game's final draw"),
            (self.wins[0].draw.into(), "the first winner's draw"),
            (self.wins[self.wins.len() - 1].draw.into(), "the last winner's draw"),
        ] {
            times.note(factor == value.into(), words);
        }
        times.add(format_args!("a draw that is {}", off_by(factor - i128::from(draw))));
        times.add(factor);
    }

    fn with_the_right_draw(&self, sum: i128, notes: &mut Notes<Description>) {
        let (board, turn, right) = (self.board, self.win.turn, i128::from(self.win.unmarked));
        let (sum_on, excess) = (|turn| i128::from(board.unmarked_sum(turn)), sum - right);
        let mut with = notes.about("the right board and draw, with");

        with.note(sum == sum_on(0), "the sum of all its numbers, marked or not");
        with.note(sum == sum_on(0) - right, "the sum of its marked numbers");
        with.note(sum == sum_on(turn - 1), "the winning number still in the sum");
        for (other, off) in self.near_turns(["early", "late"]) {
            with.note(sum == sum_on(other), format_args!("the sum taken {off}"));
        }
        let crossed =
            board.cells.indexed_iter().filter(|&((r, c), _)| !board.is_marked((c, r), turn));
        let crossed: i128 = crossed.map(|(_, &number)| i128::from(number)).sum();
        with.note(sum == crossed, "the rows and columns of its marks swapped in the sum");

        let left: Vec<i128> = board.unmarked(turn).map(Into::into).collect();
        let (marks, unmarked) = ((board.cells.len() - left.len()) as i128, left.len() as i128);
        with.note(sum == unmarked, "the count of its unmarked numbers for their sum");
        with.note(Some(&sum) == left.first(), "only its first unmarked number for the sum");
        with.note(Some(&sum) == left.last(), "only its last unmarked number for the sum");
        if excess % marks == 0 {
            with.add(format_args!("{} added to the sum for each marked cell", excess / marks));
        }
        if excess % unmarked.max(1) == 0 {
            with.add(format_args!("each unmarked number {}", off_by(excess / unmarked.max(1))));
        }
        with.add(format_args!("a sum that is {}", off_by(excess)));

        for (region, cells) in regions(board.size()) {
            let [unmarked, marked] = [false, true].map(|is_marked| {
                let cells = cells.iter().filter(|&&cell| board.is_marked(cell, turn) == is_marked);
                cells.map(|&cell| i128::from(board.cells[cell])).sum::<i128>()
            });
            with.note(excess == -unmarked, format_args!("{region} left out of the sum"));
            with.note(sum == unmarked, format_args!("only {region} in the sum"));
            with.note(
                excess == marked,
                format_args!("{region} in the sum even where it is marked"),
            );
            with.note(excess == unmarked, format_args!("{region} twice in the sum"));
        }
    }

    fn with_another_boards_sum(&self, sum: i128, notes: &mut Notes<Description>) {
        let Win { turn, board: right, .. } = self.win;
        let others = [
            (right + 1, "the board after the right one"),
            (right - 1, "the board before the right one"),
            (1, "the first board of the file"),
            (self.final_board, "the final board of the file"),
        ];
        for (other, name) in
            others.into_iter().filter(|(other, _)| (1..=self.final_board).contains(other))
        {
            let other = self.game.board(other);
            // A solver stops marking a board that has won, or has not yet come to it on this draw.
            let turns = [turn, turn - 1, other.win().map_or(turn, |(won, _)| won.min(turn))];
            let fits = turns.into_iter().any(|turn| sum == other.unmarked_sum(turn).into());
            notes.note(fits, format_args!("the right draw, times the unmarked sum of {name}"));
        }
    }

    /// Some board on some turn. Most numbers are that by chance, so each description says more.
    fn at_any_moment(&self, score: u128, notes: &mut Notes<Description>) {
        // The vaguer descriptions of all moments come after the sharper ones.
        let mut vague = Notes::default();
        for (number, turn) in self.game.moments_scoring(score).take(100) {
            let (board, is_right) = (self.game.board(number), number == self.win.board);
            let (win, is_in_time) = (board.win(), turn <= self.win.turn);
            let is_unwon = win.is_none_or(|(won, _)| turn < won);
            let completes = || Line::all(board.size()).any(|line| board.line_turn(line) == turn);
            match win {
                // A false win matters only if it comes before the true first, or takes the last board out early.
                _ if is_unwon && (is_right || self.part == Part::One && is_in_time) => {
                    note_near_lines(board, turn, notes);
                    vague.note(is_right, "the right board, scored before it has won");
                    vague.note(!is_right, "a board that has not won, scored before any has");
                }
                Some((won, _)) if is_right => {
                    vague.note(turn > won, "the right board, scored some draws after it has won");
                }
                Some((won, line)) if turn == won => {
                    let side = if is_in_time { "earlier" } else { "later" };
                    let words = format!("the score of a board that wins {side}");
                    notes.add(format_args!("{words}, with a {}", kind_of(line)));
                    vague.add(words);
                }
                Some((won, _)) if turn == won + 1 => {
                    vague.add("another board, scored 1 draw after it wins")
                }
                Some((won, _)) if turn > won && completes() => {
                    vague.add(
                        "a board that has already won, scored when it completes a further line",
                    );
                }
                _ => {}
            }
            for (end, name) in [(1, "first"), (self.final_board, "final")] {
                let words =
                    format_args!("the {name} board of the file, on a turn when it does not decide");
                vague.note(number == end, words);
            }
            let is_early = turn <= 2 * board.size() as Turn;
            vague.note(
                is_early,
                format_args!("the score that some board would have on turn {turn}"),
            );
            let is_marked = board.cells.iter().any(|&cell| cell == board.draws.on_turn(turn));
            let words = "a board that has not won, scored on a draw that marks it";
            vague.note(is_unwon && is_marked && is_in_time, words);
        }
        notes.0.extend(vague.0);
    }
}

/// Notes each line of a board that has not won, but lacks only one mark, or is a diagonal.
fn note_near_lines(board: Board, turn: Turn, notes: &mut Notes<Description>) {
    let (size, draw) = (board.size(), board.draws.on_turn(turn));
    if size > LARGEST_BY_CELL {
        return;
    }
    let lacks =
        |line| format!("a board that has not won, when {} cells of {line} are marked", size - 1);
    for line in
        Line::all(size).filter(|line| line.cells(size).any(|cell| board.cells[cell] == draw))
    {
        let missing: Vec<_> =
            line.cells(size).filter(|&cell| !board.is_marked(cell, turn)).collect();
        let [lacking] = missing[..] else { continue };
        let (broad, detail) =
            (lacks(format!("its {line}")), format!("all but that in {}", place(lacking)));
        notes.0.push(Description::Narrow { broad: broad.clone(), detail });
        notes.add(broad);
        notes.add(lacks(format!("one {}", kind_of(line))));
        notes.add(lacks("one line".to_owned()));
    }
    notes.note(
        has_full_diagonal(board, turn),
        "a board that has not won, when a diagonal is marked",
    );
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
