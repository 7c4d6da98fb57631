//! The verdicts of a stress test as rows.

use super::rows::{Rows, Schema};
use crate::game::{Cells, Column, Part};
use crate::stress::Attempt;

/// The columns for a puzzle with these parts.
pub fn columns(parts: &[Part]) -> Vec<Column> {
    let answers: &[&str] = match parts {
        [_] => &["expected", "got"],
        _ => &["first_expected", "first_got", "last_expected", "last_got"],
    };
    let mut columns = vec![Column::text("input").brief(), Column::text("verdict").brief()];
    columns.extend(answers.iter().map(|name| Column::number(name)));
    columns.push(Column::number("millis").brief());
    columns.extend(["diagnosis", "message"].map(|name| Column::text(name).brief()));
    columns.push(Column::text("finding"));
    columns
}

/// `remarks` are the values of the columns after `millis`.
pub fn row(
    schema: &Schema,
    parts: &[Part],
    name: &str,
    attempt: &Attempt,
    remarks: [&str; 3],
) -> Rows {
    let mut rows = schema.rows();
    rows.extend(&[name.into(), attempt.verdict.name().into()]);
    for &part in parts {
        let answer = attempt.answers.iter().find(|answer| answer.part == part);
        let expected = answer.map(|answer| answer.expected);
        rows.extend(&[expected.into(), answer.and_then(|answer| answer.got).into()]);
    }
    rows.extend(&[attempt.time().as_millis().into()]);
    rows.end_row(&remarks.map(Into::into));
    rows
}
