//! Known answers in a CSV file.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use super::known::Known;
use crate::batch::file_id::FileId;
use crate::batch::input::name_of;
use crate::batch::report_reader::ReportReader;
use crate::fault::Fault;
use crate::game::{Layout, Status};
use crate::text;

pub struct List {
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
                .or_insert_with_key(|folder| FileId::of_folder(folder));
            list.by_location
                .extend(location(folder.clone(), &beside_list).map(|location| (location, index)));
            list.by_name.entry(name).or_insert(index);
            list.by_name.insert(tidy(Path::new(&input)), index);
            list.entries.push(Entry { input, known, is_seen: AtomicBool::new(false) });
        }
        Ok(list)
    }

    /// The inputs that no batch has come to.
    pub fn unseen(&self) -> impl Iterator<Item = &str> {
        let unseen = self.entries.iter().filter(|entry| !entry.is_seen.load(Ordering::Relaxed));
        unseen.map(|entry| entry.input.as_str())
    }

    /// Finds an input as it is printed, or else by where it is relative to the list.
    pub fn mark_seen(&self, path: &Path) -> Option<&Known> {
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
