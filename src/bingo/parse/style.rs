//! How the rows of a file look.

/// What all of a file's boards have in common.
#[derive(Clone, Copy, Debug)]
pub struct RowStyle {
    pub size: usize,
    /// The bytes that the first rows have, or most of them, up to their last number.
    pub row_len: usize,
    /// Blank lines between two rows of one board: 1 in a double-spaced file.
    pub spacing: u64,
    /// Empty spreadsheet columns before each row.
    pub margin: usize,
    /// Whether rows have commas, between their numbers or after them.
    pub has_commas: bool,
    pub padding: Padding,
}

/// What the first rows show of numbers that are shorter than others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Padding {
    Present,
    Absent,
    /// They have too few such numbers.
    Unknown,
}

impl Padding {
    /// The text that [`Self::of`] looks at.
    pub const SAMPLE_BYTES: usize = 512;

    /// With no branch inside a piece of the text, the compiler looks at all of its bytes at once.
    pub fn of(rows: &[u8]) -> Self {
        const PIECE: usize = 32;
        /// More than a few slips would leave.
        const MANY: u8 = 5;
        #[inline(always)]
        fn count(piece: &[u8]) -> (u8, u8) {
            piece.windows(4).fold((0, 0), |(padded, bare), bytes| {
                let (is_gap, is_digit) =
                    (bytes[0].is_ascii_digit() & (bytes[1] == b' '), bytes[3].is_ascii_digit());
                (
                    padded
                        + u8::from(is_gap & ((bytes[2] == b' ') | (bytes[2] == b'0')) & is_digit),
                    bare + u8::from(is_gap & bytes[2].is_ascii_digit() & !is_digit),
                )
            })
        }
        let mut all_bare = 0;
        for at in (0..rows.len()).step_by(PIECE) {
            match rows[at..]
                .first_chunk::<{ PIECE + 3 }>()
                .map_or_else(|| count(&rows[at..]), |piece| count(piece))
            {
                (0, bare) => all_bare = bare.saturating_add(all_bare),
                _ => return Self::Present,
            }
        }
        if all_bare >= MANY { Self::Absent } else { Self::Unknown }
    }
}
