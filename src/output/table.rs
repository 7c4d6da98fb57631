//! Some of a report's columns, aligned for a person.
//!
//! The first rows are held back for a moment to measure the columns. After that rows stream, and a
//! column widens if it must.

use std::time::{Duration, Instant};

use console::{Alignment, measure_text_width, pad_str};

use crate::game::{Column, ColumnKind};

const HELD_ROWS: usize = 1000;
const HELD_FOR: Duration = Duration::from_secs(1);

pub struct Table {
    columns: Vec<Column>,
    widths: Vec<usize>,
    /// The cells that have not been shown yet, row after row.
    held: Vec<String>,
    start: Instant,
}

impl Table {
    /// A table of the brief ones among `columns`.
    pub fn new(columns: &[Column]) -> Self {
        let columns: Vec<_> = columns.iter().copied().filter(|column| column.is_brief).collect();
        let titles = columns.iter().map(|column| column.name.to_owned()).collect();
        Self { widths: vec![0; columns.len()], columns, held: titles, start: Instant::now() }
    }

    /// Takes in whole rows, and says whether it is time to [`Self::render`].
    pub fn add(&mut self, cells: Vec<String>) -> bool {
        self.held.extend(cells);
        let rows = self.held.len() / self.columns.len();
        let is_streaming = self.widths[0] > 0;
        is_streaming || rows > HELD_ROWS || rows > 1 && self.start.elapsed() > HELD_FOR
    }

    /// The rows that have not been shown yet.
    pub fn render(&mut self) -> String {
        let held = std::mem::take(&mut self.held);
        let rows = held.chunks(self.columns.len());
        for row in rows.clone() {
            for (width, cell) in self.widths.iter_mut().zip(row) {
                *width = measure_text_width(cell).max(*width);
            }
        }
        rows.map(|row| self.line(row)).collect()
    }

    fn line(&self, row: &[String]) -> String {
        let padded =
            row.iter().zip(&self.columns).zip(&self.widths).map(|((cell, column), &width)| {
                let side = match column.kind {
                    ColumnKind::Number => Alignment::Right,
                    ColumnKind::Text => Alignment::Left,
                };
                pad_str(cell, width, side, None)
            });
        format!("{}\n", padded.collect::<Vec<_>>().join("  ").trim_end())
    }
}
