//! Known answers in a small file beside each input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::known::Known;
use crate::batch::report_reader::{invalid_report, whole_number};
use crate::fault::{Fault, unreadable};
use crate::game::Layout;
use crate::text::{self, counted, quoted};

/// Reads a file of answers, one to a line, each perhaps after a label and a colon.
pub fn read(path: &Path, layout: &Layout) -> Result<Option<Known>, Fault> {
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
