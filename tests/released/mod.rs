//! What a release wrote still opens, and what was written against a release still works.

mod api_1;
mod api_2;
mod format_1;
mod format_2;

/// A summary has gained columns and rows since. All that a release wrote must still be in its place.
#[track_caller]
fn assert_same_but_for_new_figures(today: &str, released: &str, line: &str) {
    if !line.starts_with("report") {
        return assert_eq!(today, released, "{line}");
    }
    let mut rows = today.lines();
    for row in released.lines() {
        let (own, start) = (rows.next().unwrap_or_default(), row.trim_end_matches('}'));
        assert!(own.starts_with(&format!("{start},")), "{line}:\n{row}\nbecame\n{own}");
    }
    assert!(rows.all(|row| row.contains("_tie_rate")), "{line}: {today}");
}
