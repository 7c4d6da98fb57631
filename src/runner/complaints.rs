//! What a program's error messages say that it misses.

use std::path::PathBuf;
use std::sync::LazyLock;

use regex::Regex;

use super::file_kinds::is_code;

use super::transcript::{COMPILE_ERROR, plain};
use crate::stress::solver::Run;
use crate::text::regex;

/// All that a run wrote, with a missing file told of in the same words on every system.
fn both_streams(run: &Run) -> String {
    static ON_WINDOWS: LazyLock<Regex> =
        LazyLock::new(|| regex("(?i)the system cannot find the (?:file|path) specified"));
    let text = plain(&format!("{}\n{}", run.output.stdout, run.output.stderr));
    ON_WINDOWS.replace_all(&text, "No such file or directory").into_owned()
}

/// Whether a program says in so many words that a file, a module or a class is not there, or that
/// it does not compile.
pub fn surely_never_started(run: &Run) -> bool {
    static SURE: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"(?ix) no\ such\ file | enoent | file\ ?not\ ?found | nosuchfile | file\ ?name\ too\ long | kind:\ notfound
            | (?:cannot|can't|could\ not|couldn't|unable\ to|failed\ to)\ (?:open|locate|load|find\ (?:module|package|or\ load|file))
            | modulenotfound | module_not_found | no\ module\ named | importerror | loaderror | classnotfound | noclassdeffound
            | command\ not\ found | no\ matching\ files",
        )
    });
    run.output.is_of_build
        || does_not_compile(run)
        || both_streams(run).lines().any(|line| SURE.is_match(line))
}

/// `main.go:5:2: undefined: x`, but not the `main.rs:5:2:` of a panic.
pub fn does_not_compile(run: &Run) -> bool {
    static REJECTED: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"(?ix) ^\s*(?:syntax|indentation|tab)error:\ (?:invalid|missing|unexpected|inconsistent|expected)\ [^t]
            | could\ not\ compile | compilation\ (?:failed|aborted)",
        )
    });
    let is_error = |line| REJECTED.is_match(line) || COMPILE_ERROR.is_match(line);
    !run.has_finished() && both_streams(run).lines().any(is_error)
}

/// Whether it says something that a program without its input, or its argument, would say.
pub fn may_never_have_started(run: &Run) -> bool {
    static LIKELY: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"(?i)not ?found|cannot find|usage|does not exist|error opening|syntax ?error|parse error",
        )
    });
    surely_never_started(run) || LIKELY.is_match(&both_streams(run))
}

/// Whether what it misses may be an installed package or program.
pub fn misses_code(run: &Run) -> bool {
    static CODE: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i)module|package|import|venv|: not found|command not found"));
    run.output.stderr.lines().any(|line| CODE.is_match(line) && !line.starts_with(' '))
}

/// Whether a program is stopped by its code, and not by the want of an input.
pub fn is_own_error(run: &Run) -> bool {
    let is_unbuilt = does_not_compile(run)
        || ["SyntaxError", "IndentationError", "compil", "class"]
            .iter()
            .any(|word| run.output.stderr.contains(word));
    let missing = missing_paths(run);
    missing.iter().any(|path| is_code(path)) || misses_code(run) || missing.is_empty() && is_unbuilt
}

pub fn failed_an_assertion(run: &Run) -> bool {
    !run.has_finished() && run.output.stderr.to_lowercase().contains("assert")
}

/// The paths that a program says it cannot open.
pub fn missing_paths(run: &Run) -> Vec<PathBuf> {
    static MISSING: LazyLock<[Regex; 6]> = LazyLock::new(|| {
        [
            r"@ rb_sysopen - (.+?) \(Errno",
            r"(?:FileNotFound|NoSuchFile)Exception: (.+?)(?: \(|$)",
            r"\w\(([^()]+)\): failed to open",
            r#"(?:no such file|not ?found|not exist|(?:not|n't|to) (?:open|find|read))[^'"`]{0,40}['"`]([^'"`]+)['"`]"#,
            r"(?:open|stat|pattern|read|opening) ((?:\w:\\)?[^:]+): no (?:such|matching) file",
            r"((?:\b\w:\\)?[^\s:\]]+):? \(?(?:no such file|not found|does not exist)",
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
pub fn is_file_name(path: &str) -> bool {
    let is_word = ["file", "directory", "was", "is", "error", "enoent", "command"]
        .iter()
        .any(|word| path.eq_ignore_ascii_case(word));
    (1..=250).contains(&path.len())
        && !is_word
        && !path.contains([',', '\0'])
        && !path.ends_with('/')
}

/// The package that node says it cannot find.
pub fn missing_node_package(run: &Run) -> Option<String> {
    static PACKAGE: LazyLock<Regex> =
        LazyLock::new(|| regex(r"Cannot find (?:module|package) '((?:@[\w.-]+/)?\w[\w.-]*)"));
    PACKAGE.captures(&run.output.stderr).map(|found| found[1].to_owned())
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
            (
                r"panic: open C:\aoc\4.in: The system cannot find the path specified.",
                r"C:\aoc\4.in",
            ),
            ("[WinError 2] The system cannot find the file specified: '4.txt'", "4.txt"),
            ("4.txt (The system cannot find the file specified)", "4.txt"),
        ] {
            let mut run = Run::default();
            run.output.stderr = stderr.to_owned();
            assert_eq!(missing_paths(&run).first(), Some(&PathBuf::from(path)), "{stderr}");
            assert!(may_never_have_started(&run), "{stderr}");
        }
    }
}
