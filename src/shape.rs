//! Why games of some shape cannot be generated.

/// What is wrong with a [`bingo::Shape`](crate::bingo::Shape) or a
/// [`cards::Shape`](crate::cards::Shape). A `field` is the name of one of theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message shows what its fields mean")]
pub enum ShapeError {
    #[error("`{field}` must be from {least} to {most}, not {given}")]
    OutOfRange { field: &'static str, least: usize, most: usize, given: usize },
    #[error("`numbers` must be at most {most}")]
    TooManyNumbers { most: usize },
    #[error("a board of size {size} needs {least} numbers or more")]
    TooFewNumbers { size: usize, least: usize },
    #[error("the {profile} profile needs `{field}` to be {least} or more")]
    TooSmallForProfile { profile: &'static str, field: &'static str, least: u64 },
    #[error("nearly every game of this shape has tied winners")]
    TooManyTies,
    #[error("a game of more than {most} cells is too large to hold")]
    TooManyCells { most: u64 },
    #[error("a hand needs at least one card")]
    EmptyHands,
    #[error("{players} hands of {hand} and a face-up card need {least} decks")]
    TooFewDecks { players: usize, hand: usize, least: usize },
}
