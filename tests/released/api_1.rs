//! Every public item of commit 79aab20, used as a program written against it would.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe};

use dauber::bingo::{self, Engine, Game, Line, Outcome};
use dauber::cards::{self, Deal, PickupTurns};
use dauber::ndarray::{ArrayView3, array};
use dauber::{Fault, Place};

use crate::harness::{BINGO, CARDS};

fn plain<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
fn comparable<T: Eq>() {}
fn small<T: Copy + Eq>() {}
fn shown<T: Display>() {}

/// This is checked by being compiled.
const _: &[fn()] = &[
    plain::<(Fault, Place, Engine, Game, Line, Outcome, bingo::Win)>,
    plain::<(Deal, PickupTurns, cards::Win)>,
    comparable::<(Fault, Outcome, Deal, cards::Win)>,
    small::<(Place, Engine, Line, bingo::Win, PickupTurns)>,
    shown::<Game>,
    shown::<Line>,
    shown::<Deal>,
];

#[test]
fn bingo_is_as_it_was() {
    let game = Game::new::<u8>(vec![1, 2], array![[[1, 2], [3, 4]]]).unwrap();
    let (draws, boards): (&[u32], ArrayView3<u32>) = (game.draws(), game.boards());
    assert_eq!((draws, boards.sum()), (&[1, 2][..], 10));
    let wins: Vec<Option<bingo::Win>> = game.wins();
    let bingo::Win { board, turn, draw, line, unmarked, .. } = wins[0].unwrap();
    assert_eq!((board, turn, draw, unmarked), (1_u64, 2_u32, 2_u32, 7_u64));
    let (Line::Row(number) | Line::Column(number)) = line;
    assert_eq!((number, line.to_string()), (1_usize, "row 1".to_owned()));

    let outcome: Outcome = bingo::solve(BINGO).unwrap();
    for engine in [Engine::Turns, Engine::Mask, Engine::default()] {
        assert_eq!(Game::parse(BINGO).unwrap().solve(engine), outcome);
    }
    let Outcome { size, boards, draws, winners, first, last, .. } = outcome;
    assert_eq!((size, boards, draws, winners), (5_usize, 3_u64, 27_usize, 3_u64));
    assert_eq!([first, last].map(|win| win.unwrap().score()), [4512_u128, 1924]);
    let Outcome { first_ties, last_ties, title_lines, .. } = Outcome::default();
    assert_eq!((first_ties, last_ties, title_lines), (0_u64, 0_u64, 0_usize));
}

#[test]
fn cards_are_as_they_were() {
    let deal = Deal::parse(CARDS).unwrap();
    let win: cards::Win = deal.play(PickupTurns::default()).unwrap();
    let cards::Win { ref winner, turns, pickups, card_sum, .. } = win;
    assert!(deal.players().any(|name: &str| name == winner));
    assert_eq!(win.score(), u64::from(turns) * card_sum);
    for reading in [PickupTurns::Count, PickupTurns::Skip] {
        let uncounted = match reading {
            PickupTurns::Count => 0,
            PickupTurns::Skip => pickups,
        };
        assert_eq!(deal.play(reading).unwrap().turns, turns - uncounted);
    }
    assert_ne!(Deal::default(), deal);
}

#[test]
fn a_fault_is_as_it_was() {
    let fault: Fault = bingo::solve("3,4,1\n\n1 2\n3 A\n").unwrap_err();
    assert_eq!(fault.place(), Some(Place { line: 4, column: 3 }));
    assert_eq!(fault.cause(), "board 1: `A` is not a number");
    assert!(!fault.is_not_a_game() && bingo::solve("hello").unwrap_err().is_not_a_game());
    let boxed: Box<dyn Error + Send + Sync> = fault.into();
    assert!(boxed.to_string().starts_with("line 4, column 3: "));
}
