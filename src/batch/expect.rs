//! Known answers, which turn a directory of inputs into a regression suite.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use super::name_of;
use super::report_reader::{ReportReader, invalid_report, whole_number};
use crate::fault::{Fault, unreadable};
use crate::game::{Layout, Scored, Status};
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

    /// How a game differs, if it does.
    pub fn difference(&self, layout: &Layout, game: &impl Scored) -> Option<String> {
        let status = self.status.filter(|&status| status != game.status());
        let status = status.map(|status| {
            format!("status is {}, expected {}", game.status().name(), status.name())
        });
        let answers = layout.answers.iter().zip(&self.answers).zip(game.answers()).filter_map(
            |((names, known), got)| {
                let known = known.filter(|&known| got != Some(known))?;
                Some(format!(
                    "{} is {}, expected {known}",
                    names[0],
                    got.map_or("empty".to_owned(), |got| got.to_string())
                ))
            },
        );
        status.into_iter().chain(answers).reduce(|first, second| format!("{first}; {second}"))
    }
}

pub enum Expect {
    Listed(List),
    /// In the file of the same stem, with this extension.
    Beside(String),
}

impl Expect {
    /// What is known of an input, which thereby counts as met.
    pub fn known(&self, path: &Path, layout: &Layout) -> Result<Option<Known>, Fault> {
        match self {
            Self::Listed(list) => Ok(list.mark_seen(path).cloned()),
            Self::Beside(extension)
                if path.extension().is_some_and(|own| own == extension.as_str()) =>
            {
                Ok(None)
            }
            Self::Beside(extension) => {
                let path = path.with_extension(extension);
                beside(&path, layout)
                    .map_err(|fault| fault.within(name_of(&path)).within("its answers"))
            }
        }
    }
}

/// The answers of a CSV file.
pub struct List {
    entries: Vec<Entry>,
    by_name: HashMap<PathBuf, usize>,
    by_location: HashMap<PathBuf, usize>,
}

struct Entry {
    input: String,
    known: Known,
    is_seen: AtomicBool,
}

impl List {
    pub fn read(path: &Path, layout: &Layout) -> Result<Self, Fault> {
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
                .or_insert_with_key(|folder| real_folder(folder));
            list.by_location
                .extend(location(folder, &beside_list).map(|location| (location, index)));
            list.by_name.entry(name).or_insert(index);
            list.by_name.insert(tidy(Path::new(&input)), index);
            list.entries.push(Entry { input, known, is_seen: AtomicBool::new(false) });
        }
        Ok(list)
    }

    /// Finds an input as it is printed, or else by where it is relative to the list.
    pub fn mark_seen(&self, path: &Path) -> Option<&Known> {
        let by_location =
            || self.by_location.get(&location(&real_folder(&path.with_file_name("")), path)?);
        let entry = &self.entries
            [*self.by_name.get(&tidy(Path::new(&name_of(path)))).or_else(by_location)?];
        entry.is_seen.store(true, Ordering::Relaxed);
        Some(&entry.known)
    }

    /// The inputs that are listed, but that the run never came to.
    pub fn unseen(&self) -> impl Iterator<Item = &str> {
        self.entries
            .iter()
            .filter(|entry| !entry.is_seen.load(Ordering::Relaxed))
            .map(|entry| entry.input.as_str())
    }
}

fn tidy(path: &Path) -> PathBuf {
    path.components().filter(|part| *part != Component::CurDir).collect()
}

fn real_folder(folder: &Path) -> Option<PathBuf> {
    fs::canonicalize(Path::new(".").join(folder)).ok()
}

/// The file's own name is as reports give it, and is not followed if it is a link.
fn location(real_folder: &Option<PathBuf>, path: &Path) -> Option<PathBuf> {
    Some(real_folder.as_ref()?.join(&*text::lossless(path.file_name()?.as_encoded_bytes())))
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
