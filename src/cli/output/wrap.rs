//! Text made to fit a terminal, by breaking lines between words.

use console::measure_text_width;

/// How the lines start that hold a command, which must still run when it is pasted.
const COMMANDS: [&str; 2] = ["To see it again: ", "  dauber "];

/// The width of a stream, if it is a terminal.
#[cfg(unix)]
pub fn width_of(stream: &impl std::os::fd::AsFd) -> Option<usize> {
    let columns = rustix::termios::tcgetwinsize(stream).ok()?.ws_col;
    Some(if columns == 0 { 80 } else { columns.into() })
}

#[cfg(not(unix))]
pub fn width_of(stream: &impl std::io::IsTerminal) -> Option<usize> {
    stream.is_terminal().then(|| console::Term::stdout().size().1.into())
}

/// Wraps each line that is too long. A row of numbers, or a word that is too long alone, stays whole.
pub fn wrap(text: &str, width: Option<usize>) -> String {
    let Some(width) = width else { return text.to_owned() };
    let fit = |line: &str| {
        let is_prose =
            console::strip_ansi_codes(line).contains(char::is_alphabetic) || line.contains('+');
        match COMMANDS.iter().any(|start| line.starts_with(start)) {
            _ if measure_text_width(line) <= width || !is_prose => line.to_owned(),
            true => fill(shell_words(line), width.saturating_sub(2), " \\\n    "),
            false => {
                let indent = &line[..line.len() - line.trim_start_matches(' ').len()];
                fill(
                    line.split_inclusive(' ').flat_map(|word| pieces(word, width)),
                    width,
                    &format!("\n{indent}  "),
                )
            }
        }
    };
    text.split('\n').map(fit).collect::<Vec<_>>().join("\n")
}

/// Joins words, each with the space after it, and puts `line_break` where one would not fit.
fn fill<'a>(words: impl Iterator<Item = &'a str>, width: usize, line_break: &str) -> String {
    let (mut text, mut column, mut has_word) = (String::new(), 0, false);
    for word in words {
        let len = measure_text_width(word.trim_end());
        if has_word && len > 0 && column + len > width {
            text.truncate(text.trim_end().len());
            text += line_break;
            column = line_break.rsplit('\n').next().map_or(0, str::len);
        }
        text += word;
        column += measure_text_width(word);
        has_word |= len > 0;
    }
    text
}

/// A sum or a hand of cards that is too long for any line may break between its terms.
fn pieces(word: &str, width: usize) -> impl Iterator<Item = &str> {
    let is_long = word.len() + 6 > width;
    let joint = if word.contains("][") { ']' } else { '+' };
    word.split_inclusive(move |c| is_long && c == joint)
}

/// Splits after each space that is outside quotation marks.
fn shell_words(line: &str) -> impl Iterator<Item = &str> {
    let (mut quote, mut is_escaped) = (None, false);
    line.split_inclusive(move |c| {
        match (std::mem::take(&mut is_escaped), quote, c) {
            (false, None, '\\') => is_escaped = true,
            (false, None, '\'' | '"') => quote = Some(c),
            (false, Some(open), _) if open == c => quote = None,
            _ => {}
        }
        c == ' ' && quote.is_none()
    })
}

#[cfg(test)]
mod tests {
    use super::wrap;

    #[test]
    fn prose_breaks_between_words_and_a_command_still_runs() {
        assert_eq!(
            wrap("  one two three four\n1 2 3 4 5 6 7 8\n", Some(12)),
            "  one two\n    three\n    four\n1 2 3 4 5 6 7 8\n"
        );
        assert_eq!(
            wrap(r"  dauber a 'b c'\''d e' f", Some(14)),
            "  dauber a \\\n    'b c'\\''d e' \\\n    f"
        );
    }
}
