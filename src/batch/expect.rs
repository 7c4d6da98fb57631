//! Known answers, which turn a directory of inputs into a regression suite.

use std::collections::HashMap;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf, is_separator};
use std::sync::atomic::{AtomicBool, Ordering};

use super::file_id::FileId;
use super::input::name_of;
use super::report_reader::{ReportReader, invalid_report, whole_number};
use super::triage;
use super::walk::Input;
use crate::fault::{Fault, unreadable};
use crate::game::{Date, FileSolver, Layout, Scored, Status};
use crate::text::{self, counted, quoted};

/// What one game should come to. What is `None` is not compared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Known {
    status: Option<Status>,
    answers: Vec<Option<u128>>,
}

impl Known {
    fn is_something(&self) -> bool {
        self.status.is_some() || self.answers.iter().any(Option::is_some)
    }

    pub fn differences(&self, layout: &Layout, game: &impl Scored) -> Vec<Difference> {
        let status = self.status.filter(|&expected| expected != game.status());
        let status = status.map(|expected| Difference::Status { got: game.status(), expected });
        let answers = layout.answers.iter().zip(&self.answers).zip(game.answers());
        let answers = answers.filter_map(|((names, known), got)| {
            let expected = known.filter(|&expected| got != Some(expected))?;
            Some(Difference::Answer { column: names[0], got, expected })
        });
        status.into_iter().chain(answers).collect()
    }
}

/// One way in which a game is not what it is known to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are what they are called")]
pub enum Difference {
    /// It has a winner where it should have none, or the other way round.
    Status { got: Status, expected: Status },
    /// The answer in this column of a report differs.
    Answer { column: &'static str, got: Option<u128>, expected: u128 },
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Status { got, expected } => {
                write!(f, "status is {}, expected {}", got.name(), expected.name())
            }
            Self::Answer { column, got: Some(got), expected } => {
                write!(f, "{column} is {got}, expected {expected}")
            }
            Self::Answer { column, got: None, expected } => {
                write!(f, "{column} is empty, expected {expected}")
            }
        }
    }
}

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
        let entries = match &self.0 {
            Source::Listed(list) => list.entries.as_slice(),
            Source::Beside(_) => &[],
        };
        let unseen = entries.iter().filter(|entry| !entry.is_seen.load(Ordering::Relaxed));
        unseen.map(|entry| entry.input.as_str())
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
                beside(&path, layout)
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

/// The answers of a CSV file.
struct List {
    entries: Vec<Entry>,
    by_name: HashMap<PathBuf, usize>,
    by_location: HashMap<Location, usize>,
}

struct Entry {
    input: String,
    known: Known,
    is_seen: AtomicBool,
}

impl List {
    fn read(path: &Path, layout: &Layout) -> Result<Self, Fault> {
        let mut reader = ReportReader::open(path, "input")?;
        let (input, status) =
            (reader.column("input").expect("the header was found by it"), reader.column("status"));
        let columns: Vec<_> = layout
            .answers
            .iter()
            .map(|names| names.iter().find_map(|name| reader.column(name)))
            .collect();
        if columns.iter().all(Option::is_none) {
            let wanted: Vec<_> = layout.answers.iter().map(|names| names.join(" or ")).collect();
            let cause = format!("no column of answers; it needs {}", wanted.join(", or "));
            return Err(reader.file_fault(&cause));
        }

        let (mut list, mut folders) = (
            Self { entries: Vec::new(), by_name: HashMap::new(), by_location: HashMap::new() },
            HashMap::new(),
        );
        while reader.advance()? {
            let answers = columns
                .iter()
                .map(|column| column.map_or(Ok(None), |column| reader.number(column)));
            let status = status.and_then(|column| Status::named(reader.cell(column)));
            let status = status.filter(|status| matches!(status, Status::Ok | Status::NoWinner));
            let known = Known { status, answers: answers.collect::<Result<_, _>>()? };
            if !known.is_something() {
                continue;
            }
            let input = text::lossless(reader.raw_cell(input)).into_owned();
            let (name, index) = (tidy(Path::new(input.trim())), list.entries.len());
            match list.by_name.get(&name).map(|&earlier| &list.entries[earlier]) {
                Some(earlier) if earlier.known == known => continue,
                Some(earlier) if earlier.input == input => {
                    return Err(
                        reader.fault(&format!("{input} is listed twice, with different answers"))
                    );
                }
                _ => {}
            }
            let beside_list = path.with_file_name("").join(&input);
            let folder = folders
                .entry(beside_list.with_file_name(""))
                .or_insert_with_key(|folder| FileId::of_folder(folder));
            list.by_location
                .extend(location(folder.clone(), &beside_list).map(|location| (location, index)));
            list.by_name.entry(name).or_insert(index);
            list.by_name.insert(tidy(Path::new(&input)), index);
            list.entries.push(Entry { input, known, is_seen: AtomicBool::new(false) });
        }
        Ok(list)
    }

    /// Finds an input as it is printed, or else by where it is relative to the list.
    fn mark_seen(&self, path: &Path) -> Option<&Known> {
        let by_location =
            || self.by_location.get(&location(FileId::of_folder(&path.with_file_name("")), path)?);
        let entry = &self.entries
            [*self.by_name.get(&tidy(Path::new(&name_of(path)))).or_else(by_location)?];
        entry.is_seen.store(true, Ordering::Relaxed);
        Some(&entry.known)
    }
}

fn tidy(path: &Path) -> PathBuf {
    path.components().filter(|part| *part != Component::CurDir).collect()
}

/// A folder, and a name in it as reports give it. The name is not followed if it is a link.
type Location = (FileId, String);

fn location(folder: Option<FileId>, path: &Path) -> Option<Location> {
    Some((folder?, text::lossless(path.file_name()?.as_encoded_bytes()).into_owned()))
}

/// Reads a file of answers, one to a line, each perhaps after a label and a colon.
fn beside(path: &Path, layout: &Layout) -> Result<Option<Known>, Fault> {
    const LONGEST: u64 = 1 << 16;
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(LONGEST).read_to_end(&mut bytes)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        read => read.map_err(unreadable)?,
    };
    let text = String::from_utf8_lossy(&text::decode(&bytes)).replace("\r\n", "\n");
    let mut lines: Vec<&str> = text.trim_end().split(['\n', '\r']).map(str::trim).collect();
    // A blank line stands for an unknown answer, unless there are too many lines for that.
    if lines.len() > layout.answers.len() {
        lines.retain(|line| !line.is_empty());
    }
    if lines.len() > layout.answers.len() {
        return Err(invalid_report(format!(
            "too many lines for {}",
            counted(layout.answers.len(), "answer")
        )));
    }
    let answer = |line: &str| match line.rsplit(':').next().unwrap_or(line).trim() {
        "" => Ok(None),
        number => whole_number(number).map(Some).ok_or_else(|| {
            invalid_report(format!("{} is not a whole number", quoted(number.as_bytes())))
        }),
    };
    let known =
        Known { status: None, answers: lines.into_iter().map(answer).collect::<Result<_, _>>()? };
    Ok(known.is_something().then_some(known))
}
