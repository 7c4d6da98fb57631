//! A game told to a person: boards as grids, with their marks and the arithmetic of their scores.

use console::Style;
use ndarray::Array2;

use crate::bingo::{Board, Engine, Game, Line, Outcome, Turn};
use crate::text::{self, counted};

/// What to show in place of the deciding boards at the moments when they win.
#[derive(Clone, Copy, Default)]
pub struct Focus {
    pub board: Option<u64>,
    pub turn: Option<Turn>,
}

/// Tells a game. `board` must have the deciding boards, and the one in focus.
pub fn game<'a>(
    outcome: &Outcome,
    focus: Focus,
    board: impl Fn(u64) -> Board<'a>,
    colour: bool,
) -> String {
    let Outcome { size, boards, draws, winners, .. } = *outcome;
    let mut text = format!(
        "{} of {size}×{size}, {}, {}.\n",
        counted(boards, "board"),
        counted(draws, "draw"),
        counted(winners, "winner")
    );
    if let Some(note) = text::title_note(outcome.title_lines) {
        text += &format!("Note: {note}.\n");
    }
    if focus.board.is_none() && winners == 0 {
        return text + "No board wins. Use --board N to see how far one gets.\n";
    }
    text += "(n) is marked and [n] is on a complete line.\n";
    let show = |number| moment(number, board(number), focus.turn, colour);
    if let Some(number) = focus.board {
        return text + "\nThis is " + &show(number);
    }
    let ends =
        [("First", outcome.first, outcome.first_ties), ("Last", outcome.last, outcome.last_ties)];
    for (part, (end, win, ties)) in (1..).zip(ends) {
        if part == 2 && winners == 1 {
            return text + "\nIt is also the last to win (part 2).\n";
        }
        let Some(win) = win else { continue };
        text += &format!("\n{end} to win (part {part}): {}", show(win.board));
        if ties > 0 {
            let others = counted(ties, "other board");
            text += &format!("  It ties with {others} on that draw; file order decides.\n");
        }
    }
    text
}

/// Tells a game, and each wrong answer that is the score of just one board at some turn.
pub fn failed_game(failed: &Game, wrong: &[u128], colour: bool) -> String {
    let outcome = failed.solve(Engine::default());
    let mut text = game(&outcome, Focus::default(), |number| failed.board(number), colour);
    for &answer in wrong.iter().filter(|&&answer| answer > 0) {
        let mut sources = failed.moments_scoring(answer);
        if let (Some((number, turn)), None) = (sources.next(), sources.next()) {
            let source = moment(number, failed.board(number), Some(turn), colour);
            text += &format!("\nYour {answer} is the score of {source}");
        }
    }
    text
}

/// The boards and turns that would score a number, those nearest to a win first.
pub fn moments_scoring(game: &Game, score: u128, colour: bool) -> String {
    const MOST: usize = 4;
    let outcome = game.solve(Engine::default());
    let is_deciding =
        |number| [outcome.first, outcome.last].iter().flatten().any(|win| win.board == number);
    let mut moments: Vec<_> = game.moments_scoring(score).collect();
    moments.sort_by_cached_key(|&(number, turn)| {
        let distance = game.board(number).win().map_or(Turn::MAX, |(won, _)| won.abs_diff(turn));
        (!is_deciding(number) && distance > 0, distance)
    });
    let Some((&(number, turn), others)) = moments.split_first() else {
        return "No board would score it on any turn.\n".to_owned();
    };
    let mut text =
        format!("It is the score of {}", moment(number, game.board(number), Some(turn), colour));
    if !others.is_empty() {
        let mut shown: Vec<_> = others
            .iter()
            .take(MOST)
            .map(|(number, turn)| format!("board {number} on turn {turn}"))
            .collect();
        shown.extend((others.len() > MOST).then(|| counted(others.len() - MOST, "other")));
        text += &format!("\nIt is also the score of {}.\n", text::listed(&shown, "and"));
    }
    text
}

/// A board after `turn`, or else when it wins, or else when the draws end.
fn moment(number: u64, board: Board, turn: Option<Turn>, colour: bool) -> String {
    let win = board.win();
    let turn = turn.or(win.map(|(turn, _)| turn)).unwrap_or(board.draws.numbers().len() as Turn);
    let when = match turn {
        0 => "before the first draw".to_owned(),
        _ => format!("on turn {turn}, which draws {}", board.draws.on_turn(turn)),
    };
    let fate = match win {
        Some((won, line)) if won == turn => format!("it wins with {line}"),
        Some((won, line)) if won < turn => format!("it already won on turn {won}, with {line}"),
        Some((won, line)) => format!("it has not won yet, and will on turn {won}, with {line}"),
        None => "it never wins".to_owned(),
    };
    let mut text = format!("board {number} {when}; {fate}.\n\n{}\n", grid(board, turn, colour));
    text += &unmarked_sum(board, turn);
    if turn > 0 {
        let label = if win.is_some_and(|(won, _)| won == turn) { "score" } else { "would score" };
        let factors = format!("{} × {}", board.unmarked_sum(turn), board.draws.on_turn(turn));
        text += &format!("  {label}: {factors} = {}\n", board.score(turn));
    }
    text
}

fn grid(board: Board, turn: Turn, colour: bool) -> String {
    let size = board.size();
    let mut is_complete = Array2::from_elem((size, size), false);
    for line in Line::all(size).filter(|&line| board.line_turn(line) <= turn) {
        line.cells(size).for_each(|cell| is_complete[cell] = true);
    }
    let width = board.cells.iter().max().map_or(1, |largest| largest.to_string().len());
    let cell = |cell: (usize, usize)| {
        let (style, open, close) = match (is_complete[cell], board.is_marked(cell, turn)) {
            (true, _) => (Style::new().green().bold(), '[', ']'),
            (_, true) => (Style::new().yellow(), '(', ')'),
            _ => (Style::new(), ' ', ' '),
        };
        let text = format!("{open}{:>width$}{close}", board.cells[cell]);
        style.force_styling(colour).apply_to(text).to_string()
    };
    let row = |row| {
        let cells: Vec<_> = (0..size).map(|column| cell((row, column))).collect();
        format!("  {}\n", cells.join(" ").trim_end())
    };
    (0..size).map(row).collect()
}

/// The unmarked sum, with its terms if they are few enough to read.
fn unmarked_sum(board: Board, turn: Turn) -> String {
    let terms: Vec<_> = board.unmarked(turn).map(|number| number.to_string()).collect();
    let terms =
        if (2..=25).contains(&terms.len()) { terms.join("+") + " = " } else { String::new() };
    format!("  unmarked: {terms}{}\n", board.unmarked_sum(turn))
}
