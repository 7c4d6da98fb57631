//! A list of solvers, from arguments or from a spreadsheet.

use std::path::{Path, PathBuf};

use crate::batch::csv_reader::CsvReader;
use crate::cli::program::command::CommandLine;
use crate::encoding::decode;
use crate::fault::Fault;

/// A solver as it was given, with its `Settings` read by the caller.
pub struct Listed<Settings> {
    pub name: String,
    pub folder: PathBuf,
    pub command: String,
    pub settings: Settings,
}

/// The optional cells of a row. An empty one is `None`.
pub struct Cells {
    pub input_name: Option<String>,
    pub part: Option<String>,
    pub pattern: Option<String>,
}

impl<Settings> Listed<Settings> {
    /// The command, split as a shell would split it.
    pub fn command_line(&self) -> Result<CommandLine, Fault> {
        // A spreadsheet curls the quotation marks that are typed into it.
        let text = match self.command.contains(['"', '\'']) {
            true => self.command.clone(),
            false => self.command.replace(['“', '”', '„'], "\"").replace(['‘', '’'], "'"),
        };
        let words = shlex::split(&text.replace('\u{a0}', " "));
        let words = words
            .ok_or_else(|| Fault::invalid("a quotation mark in its command is never closed"))?;
        let is_operator =
            |word: &&String| ["|", "||", "&&", ";", "<", ">"].contains(&word.as_str());
        match words.iter().find(is_operator) {
            _ if words.is_empty() => Err(Fault::invalid("it has no command")),
            Some(operator) => Err(Fault::invalid(format!(
                "no shell is used, so `{operator}` means nothing; leave the input to dauber, or use sh -c '…'"
            ))),
            None => Ok(CommandLine { words: words.into_iter().map(Into::into).collect() }),
        }
    }
}

/// Reads a roster. Its folders are relative to it.
pub fn read<Settings>(
    path: &Path,
    settings: impl Fn(Cells) -> Result<Settings, String>,
) -> Result<Vec<Listed<Settings>>, Fault> {
    let reader = CsvReader::open(path, "command")?;
    let [name, folder, command, input_name, part, pattern] =
        ["solver", "folder", "command", "input_name", "part", "pattern"]
            .map(|name| reader.header.column(name));
    let empty = reader.header.fault("it lists no solver");
    let mut roster = Vec::new();
    reader.for_each(|row| {
        let cell = |column: Option<usize>| {
            Some(decode(row.cell(column?)).trim().to_owned()).filter(|text| !text.is_empty())
        };
        let cells =
            Cells { input_name: cell(input_name), part: cell(part), pattern: cell(pattern) };
        roster.push(Listed {
            name: cell(name).or(cell(folder)).or(cell(command)).unwrap_or_default(),
            folder: beside(path, &cell(folder).unwrap_or_default()),
            command: cell(command).unwrap_or_default(),
            settings: settings(cells).map_err(|cause| row.fault(cause))?,
        });
        Ok(())
    })?;
    if roster.is_empty() { Err(empty) } else { Ok(roster) }
}

/// A folder that may have been typed on Windows.
fn beside(roster: &Path, folder: &str) -> PathBuf {
    let joined = |folder: &str| {
        Path::new(".").join(roster.with_file_name(folder)).components().collect::<PathBuf>()
    };
    if joined(folder).exists() { joined(folder) } else { joined(&folder.replace('\\', "/")) }
}
