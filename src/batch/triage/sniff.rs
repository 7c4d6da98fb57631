//! What a file holds, going by its start. A file that a solver takes is never sniffed.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::batch::inputs::archive::is_archive;
use crate::bingo::{self, halves};
use crate::cards;
use crate::encoding::ascii_compatible;
use crate::game::WHOLE_TEXT_BYTES;

/// A server's refusal is a sentence or two.
const LONGEST_REFUSAL: usize = 300;

/// A file of boards has its first within so many bytes.
const FIRST_BOARD_BYTES: usize = 1200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// A game, sound or broken. Other puzzles start with lists and rows too, but have no whole board.
    Bingo {
        has_whole_board: bool,
    },
    Cards,
    OnlyBoards,
    OnlyDraws,
    Blank,
    /// What is there in place of an input that could not be had.
    Locked(Lock),
    Archive,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lock {
    GitCrypt,
    GitLfs,
    NotLoggedIn,
    TooEarly,
}

impl Content {
    pub fn of(start: &[u8]) -> Self {
        let text = &*ascii_compatible(start);
        if let Some(lock) = Lock::of(start, text) {
            Self::Locked(lock)
        } else if is_archive(start) {
            Self::Archive
        } else if start.len() <= WHOLE_TEXT_BYTES && text.trim_ascii().is_empty() {
            Self::Blank
        } else if bingo::is_game(text) {
            Self::Bingo { has_whole_board: halves::has_whole_board(text) }
        } else if cards::is_game(text) {
            Self::Cards
        } else if halves::is_only_boards(&text[..text.len().min(FIRST_BOARD_BYTES)]) {
            Self::OnlyBoards
        } else if halves::is_only_draws(text) {
            Self::OnlyDraws
        } else {
            Self::Other
        }
    }

    /// Sniffs so many bytes of a regular file. Anything else could not be read a second time.
    pub fn of_file(path: &Path, bytes: usize) -> Option<Self> {
        let file = (path != Path::new("-") && path.is_file()).then(|| File::open(path))?.ok()?;
        let mut start = Vec::new();
        file.take(bytes as u64).read_to_end(&mut start).ok()?;
        Some(Self::of(&start))
    }

    /// The name of the game that it is.
    pub fn game(self) -> Option<&'static str> {
        match self {
            Self::Bingo { .. } => Some("bingo"),
            Self::Cards => Some("cards"),
            _ => None,
        }
    }

    /// Whether it has what no other puzzle's input has.
    pub fn is_much_of_a_game(self) -> bool {
        matches!(self, Self::Bingo { has_whole_board: true } | Self::Cards)
    }
}

impl Lock {
    fn of(bytes: &[u8], text: &[u8]) -> Option<Self> {
        let short = if bytes.len() < LONGEST_REFUSAL { text } else { &[] };
        let reply = String::from_utf8_lossy(short).trim().to_lowercase();
        // Source code that fetches inputs quotes these replies.
        let is_sentence =
            reply.starts_with(char::is_alphabetic) && !reply.contains(['\n', '"', '=', '(']);
        let locks = [
            (bytes.starts_with(b"\0GITCRYPT"), Self::GitCrypt),
            (bytes.starts_with(b"version https://git-lfs"), Self::GitLfs),
            (is_sentence && reply.contains("please log in"), Self::NotLoggedIn),
            (is_sentence && reply.contains("before it unlocks"), Self::TooEarly),
        ];
        locks.into_iter().find_map(|(fits, lock)| fits.then_some(lock))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_content_is_known_in_utf_8_and_utf_16() {
        let draws = Vec::from_iter((0..20).map(|draw| draw.to_string())).join(",");
        for (text, content) in [
            ("3,4,1\n\n1 2\n3 4\n", Content::Bingo { has_whole_board: true }),
            ("3,4,1\n\n1 2\n", Content::Bingo { has_whole_board: false }),
            ("Comet [] [█][5*] [] Cupid", Content::Cards),
            ("1 2 3\n4 5 6\n7 8 9\n", Content::OnlyBoards),
            (&draws, Content::OnlyDraws),
            (&draws.replace(',', ";"), Content::OnlyDraws),
            (" \r\n", Content::Blank),
            ("Please log in first.\n", Content::Locked(Lock::NotLoggedIn)),
            ("if reply == 'please log in': fail()", Content::Other),
        ] {
            let utf_16: Vec<_> =
                format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
            assert_eq!([text.as_bytes(), &utf_16].map(Content::of), [content; 2], "{text}");
        }
    }
}
