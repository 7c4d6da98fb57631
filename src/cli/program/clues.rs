//! Clues to where a program looks for its input: in its complaints, its sources and its project.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use super::process::Finished;
use super::project::{Entry, Project, is_one_of};
use super::transcript::plain;
use crate::batch::triage::names::{is_code, is_example, may_be_input};
use crate::batch::triage::{Content, GLANCE_BYTES};
use crate::text::regex;

/// No input and no hand-written source is longer.
const LONGEST_FILE: u64 = 1 << 20;
const MOST_GUESSES: usize = 300;

fn both_streams(run: &Finished) -> String {
    plain(&format!("{}\n{}", run.stdout, run.stderr))
}

/// Whether a program says in so many words that a file, a module or a class is not there, or that
/// it does not compile.
pub fn surely_never_started(run: &Finished) -> bool {
    static SURE: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"(?ix) no\ such\ file | enoent | file\ ?not\ ?found | nosuchfile | file\ ?name\ too\ long | kind:\ notfound
            | (?:cannot|can't|could\ not|couldn't|unable\ to|failed\ to)\ (?:open|locate|load|find\ (?:module|package|or\ load|file))
            | modulenotfound | module_not_found | no\ module\ named | importerror | loaderror | classnotfound | noclassdeffound
            | command\ not\ found | ^\s*(?:syntax|indentation|tab)error:\ (?:invalid|missing|unexpected|inconsistent|expected)\ [^t]
            | could\ not\ compile | compilation\ (?:failed|aborted) | no\ matching\ files",
        )
    });
    both_streams(run).lines().any(|line| SURE.is_match(line))
}

/// Whether it says something that a program without its input, or its argument, would say.
pub fn may_never_have_started(run: &Finished) -> bool {
    static LIKELY: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"(?i)not ?found|cannot find|usage|does not exist|error opening|syntax ?error|parse error",
        )
    });
    surely_never_started(run) || LIKELY.is_match(&both_streams(run))
}

/// Whether what it misses may be an installed package or program.
pub fn misses_code(run: &Finished) -> bool {
    static CODE: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i)module|package|import|venv|: not found|command not found"));
    run.stderr.lines().any(|line| CODE.is_match(line) && !line.starts_with(' '))
}

/// Whether a program is stopped by its code, and not by the want of an input.
pub fn is_own_error(run: &Finished) -> bool {
    let is_unbuilt = ["SyntaxError", "IndentationError", "compil", "class"]
        .iter()
        .any(|word| run.stderr.contains(word));
    let missing = missing_paths(run);
    missing.iter().any(|path| is_code(path)) || misses_code(run) || missing.is_empty() && is_unbuilt
}

pub fn failed_an_assertion(run: &Finished) -> bool {
    !run.has_succeeded() && run.stderr.to_lowercase().contains("assert")
}

/// The paths that a program says it cannot open.
pub fn missing_paths(run: &Finished) -> Vec<PathBuf> {
    static MISSING: LazyLock<[Regex; 6]> = LazyLock::new(|| {
        [
            r"@ rb_sysopen - (.+?) \(Errno",
            r"(?:FileNotFound|NoSuchFile)Exception: (.+?)(?: \(|$)",
            r"\w\(([^()]+)\): failed to open",
            r#"(?:no such file|not ?found|not exist|(?:not|n't|to) (?:open|find|read))[^'"`]{0,40}['"`]([^'"`]+)['"`]"#,
            r"(?:open|stat|pattern|read|opening) ([^:]+): no (?:such|matching) file",
            r"([^\s:\]]+):? (?:no such file|not found|does not exist)",
        ]
        .map(|pattern| regex(&format!("(?i){pattern}")))
    });
    let text = both_streams(run);
    let named = text
        .lines()
        .filter_map(|line| MISSING.iter().find_map(|pattern| pattern.captures(line)?.get(1)));
    let tidy =
        |path: regex::Match| path.as_str().trim_matches(['\'', '"', '`', ' ']).replace(r"\\", r"\");
    let mut paths: Vec<_> =
        named.map(tidy).filter(|path| is_file_name(path)).map(PathBuf::from).collect();
    paths.dedup();
    paths
}

/// False for a word of a sentence, and for a line of the game that was taken for a file's name.
fn is_file_name(path: &str) -> bool {
    let is_word = ["file", "directory", "was", "is", "error", "enoent", "command"]
        .iter()
        .any(|word| path.eq_ignore_ascii_case(word));
    (1..=250).contains(&path.len())
        && !is_word
        && !path.contains([',', '\0'])
        && !path.ends_with('/')
}

/// The package that node says it cannot find.
pub fn missing_node_package(run: &Finished) -> Option<String> {
    static PACKAGE: LazyLock<Regex> =
        LazyLock::new(|| regex(r"Cannot find (?:module|package) '((?:@[\w.-]+/)?\w[\w.-]*)"));
    PACKAGE.captures(&run.stderr).map(|found| found[1].to_owned())
}

pub fn is_named_like_an_example(path: &Path) -> bool {
    path.ancestors().take(2).any(is_example)
}

/// Whether a path below the project's root has the day of either puzzle in it.
pub fn names_the_day(path: &Path) -> bool {
    static DAY: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i)(?:^|\D)0*(?:4|21)(?:\D|$)|four|bingo|squid"));
    DAY.is_match(&path.to_string_lossy())
}

/// The files of a project that start as a game does, with their contents.
pub fn games(project: &Project) -> impl Iterator<Item = (PathBuf, Vec<u8>)> {
    let candidates = project
        .files()
        .filter(|&(path, len)| (100..=LONGEST_FILE).contains(&len) && !is_code(path));
    candidates.filter_map(|(path, _)| {
        Content::of_file(path, GLANCE_BYTES)?.game()?;
        Some((path.to_owned(), fs::read(path).ok()?))
    })
}

pub fn read_text(path: &Path) -> Option<String> {
    fs::metadata(path).ok().filter(|found| found.is_file() && found.len() <= LONGEST_FILE)?;
    String::from_utf8(fs::read(path).ok()?).ok()
}

/// Whether a game may go at a path: nothing is there, or only an input that is empty or locked.
pub fn is_vacant(path: &Path) -> bool {
    let is_blocked = path.ancestors().skip(1).any(Path::is_file);
    let is_stand_in = || {
        let content = Content::of_file(path, LONGEST_FILE as usize);
        matches!(content, None | Some(Content::Blank | Content::Locked(_)))
    };
    let is_free = fs::metadata(path)
        .ok()
        .is_none_or(|found| found.is_file() && found.len() <= LONGEST_FILE && is_stand_in());
    // node would load a file `./util` in place of `./util.js`.
    let hides_a_module = path.extension().is_none()
        && ["js", "ts"].iter().any(|code| path.with_extension(code).exists());
    !is_code(path) && !is_blocked && !hides_a_module && is_free
}

/// The strings in a source that may be the path of its input, with a day put in each blank.
pub fn path_strings(source: &str) -> Vec<String> {
    static STRING: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r#"(?ix) ["'`] <?\ ? ( [^"'`\n]{1,200} \.(?:txt|text|in|inp|input|dat|data|csv) ) ["'`]
            | ["'`] <?\ ? ( [\w./\\{}$%:-]* (?:inp|data|puzzle|day|bingo|4) [\w./\\{}$%:-]* ) ["'`]
            | ["'`] ( [\w./-]+ \. \w{1,5} | in ) ["'`]
            | ( [\w./-]+ \. (?:txt|in) ) \b"#,
        )
    });
    static BLANK: LazyLock<Regex> = LazyLock::new(|| regex(r"[$#]?\{[^}]*\}|%\d*[dsv]|\$\w+"));
    let strings =
        STRING.captures_iter(source).filter_map(|found| found.iter().skip(1).flatten().next());
    let filled = |string: regex::Match| {
        let string = string.as_str().replace(r"\\", r"\");
        let fills: &[&str] = if BLANK.is_match(&string) {
            &["4", "04", "day4", "day04", ".", "input"]
        } else {
            &[""]
        };
        let blanks = BLANK.find_iter(&string).count();
        let with_year =
            if blanks > 1 { BLANK.replace(&string, "2021").into_owned() } else { string.clone() };
        let fill = |day: &&str| {
            [&string, &with_year].map(|string| BLANK.replace_all(string, *day).into_owned())
        };
        fills.iter().flat_map(fill).collect::<Vec<_>>()
    };
    strings
        .flat_map(filled)
        .filter(|path| is_file_name(path) && Path::new(path).file_name().is_some())
        .collect()
}

/// The vacant places that the strings in some sources may name. A string may be relative to the
/// command's folder, to its source, to the root, or to a folder that is named for inputs.
pub fn guessed_places(project: &Project, sources: &[(PathBuf, String)]) -> Vec<PathBuf> {
    let is_for_inputs = |(path, entry): &(&PathBuf, &Entry)| {
        **entry == Entry::Folder
            && is_one_of(path.file_name(), "input inputs data resources puzzles")
    };
    let mut folders: Vec<_> =
        project.entries.iter().filter(is_for_inputs).map(|(path, _)| path.as_path()).collect();
    folders.sort_by_key(|folder| project.relative(folder).iter().count());
    folders.truncate(3);

    let mut places: Vec<PathBuf> = Vec::new();
    for (file, source) in sources {
        for string in path_strings(source) {
            let bases = [&project.folder, file.parent().unwrap_or(file), &project.root]
                .into_iter()
                .chain(folders.iter().copied());
            for place in
                bases.map(|base| project.resolve(&base.join(string.trim_start_matches('/'))))
            {
                if places.len() < MOST_GUESSES && !places.contains(&place) && is_vacant(&place) {
                    places.push(place);
                }
            }
        }
    }
    // Of `input` and `input/4.txt`, only one can be a file.
    let is_folder =
        |place: &PathBuf| places.iter().any(|below| below != place && below.starts_with(place));
    places.iter().filter(|place| !is_folder(place)).cloned().collect()
}

/// The files of data that some sources name, though they hold no game. Many people keep one
/// `input.txt` for every day's puzzle.
pub fn named_data(project: &Project, sources: &[(PathBuf, String)]) -> Vec<PathBuf> {
    let mut named = Vec::new();
    for (file, source) in sources {
        let bases = [&project.folder, file.parent().unwrap_or(file)];
        let strings = path_strings(source).into_iter();
        named.extend(strings.flat_map(|string| {
            bases.map(|base| project.resolve(&base.join(string.trim_start_matches('/'))))
        }));
    }
    named.sort();
    named.dedup();
    named.retain(|file| {
        matches!(project.entries.get(file), Some(Entry::File { .. }))
            && is_named_like_an_input(file)
    });
    named
}

pub fn is_named_like_an_input(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    may_be_input(path) && (path.extension().is_some() || name.contains("input"))
}

/// An absolute path that some source may be reading its input from.
pub fn absolute_input(sources: &[(PathBuf, String)]) -> Option<PathBuf> {
    let is_absolute = |path: &PathBuf| {
        let is_system =
            ["/dev", "/usr", "/bin", "/proc", "/etc"].iter().any(|system| path.starts_with(system));
        let is_home =
            ["/home", "/Users", "/mnt", "/root"].iter().any(|home| path.starts_with(home));
        path.has_root() && !is_system && !is_code(path) && (is_home || path.is_file())
    };
    sources.iter().flat_map(|(_, source)| path_strings(source)).map(PathBuf::from).find(is_absolute)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_path_is_found_in_the_words_of_each_language() {
        for (stderr, path) in [
            (r"FileNotFoundError: [Errno 2] No such file or directory: 'in\\4.txt'", r"in\4.txt"),
            ("Error: ENOENT: no such file or directory, open './day 4.txt'", "./day 4.txt"),
            ("panic: open ../4.in: no such file or directory", "../4.in"),
            ("java.io.FileNotFoundException: input (No such file or directory)", "input"),
            ("java.nio.file.NoSuchFileException: src/4.txt", "src/4.txt"),
            (
                "a.rb:1:in `read': No such file or directory @ rb_sysopen - 4.txt (Errno::ENOENT)",
                "4.txt",
            ),
            (
                "PHP Warning:  file(4.txt): Failed to open stream: No such file or directory",
                "4.txt",
            ),
            (
                "error: couldn't read `src/../4.txt`: No such file or directory (os error 2)",
                "src/../4.txt",
            ),
            ("main.go:9:12: pattern input: no matching files found", "input"),
            ("cat: input.txt: No such file or directory", "input.txt"),
            ("OSError: boards.txt not found.", "boards.txt"),
        ] {
            let run = Finished { stderr: stderr.to_owned(), ..Finished::default() };
            assert_eq!(missing_paths(&run).first(), Some(&PathBuf::from(path)), "{stderr}");
            assert!(may_never_have_started(&run), "{stderr}");
        }
    }

    #[test]
    fn strings_that_may_be_paths_are_found_and_filled_in() {
        let found = path_strings(
            r#"open("four.dat"); read(format!("in/{}/day{:02}", y, d)); print("Part 1: ")"#,
        );
        assert!(
            ["four.dat", "in/2021/day04"].iter().all(|path| found.contains(&path.to_string())),
            "{found:?}"
        );
        assert!(!found.iter().any(|path| path.contains("Part")));
    }
}
