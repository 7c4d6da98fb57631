//! Known answers, which turn a directory of inputs into a regression suite.

mod beside;
mod known;
mod list;

use std::path::Path;

use beside::Beside;
pub use known::Difference;
use known::Known;
use list::List;

use super::inputs::Input;
use crate::fault::Fault;
use crate::game::{Date, FileSolver, Layout};

/// The answers that the games of a batch should have.
pub struct KnownAnswers(Storage);

enum Storage {
    Listed(List),
    Beside(Beside),
}

impl KnownAnswers {
    /// Reads a CSV file, such as an earlier report, that has the answers to `solver`'s game.
    ///
    /// # Errors
    ///
    /// If it cannot be read, lacks the columns, or has a row that makes no sense.
    pub fn from_report(path: impl AsRef<Path>, solver: &impl FileSolver) -> Result<Self, Fault> {
        Ok(Self(Storage::Listed(List::read(path.as_ref(), solver.layout())?)))
    }

    /// Finds each game's answers, one to a line, in the file of the same stem with this extension,
    /// or else in the file of this name in the same folder.
    pub fn beside(extension_or_name: impl Into<String>) -> Self {
        Self(Storage::Beside(Beside::new(extension_or_name.into())))
    }

    /// The inputs that a report lists, but that no batch has come to.
    pub fn unseen(&self) -> impl Iterator<Item = &str> {
        let list = if let Storage::Listed(list) = &self.0 { Some(list) } else { None };
        list.into_iter().flat_map(List::unseen)
    }

    /// What is known of an input, which thereby counts as seen.
    pub(super) fn of(&self, path: &Path, layout: &Layout) -> Result<Option<Known>, Fault> {
        match &self.0 {
            Storage::Listed(list) => Ok(list.mark_seen(path).cloned()),
            Storage::Beside(beside) => beside.find(path, layout),
        }
    }

    pub(super) fn mark_seen(&self, path: &Path) {
        if let Storage::Listed(list) = &self.0 {
            list.mark_seen(path);
        }
    }

    /// Whether a file is one of those beside the games.
    pub(crate) fn are_in(&self, path: &Path) -> bool {
        matches!(&self.0, Storage::Beside(beside) if beside.holds_answers(path))
    }

    /// Whether a file that has known answers is thereby claimed to be a game.
    pub(super) fn are_meant_for(&self, input: &Input, date: Date) -> bool {
        match &self.0 {
            Storage::Listed(_) => true,
            Storage::Beside(beside) => beside.are_meant_for(input, date),
        }
    }
}
