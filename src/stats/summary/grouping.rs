//! What `--by` names: columns, and things that an input's name tells.

use std::ops::Range;

use super::kind::ReportKind;
use super::series::split_name;
use crate::input::csv_reader::{Header, is_same_column};
use crate::series::SETTINGS;

/// Besides the flags of a game's shape, these say what was played and nothing of how it went.
const OTHER_SETTINGS: [&str; 9] =
    ["draws", "profile", "pickup_turns", "game", "seed", "per_board", "start", "games", "shard"];

/// Each group takes memory, and more than this make no summary.
const MOST_GROUPS: usize = 1000;

/// A collection may have a folder for each day of many years.
const MOST_FOLDERS: usize = 10_000;

/// One thing that rows are grouped by.
#[derive(Clone, PartialEq, Eq)]
pub struct Key {
    /// The name of its column in the summary.
    pub name: String,
    pub source: KeySource,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeySource {
    Column,
    /// The folder of `input`, or only so many of its first names.
    Folder(Option<usize>),
    /// The profile in the name of a generated game.
    Profile,
}

impl Key {
    /// The keys that the values of `--by` name. A column's own name may have a comma in it.
    pub fn all(given: &[String], header: &Header, kind: &ReportKind) -> Vec<Self> {
        let mut keys = Vec::new();
        for text in given {
            let is_whole = header.column(text).is_some();
            for name in text.split(|c| c == ',' && !is_whole) {
                let key = Self::new(name.trim(), header, kind);
                if !keys.contains(&key) {
                    keys.push(key);
                }
            }
        }
        keys
    }

    /// A real column wins. One of dauber's is spelt as dauber spells it.
    pub fn new(name: &str, header: &Header, kind: &ReportKind) -> Self {
        let key = |name: &str, source| Self { name: name.to_owned(), source };
        if header.column(name).is_none() && header.column("input").is_some() {
            let lower = name.to_lowercase();
            let depth = lower.strip_prefix("folder:").and_then(|depth| depth.parse().ok());
            if lower == "folder" || depth > Some(0) {
                return key("folder", KeySource::Folder(depth));
            }
            if lower == "profile" {
                return key("profile", KeySource::Profile);
            }
        }
        let mut own = kind.metrics.iter().chain(&SETTINGS).chain(&OTHER_SETTINGS);
        key(own.find(|own| is_same_column(own, name)).unwrap_or(&name), KeySource::Column)
    }

    pub fn is_setting(&self) -> bool {
        SETTINGS.contains(&self.name.as_str()) || OTHER_SETTINGS.contains(&self.name.as_str())
    }

    /// Its part of a cell, which is that of its column or else of `input`.
    #[inline]
    pub fn part_of<'a>(&self, cell: &'a [u8]) -> &'a [u8] {
        match self.source {
            KeySource::Column => cell,
            KeySource::Folder(depth) => folder(cell, depth).map_or(b".", |range| &cell[range]),
            KeySource::Profile => split_name(cell).map_or(b"", |name| name.profile),
        }
    }
}

/// An error if some keys have made too many groups.
pub fn check_count(keys: &[Key], groups: usize) -> Result<(), String> {
    if keys.iter().any(|key| matches!(key.source, KeySource::Folder(_))) {
        if groups > MOST_FOLDERS {
            return Err(format!(
                "--by has more than {MOST_FOLDERS} different folders; group by their first names, as with --by folder:2"
            ));
        }
    } else if groups > MOST_GROUPS {
        return Err(format!(
            "--by has more than {MOST_GROUPS} different values; choose another column"
        ));
    }
    Ok(())
}

/// `size = 5, boards = 100`.
pub fn heading(keys: &[Key], labels: &[String]) -> String {
    let pair = |(key, label): (&Key, &String)| {
        format!("{} = {}", key.name, if label.is_empty() { "(empty)" } else { label })
    };
    keys.iter().zip(labels).map(pair).collect::<Vec<_>>().join(", ")
}

/// Where a path has its folder. `./a/b.txt` is in the same one as `a/b.txt`.
fn folder(path: &[u8], depth: Option<usize>) -> Option<Range<usize>> {
    let is_separator = |byte: u8| byte == b'/' || byte == b'\\';
    let start = if matches!(path, [b'.', next, ..] if is_separator(*next)) { 2 } else { 0 };
    let mut ends = (start + 1..path.len()).filter(|&at| is_separator(path[at]));
    let end = match depth {
        Some(depth) => ends.take(depth).last(),
        None => ends.next_back(),
    };
    Some(start..end?)
}
