//! One puzzle-sized game from memory, on one core, beside the `advent-of-code` crate.
//!
//! Each solver plays the same 256 games, so that the CPU cannot learn their branches. The solvers
//! take turns, and since noise only ever adds time, each one's least time counts.

use std::hint::black_box;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use dauber::bingo::internals::{Isa, Scratch, SolveOptions};
use dauber::bingo::{self, BingoSolver, Engine, Generator, Profile, Shape};
use dauber::rayon::prelude::*;

const GAMES: usize = 256;
const ROUNDS: usize = 101;

struct Contender<'a> {
    name: String,
    play_all: Box<dyn FnMut() + 'a>,
    least: Duration,
}

fn contender<'a, G, R>(
    name: &str,
    games: &'a [G],
    mut solve: impl FnMut(&G) -> R + 'a,
) -> Contender<'a> {
    let play_all = move || {
        for game in games {
            black_box(solve(black_box(game)));
        }
    };
    Contender { name: name.to_owned(), play_all: Box::new(play_all), least: Duration::MAX }
}

fn main() {
    let generator = Generator::new(Profile::Puzzle, Shape::default(), 1).unwrap();
    let parsed: Vec<_> = generator.games(0..GAMES).unwrap().collect();
    let games: Vec<_> = parsed.iter().map(ToString::to_string).collect();
    let trimmed: Vec<_> =
        games.iter().map(|game| game.replace("  ", " ").replace("\n ", "\n")).collect();
    let spaced: Vec<_> = trimmed.iter().map(|game| game.replace(' ', ", ")).collect();

    let mut contenders = vec![
        contender("advent-of-code", &games, |game| {
            [1, 2].map(|part| advent_of_code::solve(2021, 4, part, game).unwrap())
        }),
        contender("bingo::solve", &games, |game| bingo::solve(game).unwrap()),
        contender("Game::solve", &parsed, |game| game.solve(Engine::Turns)),
        contender("Game::solve, mask", &parsed, |game| game.solve(Engine::Mask)),
    ];

    // As the command runs them, with buffers kept from game to game.
    for isa in Isa::available() {
        let solver =
            |engine| BingoSolver::with_options(SolveOptions { engine, verify: false, isa }, false);
        let parser = solver(Engine::Turns);
        let mut scratch = Scratch::default();
        contenders.push(contender(&format!("{isa}/parse"), &games, move |game| {
            parser.parse_only(game.as_bytes(), &mut scratch).unwrap()
        }));
        for (name, engine, games) in [
            ("turns", Engine::Turns, &games),
            ("mask", Engine::Mask, &games),
            ("turns-trimmed", Engine::Turns, &trimmed),
            ("turns-line-by-line", Engine::Turns, &spaced),
        ] {
            let solver = solver(engine);
            let mut scratch = Scratch::default();
            contenders.push(contender(&format!("{isa}/parse+{name}"), games, move |game| {
                solver.read(game.as_bytes(), &mut scratch, |_| ControlFlow::Continue(())).unwrap()
            }));
        }
    }

    for _ in 0..ROUNDS {
        for contender in &mut contenders {
            let start = Instant::now();
            (contender.play_all)();
            contender.least = contender.least.min(start.elapsed());
        }
    }
    let peer = contenders[0].least;
    for Contender { name, least, .. } in contenders {
        let micros = least.as_secs_f64() * 1e6 / GAMES as f64;
        println!("{name:36} {micros:8.2} µs {:8.1} times as fast", peer.div_duration_f64(least));
    }
}
