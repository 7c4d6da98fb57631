//! One puzzle-sized game from memory, on one core, beside the `advent-of-code` crate.
//!
//! Each benchmark rotates through 256 games, so that the CPU cannot learn their branches.

use std::hint::black_box;
use std::ops::ControlFlow;

use criterion::Criterion;
use dauber::bingo::internals::{Isa, Scratch, SolveOptions};
use dauber::bingo::{self, BingoSolver, Engine, Generator, Profile, Shape};
use dauber::rayon::prelude::*;

fn rotate<G, R>(
    criterion: &mut Criterion,
    name: &str,
    games: &[G],
    mut solve: impl FnMut(&G) -> R,
) {
    let mut games = games.iter().cycle();
    criterion
        .bench_function(name, |bencher| bencher.iter(|| solve(black_box(games.next().unwrap()))));
}

fn main() {
    let criterion = &mut Criterion::default().configure_from_args();
    let generator = Generator::new(Profile::Puzzle, Shape::default(), 1).unwrap();
    let parsed: Vec<_> = generator.games(0..256).unwrap().collect();
    let games: Vec<_> = parsed.iter().map(ToString::to_string).collect();
    let trimmed: Vec<_> =
        games.iter().map(|game| game.replace("  ", " ").replace("\n ", "\n")).collect();
    let spaced: Vec<_> = trimmed.iter().map(|game| game.replace(' ', ", ")).collect();

    rotate(criterion, "advent-of-code", &games, |game| {
        [1, 2].map(|part| advent_of_code::solve(2021, 4, part, game).unwrap())
    });
    rotate(criterion, "bingo::solve", &games, |game| bingo::solve(game).unwrap());
    rotate(criterion, "Game::solve", &parsed, |game| game.solve(Engine::Turns));
    rotate(criterion, "Game::solve, mask", &parsed, |game| game.solve(Engine::Mask));

    // As the command runs them, with buffers kept from game to game.
    let mut scratch = Scratch::default();
    for isa in Isa::available() {
        let reader =
            |engine| BingoSolver::with_options(SolveOptions { engine, verify: false, isa }, false);
        let (turns, mask) = (reader(Engine::Turns), reader(Engine::Mask));
        rotate(criterion, &format!("{isa}/parse"), &games, |game| {
            turns.parse_only(game.as_bytes(), &mut scratch).unwrap()
        });
        for (name, reader, games) in [
            ("turns", &turns, &games),
            ("mask", &mask, &games),
            ("turns-trimmed", &turns, &trimmed),
            ("turns-line-by-line", &turns, &spaced),
        ] {
            rotate(criterion, &format!("{isa}/parse+{name}"), games, |game| {
                reader.read(game.as_bytes(), &mut scratch, |_| ControlFlow::Continue(())).unwrap()
            });
        }
    }
    criterion.final_summary();
}
