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
    Label(Part),
    /// As in `day4_2.py`, which could be a second attempt.
    Hint(Part),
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
    let named = only(&SURE).map(NamedPart::Label).or_else(|| only(&LIKELY).map(NamedPart::Hint));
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

/// Whether some words announce an answer: `final score`, but not `board`.
pub fn announce_an_answer(words: &str) -> bool {
    has_any(words, &["answer", "ans", "result", "score", "solution", "product", "winner", "output"])
}

/// Whether a word beside a number shows it to be a count, a position or a status.
pub fn is_a_count(word: &str) -> bool {
    const STEMS: &str = "alloc board byte call cell check code col compar count draw error exit fail \
        ignored index iteration left line mark memory number op pass remain round row seed skip status \
        step test thread turn version warning";
    STEMS.split(' ').any(|stem| word.starts_with(stem))
}

/// Whether some words say that a number is not the answer, though it may equal that on some games:
/// `highest score`, `first row to win`.
pub fn name_another_figure(words: &str) -> bool {
    const STEMS: [&str; 15] = [
        "max", "min", "high", "low", "large", "small", "prev", "penult", "horiz", "vert", "sum",
        "total", "unmarked", "example", "test",
    ];
    let is_runner_up = has_any(words, &["second", "next"]) && has_any(words, &["last"]);
    has_any(words, &STEMS)
        || is_runner_up
        || announce_a_time(words)
        || words.split([' ', '_']).any(is_a_count)
}

/// Whether some words announce a duration: `time taken`.
pub fn announce_a_time(words: &str) -> bool {
    has_any(words, &["time", "runtime", "took", "elapsed", "duration"])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_names_a_part_surely_perhaps_or_not_at_all() {
        for command in
            ["python3 part2.py", "go run ./day4/partTwo", "day04_p2", "x --part=2", "puzzle2.py"]
        {
            assert_eq!(part_of_command(command), Some(NamedPart::Label(Part::Two)), "{command}");
        }
        for command in ["day4a.py", "./04-1"] {
            assert_eq!(part_of_command(command), Some(NamedPart::Hint(Part::One)), "{command}");
        }
        for command in
            ["python2 day4.py", "part1_and_2.py", "cat part1.py part2.py", "mp2.py", "x.py 2021 4"]
        {
            assert_eq!(part_of_command(command), None, "{command}");
        }
    }
}
