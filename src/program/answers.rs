//! Finds the answers in whatever a solver prints.

use std::sync::LazyLock;

use regex::Regex;

use super::process::Finished;
use super::transcript::plain;
use crate::text::printable;

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// Numbers that are not answers: timings and labels.
static NOISE: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?imx)
          \d+:\d\d:\d\d(?:[.,]\d+)?
        | \d+(?:[.,]\d+)?(?:e-?\d+)?[\ \t]*(?:[nµμum]?s(?:ecs?)?|(?:nano|micro|milli)?seconds?|nanos|micros|millis|min)\b
        | \b(?:took|(?:run)?time|elapsed|duration)(?:\ (?:taken|elapsed|spent))?(?:\ ?\(\w+\))?[\ \t:=]+\d+(?:[:.,]\d+)*(?:e-?\d+)?
        | \b(?:advent\ of\ \w+|aoc|year)[\ \t:_-]*20\d\d\b
        | \b2021[-/.]0?4(?:[-/.][12])?\b
        | (?:^[^\w\n]*2021[\ \t,/_-]*)?\bday[\ \t\#_.-]*\d\d?(?:[ab]|[./-][12])?\b(?:[\ \t,(/]+2021\b)?
        | \b(?:part[ei]*|pt|p|puzzle|problem|task|star|step|question|level|teil)[\ \t\#_.-]*0?[12]\b
        | \b(?:solution|answer|result|score)[\ \t\#_]*[12][\ \t]*(?:[:=)]|->|is\b)
        | ^[^\w\n]*(?:0?4[.-])?[12](?::|[.)\]][\ \t])
        | \#[12]\b",
    )
});

/// A word or a number, with its fraction and its sign.
static WORD: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?:(?m:^|[\s:=(\[,])(-))?(\w+(?:\.\d\w*)*)"));
static GROUPED: LazyLock<Regex> =
    LazyLock::new(|| regex(r"\b\d{1,3}(?:[,.'_\u{a0}\u{202f}]\d{3})+\b"));

/// The integers in a text, but for timings and labels.
pub fn integers(text: &str) -> Vec<i128> {
    words(&NOISE.replace_all(&plain(text), " "))
}

fn words(text: &str) -> Vec<i128> {
    let integer = |found: regex::Captures| {
        // `4512.0` is numpy's, `4512n` JavaScript's and `4512L` Scala's.
        let (whole, fraction) = found[2].split_once('.').unwrap_or((&found[2], ""));
        let value: i128 = whole.strip_suffix(['n', 'L']).unwrap_or(whole).parse().ok()?;
        fraction.bytes().all(|digit| digit == b'0').then_some(if found.get(1).is_some() {
            -value
        } else {
            value
        })
    };
    WORD.captures_iter(text).filter_map(integer).collect()
}

/// The ways to read a run's answers, likeliest first. `4,512` may be one number or two.
pub fn readings(run: &Finished, pattern: Option<&Regex>) -> [Vec<i128>; 2] {
    let ungrouped = |text: &str| {
        GROUPED
            .replace_all(text, |found: &regex::Captures| {
                found[0].replace(|c: char| !c.is_ascii_digit(), "")
            })
            .into_owned()
    };
    let Some(pattern) = pattern else {
        let text = NOISE.replace_all(&plain(&run.stdout), " ").into_owned();
        return [words(&text), words(&ungrouped(&text))];
    };
    let picked = |text: &str| -> Vec<i128> {
        let text = plain(text);
        let groups = pattern.captures_iter(&text).flat_map(|found| {
            found.iter().skip(found.len().min(2) - 1).flatten().collect::<Vec<_>>()
        });
        groups.filter_map(|group| words(&ungrouped(group.as_str())).pop()).collect()
    };
    let (stdout, stderr) = (picked(&run.stdout), picked(&run.stderr));
    [[stdout.as_slice(), &stderr].concat(), stdout]
}

/// A pattern that picks out numbers by the words that come before them in `text`.
pub fn pattern_for(text: &str, numbers: impl Iterator<Item = u128>) -> String {
    const LONGEST_LABEL: usize = 20;
    let text = plain(text);
    let label = |number: u128| {
        let found =
            regex(&format!(r"(?m)([^\n']{{0,{LONGEST_LABEL}}})\b{number}\b")).captures(&text)?;
        let label = regex(r"\d\d+").replace_all(&regex::escape(&found[1]), r"\d+").into_owned();
        Some(if label.is_empty() { "^".to_owned() } else { printable(&label).into_owned() })
    };
    let mut labels: Vec<String> = numbers.filter_map(label).collect();
    labels.dedup();
    if labels.len() > 1 {
        format!(r"(?:{})(\d+)", labels.join("|"))
    } else {
        format!(r"{}(\d+)", labels.concat())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_timings_and_decoration_are_not_answers() {
        for output in [
            "4512 1924",
            "(4512, 1924)\r\n",
            "4512,1924",
            "Day 4\nPart 1: 4512\nPart 2: 1924\ntook 12 ms",
            "\x1b[1;32mpart1=4512\x1b[0m\n\x1b[1;32mpart2=1924\x1b[0m",
            "--- 2021 Day 04 ---\n1: 4512\n2: 1924\nTime: 0.0031",
            "Advent of Code 2021\n[1] 4512\n[2] 1924\nElapsed 0:00:01.25",
            "Part 1 (310.5µs) - 4512\nPart 2 (2 ms) - 1924\n",
            "Answer 1: 4512.0\nAnswer 2: 1924.0\nfinished in 3.1e-05 seconds",
            "np.int64(4512) np.int64(1924)",
            "{ p1: 4512n, p2: 1924n }",
            "Solution to day 4, part 1 is 4512.\nSolution to day 4, part 2 is 1924.",
            "2021/04/1 4512\n2021/04/2 1924\nreal 0m0.012s",
            "Puzzle #1 -> 4512\nPuzzle #2 -> 1924\nTime taken (ms): 41",
        ] {
            assert_eq!(integers(output), [4512, 1924], "{output}");
        }
    }

    #[test]
    fn small_and_negative_answers_are_kept() {
        assert_eq!(integers("Part 1: 0\nPart 2: -1"), [0, -1]);
        assert_eq!(integers("1\n2\n"), [1, 2]);
        assert_eq!(integers("Part 1: 2021\nPart 2: 2"), [2021, 2]);
    }
}
