//! One puzzle-sized game from memory, on one core, beside the `advent-of-code` crate.
//!
//! Each benchmark rotates through 256 games, so that the CPU cannot learn their branches.

use std::hint::black_box;
use std::ops::ControlFlow;
use std::process::Command;
use std::{fs, iter};

use criterion::Criterion;
use dauber::bingo::internals::{BingoSolver, Isa, Scratch, SolveOptions};
use dauber::bingo::{self, Engine};

fn games() -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let flags = ["generate", "-q", "--seed=1", "--games=256", "--profile=puzzle", "--out"];
    assert!(
        Command::new(env!("CARGO_BIN_EXE_dauber"))
            .args(flags)
            .arg(folder.path())
            .status()
            .unwrap()
            .success()
    );
    (0..256)
        .map(|index| {
            fs::read_to_string(folder.path().join(format!("puzzle-1-{index:09}.txt"))).unwrap()
        })
        .collect()
}

fn rotate<R>(
    criterion: &mut Criterion,
    name: &str,
    games: &[String],
    mut solve: impl FnMut(&str) -> R,
) {
    let mut games = iter::repeat(games).flatten();
    criterion
        .bench_function(name, |bencher| bencher.iter(|| solve(black_box(games.next().unwrap()))));
}

fn main() {
    let (criterion, games) = (&mut Criterion::default().configure_from_args(), games());
    let trimmed: Vec<_> =
        games.iter().map(|game| game.replace("  ", " ").replace("\n ", "\n")).collect();

    rotate(criterion, "advent-of-code", &games, |game| {
        [1, 2].map(|part| advent_of_code::solve(2021, 4, part, game).unwrap())
    });
    rotate(criterion, "bingo::solve", &games, |game| bingo::solve(game).unwrap());

    // As the command runs them, with buffers kept from game to game.
    let mut scratch = Scratch::default();
    for isa in Isa::available() {
        let reader =
            |engine| BingoSolver::with_options(SolveOptions { engine, verify: false, isa }, false);
        let (turns, mask) = (reader(Engine::Turns), reader(Engine::Mask));
        rotate(criterion, &format!("{isa}/parse"), &games, |game| {
            turns.parse_only(game.as_bytes(), &mut scratch).unwrap()
        });
        for (name, reader, games) in
            [("turns", turns, &games), ("mask", mask, &games), ("turns-trimmed", turns, &trimmed)]
        {
            rotate(criterion, &format!("{isa}/parse+{name}"), games, |game| {
                reader.read(game.as_bytes(), &mut scratch, |_| ControlFlow::Continue(())).unwrap()
            });
        }
    }
    criterion.final_summary();
}
