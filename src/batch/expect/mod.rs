//! Known answers, which turn a directory of inputs into a regression suite.

mod beside;
mod known;
mod list;

use std::path::{Path, is_separator};

pub use known::Difference;
use known::Known;
use list::List;

use super::input::name_of;
use super::report_reader::invalid_report;
use super::triage;
use super::walk::Input;
use crate::fault::Fault;
use crate::game::{Date, FileSolver, Layout};

/// The answers that the games of a batch should have.
pub struct KnownAnswers(Source);

enum Source {
    Listed(List),
    /// In the file of the same stem, with this extension.
    Beside(String),
}

impl KnownAnswers {
    /// Reads a CSV file, such as an earlier report, that has the answers to `solver`'s game.
    ///
    /// # Errors
    ///
    /// If it cannot be read, lacks the columns, or has a row that makes no sense.
    pub fn from_report(path: impl AsRef<Path>, solver: &impl FileSolver) -> Result<Self, Fault> {
        Ok(Self(Source::Listed(List::read(path.as_ref(), solver.layout())?)))
    }

    /// Finds each game's answers, one to a line, in the file of the same stem with this extension.
    pub fn beside(extension: impl Into<String>) -> Self {
        Self(Source::Beside(extension.into()))
    }

    /// The inputs that a report lists, but that no batch has come to.
    pub fn unseen(&self) -> impl Iterator<Item = &str> {
        let list = if let Source::Listed(list) = &self.0 { Some(list) } else { None };
        list.into_iter().flat_map(List::unseen)
    }

    /// What is known of an input, which thereby counts as seen.
    pub(super) fn of(&self, path: &Path, layout: &Layout) -> Result<Option<Known>, Fault> {
        match &self.0 {
            Source::Listed(list) => Ok(list.mark_seen(path).cloned()),
            Source::Beside(_) if self.are_in(path) => Ok(None),
            Source::Beside(extension) if extension.contains(is_separator) => {
                Err(invalid_report(format!("{extension:?} is not an extension")))
            }
            Source::Beside(extension) => {
                let path = path.with_extension(extension);
                beside::read(&path, layout)
                    .map_err(|fault| fault.within(name_of(&path)).within("its answers"))
            }
        }
    }

    pub(super) fn mark_seen(&self, path: &Path) {
        if let Source::Listed(list) = &self.0 {
            list.mark_seen(path);
        }
    }

    /// Whether a file is one of those beside the games.
    pub(crate) fn are_in(&self, path: &Path) -> bool {
        matches!(&self.0, Source::Beside(own) if path.extension() == Some(own.as_ref()))
    }

    /// Whether a file that has known answers is thereby claimed to be a game.
    pub(super) fn are_meant_for(&self, input: &Input, _date: Date) -> bool {
        // `day4.py` shares its stem with `day4.out`, though those are not its answers.
        matches!(self.0, Source::Listed(_)) || triage::may_be_input(&input.path)
    }
}
