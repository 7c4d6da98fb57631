//! Some of a report's columns, aligned for a person.
//!
//! The first rows are held back for a moment to measure the columns. After that rows stream, and a
//! column widens if it must.

use std::time::{Duration, Instant};

use console::{Alignment, measure_text_width, pad_str};

use crate::text::printable;

const HELD_ROWS: usize = 1000;
const HELD_FOR: Duration = Duration::from_secs(1);

pub struct Table {
    columns: Vec<Column>,
    held: Vec<Vec<String>>,
    start: Instant,
}

struct Column {
    /// Its position in the CSV.
    source: usize,
    width: usize,
    has_words: bool,
}

impl Table {
    pub fn new(header: &[&str], shown: &[&str]) -> Self {
        let sources = (0..header.len()).filter(|&source| shown.contains(&header[source]));
        let columns: Vec<_> =
            sources.map(|source| Column { source, width: 0, has_words: false }).collect();
        let titles = columns.iter().map(|column| header[column.source].to_owned()).collect();
        Self { columns, held: vec![titles], start: Instant::now() }
    }

    /// Takes in rows, and says whether it is time to [`Self::render`].
    pub fn add(&mut self, csv: &[u8]) -> bool {
        for record in
            csv::ReaderBuilder::new().has_headers(false).from_reader(csv).records().flatten()
        {
            let cell = |column: &mut Column| {
                let cell = &record[column.source];
                column.has_words |=
                    !cell.bytes().all(|byte| byte.is_ascii_digit() || b".-".contains(&byte));
                printable(cell).into_owned()
            };
            self.held.push(self.columns.iter_mut().map(cell).collect());
        }
        self.held.len() > HELD_ROWS
            || self.held.len() > 1 && self.start.elapsed() > HELD_FOR
            || self.columns[0].width > 0
    }

    /// The rows that have not been shown yet.
    pub fn render(&mut self) -> String {
        for row in &self.held {
            for (column, cell) in self.columns.iter_mut().zip(row) {
                column.width = column.width.max(measure_text_width(cell));
            }
        }
        let line = |row: Vec<String>| {
            let cell = |(column, cell): (&Column, &String)| {
                let side = if column.has_words { Alignment::Left } else { Alignment::Right };
                pad_str(cell, column.width, side, None).into_owned()
            };
            self.columns
                .iter()
                .zip(&row)
                .map(cell)
                .collect::<Vec<_>>()
                .join("  ")
                .trim_end()
                .to_owned()
                + "\n"
        };
        self.held.drain(..).map(line).collect()
    }
}
