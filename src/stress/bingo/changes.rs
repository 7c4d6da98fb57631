//! The experiments on a game of bingo: changes that no right solver minds.

use ndarray::s;

use crate::bingo::Game;
use crate::stress::puzzle::{Change, Expectation};

pub fn all() -> Vec<Change<Game>> {
    vec![
        Change {
            apply: |game| renumbered(game, 0),
            // The new number may be wider than the others, and so change the padding.
            control: Some(|game| renumbered(game, *game.numbers().iter().max()?)),
            expectation: Expectation::Passes,
            finding: "The number 0 matters: the solver is right when another number replaces it.",
        },
        Change {
            apply: |game| {
                Game::from_view(game.draws(), game.boards().slice(s![..;-1, .., ..])).ok()
            },
            control: None,
            expectation: Expectation::Differs,
            finding: "The order of the boards matters: the solver's result changes when they are reversed, \
                      and the right answers do not.",
        },
        Change {
            apply: |game| {
                Game::from_view(game.draws(), game.boards().permuted_axes([0, 2, 1])).ok()
            },
            control: None,
            expectation: Expectation::Differs,
            finding: "Where a number is on its board matters: the solver's result changes when rows and \
                      columns are swapped, and the right answers do not.",
        },
    ]
}

/// The same game, with a number that is new to it wherever it had an `old` one.
fn renumbered(game: &Game, old: u32) -> Option<Game> {
    let numbers = || game.draws().iter().chain(game.numbers());
    if !numbers().any(|&number| number == old) {
        return None;
    }
    let new = numbers().max()?.checked_add(1)?;
    let renumbered = |number: u32| if number == old { new } else { number };
    let draws = game.draws().iter().copied().map(renumbered).collect();
    Game::new(draws, game.boards().mapv(renumbered)).ok()
}
