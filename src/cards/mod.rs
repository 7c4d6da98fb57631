//! Reindeer cards, from Advent of Caching 2024, day 21, by Layan Jethwa.
//!
//! Players take turns to shed a card that matches the face-up card's rank or suit, or else draw.
//! The first with an empty hand wins, and scores the turns times the value of every card they held.
//!
//! ```
//! use dauber::cards::{Deal, PickupTurns};
//!
//! let deal = Deal::parse("Comet [] [█][5*] [] Cupid  Comet: [5O]  Cupid: [KJ]  Deck: [3+]")?;
//! let win = deal.play(PickupTurns::Count).unwrap();
//! assert_eq!((win.winner.as_str(), win.turns, win.score()), ("Comet", 1, 5 * 4));
//! # Ok::<(), dauber::Fault>(())
//! ```

pub(crate) mod card;
pub(crate) mod deal;
mod generate;
mod parse;
mod phrases;
pub(crate) mod play;
pub(crate) mod solver;
mod tokens;

pub use card::Card;
pub use deal::Deal;
pub use generate::{CardsPuzzle, Generator, Shape};
pub(crate) use parse::is_game;
pub use play::{PickupTurns, Win};
pub use solver::{CardsSolver, Outcome};
