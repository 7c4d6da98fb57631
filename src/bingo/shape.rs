//! The size of a game.

/// How large a game is. The default is the puzzle's: 100 boards of 5×5, and 100 numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// How many boards there are.
    pub boards: u64,
    /// The length of a board's side.
    pub size: usize,
    /// The numbers are those below this.
    pub numbers: usize,
}

impl Default for Shape {
    fn default() -> Self {
        Self { boards: 100, size: 5, numbers: 100 }
    }
}
