//! Text made to fit a terminal. Prose breaks between words, and a command so that it still runs.

use std::io::IsTerminal;

use terminal_size::terminal_size_of;
use textwrap::core::{Word, display_width};
use textwrap::wrap_algorithms::wrap_first_fit;
use textwrap::{Options, WordSeparator, WordSplitter};

use crate::system::inputs::OpenFile;

use crate::system::programs::LINE_BREAK;

/// A sum or a hand of cards that is longer than this may break between its terms.
const LONGEST_UNBROKEN: usize = 40;

/// The width of a stream, if it is a terminal.
pub fn width_of(stream: &(impl OpenFile + IsTerminal)) -> Option<usize> {
    let columns = || terminal_size_of(stream).map_or(80, |(width, _)| width.0.into());
    stream.is_terminal().then(columns)
}

/// Wraps each line that is too long. A row of numbers, or a word that is too long alone, stays whole.
pub fn wrap(text: &str, width: Option<usize>) -> String {
    let Some(width) = width else { return text.to_owned() };
    let fit = |line: &str| {
        let is_prose =
            console::strip_ansi_codes(line).contains(|c: char| c.is_alphabetic() || c == '+');
        if display_width(line) <= width || !is_prose {
            return line.to_owned();
        }
        let (indent, words) = line.split_at(line.len() - line.trim_start_matches(' ').len());
        let hanging = format!("{indent}  ");
        let options = Options::new(width).initial_indent(indent).subsequent_indent(&hanging);
        let options = options.break_words(false).word_splitter(WordSplitter::NoHyphenation);
        textwrap::fill(words, options.word_separator(WordSeparator::Custom(words_and_terms)))
    };
    text.split('\n').map(fit).collect::<Vec<_>>().join("\n")
}

fn words_and_terms(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    Box::new(line.split_inclusive(' ').flat_map(|word| {
        let is_hand = word.contains("][");
        let is_sum = !word.contains(char::is_alphabetic);
        let is_joint = move |c| is_hand && c == ']' || is_sum && c == '+';
        word.split_inclusive(move |c| word.len() > LONGEST_UNBROKEN && is_joint(c)).map(Word::from)
    }))
}

/// A command, broken so that a shell still takes it as one.
pub fn wrap_command(label: &str, words: &[String], width: Option<usize>) -> String {
    let whole = format!("{label}{}", words.join(" "));
    let width = width.filter(|&width| display_width(&whole) > width);
    let Some((width, line_break)) = width.zip(LINE_BREAK) else { return whole };
    let spaced: Vec<_> = words.iter().map(|word| format!("{word} ")).collect();
    let words: Vec<_> = spaced.iter().map(|word| Word::from(word)).collect();
    // Each line leaves room for its backslash.
    let room = [label.len(), 4].map(|indent| width.saturating_sub(indent + 2) as f64);
    let mut lines = Vec::new();
    for line in wrap_first_fit(&words, &room) {
        let words: Vec<&str> = line.iter().map(|word| word.word).collect();
        lines.push(words.join(" "));
    }
    format!("{label}{}", lines.join(line_break))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_breaks_between_words_and_a_command_still_runs() {
        assert_eq!(
            wrap("  one two three four\n1 2 3 4 5 6 7 8\n", Some(12)),
            "  one two\n    three\n    four\n1 2 3 4 5 6 7 8\n"
        );
        let words = ["dauber", "a", r"'b c'\''d e'", "f"].map(String::from);
        assert_eq!(
            wrap_command("  ", &words, Some(14)),
            ["  dauber a", r"'b c'\''d e'", "f"].join(LINE_BREAK.unwrap_or(" "))
        );
    }

    #[test]
    fn a_long_sum_breaks_between_its_terms_and_a_long_path_does_not() {
        let sum = ["10"; 20].join("+");
        let path = "c++/".repeat(20);
        assert_eq!(wrap(&sum, Some(31)), format!("{}\n  {}", &sum[..30], &sum[30..]));
        assert_eq!(wrap(&path, Some(31)), path);
    }
}
