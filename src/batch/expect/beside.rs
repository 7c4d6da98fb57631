//! Known answers in a small file beside each input.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf, is_separator};
use std::sync::Mutex;

use super::Known;
use crate::batch::csv_reader::{invalid_report, whole_number};
use crate::batch::inputs::archive::key;
use crate::batch::inputs::{Input, name_of};
use crate::batch::triage::names::{is_example, may_be_input};
use crate::batch::triage::{self, Neighbours};
use crate::encoding::decode;
use crate::fault::{Fault, unreadable};
use crate::game::part::split_at_labels;
use crate::game::{Date, Layout, Part};
use crate::parallel::lock;
use crate::text::{counted, quoted, words};

pub struct Beside {
    /// The extension of an input's own file of answers, or the name of its folder's.
    name: String,
    /// For each folder with an example in it, whether it also has a game that is none.
    has_real_game: Mutex<HashMap<PathBuf, bool>>,
}

impl Beside {
    pub fn new(name: String) -> Self {
        Self { name, has_real_game: Mutex::default() }
    }

    pub fn find(
        &self,
        whole @ Input { path: input, .. }: &Input,
        layout: &Layout,
    ) -> Result<Option<Known>, Fault> {
        if self.name.contains(is_separator) {
            return Err(invalid_report(format!("{:?} is no extension or file name", self.name)));
        }
        if self.holds_answers(input) {
            return Ok(None);
        }
        let read = |path: PathBuf| {
            let text = self.text_at(&path, whole);
            let known = text.and_then(|text| text.map_or(Ok(None), |text| parse(&text, layout)));
            known.map_err(|fault| fault.within(name_of(&path)).within("its answers"))
        };
        match read(input.with_extension(&self.name))? {
            None if self.folders_answers_cover(whole) => {
                match read(input.with_file_name(&self.name)) {
                    // A file that is called `out` may well be a program.
                    Err(_) if !self.name.contains('.') => Ok(None),
                    known => known,
                }
            }
            own => Ok(own),
        }
    }

    pub fn holds_answers(&self, path: &Path) -> bool {
        let name = Some(self.name.as_ref());
        path.extension() == name || path.file_name() == name
    }

    /// `day4.py` shares its stem with `day4.out`, and every day has its own answers.
    pub fn are_meant_for(&self, input: &Input, date: Date) -> bool {
        let is_the_input =
            input.path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("input"));
        let has_own =
            || matches!(self.text_at(&input.path.with_extension(&self.name), input), Ok(Some(_)));
        may_be_input(&input.path)
            && (is_the_input || has_own())
            && !triage::is_another_puzzles(input, date)
    }

    /// A folder's answers are for its real input, and not for the example that lies beside that.
    fn folders_answers_cover(&self, input @ Input { path, .. }: &Input) -> bool {
        if is_example(self.name.as_ref()) {
            return is_example(path);
        }
        let has_real_game = |folder: &PathBuf| Neighbours::of(input).has_real_game_in(folder);
        !is_example(path)
            || !*lock(&self.has_real_game)
                .entry(path.with_file_name(""))
                .or_insert_with_key(has_real_game)
    }

    /// The start of a file that is beside an input, if there is one.
    fn text_at(&self, path: &Path, input: &Input) -> Result<Option<Vec<u8>>, Fault> {
        const LONGEST: u64 = 1 << 16;
        if let Some(archive) = &input.archive {
            if !archive.is_file {
                return Err(Fault::invalid(
                    "an archive in a pipe cannot be read twice; name its file",
                ));
            }
            let texts = archive.answers.get_or_init(|| {
                let texts = archive.revisit(LONGEST, |path| self.holds_answers(path));
                texts.map(|(path, text)| (key(&path), text.into())).collect()
            });
            return Ok(texts.get(&key(path)).map(|text| text.to_vec()));
        }
        let mut bytes = Vec::new();
        match File::open(path).and_then(|file| file.take(LONGEST).read_to_end(&mut bytes)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(|_| Some(bytes)).map_err(unreadable),
        }
    }
}

/// Reads a file of answers, one to a line, each perhaps after a label and a colon.
fn parse(bytes: &[u8], layout: &Layout) -> Result<Option<Known>, Fault> {
    let text = decode(bytes).replace("\r\n", "\n");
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
    // Lines that each name a part of their own go in the places of those parts.
    let labelled = lines.iter().filter(|line| !line.is_empty());
    let labelled: Option<Vec<_>> = labelled.map(|&line| Some((part_of(line)?, line))).collect();
    if let Some(labelled) = labelled
        && layout.answers.len() == 2
        && labelled.windows(2).all(|pair| pair[0].0 != pair[1].0)
    {
        lines = vec![""; 2];
        labelled.into_iter().for_each(|(part, line)| lines[part as usize] = line);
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

/// The part that a line's label names, as `Part 2:` or `partTwoAnswer:` does.
fn part_of(line: &str) -> Option<Part> {
    let label: Vec<_> = words(line.rsplit_once(':')?.0).map(|(_, word)| word).collect();
    split_at_labels(&label.join(" ")).into_iter().find_map(|(part, _)| part)
}
