//! The places in the plain game loop where a solver can go wrong, and the ways in which it can.

use crate::bingo::{Line, Turn};

/// The choices in the loop. Every default is the right one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Loop {
    pub drops_first_board: bool,
    pub drops_last_board: bool,
    pub missed_lines: Vec<Line>,
    /// Whether the falling diagonal wins, and the rising one.
    pub diagonals: [bool; 2],
    pub zero: Zero,
    pub check: Check,
    pub look: Look,
    /// The first turn on which boards are checked.
    pub starts_on: Turn,
    pub after_winner: AfterWinner,
    pub ending: LoopEnd,
    pub counting: Counting,
    pub zero_score: ZeroScore,
    pub order: Order,
    pub keeps_no_first: bool,
    pub scoring: Scoring,
    pub sums_marked: bool,
    pub width: Width,
}

impl Loop {
    /// The same loop, but looking for wins only in some places, if those are given.
    pub fn looking(&mut self, look: Option<Look>) -> &mut Self {
        self.look = look.unwrap_or(self.look);
        self
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Zero {
    #[default]
    Plain,
    StartsMarked,
    NeverMarked,
    /// It is lost while parsing, so the numbers after it move up, and one row and one column are short.
    Dropped {
        /// Whether those of the whole board move, or only those of its row.
        moves_board: bool,
        short_row_wins: bool,
        short_column_wins: bool,
    },
}

/// When a board is checked, as against when it is marked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Check {
    #[default]
    After,
    Before,
    /// Marks row `i` and then checks row and column `i`, or the other way round. It may score a
    /// win at once, before the rest of the board is marked.
    During {
        by_rows: bool,
        scores_at_once: bool,
    },
}

/// Where a solver looks for a win. It matters only once a win has been missed or seen twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Look {
    #[default]
    Everywhere,
    AtBoardsJustMarked,
    AtLinesJustMarked,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AfterWinner {
    #[default]
    GoesOn,
    StopsChecking,
    StopsMarking,
    /// Each winner of a draw overwrites the one before, and only the survivor is taken out.
    Overwrites,
    SkipsNextCheck,
    SkipsNextMark,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LoopEnd {
    /// Winners are taken out. In the rest they stay, and win again.
    #[default]
    NoBoardLeft,
    NoDrawLeft,
    /// It stops there at once, or at the end of that draw.
    AsManyWinsAsBoards {
        at_once: bool,
    },
    AllHaveWon,
}

/// What is counted to tell when every board has won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Counting {
    #[default]
    Boards,
    /// Full lines, until the line that makes as many as there are boards.
    Lines,
    /// The count is looked at only after each draw.
    LinesOfEachDraw,
    /// It is looked at after each board, and must be exact, so it can be jumped over.
    LinesExactly,
    /// A winner is taken out at its first line, and its second scores if one board is then left.
    LinesOfNextToLast,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ZeroScore {
    #[default]
    Counts,
    IsNoWin,
    IsForgotten,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    Winning,
    File,
    /// By the text of the turn, counted from this.
    Text(Turn),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scoring {
    #[default]
    OnWinning,
    /// The winner is marked until later, and then multiplied by its own draw or by the latest.
    Late { until: Until, by_own_draw: bool },
    /// The last board is scored so many draws after the one before it wins. It may have been
    /// marked only if it comes earlier in the file.
    LastWhenAlone { after: Turn, in_file_order: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    NextDraw,
    LastWin,
    LastDraw,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Width {
    #[default]
    Enough,
    Unsigned16,
    Signed16,
}
