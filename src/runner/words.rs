//! What the words in a command or in its output say about the numbers near them.

use std::sync::LazyLock;

use regex::Regex;

use crate::game::Part;
use crate::game::part::part_named;
use crate::text::regex;

/// Whether labels go on to a third, and so count players or threads and not the puzzle's parts.
pub fn counts_past_two(text: &str) -> bool {
    static THIRD: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i)\b(?:p|(?:task|result|score|solution)[ #_]*)3\b"));
    THIRD.is_match(text)
}

/// Whether a line has a duration with its unit.
pub fn tells_a_time(line: &str) -> bool {
    static TIME: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i)\d ?(?:[nµμum]?s|secs?|\w*seconds?)\b"));
    TIME.is_match(line)
}

/// How surely a command says which part it solves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NamedPart {
    /// As in `part2.py`.
    Surely(Part),
    /// As in `day4_2.py`, which could be a second attempt.
    Perhaps(Part),
}

/// The part that a command names, if it names just one.
pub fn part_of_command(command: &str) -> Option<NamedPart> {
    static SURE: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"(?i)(?:part|(?:\b|_|\d)(?:pt|puzzle|star))[ _=-]*(0?[12]|one|two)(?:\b|_)|(?:\b|_|\d)p([12])\b",
        )
    });
    static LIKELY: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i)4[_.-]?([ab])\b|4[_.-]([12])\b|part[_-]?([ab])\b"));
    static BOTH: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i)(?:1|one)[_&+-]*(?:and|[_&+-])[_-]*(?:2|two)\b"));
    let only = |pattern: &Regex| {
        let names = pattern
            .captures_iter(command)
            .filter_map(|found| found.iter().skip(1).flatten().next());
        let parts: Vec<_> = names.map(|name| part_named(name.as_str())).collect();
        parts.first().copied().filter(|&first| parts.iter().all(|&part| part == first))
    };
    let named =
        only(&SURE).map(NamedPart::Surely).or_else(|| only(&LIKELY).map(NamedPart::Perhaps));
    named.filter(|_| !BOTH.is_match(command))
}

fn has_any(text: &str, stems: &[&str]) -> bool {
    text.split([' ', '_']).any(|word| stems.iter().any(|stem| word.starts_with(stem)))
}

/// The part that some words suggest, without being its label: `loser` suggests part 2.
pub fn suggested_part(words: &str) -> Option<Part> {
    let first = has_any(words, &["first", "one", "best", "silver", "fastest"]);
    let last = has_any(words, &["last", "two", "second", "los", "worst", "gold", "slowest"]);
    (first != last).then_some(if first { Part::One } else { Part::Two })
}

/// Whether the words beside a number say that it is not the answer, though it may equal that on some
/// games: `highest score`, `first row to win`, `100 boards`.
pub fn name_another_figure(before: &str, after: &str) -> bool {
    const FIGURES: &[&str] = &[
        "max",
        "min",
        "high",
        "low",
        "large",
        "small",
        "prev",
        "penult",
        "example",
        "test",
        "horiz",
        "vert",
        "first row",
        "last row",
        "first col",
        "last col",
        "second last",
        "next to last",
    ];
    const COUNTS: &[&str] = &[
        "alloc",
        "board",
        "byte",
        "call",
        "cell",
        "check",
        "code",
        "compar",
        "count",
        "draw",
        "error",
        "fail",
        "index",
        "iteration",
        "memory",
        "op",
        "round",
        "seed",
        "status",
        "step",
        "sum",
        "took",
        "turn",
        "elapsed",
        "warning",
    ];
    let nearest = before.rsplit(' ').next().unwrap_or_default();
    let is_announced = has_any(before, &["ans", "result", "score", "solution", "product"]);
    let is_count = has_any(nearest, COUNTS) || (before.is_empty() && has_any(after, COUNTS));
    let spaced = format!(" {}", before.replace('_', " "));
    FIGURES.iter().any(|figure| spaced.contains(&format!(" {figure}")))
        || (is_count && !is_announced && suggested_part(before).is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_names_a_part_surely_perhaps_or_not_at_all() {
        for command in
            ["python3 part2.py", "go run ./day4/partTwo", "day04_p2", "x --part=2", "puzzle2.py"]
        {
            assert_eq!(part_of_command(command), Some(NamedPart::Surely(Part::Two)), "{command}");
        }
        for command in ["day4a.py", "./04-1"] {
            assert_eq!(part_of_command(command), Some(NamedPart::Perhaps(Part::One)), "{command}");
        }
        for command in
            ["python2 day4.py", "part1_and_2.py", "cat part1.py part2.py", "mp2.py", "x.py 2021 4"]
        {
            assert_eq!(part_of_command(command), None, "{command}");
        }
    }
}
