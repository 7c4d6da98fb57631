//! A bingo solver with selectable mistakes, for the stress tests to run.
//!
//! `bingo MODE [PATH]` reads PATH, or else standard input, and prints both parts. Mode `right`
//! makes no mistake. A part that finds no winner prints 0.

use std::{env, fs, io, process};

const SIZE: usize = 5;

const MODES: [&str; 15] = [
    "right",
    // The mistakes that have a diagnosis.
    "diagonals",
    "rows_only",
    "columns_only",
    "last_board_dropped",
    "first_board_dropped",
    "zero_as_mark",
    "one_winner_per_draw",
    "removed_while_looping",
    "winners_keep_winning",
    "sums_marked",
    // Like `removed_while_looping`, but the board passed over misses only its check.
    "removed_while_checking",
    // One way to have `lines_missed`.
    "fifth_column_missed",
    // A mistake that has no diagnosis.
    "previous_draw",
    // Like `fifth_column_missed`, but fails in another way once a board is taken out.
    "hundred_boards",
];

struct Board {
    cells: Vec<u64>,
    marks: Vec<bool>,
}

impl Board {
    fn new(cells: Vec<u64>) -> Board {
        Board { marks: vec![false; cells.len()], cells }
    }

    fn mark(&mut self, draw: u64, mode: &str) {
        for (cell, mark) in self.cells.iter_mut().zip(&mut self.marks) {
            if *cell == draw {
                if mode == "zero_as_mark" {
                    *cell = 0;
                } else {
                    *mark = true;
                }
            }
        }
    }

    fn is_marked(&self, row: usize, column: usize, mode: &str) -> bool {
        let at = row * SIZE + column;
        if mode == "zero_as_mark" { self.cells[at] == 0 } else { self.marks[at] }
    }

    fn has_won(&self, mode: &str) -> bool {
        let marked = |row, column| self.is_marked(row, column, mode);
        let columns = match mode {
            "fifth_column_missed" | "hundred_boards" => SIZE - 1,
            _ => SIZE,
        };
        let row = (0..SIZE).any(|r| (0..SIZE).all(|c| marked(r, c)));
        let column = (0..columns).any(|c| (0..SIZE).all(|r| marked(r, c)));
        match mode {
            "rows_only" => row,
            "columns_only" => column,
            "diagonals" => {
                let falling = (0..SIZE).all(|i| marked(i, i));
                let rising = (0..SIZE).all(|i| marked(i, SIZE - 1 - i));
                row || column || falling || rising
            }
            _ => row || column,
        }
    }

    fn sum(&self, mode: &str) -> u64 {
        let wanted = mode == "sums_marked";
        let cells = self.cells.iter().zip(&self.marks);
        cells.filter(|&(_, &mark)| mark == wanted).map(|(cell, _)| cell).sum()
    }
}

fn parse(text: &str, mode: &str) -> (Vec<u64>, Vec<Board>) {
    let number = |word: &str| word.parse::<u64>().expect("a number");
    let mut lines = text.lines();
    let draws = lines.next().expect("a line of draws").split(',').map(number).collect();

    let mut boards = Vec::new();
    let mut cells = Vec::new();
    for line in lines {
        cells.extend(line.split_whitespace().map(number));
        if line.is_empty() && !cells.is_empty() {
            boards.push(Board::new(cells));
            cells = Vec::new();
        }
    }
    // No blank line follows the final board.
    if !cells.is_empty() && mode != "last_board_dropped" {
        boards.push(Board::new(cells));
    }
    if mode == "first_board_dropped" {
        boards.remove(0);
    }
    (draws, boards)
}

/// Returns the turn and the board's sum for each win, in order.
fn play(draws: &[u64], mut boards: Vec<Board>, mode: &str) -> Vec<(usize, u64)> {
    let mut wins = Vec::new();
    for (turn, &draw) in draws.iter().enumerate() {
        let marks_in_loop = mode == "removed_while_looping";
        if !marks_in_loop {
            for board in &mut boards {
                board.mark(draw, mode);
            }
        }

        let mut i = 0;
        while i < boards.len() {
            if marks_in_loop {
                boards[i].mark(draw, mode);
            }
            if !boards[i].has_won(mode) {
                i += 1;
                continue;
            }
            wins.push((turn, boards[i].sum(mode)));
            if mode != "winners_keep_winning" {
                boards.remove(i);
            }
            match mode {
                "one_winner_per_draw" => break,
                "winners_keep_winning" => i += 1,
                // The next board has just moved into this place, so it is passed over.
                "removed_while_looping" | "removed_while_checking" => i += 1,
                _ => {}
            }
        }
    }
    wins
}

/// Both answers, as a solver with the mistake `mode` gives them.
pub fn solve(text: &str, mode: &str) -> (u64, u64) {
    let (draws, boards) = parse(text, mode);
    if mode == "hundred_boards" && boards.len() != 100 {
        return (0, 0);
    }
    let wins = play(&draws, boards, mode);
    let first = wins.first().map_or(0, |&(turn, sum)| sum * draws[turn]);
    let last = wins.last().map_or(0, |&(turn, sum)| {
        let turn = if mode == "previous_draw" { turn - 1 } else { turn };
        sum * draws.get(turn).unwrap_or(&0)
    });
    (first, last)
}

/// The tests that need a process compile this file as a program.
pub fn main() -> io::Result<()> {
    let mut args = env::args().skip(1);
    let Some(mode) = args.next().filter(|mode| MODES.contains(&mode.as_str())) else {
        eprintln!("usage: bingo MODE [PATH]\nmodes: {}", MODES.join(", "));
        process::exit(2);
    };
    let text = match args.next() {
        Some(path) => fs::read_to_string(path)?,
        None => io::read_to_string(io::stdin())?,
    };
    let (first, last) = solve(&text, &mode);
    println!("Part 1: {first}");
    println!("Part 2: {last}");
    Ok(())
}
