//! Each board's chance of winning first, over a million shuffled draw orders. Ties share a win.

use dauber::Fault;
use dauber::bingo::Game;
use dauber::ndarray::{Array1, Axis};
use dauber::rayon::prelude::*;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;

const ORDERS: u64 = 1_000_000;

/// Each board's share of the first win, when the draws come in the order that `seed` gives.
fn shares(game: &Game, seed: u64) -> Result<Array1<f64>, Fault> {
    let mut draws = game.draws().to_vec();
    draws.shuffle(&mut SmallRng::seed_from_u64(seed));
    let turns = game.with_draws(draws)?.winning_turns();
    let first = turns.iter().flatten().min();
    let is_first = turns.mapv(|turn| f64::from(turn.as_ref() == first));
    Ok(&is_first / is_first.sum())
}

fn main() -> Result<(), Fault> {
    let game = Game::parse(include_str!("../data/bingo/puzzle-1-000000000.txt"))?;
    let no_wins = || Array1::zeros(game.boards().len_of(Axis(0)));
    let wins = (0..ORDERS)
        .into_par_iter()
        .map(|seed| shares(&game, seed))
        .try_reduce(no_wins, |some, others| Ok(some + others))?;

    for (board, wins) in (1..).zip(wins) {
        println!("board {board}: {:.2}%", 100.0 * wins / ORDERS as f64);
    }
    Ok(())
}
