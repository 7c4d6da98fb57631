//! What a program printed, cut down to be shown again.

use crate::text::printable;

/// Text without colour codes or carriage returns.
pub fn plain(text: &str) -> String {
    console::strip_ansi_codes(text).replace("\r\n", "\n")
}

/// The line of its error output that most likely says why it crashed.
pub fn last_words(stderr: &str) -> Option<String> {
    let is_trace = |line: &String| {
        [
            " ",
            "note:",
            "Node.js",
            "}",
            "stack backtrace",
            "Did you mean",
            "exit status",
            "goroutine ",
            "main.",
        ]
        .iter()
        .any(|start| line.starts_with(start))
    };
    let lines = lines(stderr);
    // Ruby names the error first, and then quotes the code.
    let ruby = lines.iter().find(|line| line.ends_with("Error)"));
    ruby.or_else(|| lines.iter().rfind(|line| !is_trace(line))).or(lines.last()).cloned()
}

/// The start and the end of what it printed on each stream, indented.
pub fn excerpt(stdout: &str, stderr: &str) -> String {
    const AT_EACH_END: usize = 7;
    let stream = |name: &str, text: &str| {
        let mut lines = lines(text);
        if lines.len() > 2 * AT_EACH_END + 1 {
            lines.splice(AT_EACH_END..lines.len() - AT_EACH_END, ["…".to_owned()]);
        }
        if lines.is_empty() {
            String::new()
        } else {
            format!("Its {name}:\n    {}\n", lines.join("\n    "))
        }
    };
    let both = stream("output", stdout) + &stream("error output", stderr);
    if both.is_empty() { "It printed nothing.\n".to_owned() } else { both }
}

/// The lines that are not blank, cut short and safe to print.
fn lines(text: &str) -> Vec<String> {
    const LONGEST: usize = 200;
    let short = |line: &str| {
        printable(&line.trim_end().chars().take(LONGEST).collect::<String>()).into_owned()
    };
    plain(text)
        .replace('\t', "    ")
        .lines()
        .filter(|line| !line.trim().is_empty())
        .map(short)
        .collect()
}
