//! Reads one text in every way there is, and insists on one result. The fuzzer uses this too.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::LazyLock;

use dauber::Fault;
use dauber::bingo::internals::{Isa, Scratch, SolveOptions, Workers};
use dauber::bingo::{self, BingoSolver, Engine, Game, Outcome, Win};

static WORKERS: LazyLock<Workers> =
    LazyLock::new(|| Workers::new(NonZeroUsize::new(2).unwrap()).unwrap());

pub type Reading = (Result<Outcome, Fault>, Vec<Option<Win>>);

/// Reads the text whole, or else in chunks of about so many bytes.
pub fn read(text: &[u8], isa: Isa, engine: Engine, chunk_bytes: Option<usize>) -> Reading {
    let reader = BingoSolver::with_options(SolveOptions { engine, verify: false, isa }, true);
    let mut wins = Vec::new();
    let each = |row: bingo::internals::BoardRow| {
        wins.push(row.win);
        ControlFlow::Continue(())
    };
    let outcome = match chunk_bytes {
        None => reader.read(text, &mut Scratch::default(), each),
        Some(bytes) => reader.read_in_chunks(text, bytes, &WORKERS, each),
    };
    (outcome, wins)
}

/// What the general parser makes of the text, once all else has agreed with it.
pub fn agreed(text: &[u8], chunk_bytes: usize) -> Reading {
    let shown = || String::from_utf8_lossy(text);
    let general = read(text, Isa::PLAIN, Engine::Turns, None);
    for isa in Isa::available() {
        assert_eq!(read(text, isa, Engine::Turns, None), general, "{isa}: {:?}", shown());
    }
    // A stream also gives the boards before any damage, and always the same ones.
    let in_one_chunk = read(text, Isa::PLAIN, Engine::Turns, Some(text.len() + 1));
    assert_eq!(in_one_chunk.0, general.0, "{:?}", shown());
    assert!(general.0.is_err() || in_one_chunk.1 == general.1, "{:?}", shown());
    let chunked = read(text, Isa::default(), Engine::Mask, Some(chunk_bytes));
    assert_eq!(chunked, in_one_chunk, "chunks of {chunk_bytes}: {:?}", shown());

    assert_eq!(bingo::solve(text), general.0);
    assert_eq!(
        Game::parse(text).map(|game| game.wins()),
        general.0.clone().map(|_| general.1.clone())
    );
    general
}
