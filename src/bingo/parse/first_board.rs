//! The rules of thumb that tell a list of draws from a row of a board, where the grammar cannot.
//!
//! The tests below give each rule an input that it accepts and one that it refuses.

use super::line::TextLine;

/// A line that is not blank, with the number of blank lines above it.
pub type Spaced = (u64, TextLine);

/// Whether a line could be a row: `22 13`, but not `22`.
pub fn is_row(line: &TextLine) -> bool {
    line.is_numbers() && line.count >= 2
}

/// Whether a line is a row for certain, since the list has commas and it has none.
pub fn is_plain_row(list: &TextLine, line: &TextLine) -> bool {
    is_row(line) && list.delimited && !line.delimited
}

/// Whether a line is a row by being shorter than the draws. A stray character in both the list
/// and the line is some other format, such as `190: 10 19`.
pub fn is_shorter_row(list: &TextLine, draws: usize, line: &TextLine) -> bool {
    is_row(line) && line.count < draws && (list.stray_words == 0 || line.stray_words == 0)
}

/// Whether the second row differs from the top one, and so may outvote it if the third agrees.
pub fn contradicts(top: &TextLine, second: &TextLine) -> bool {
    let look = |row: &TextLine| (row.count, row.margin, row.trailing, row.delimited);
    look(top) != look(second) && is_row(second)
}

/// Whether a comma joins a line to the one above, at the end of that or the start of this.
pub fn is_joined(list: &TextLine, above: &TextLine, line: &TextLine) -> bool {
    above.trailing == 1 || line.margin > list.margin
}

/// Whether a line with `gap` blank lines above it is as close to the line above as any of the
/// `later` lines are to theirs. A wrapped line is, in a double-spaced file too.
pub fn is_closest(gap: u64, later: &[Spaced]) -> bool {
    later.iter().all(|&(later_gap, _)| later_gap >= gap)
}

/// The line of middling length among some, or among their plain rows if they have any.
pub fn typical_row(list: &TextLine, mut lines: Vec<TextLine>) -> Option<TextLine> {
    if lines.iter().any(|line| is_plain_row(list, line)) {
        lines.retain(|line| is_plain_row(list, line));
    }
    lines.sort_by_key(|line| line.count);
    lines.get(lines.len() / 2).copied()
}

/// Where rows have no commas, whether a line with commas has draws. It is taken for a damaged row
/// only if it has a row's length, the draws are wrapped much wider, and no sound row follows it.
pub fn has_draws_among_plain_rows(
    list: &TextLine,
    row: &TextLine,
    line: &TextLine,
    next: &TextLine,
) -> bool {
    line.count != row.count || list.count <= row.count + 2 || is_plain_row(list, next)
}

/// Where rows are written just as the draws are, whether a line has draws. Only its length, or
/// a wider gap below it than above, can show that.
pub fn has_draws_among_like_rows(
    list: &TextLine,
    row: &TextLine,
    line: &TextLine,
    ends_paragraph: bool,
) -> bool {
    list.count > row.count + 1 && (line.count.abs_diff(row.count) > 1 || ends_paragraph)
}

/// From the lines after the first, the last of a paragraph that has more lines than the board below
/// it. That is either wrapped draws or two boards run together, which would repeat a number.
pub fn last_line_of_draws(later: &[Spaced]) -> Option<&TextLine> {
    let (paragraph, rest) = later.split_at(later.iter().position(|&(gap, _)| gap > 0)?);
    let size = rest[0].1.count;
    let board = rest.iter().skip(1).take_while(|&&(gap, _)| gap == 0);
    let is_board = size > 2 && board.map(|(_, row)| row.count).eq(vec![size; size - 1]);
    paragraph.last().map(|(_, line)| line).filter(|_| is_board && paragraph.len() >= size)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bingo::parse::line;

    fn line(text: &str) -> TextLine {
        line::read(text.as_bytes(), 0, &mut Vec::new())
    }

    #[test]
    fn a_row_is_known_by_its_numbers_its_lack_of_commas_or_its_length() {
        assert!(is_row(&line("22 13")) && !is_row(&line("22")));
        assert!(is_plain_row(&line("7,4"), &line("1 2 3")));
        assert!(!is_plain_row(&line("7 4"), &line("1 2 3")));
        assert!(is_shorter_row(&line("7 4 9"), 3, &line("1 2")));
        assert!(!is_shorter_row(&line("3267: 81 40 27"), 4, &line("190: 10 19")));
    }

    #[test]
    fn only_a_row_of_another_look_contradicts_the_top_one() {
        assert!(contradicts(&line("1 2"), &line("1 2 3")));
        assert!(
            !contradicts(&line("1 2"), &line("3 4")) && !contradicts(&line("1 2"), &line("end"))
        );
    }

    #[test]
    fn a_wrapped_line_is_joined_by_a_comma_or_close_to_the_one_above() {
        let list = line("7,4,9");
        assert!(
            is_joined(&list, &line("7,4,9,"), &line("5,1"))
                && is_joined(&list, &list, &line(",5,1"))
        );
        assert!(!is_joined(&list, &list, &line("5,1")));
        assert!(is_closest(1, &[(3, list), (1, list)]) && !is_closest(1, &[(0, list)]));
    }

    #[test]
    fn only_a_paragraph_that_is_taller_than_a_board_is_draws() {
        let later = |gaps: &[u64]| gaps.iter().map(|&gap| (gap, line("1 2 3"))).collect::<Vec<_>>();
        assert!(last_line_of_draws(&later(&[0, 0, 0, 1, 0, 0])).is_some());
        assert!(last_line_of_draws(&later(&[0, 0, 1, 0, 0])).is_none());
    }

    #[test]
    fn plain_rows_are_typical_however_few() {
        let lines = |texts: [&str; 3]| texts.map(line).to_vec();
        let count = |texts| typical_row(&line("7,4"), lines(texts)).map(|row| row.count);
        assert_eq!(count(["1,2,3", "4,5,6", "1 2"]), Some(2));
        assert_eq!(count(["1,2,3,4", "4,5,6", "1,2"]), Some(3));
    }

    #[test]
    fn a_line_that_could_be_a_row_has_draws_only_if_its_place_shows_it() {
        let list = line("7,4,9,5,11,17");
        let plain = line("1 2");
        let commas = line("1,2");
        assert!(has_draws_among_plain_rows(&list, &plain, &commas, &plain));
        assert!(!has_draws_among_plain_rows(&list, &plain, &commas, &commas));
        assert!(has_draws_among_like_rows(&list, &commas, &commas, true));
        assert!(has_draws_among_like_rows(&list, &commas, &line("1,2,3,4"), false));
        assert!(!has_draws_among_like_rows(&list, &commas, &commas, false));
    }
}
