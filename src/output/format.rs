//! The formats of rows, and the one that a file's name asks for.

use std::path::Path;

use clap::ValueEnum;

use crate::text::is_among;

/// Extensions under which CSV would be a surprise.
const UNWRITTEN: &str = "7z arrow bz2 db docx feather htm html markdown md numbers ods parquet pdf sqlite tar tgz xls xlsx xml xz yaml yml zip zst";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// Every column
    Csv,
    /// Every column, with tabs between them
    Tsv,
    /// Every column, as one JSON object to a line
    Json,
    /// The same lines as one array, which is what other programs expect of a `.json` file.
    #[value(skip)]
    JsonArray,
    /// The main columns, aligned
    Table,
}

impl Format {
    /// The format of a file's extension, which may come before a `.gz`.
    pub fn of_name(path: &Path) -> Option<Self> {
        let extension = inner_extension(path)?;
        let formats = [
            ("csv", Self::Csv),
            ("tsv", Self::Tsv),
            ("jsonl ndjson", Self::Json),
            ("json", Self::JsonArray),
        ];
        formats.into_iter().find_map(|(names, format)| is_among(names, extension).then_some(format))
    }
}

pub fn is_compressed(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// Whether a name is that of a format which dauber does not write.
pub fn is_unwritten(path: &Path) -> bool {
    inner_extension(path).is_some_and(|extension| is_among(UNWRITTEN, extension))
}

fn inner_extension(path: &Path) -> Option<&std::ffi::OsStr> {
    if is_compressed(path) { Path::new(path.file_stem()?).extension() } else { path.extension() }
}
