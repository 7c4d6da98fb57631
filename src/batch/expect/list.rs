//! Known answers in a CSV file.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use super::Known;
use crate::batch::csv_reader::CsvReader;
use crate::batch::inputs::file_id::FileId;
use crate::batch::inputs::{Input, name_of};
use crate::fault::Fault;
use crate::game::{Layout, Status};
use crate::text;

const MEBIBYTES_FROM_A_PIPE: u64 = 256;

#[derive(Default)]
pub struct AnswerList {
    entries: Vec<ListedInput>,
    by_name: HashMap<PathBuf, usize>,
    by_location: HashMap<Location, usize>,
}

struct ListedInput {
    input: String,
    known: Known,
    is_seen: AtomicBool,
}

impl AnswerList {
    pub fn read(path: &Path, layout: &Layout) -> Result<Self, Fault> {
        // Its rows are held in memory, and a pipe may never end.
        let reader = match path.is_file() {
            true => CsvReader::open(path, &["input"])?,
            false => CsvReader::open_short(path, &["input"], MEBIBYTES_FROM_A_PIPE)?,
        };
        let (input, status) =
            (reader.header.needed_column("input")?, reader.header.column("status"));
        let find = |names: &&[&str]| names.iter().find_map(|name| reader.header.column(name));
        let columns: Vec<_> = layout.answers.iter().map(find).collect();
        if columns.iter().all(Option::is_none) {
            let wanted: Vec<_> = layout.answers.iter().map(|names| names.join(" or ")).collect();
            let cause = format!("no column of answers; it needs {}", wanted.join(", or "));
            return Err(reader.header.fault(&cause));
        }

        let mut list = Self::default();
        let mut folders = HashMap::new();
        reader.for_each(|row| {
            let answers =
                columns.iter().map(|column| column.map_or(Ok(None), |column| row.number(column)));
            let answers = answers.collect::<Result<_, _>>()?;
            let status = status.and_then(|column| Status::named(row.cell(column)));
            let status = status.filter(|status| matches!(status, Status::Ok | Status::NoWinner));
            let input = text::lossless(row.raw_cell(input)).into_owned();
            let beside_list = path.with_file_name("").join(&input);
            let folder = folders
                .entry(beside_list.with_file_name(""))
                .or_insert_with_key(|folder| folder_of(folder));
            list.add(input, location(folder.clone(), &beside_list), Known { status, answers })
                .map_err(|cause| row.fault(cause))
        })?;
        Ok(list)
    }

    fn add(
        &mut self,
        input: String,
        location: Option<Location>,
        known: Known,
    ) -> Result<(), String> {
        let (name, index) = (tidy(input.trim()), self.entries.len());
        match self.by_name.get(&name).map(|&earlier| &self.entries[earlier]) {
            _ if !known.is_something() => return Ok(()),
            Some(earlier) if earlier.known == known => return Ok(()),
            Some(earlier) if earlier.input == input => {
                return Err(format!("{input} is listed twice, with different answers"));
            }
            _ => {}
        }
        self.by_location.extend(location.map(|location| (location, index)));
        self.by_name.entry(name).or_insert(index);
        self.by_name.insert(tidy(&input), index);
        self.entries.push(ListedInput { input, known, is_seen: AtomicBool::new(false) });
        Ok(())
    }

    /// The inputs that no batch has come to.
    pub fn unseen(&self) -> impl Iterator<Item = &str> {
        let unseen = self.entries.iter().filter(|entry| !entry.is_seen.load(Ordering::Relaxed));
        unseen.map(|entry| entry.input.as_str())
    }

    /// Finds an input as it is printed, by where it is relative to the list, or by its name in its archive.
    pub fn mark_seen(&self, input @ Input { path, .. }: &Input) -> Option<&Known> {
        let by_name = |path: &Path| self.by_name.get(&tidy(&name_of(path)));
        let by_location =
            || self.by_location.get(&location(folder_of(&path.with_file_name("")), path)?);
        let index =
            by_name(path).or_else(by_location).or_else(|| by_name(input.name_in_archive()?))?;
        let entry = &self.entries[*index];
        entry.is_seen.store(true, Ordering::Relaxed);
        Some(&entry.known)
    }
}

/// A name as it is compared, whichever system it was written on.
fn tidy(name: &str) -> PathBuf {
    Path::new(&name.replace('\\', "/"))
        .components()
        .filter(|part| *part != Component::CurDir)
        .collect()
}

/// A folder, and a name in it as reports give it. The name is not followed if it is a link.
type Location = (Folder, String);

/// A folder on the disk, or else an archive and a folder in that.
type Folder = (FileId, PathBuf);

fn folder_of(path: &Path) -> Option<Folder> {
    path.ancestors().find_map(|above| {
        let id = FileId::of_folder(above.components().as_path())?;
        Some((id, path.strip_prefix(above).ok()?.to_owned()))
    })
}

fn location(folder: Option<Folder>, path: &Path) -> Option<Location> {
    Some((folder?, text::lossless(path.file_name()?.as_encoded_bytes()).into_owned()))
}
