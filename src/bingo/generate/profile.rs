//! The sorts of game that can be generated, and the flags that each needs.

use clap::ValueEnum;

use crate::bingo::draws::MAX_DRAWS;
use crate::bingo::stack::SIZES;

/// The discriminants go into the seeding, and so must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Profile {
    /// Uniform; winners may tie
    Random = 1,
    /// Uniform among games with no tie for first or last, like the puzzle's
    Puzzle = 2,
    /// The first and the final board of the file decide the answers
    Edges = 3,
    /// Each row and column in turn is the only line that decides
    Lines = 4,
    /// A diagonal fills before any true line
    Diagonal = 5,
    /// An undrawn 0 is all that a line lacks, or 0 is the winning draw
    Zero = 6,
    /// Many boards, neighbours among them, win on the draw before the last win
    Pileup = 7,
    /// Ties for first and for last
    Ties = 8,
    /// Numbers are drawn twice, before and after they matter
    Repeats = 9,
    /// The draws end before some boards, or any, win
    Short = 10,
}

/// How large a game is.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub boards: u64,
    pub size: usize,
    /// The numbers are those below this.
    pub numbers: usize,
}

/// The most draws that [`Profile::Repeats`] adds.
pub const MOST_REPEATS: usize = 8;

impl Profile {
    /// Those that keep every promise that the puzzle's real inputs keep.
    pub const FAIR: [Self; 6] =
        [Self::Puzzle, Self::Edges, Self::Lines, Self::Diagonal, Self::Zero, Self::Pileup];

    pub fn name(self) -> String {
        self.to_possible_value().expect("no profile is hidden").get_name().to_owned()
    }

    /// Refuses a shape in which this profile cannot be built, naming the flag to change.
    pub fn check(self, Shape { boards, size, numbers }: Shape) -> Result<(), String> {
        if !SIZES.contains(&size) {
            return Err(format!("--size must be from 2 to 1000, not {size}"));
        }
        let most_numbers = MAX_DRAWS - if self == Self::Repeats { MOST_REPEATS } else { 0 };
        if numbers > most_numbers {
            return Err(format!(
                "--numbers must be at most {most_numbers}: the limit is 10,000,000 draws"
            ));
        }
        if numbers < size * size {
            return Err(format!("a board of size {size} needs --numbers {} or more", size * size));
        }
        let (least_boards, least_size) = match self {
            Self::Random | Self::Puzzle | Self::Edges | Self::Lines | Self::Repeats => (1, 2),
            Self::Diagonal => (1, 3),
            Self::Zero => (2, 3),
            Self::Short => (2, 2),
            Self::Pileup | Self::Ties => (4, 2),
        };
        // A planned game needs turns to spare before the first win, after the last, and between them.
        let least_numbers =
            if matches!(self, Self::Random | Self::Puzzle) { 0 } else { 3 * size as u64 + 9 };
        let flags = [
            ("--boards", boards, least_boards),
            ("--size", size as u64, least_size),
            ("--numbers", numbers as u64, least_numbers),
        ];
        match flags.into_iter().find(|(_, given, least)| given < least) {
            Some((flag, _, least)) => {
                Err(format!("the {} profile needs {flag} {least} or more", self.name()))
            }
            None => Ok(()),
        }
    }
}
