//! What a release wrote still opens, and what was written against a release still works.

mod api_1;
mod api_2;
mod format_1;
mod format_2;
