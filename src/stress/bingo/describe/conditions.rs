//! What is true of a game that could make a solver fail it.

use super::{LARGEST_BY_CELL, Scene, has_full_diagonal, place};
use crate::bingo::{Line, Turn, Win};
use crate::game::Part;
use crate::stress::description::Notes;

impl Scene<'_> {
    pub(super) fn conditions(&self, notes: &mut Notes<String>) {
        self.of_the_draw(notes);
        self.of_the_board(notes);
        self.of_its_lines(notes);
        self.of_the_others(notes);
        self.of_the_cells(notes);
    }

    fn of_the_draw(&self, notes: &mut Notes<String>) {
        let Win { draw, turn, unmarked, .. } = self.win;
        let (size, draws) = (self.board.size() as Turn, self.game.draws().len() as Turn);
        let mut of_draw = notes.about("the winning draw");
        of_draw.note(draw == 0, "is 0");
        of_draw.either(draw % 2 == 0, "is even", "is odd");
        of_draw.either(draw < 10, "has one digit", "has more than one digit");
        of_draw.either(draw < 50, "is below 50", "is 50 or more");
        of_draw.note(draw != 0, format_args!("is {draw}"));

        let mut wins = notes.about("the deciding board wins");
        wins.note(turn == size, format_args!("on turn {size}, the earliest that any can"));
        wins.note(turn + size > draws, "as late as any can");
        for limit in [10, 20, 30, 64, 80, 85, 90] {
            let side = if turn < limit { "before" } else { "on or after" };
            wins.add(format_args!("{side} turn {limit}"));
        }
        notes.about("the winning turn is").either(turn % 2 == 0, "even", "odd");
        for limit in [1 << 16, 1 << 15, 10_000, 100_000, 1000] {
            notes.note(
                self.win.score() >= limit,
                format_args!("the right answer is {limit} or more"),
            );
        }
        for limit in [256, 1000] {
            notes.note(unmarked >= limit, format_args!("the unmarked sum is {limit} or more"));
        }
    }

    fn of_the_board(&self, notes: &mut Notes<String>) {
        let board = self.win.board;
        let (is_first, is_final) = (board == 1, board == self.final_board);
        notes.note(is_final, "the final board of the file decides");
        notes.note(is_first, "the first board of the file decides");
        notes.note(is_first || is_final, "the first or the final board of the file decides");
        notes.note(!is_first, "the first board of the file does not decide");
        notes.note(!is_final, "the final board of the file does not decide");
        notes.about("the deciding board's number is").either(
            board.is_multiple_of(2),
            "even",
            "odd",
        );
        notes.note(board > 64, "the deciding board comes after board 64");
        notes.note(
            2 * board > self.final_board,
            "the deciding board is in the second half of the file",
        );
    }

    fn of_its_lines(&self, notes: &mut Notes<String>) {
        let (board, turn, size) = (self.board, self.win.turn, self.board.size());
        let full: Vec<_> = Line::all(size).filter(|&line| board.line_turn(line) <= turn).collect();
        let rows = full.iter().filter(|line| matches!(line, Line::Row(_))).count();
        notes.note(rows == 0, "only a column wins for the deciding board");
        notes.note(rows == full.len(), "only a row wins for the deciding board");
        notes.note(
            full.len() > 1,
            "a row and a column of the deciding board are completed together",
        );
        if let [line @ (Line::Row(n) | Line::Column(n))] = full[..] {
            notes.add(format_args!("only {line} wins for the deciding board"));
            notes.add(format_args!("only row {n} or column {n} wins for the deciding board"));
        }
        let has_diagonal = has_full_diagonal(board, turn - 1);
        notes.note(has_diagonal, "the deciding board fills a diagonal before it wins");

        let draws = self.game.draws();
        let has = |number| board.cells.iter().any(|&cell| cell == number);
        for (name, number) in [
            ("a 0", 0),
            ("the game's first draw", draws[0]),
            ("the game's final draw", draws[draws.len() - 1]),
        ] {
            let is_on = |line: &Line| line.cells(size).any(|cell| board.cells[cell] == number);
            let is_late_zero = number == 0 && has(0) && board.draws.turn_of(0) > turn;
            notes.note(has(number), format_args!("the deciding board has {name}"));
            notes.note(full.iter().all(is_on), format_args!("the winning line has {name}"));
            notes.note(is_late_zero, "the deciding board has a 0 that is not drawn in time");
        }
        for (side, index) in [("before", turn.checked_sub(2)), ("after", Some(turn))] {
            let holds =
                index.and_then(|index| draws.get(index as usize)).is_some_and(|&draw| has(draw));
            notes.note(
                holds,
                format_args!("the draw {side} the winning one is on the deciding board too"),
            );
        }
    }

    fn of_the_others(&self, notes: &mut Notes<String>) {
        let (wins, deciding) = (&self.wins, self.win);
        let (runner_up, name) = match self.part {
            Part::One => (wins.get(1), "the second winner"),
            Part::Two => (wins.iter().nth_back(1), "the second-last winner"),
        };
        if let Some(other) = runner_up {
            let side = if other.board < deciding.board { "before" } else { "after" };
            let (gap, mut of_other) = (other.turn.abs_diff(deciding.turn), notes.about(name));
            of_other.add(format_args!("comes {side} the deciding board in the file"));
            of_other.note(gap == 1, "is just one draw from the deciding board");
            of_other.note(gap > 1, "is more than one draw from the deciding board");

            of_other.note(self.is_crossed(other), "completes a row and a column with one draw");

            let together: Vec<_> = wins.iter().filter(|win| win.turn == other.turn).collect();
            let has_neighbours = together.windows(2).any(|pair| pair[0].board + 1 == pair[1].board);
            for (holds, boards) in [
                (has_neighbours, "neighbouring boards"),
                (together.len() > 3, "four boards or more"),
                (together.len() > 1, "several boards"),
            ] {
                notes.note(holds, format_args!("{boards} win together with {name}"));
            }
        }
        let (last, is_zero_drawn) =
            (wins[wins.len() - 1], self.game.draws.turn_of(0) <= deciding.turn);
        let has_cross = wins.iter().any(|win| self.is_crossed(win));
        notes.note(has_cross, "some board wins with a row and a column at once");
        notes.note(wins.iter().any(|win| win.draw == 0), "some board wins on the draw of 0");
        notes.note(is_zero_drawn, "0 is drawn by the time of the deciding win");
        let is_latest_in_file = wins.iter().all(|win| win.board <= last.board);
        notes.note(is_latest_in_file, "the final board of the file wins last");
        notes.note(last.board == 1, "the first board of the file wins last");
        notes.note(wins[0].draw == 0, "the first board to win does so on the draw of 0");
    }

    fn is_crossed(&self, win: &Win) -> bool {
        let board = self.game.board(win.board);
        Line::all(board.size()).filter(|&line| board.line_turn(line) == win.turn).count() > 1
    }

    fn of_the_cells(&self, notes: &mut Notes<String>) {
        let (board, size) = (self.board, self.board.size());
        let cells = board.cells.indexed_iter().filter(|_| size <= LARGEST_BY_CELL);
        for (cell @ (row, column), &number) in cells {
            let state = if board.is_marked(cell, self.win.turn) { "marked" } else { "unmarked" };
            let (at, is_on_line) = (place(cell), self.win.line.cells(size).any(|own| own == cell));
            notes.add(format_args!("the deciding board's cell in {at} is {state}"));
            notes.note(is_on_line, format_args!("the winning line goes through {at}"));
            let starts_short = number < 10 && cell == (0, 0);
            notes.note(starts_short, "the deciding board starts with a number of one digit");
            if number == self.win.draw {
                for line in [Line::Row(row + 1), Line::Column(column + 1)] {
                    notes.add(format_args!("the winning draw is in {line} of its board"));
                }
            }
        }
        let starts_short = board.cells.column(0).iter().any(|&number| number < 10);
        notes.note(starts_short, "a row of the deciding board starts with a number of one digit");
    }
}
