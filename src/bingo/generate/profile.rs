//! The sorts of game that can be generated, and the shapes that each needs.

use crate::bingo::Shape;
use crate::bingo::draws::MAX_DRAWS;
use crate::bingo::stack::SIZES;
use crate::fault::ShapeError;

/// A sort of generated game. A seed gives the same `Random` and `Puzzle` games in every release.
// The discriminants go into the seeding, and so must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Profile {
    /// Uniform; winners may tie.
    Random = 1,
    /// Uniform among games with no tie for first or last, like the puzzle's.
    Puzzle = 2,
    /// The first and the final board of the file decide the answers.
    Edges = 3,
    /// Each row and column in turn is the only line that decides.
    Lines = 4,
    /// A diagonal fills before any true line.
    Diagonal = 5,
    /// An undrawn 0 is all that a line lacks, or 0 is the winning draw.
    Zero = 6,
    /// Many boards, neighbours among them, win on the draw before the last win.
    Pileup = 7,
    /// Ties for first and for last.
    Ties = 8,
    /// Numbers are drawn twice, before and after they matter.
    Repeats = 9,
    /// The draws end before some boards, or any, win.
    Short = 10,
    /// The earliest and the latest wins that a game allows, or the largest scores.
    Extremes = 11,
    /// One draw completes a row and a column of the first, the last or the next-to-last winner.
    Crosses = 12,
}

/// The most draws that [`Profile::Repeats`] adds.
pub const MOST_REPEATS: usize = 8;

impl Profile {
    /// Those that keep every promise that the puzzle's real inputs keep.
    pub(crate) const FAIR: [Self; 8] = [
        Self::Puzzle,
        Self::Edges,
        Self::Lines,
        Self::Diagonal,
        Self::Zero,
        Self::Pileup,
        Self::Extremes,
        Self::Crosses,
    ];

    /// Its name in lower case, which its games' files start with.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Puzzle => "puzzle",
            Self::Edges => "edges",
            Self::Lines => "lines",
            Self::Diagonal => "diagonal",
            Self::Zero => "zero",
            Self::Pileup => "pileup",
            Self::Ties => "ties",
            Self::Repeats => "repeats",
            Self::Short => "short",
            Self::Extremes => "extremes",
            Self::Crosses => "crosses",
        }
    }

    /// Refuses a shape in which this profile cannot be built.
    pub(super) fn check(self, Shape { boards, size, numbers }: Shape) -> Result<(), ShapeError> {
        if !SIZES.contains(&size) {
            let (least, most) = SIZES.into_inner();
            return Err(ShapeError::OutOfRange { field: "size", least, most, given: size });
        }
        let most_numbers = MAX_DRAWS - if self == Self::Repeats { MOST_REPEATS } else { 0 };
        if numbers > most_numbers {
            return Err(ShapeError::TooManyNumbers { most: most_numbers });
        }
        if numbers < size * size {
            return Err(ShapeError::TooFewNumbers { size, least: size * size });
        }
        let (least_boards, least_size) = match self {
            Self::Random | Self::Puzzle | Self::Edges | Self::Lines | Self::Repeats => (1, 2),
            Self::Diagonal => (1, 3),
            Self::Zero => (2, 3),
            Self::Short | Self::Extremes => (2, 2),
            Self::Crosses => (3, 2),
            Self::Pileup | Self::Ties => (4, 2),
        };
        // A planned game needs turns to spare before the first win, after the last, and between them.
        let least_numbers =
            if matches!(self, Self::Random | Self::Puzzle) { 0 } else { 3 * size as u64 + 9 };
        let fields = [
            ("boards", boards, least_boards),
            ("size", size as u64, least_size),
            ("numbers", numbers as u64, least_numbers),
        ];
        match fields.into_iter().find(|(_, given, least)| given < least) {
            Some((field, _, least)) => {
                Err(ShapeError::TooSmallForProfile { profile: self.name(), field, least })
            }
            None => Ok(()),
        }
    }
}
