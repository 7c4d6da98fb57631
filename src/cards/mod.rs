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

mod card;
mod deal;
mod explain;
mod generate;
mod parse;
mod play;
pub(crate) mod solver;
mod tokens;
pub(crate) mod trial;

pub use card::Card;
pub use deal::Deal;
pub(crate) use explain::explain;
pub use generate::{Generator, Shape};
pub(crate) use parse::is_game;
pub use play::{PickupTurns, Win};
pub use solver::{CardsSolver, Outcome};
