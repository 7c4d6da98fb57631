//! The verdicts of a stress test as rows.

use crate::game::{Column, Part, Value};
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
pub fn row<'a>(
    parts: &[Part],
    name: &'a str,
    attempt: &Attempt,
    remarks: [&'a str; 3],
) -> Vec<Value<'a>> {
    let mut values = vec![name.into(), attempt.verdict.name().into()];
    for &part in parts {
        let answer = attempt.answers.iter().find(|answer| answer.part == part);
        values.push(answer.map(|answer| answer.expected).into());
        values.push(answer.and_then(|answer| answer.got).into());
    }
    values.push(attempt.time().as_millis().into());
    values.extend(remarks.map(Value::from));
    values
}
