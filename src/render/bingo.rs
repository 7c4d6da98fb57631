//! A game told to a person: boards as grids, with their marks and the arithmetic of their scores.

use std::collections::BTreeMap;
use std::io::Read;
use std::ops::ControlFlow;

use console::Style;
use ndarray::{Array2, ArrayView2, Axis};

use crate::bingo::draws::{Draws, Turn};
use crate::bingo::game::Game;
use crate::bingo::outcome::{Line, Outcome, Win};
use crate::bingo::parse::{CHUNK_BYTES, Chunks};
use crate::bingo::scorer::SolveOptions;
use crate::bingo::solver::{BingoSolver, ChunkResult, RunningTotal, Scratch};
use crate::fault::{Fault, unreadable};
use crate::text::{self, counted};

/// What to show in place of the deciding boards at the moments when they win.
#[derive(Clone, Copy, Default)]
pub struct Focus {
    pub board: Option<u64>,
    pub turn: Option<Turn>,
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Input(#[from] Fault),
    /// The game has no such board or turn.
    #[error("{0}")]
    Focus(String),
}

/// Explains a file of any length, keeping only the boards that may be shown.
pub fn explain(input: impl Read + Send, focus: Focus, colour: bool) -> Result<String, Refusal> {
    let (options, mut scratch, mut buffer) =
        (SolveOptions::default(), Scratch::default(), Vec::new());
    let (head, mut chunks) =
        Chunks::open(text::decoding(input).map_err(unreadable)?, CHUNK_BYTES, options.isa)?;
    let (mut total, mut kept) = (RunningTotal::new(&head), BTreeMap::new());
    let deciding =
        |outcome: &Outcome| [outcome.first, outcome.last].map(|win| win.map(|win| win.board));
    while let Some(cut) = chunks.next(&mut buffer) {
        let before = total.outcome.boards;
        let part = cut.map_or_else(ChunkResult::damaged, |cut| {
            BingoSolver::with_options(options, false).play(
                &head,
                cut.chunk(&buffer),
                &mut scratch,
                |boards, so_far| {
                    let start = so_far.boards - boards.len() as u64;
                    let wanted = deciding(so_far)
                        .into_iter()
                        .chain([focus.board.and_then(|n| n.checked_sub(before))]);
                    for board in
                        wanted.flatten().filter(|board| (start + 1..=so_far.boards).contains(board))
                    {
                        kept.insert(before + board, boards.board((board - start - 1) as usize));
                    }
                },
            )
        });
        total.add(part, |_| ControlFlow::Continue(()))?;
        kept.retain(|&board, _| {
            Some(board) == focus.board || deciding(&total.outcome).contains(&Some(board))
        });
    }

    let outcome = total.outcome;
    if let Some(board) = focus.board.filter(|board| !kept.contains_key(board)) {
        return Err(Refusal::Focus(format!(
            "there is no board {board}; --board goes from 1 to {}",
            outcome.boards
        )));
    }
    if let Some(turn) = focus.turn.filter(|&turn| turn as usize > outcome.draws) {
        return Err(Refusal::Focus(format!(
            "there is no turn {turn}; --turn goes from 0 to {}",
            outcome.draws
        )));
    }
    Ok(Story { draws: &head.draws, colour }.tell(&outcome, focus, |board| kept[&board].clone()))
}

/// Explains a game, and each wrong answer that is the score of just one board at some turn.
pub fn explain_failure(game: &Game, wrong: &[u128], colour: bool) -> String {
    let (story, boards) = (Story { draws: &game.draws, colour }, game.boards());
    let cells = |board: u64| boards.index_axis(Axis(0), board as usize - 1);
    let mut text = story
        .tell(&game.solve(Default::default()), Focus::default(), |board| cells(board).to_owned());
    for &answer in wrong.iter().filter(|&&answer| answer > 0) {
        let moments = (1..=boards.len_of(Axis(0)) as u64)
            .flat_map(|board| story.turns().map(move |turn| (board, turn)));
        let mut sources = moments.filter(|&(board, turn)| {
            let draw = u128::from(game.draws.on_turn(turn));
            answer.is_multiple_of(draw)
                && u128::from(story.unmarked(cells(board), turn)) * draw == answer
        });
        if let (Some((board, turn)), None) = (sources.next(), sources.next()) {
            text += &format!(
                "\nYour {answer} is the score of {}",
                story.board(board, cells(board), Some(turn))
            );
        }
    }
    text
}

struct Story<'a> {
    draws: &'a Draws,
    colour: bool,
}

impl Story<'_> {
    fn tell(&self, outcome: &Outcome, focus: Focus, cells: impl Fn(u64) -> Array2<u32>) -> String {
        let Outcome { size, boards, draws, winners, .. } = *outcome;
        let (boards, draws) = (counted(boards, "board"), counted(draws, "draw"));
        let mut text =
            format!("{boards} of {size}×{size}, {draws}, {}.\n", counted(winners, "winner"));
        if let Some(note) = text::title_note(outcome.title_lines) {
            text += &format!("Note: {note}.\n");
        }
        if focus.board.is_none() && winners == 0 {
            return text + "No board wins. Use --board N to see how far one gets.\n";
        }
        text += "(n) is marked and [n] is on a complete line.\n";
        if let Some(board) = focus.board {
            return text + "\nThis is " + &self.board(board, cells(board).view(), focus.turn);
        }
        let ends = [
            ("First", outcome.first, outcome.first_ties),
            ("Last", outcome.last, outcome.last_ties),
        ];
        for (part, (end, win, ties)) in (1..).zip(ends) {
            if part == 2 && winners == 1 {
                return text + "\nIt is also the last to win (part 2).\n";
            }
            let Some(Win { board, .. }) = win else { continue };
            text += &format!(
                "\n{end} to win (part {part}): {}",
                self.board(board, cells(board).view(), focus.turn)
            );
            if ties > 0 {
                text += &format!(
                    "  It ties with {} on that draw; file order decides.\n",
                    counted(ties, "other board")
                );
            }
        }
        text
    }

    /// A board after `turn`, or else when it wins, or else when the draws end.
    fn board(&self, number: u64, cells: ArrayView2<u32>, turn: Option<Turn>) -> String {
        let (size, last_turn) = (cells.nrows(), self.draws.numbers().len() as Turn);
        let done_on = |line: Line| {
            line.cells(size).map(|at| self.draws.turn_of(cells[at])).max().unwrap_or(0)
        };
        let win = Line::all(size).map(|line| (done_on(line), line)).min_by_key(|&(turn, _)| turn);
        let win = win.filter(|&(turn, _)| turn <= last_turn);
        let turn = turn.or(win.map(|(turn, _)| turn)).unwrap_or(last_turn);

        let moment = match turn {
            0 => "before the first draw".to_owned(),
            _ => format!("on turn {turn}, which draws {}", self.draws.on_turn(turn)),
        };
        let fate = match win {
            Some((won, line)) if won == turn => format!("it wins with {line}"),
            Some((won, line)) if won < turn => format!("it already won on turn {won}, with {line}"),
            Some((won, line)) => format!("it has not won yet, and will on turn {won}, with {line}"),
            None => "it never wins".to_owned(),
        };
        let mut is_complete = Array2::from_elem(cells.dim(), false);
        for line in Line::all(size).filter(|&line| done_on(line) <= turn) {
            line.cells(size).for_each(|at| is_complete[at] = true);
        }
        let (grid, sums) = (self.grid(cells, &is_complete, turn), self.arithmetic(cells, turn));
        let label = if win.is_some_and(|(won, _)| won == turn) { "score" } else { "would score" };
        let score = (turn > 0).then(|| {
            let (unmarked, draw) = (self.unmarked(cells, turn), self.draws.on_turn(turn));
            format!(
                "  {label}: {unmarked} × {draw} = {}\n",
                u128::from(unmarked) * u128::from(draw)
            )
        });
        format!("board {number} {moment}; {fate}.\n\n{grid}\n{sums}{}", score.unwrap_or_default())
    }

    fn grid(&self, cells: ArrayView2<u32>, is_complete: &Array2<bool>, turn: Turn) -> String {
        let width = cells.iter().max().map_or(1, |largest| largest.to_string().len());
        let mut text = String::new();
        for (numbers, complete) in cells.rows().into_iter().zip(is_complete.rows()) {
            let cell = |(&number, &is_complete): (&u32, &bool)| {
                let (style, open, close) = match (is_complete, self.draws.turn_of(number) <= turn) {
                    (true, _) => (Style::new().green().bold(), '[', ']'),
                    (_, true) => (Style::new().yellow(), '(', ')'),
                    _ => (Style::new(), ' ', ' '),
                };
                style
                    .force_styling(self.colour)
                    .apply_to(format!("{open}{number:>width$}{close}"))
                    .to_string()
            };
            let row: Vec<_> = numbers.iter().zip(complete).map(cell).collect();
            text += &format!("  {}\n", row.join(" ").trim_end());
        }
        text
    }

    /// The unmarked sum, with its terms if they are few enough to read.
    fn arithmetic(&self, cells: ArrayView2<u32>, turn: Turn) -> String {
        let unmarked = cells.iter().filter(|&&number| self.draws.turn_of(number) > turn);
        let terms: Vec<_> = unmarked.map(u32::to_string).collect();
        let terms =
            if (2..=25).contains(&terms.len()) { terms.join("+") + " = " } else { String::new() };
        format!("  unmarked: {terms}{}\n", self.unmarked(cells, turn))
    }

    fn unmarked(&self, cells: ArrayView2<u32>, turn: Turn) -> u64 {
        cells
            .iter()
            .filter(|&&number| self.draws.turn_of(number) > turn)
            .map(|&number| u64::from(number))
            .sum()
    }

    fn turns(&self) -> impl Iterator<Item = Turn> {
        1..=self.draws.numbers().len() as Turn
    }
}
