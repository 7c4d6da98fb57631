//! The game loop that most people write, with a choice at each place where they go wrong.
//!
//! Draw a number; for each board in play, mark it and look for a full line; take out the winners.
//! Then pick the first and the last of the wins, and score them.

use super::choices::{
    AfterWinner, Check, Counting, Look, Loop, LoopEnd, Order, Scoring, Until, Width, Zero,
    ZeroScore,
};
use crate::bingo::{Line, NEVER, Turn};
use crate::game::Part;
use crate::stress::bingo::prepared::{Hit, Prepared};
use crate::stress::hypothesis::Prediction;

#[derive(Clone, Copy)]
struct SeenWin {
    board: usize,
    turn: Turn,
    unmarked: u64,
}

#[derive(Clone, Copy, Default)]
struct BoardState {
    unmarked: u64,
    has_line: bool,
    /// Whether one draw has completed both a row and a column.
    is_crossed: bool,
    /// A full line that a check during marking will come to only on the next draw.
    unseen_line: Option<u16>,
    has_won: bool,
    is_out: bool,
}

/// A game in play.
struct GameState<'a> {
    choices: &'a Loop,
    zeros: &'a [Option<usize>],
    size: usize,
    boards: Vec<BoardState>,
    /// For each board, how many more marks each row, each column and each diagonal needs.
    needs: Vec<u16>,
    needs_per_board: usize,
    /// The boards that had a full line after the latest draw, in order.
    with_lines: Vec<usize>,
}

/// What a solver with these choices answers to a part.
pub fn predict(choices: &Loop, prepared: &Prepared, part: Part) -> Prediction {
    let is_last = part == Part::Two || choices.keeps_no_first;
    let needs_all = is_last || choices.order != Order::Winning;
    // Most of the time would go on playing to the end.
    let needs_only_first = !needs_all
        && choices.zero_score != ZeroScore::IsForgotten
        && !matches!(choices.scoring, Scoring::Late { until: Until::LastWin, .. });
    let (mut wins, is_over) = find_wins(choices, prepared, needs_only_first);
    if choices.zero_score == ZeroScore::IsForgotten {
        wins.retain(|win| win.unmarked > 0 && prepared.game.draws.on_turn(win.turn) > 0);
    }
    let Some(&SeenWin { turn: last_win, .. }) = wins.last() else { return Prediction::default() };
    match choices.order {
        Order::Winning => {}
        Order::File => wins.sort_by_key(|win| win.board),
        Order::Text(from) => wins.sort_by_cached_key(|win| (win.turn - 1 + from).to_string()),
    }

    let win = if is_last { wins[wins.len() - 1] } else { wins[0] };
    let neighbour = if is_last { wins.iter().nth_back(1) } else { wins.get(1) };
    let answer = score(choices, prepared, win, neighbour.filter(|_| is_last), last_win);
    // Where the mistake itself has made a tie, solvers differ on which board they take.
    let is_tied = neighbour.is_some_and(|other| other.turn == win.turn);
    let has_other_lines = choices.diagonals.contains(&true) || !choices.missed_lines.is_empty();
    let is_open = is_tied && (has_other_lines || matches!(choices.order, Order::Text(_)));
    Prediction { answer, is_sure: answer.is_some() && !is_open && (is_over || !needs_all) }
}

/// The wins in the order that they are seen, and whether the game ends as the solver expects.
fn find_wins(choices: &Loop, prepared: &Prepared, needs_only_first: bool) -> (Vec<SeenWin>, bool) {
    let Prepared { game, hits, hits_on, totals, .. } = prepared;
    let mut table = GameState::new(choices, prepared);
    if choices.zero == Zero::StartsMarked {
        for ((board, row, column), _) in
            game.boards().indexed_iter().filter(|(_, number)| **number == 0)
        {
            table.mark(&Hit {
                board: board as u32,
                row: row as u16,
                column: column as u16,
                number: 0,
            });
        }
    }
    table.boards[0].is_out = choices.drops_first_board;
    table.boards[totals.len() - 1].is_out |= choices.drops_last_board;
    let count = table.boards.iter().filter(|board| !board.is_out).count();
    let mut hits = hits.as_slice();
    let mut wins = Vec::new();
    let mut winners = 0;
    let mut lines = 0;
    for (turn, &draw) in (1..NEVER).zip(game.draws()) {
        let now = hits.split_off(..hits_on[turn as usize - 1]).unwrap_or_default();
        let now = if draw == 0 && choices.zero != Zero::Plain { &[] } else { now };
        let before = wins.len();
        table.play_turn(turn, draw, now, &mut wins);
        // The win that brings the count of lines up to that of the boards, and whether exactly so.
        let mut counted_out = None;
        for (position, win) in wins.iter().enumerate().skip(before) {
            let board = &mut table.boards[win.board];
            winners += usize::from(!std::mem::replace(&mut board.has_won, true));
            board.is_out = choices.ending == LoopEnd::NoBoardLeft;
            let is_counted =
                choices.counting != Counting::LinesOfNextToLast || winners + 1 == count;
            lines += 1 + usize::from(board.is_crossed && is_counted);
            counted_out = counted_out.or((lines >= count).then_some((position, lines == count)));
        }
        if let Some((position, is_exact)) =
            counted_out.filter(|_| choices.counting != Counting::Boards)
        {
            if choices.counting != Counting::LinesOfEachDraw {
                wins.truncate(position + 1);
            }
            return (wins, is_exact || choices.counting != Counting::LinesExactly);
        }
        let is_over = match choices.ending {
            LoopEnd::NoBoardLeft | LoopEnd::AllHaveWon => winners == count,
            LoopEnd::NoDrawLeft => false,
            LoopEnd::AsManyWinsAsBoards { .. } => wins.len() >= count,
        };
        if is_over {
            if choices.ending == (LoopEnd::AsManyWinsAsBoards { at_once: true }) {
                wins.truncate(count);
            }
            return (wins, true);
        }
        if needs_only_first && !wins.is_empty() {
            break;
        }
    }
    (wins, choices.ending == LoopEnd::NoDrawLeft)
}

/// `before` is the win before this one, if this is the last.
fn score(
    choices: &Loop,
    prepared: &Prepared,
    win: SeenWin,
    before: Option<&SeenWin>,
    last_win: Turn,
) -> Option<i128> {
    let Prepared { game, totals, .. } = prepared;
    let unmarked_on = |turn| game.board(win.board as u64 + 1).unmarked_sum(turn);
    let (unmarked, turn) = match (choices.scoring, before) {
        (Scoring::Late { until, by_own_draw }, _) => {
            let turn = match until {
                Until::NextDraw => win.turn + 1,
                Until::LastWin => last_win,
                Until::LastDraw => game.draws().len() as Turn,
            };
            (unmarked_on(turn), if by_own_draw { win.turn } else { turn })
        }
        (Scoring::LastWhenAlone { after, in_file_order }, Some(before)) => {
            let is_behind = in_file_order && win.board > before.board;
            (unmarked_on(before.turn + after - Turn::from(is_behind)), before.turn + after)
        }
        _ => (win.unmarked, win.turn),
    };
    let sum = if choices.sums_marked { totals[win.board] - unmarked } else { unmarked };
    let score = i128::from(sum) * i128::from(*game.draws().get(turn as usize - 1)?);
    Some(match choices.width {
        Width::Enough => score,
        Width::Unsigned16 => (score as u16).into(),
        Width::Signed16 => (score as i16).into(),
    })
}

impl<'a> GameState<'a> {
    fn new(choices: &'a Loop, prepared: &'a Prepared) -> Self {
        let size = prepared.game.size();
        let counts = Line::all(size)
            .map(|line| !choices.missed_lines.contains(&line))
            .chain(choices.diagonals);
        // A line that does not count needs more marks than it has cells.
        let needs: Vec<u16> = counts.map(|counts| size as u16 + u16::from(!counts)).collect();
        let needs_per_board = needs.len();
        let mut needs = needs.repeat(prepared.totals.len());
        if let Zero::Dropped { moves_board, short_row_wins, short_column_wins } = choices.zero {
            for (needs, zero) in needs.chunks_mut(needs_per_board).zip(&prepared.zeros) {
                let Some(zero) = zero else { continue };
                let short_row = if moves_board { size - 1 } else { zero / size };
                needs[short_row] -= u16::from(short_row_wins);
                needs[2 * size - 1] -= u16::from(short_column_wins);
            }
        }
        let boards = prepared
            .totals
            .iter()
            .map(|&unmarked| BoardState { unmarked, ..BoardState::default() })
            .collect();
        Self {
            choices,
            zeros: &prepared.zeros,
            size,
            boards,
            needs,
            needs_per_board,
            with_lines: Vec::new(),
        }
    }

    /// The row and the column in which the solver has a cell.
    #[inline]
    fn as_parsed(&self, hit: &Hit) -> (u16, u16) {
        if let Zero::Dropped { moves_board, .. } = self.choices.zero
            && let Some(zero) = self.zeros[hit.board as usize]
        {
            let cell = usize::from(hit.row) * self.size + usize::from(hit.column);
            if cell > zero && (moves_board || zero / self.size == usize::from(hit.row)) {
                return (((cell - 1) / self.size) as u16, ((cell - 1) % self.size) as u16);
            }
        }
        (hit.row, hit.column)
    }

    /// Gives one draw to each board in play, and adds those that are seen to win. Only a board that
    /// has the number, or already has a line, can do anything, so the others are not visited.
    fn play_turn(&mut self, turn: Turn, draw: u32, mut hits: &[Hit], wins: &mut Vec<SeenWin>) {
        let Loop { after_winner, zero_score, starts_on, .. } = *self.choices;
        let before = wins.len();
        let mut waiting = std::mem::take(&mut self.with_lines).into_iter().peekable();
        let mut after_a_winner = None;
        loop {
            let hit = hits.first().map_or(usize::MAX, |hit| hit.board as usize);
            let board = waiting.next_if(|&waiting| waiting <= hit).unwrap_or(hit);
            let Some(state) = self.boards.get(board) else { return };
            let len = hits.iter().take_while(|hit| hit.board as usize == board).count();
            let of_board = hits.split_off(..len).unwrap_or_default();
            if state.is_out {
                continue;
            }
            let is_next = after_a_winner == Some(board);
            let (is_marked, is_checked) = match after_winner {
                AfterWinner::StopsMarking if wins.len() > before => (false, false),
                AfterWinner::StopsChecking if wins.len() > before => (true, false),
                AfterWinner::SkipsNextMark if is_next => (false, false),
                AfterWinner::SkipsNextCheck if is_next => (true, false),
                _ => (true, turn >= starts_on),
            };
            let seen = self.mark_and_check(board, if is_marked { of_board } else { &[] });
            let is_ignored =
                |unmarked| zero_score == ZeroScore::IsNoWin && (unmarked == 0 || draw == 0);
            let won = seen.filter(|&unmarked| is_checked && !is_ignored(unmarked));
            if self.boards[board].has_line {
                self.with_lines.push(board);
            }
            if let Some(unmarked) = won {
                if after_winner == AfterWinner::Overwrites {
                    wins.truncate(before);
                }
                wins.push(SeenWin { board, turn, unmarked });
                after_a_winner =
                    (board + 1..self.boards.len()).find(|&next| !self.boards[next].is_out);
            }
        }
    }

    /// Marks a board, and gives its unmarked sum if a check would see it win.
    #[inline]
    fn mark_and_check(&mut self, index: usize, hits: &[Hit]) -> Option<u64> {
        let before = self.boards[index];
        self.boards[index].unseen_line = None;
        let mut completes = false;
        for hit in hits {
            completes |= self.mark(hit);
        }
        let after = self.boards[index];
        let is_looked_at = match self.choices.look {
            Look::Everywhere => true,
            Look::AtBoardsJustMarked => !hits.is_empty(),
            Look::AtLinesJustMarked => completes,
        };
        match self.choices.check {
            _ if !is_looked_at => None,
            Check::After => after.has_line.then_some(after.unmarked),
            Check::Before => before.has_line.then_some(before.unmarked),
            Check::During { by_rows, scores_at_once } => {
                let is_ahead = |hit: &&Hit| {
                    before
                        .unseen_line
                        .is_some_and(|line| line < if by_rows { hit.row } else { hit.column })
                };
                let unreached: u64 =
                    hits.iter().filter(is_ahead).map(|hit| u64::from(hit.number)).sum();
                let is_seen = before.has_line || after.has_line && after.unseen_line.is_none();
                is_seen.then_some(after.unmarked + if scores_at_once { unreached } else { 0 })
            }
        }
    }

    /// Marks a cell, and says whether that completes a line.
    #[inline]
    fn mark(&mut self, hit: &Hit) -> bool {
        let Hit { board, number, .. } = *hit;
        let (row, column) = self.as_parsed(hit);
        let size = self.size;
        let needs = &mut self.needs[board as usize * self.needs_per_board..];
        let mut completes = |line: usize| {
            needs[line] = needs[line].wrapping_sub(1);
            needs[line] == 0
        };
        let by_row = completes(row.into());
        let by_column = completes(size + usize::from(column));
        let by_diagonal = (row == column && completes(2 * size))
            | (usize::from(row + column) == size - 1 && completes(2 * size + 1));
        let board = &mut self.boards[board as usize];
        board.unmarked -= u64::from(number);
        board.is_crossed |= by_row && by_column;
        board.has_line |= by_row || by_column || by_diagonal;
        board.unseen_line = match self.choices.check {
            Check::During { by_rows: true, .. } if by_column && !by_row && column < row => {
                Some(column)
            }
            Check::During { by_rows: false, .. } if by_row && !by_column && row < column => {
                Some(row)
            }
            _ => None,
        };
        by_row || by_column || by_diagonal
    }
}
