//! What is true of a game that could make a solver fail it.

use super::{Scene, place};
use crate::bingo::{Line, Turn, Win};
use crate::game::Part;

/// Cells are told apart only on boards up to this size.
const LARGEST_BY_CELL: usize = 8;

impl Scene<'_> {
    pub(super) fn conditions(&self) -> Vec<String> {
        let mut found = Vec::new();
        let mut when =
            |holds: bool, words: &dyn ToString| found.extend(holds.then(|| words.to_string()));
        self.of_the_draw(&mut when);
        self.of_the_board(&mut when);
        self.of_the_others(&mut when);
        self.of_the_cells(&mut when);
        found
    }

    fn of_the_draw(&self, when: &mut impl FnMut(bool, &dyn ToString)) {
        let Win { draw, turn, unmarked, .. } = self.win;
        let (size, draws) = (self.board.size() as Turn, self.game.draws().len() as Turn);
        when(draw == 0, &"the winning draw is 0");
        when(
            true,
            &if draw % 2 == 0 { "the winning draw is even" } else { "the winning draw is odd" },
        );
        when(
            true,
            &if draw < 10 {
                "the winning draw has one digit"
            } else {
                "the winning draw has more than one digit"
            },
        );
        when(
            true,
            &if draw < 50 {
                "the winning draw is below 50"
            } else {
                "the winning draw is 50 or more"
            },
        );
        when(draw != 0, &format!("the winning draw is {draw}"));
        when(
            turn == size,
            &format!("the deciding board wins on turn {size}, the earliest that any can"),
        );
        when(turn + size > draws, &"the deciding board wins as late as any can");
        for limit in [10, 20, 30, 64, 80, 85, 90] {
            let side = if turn < limit { "before turn" } else { "on or after turn" };
            when(true, &format!("the deciding board wins {side} {limit}"));
        }
        when(
            true,
            &if turn % 2 == 0 { "the winning turn is even" } else { "the winning turn is odd" },
        );
        for limit in [1 << 16, 1 << 15, 10_000, 100_000, 1000] {
            when(self.win.score() >= limit, &format!("the right answer is {limit} or more"));
        }
        for limit in [256, 1000] {
            when(unmarked >= limit, &format!("the unmarked sum is {limit} or more"));
        }
    }

    fn of_the_board(&self, when: &mut impl FnMut(bool, &dyn ToString)) {
        let Win { board, turn, .. } = self.win;
        let count = self.game.board_count() as u64;
        when(board == count, &"the final board of the file decides");
        when(board == 1, &"the first board of the file decides");
        when(board == 1 || board == count, &"the first or the final board of the file decides");
        when(board != 1, &"the first board of the file does not decide");
        when(board != count, &"the final board of the file does not decide");
        when(
            true,
            &if board % 2 == 0 {
                "the deciding board's number is even"
            } else {
                "the deciding board's number is odd"
            },
        );
        when(board > 64, &"the deciding board comes after board 64");
        when(2 * board > count, &"the deciding board is in the second half of the file");

        let size = self.board.size();
        let full: Vec<_> =
            Line::all(size).filter(|&line| self.board.line_turn(line) <= turn).collect();
        when(
            full.iter().all(|line| matches!(line, Line::Column(_))),
            &"only a column wins for the deciding board",
        );
        when(
            full.iter().all(|line| matches!(line, Line::Row(_))),
            &"only a row wins for the deciding board",
        );
        when(full.len() > 1, &"a row and a column of the deciding board are completed together");
        if let [line @ (Line::Row(number) | Line::Column(number))] = full[..] {
            when(true, &format!("only {line} wins for the deciding board"));
            when(
                true,
                &format!("only row {number} or column {number} wins for the deciding board"),
            );
        }
        let is_full = |column: &dyn Fn(usize) -> usize| {
            (0..size).all(|row| self.board.is_marked((row, column(row)), turn - 1))
        };
        when(
            is_full(&|row| row) || is_full(&|row| size - 1 - row),
            &"the deciding board fills a diagonal before it wins",
        );

        let draws = self.game.draws();
        let on_line = |number| {
            full.iter().all(|line| line.cells(size).any(|cell| self.board.cells[cell] == number))
        };
        for (name, number) in [
            ("a 0", 0),
            ("the game's first draw", draws[0]),
            ("the game's final draw", draws[draws.len() - 1]),
        ] {
            let is_there = self.board.cells.iter().any(|&cell| cell == number);
            let is_marked = self.board.draws.turn_of(number) <= turn;
            when(is_there, &format!("the deciding board has {name}"));
            when(on_line(number), &format!("the winning line has {name}"));
            when(
                is_there && !is_marked && number == 0,
                &"the deciding board has a 0 that is not drawn in time",
            );
        }
        let turn_on = |turn: Turn| {
            turn > 0 && self.board.cells.iter().any(|&cell| cell == draws[turn as usize - 1])
        };
        when(turn_on(turn - 1), &"the draw before the winning one is on the deciding board too");
        when(
            (turn as usize) < draws.len() && turn_on(turn + 1),
            &"the draw after the winning one is on the deciding board too",
        );
    }

    fn of_the_others(&self, when: &mut impl FnMut(bool, &dyn ToString)) {
        let (runner_up, name) = match self.part {
            Part::One => (self.wins.get(1), "second"),
            Part::Two => (self.wins.iter().nth_back(1), "second-last"),
        };
        if let Some(other) = runner_up {
            let side = if other.board < self.win.board { "before" } else { "after" };
            when(true, &format!("the {name} winner comes {side} the deciding board in the file"));
            when(
                other.turn.abs_diff(self.win.turn) == 1,
                &format!("the {name} winner is just one draw from the deciding board"),
            );
            when(
                other.turn.abs_diff(self.win.turn) > 1,
                &format!("the {name} winner is more than one draw from the deciding board"),
            );
            let boards: Vec<_> = self
                .wins
                .iter()
                .filter(|win| win.turn == other.turn)
                .map(|win| win.board)
                .collect();
            let has_neighbours = boards.windows(2).any(|pair| pair[0] + 1 == pair[1]);
            when(
                has_neighbours,
                &format!("neighbouring boards win together with the {name} winner"),
            );
            when(
                boards.len() > 3,
                &format!("four boards or more win together with the {name} winner"),
            );
            when(boards.len() > 1, &format!("several boards win together with the {name} winner"));
        }
        let won_on_zero = self.wins.iter().any(|win| win.draw == 0);
        when(won_on_zero, &"some board wins on the draw of 0");
        when(
            self.game.draws.turn_of(0) <= self.win.turn,
            &"0 is drawn by the time of the deciding win",
        );
        let last_in_file = self.wins.iter().map(|win| win.board).max();
        when(
            self.wins.last().map(|win| win.board) == last_in_file,
            &"the final board of the file wins last",
        );
        when(
            self.wins.last().is_some_and(|win| win.board == 1),
            &"the first board of the file wins last",
        );
        when(self.wins[0].draw == 0, &"the first board to win does so on the draw of 0");
    }

    fn of_the_cells(&self, when: &mut impl FnMut(bool, &dyn ToString)) {
        let size = self.board.size();
        let cells = self.board.cells.indexed_iter().filter(|_| size <= LARGEST_BY_CELL);
        for (cell @ (row, column), &number) in cells {
            let state =
                if self.board.is_marked(cell, self.win.turn) { "marked" } else { "unmarked" };
            when(true, &format!("the deciding board's cell in {} is {state}", place(cell)));
            let is_on_line = self.win.line.cells(size).any(|on_line| on_line == cell);
            when(is_on_line, &format!("the winning line goes through {}", place(cell)));
            when(
                number < 10 && cell == (0, 0),
                &"the deciding board starts with a number of one digit",
            );
            if number == self.win.draw {
                when(true, &format!("the winning draw is in row {} of its board", row + 1));
                when(true, &format!("the winning draw is in column {} of its board", column + 1));
            }
        }
        let starts_short = self.board.cells.column(0).iter().any(|&number| number < 10);
        when(starts_short, &"a row of the deciding board starts with a number of one digit");
    }
}
