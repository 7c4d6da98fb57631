//! How the rows of a file look.

/// What all of a file's boards have in common.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    pub size: usize,
    /// The bytes that the first rows have, or most of them, up to their last number.
    pub row_len: usize,
    /// Blank lines between two rows of one board: 1 in a double-spaced file.
    pub spacing: u64,
    /// Empty spreadsheet columns before each row.
    pub margin: usize,
    /// Whether rows have commas, between their numbers or after them.
    pub has_commas: bool,
    pub is_padded: bool,
}
