//! `dauber report`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::Exit;
use crate::batch::csv_reader::{CsvReader, Header};
use crate::batch::inputs::file_id::FileId;
use crate::batch::inputs::name_of;
use crate::cli::flags::{GameName, OutputFlags, Shared, is_input, one_standard_input};
use crate::cli::output::{CommandError, Inputs, Progress};
use crate::cli::summary::{ReportKind, Summary, html, tables, terminal};
use crate::game::{Column, Layout};

/// Summarise the reports of solve, simulate or stress
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dauber simulate --games 100000 | dauber report -
  dauber report shard-*.csv --html report.html -o summary.csv
  dauber report small.csv large.csv --by boards")]
pub struct Args {
    /// Reports of one game, in any format that dauber writes, or - for standard input
    #[arg(required = true, value_name = "REPORT")]
    reports: Vec<PathBuf>,
    /// Summarise each value of this column apart
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,
    /// Also write one self-contained page of charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub fn run(&self, shared: &Shared) -> Result<Exit, CommandError> {
        one_standard_input(&self.reports)?;
        // `--html *.csv` or `-o *.csv` would take the first report for the output.
        let include = |path: &Path| is_input(path) || is_report(path);
        let inputs = Inputs { named: &self.reports, include: &include };
        let page = self.output.open_page(self.html.as_deref(), &inputs)?;
        let output = self.output.open(&inputs)?;
        // In a pipeline, the command that feeds this one has the terminal's bar.
        let is_fed = self.reports.iter().any(|path| path.as_os_str() == "-");
        let progress = Progress::new("rows", None, shared.quiet).hidden_if(is_fed);
        let first = CsvReader::open(&self.reports[0], "input")?;
        let kind = kind_of(&first.header, shared.game)?;
        let by = self.by.as_deref().map(|by| column_name(&first.header, &kind, by));
        let mut summary = Summary::new(&kind, by);
        self.read(&mut summary, first, shared, &progress)?;

        // The page comes first, since a closed pipe ends the run.
        if let Some(page) = page {
            page.write_whole(&html::render(&summary))?;
        }
        let (columns, for_person) =
            (tables::columns(by), |width| terminal::render(&summary, width));
        self.output.write(output, &columns, &progress, for_person, |rows| {
            tables::push_rows(&summary, rows)
        })?;
        for warning in summary.warnings() {
            progress.error(&format!("warning: {warning}"));
        }
        tables::caveat(&summary).inspect(|caveat| progress.error(caveat));
        progress.close(&summary.tally());
        Ok(Exit::Success)
    }

    fn read(
        &self,
        summary: &mut Summary,
        first: CsvReader,
        shared: &Shared,
        progress: &Progress,
    ) -> Result<(), CommandError> {
        let (workers, mut first, mut files) = (shared.workers()?, Some(first), HashSet::new());
        for path in &self.reports {
            if FileId::of(path).is_some_and(|id| !files.insert(id)) {
                progress
                    .error(&format!("warning: {} is given twice, and counts twice", name_of(path)));
            }
            let reader = first.take().map_or_else(|| CsvReader::open(path, "input"), Ok)?;
            let kind = kind_of(&reader.header, shared.game)?;
            if kind.title != summary.kind.title {
                return Err(of_another_kind(&reader.header, &kind));
            }
            summary.read(reader, &workers, progress)?;
        }
        Ok(())
    }
}

/// The kind that most of a report's columns come from.
fn kind_of(header: &Header, game: Option<GameName>) -> Result<ReportKind, CommandError> {
    if header.column("verdict").is_some() && header.column("status").is_none() {
        return Ok(ReportKind::stress());
    }
    let present = |layout: &Layout| {
        let own = layout.columns.iter().filter(|column| **column != Column::MESSAGE);
        own.filter(|column| header.column(column.name).is_some()).count()
    };
    let all = GameName::value_variants()
        .iter()
        .flat_map(|&game| game.layouts().iter().map(move |&layout| (game, layout)));
    match all.max_by_key(|(_, layout)| present(layout)).filter(|(_, layout)| present(layout) > 0) {
        Some((own, layout)) if game.is_none_or(|game| game == own) => Ok(ReportKind::of(layout)),
        Some((_, layout)) => Err(of_another_kind(header, &ReportKind::of(layout))),
        None => Err(header.fault("not a report of `dauber solve`, `simulate` or `stress`").into()),
    }
}

fn of_another_kind(header: &Header, kind: &ReportKind) -> CommandError {
    let (name, kind) = (&header.name, kind.title.to_lowercase());
    CommandError::Usage(format!(
        "{name} is a report of {kind}; summarise one game, and one kind of row, at a time"
    ))
}

/// A column's name as dauber spells it, if it is one of dauber's.
fn column_name(header: &Header, kind: &ReportKind, given: &str) -> &'static str {
    let own = kind.metrics.iter().find(|name| {
        header.column(name).is_some_and(|column| header.column(given) == Some(column))
    });
    own.copied().unwrap_or_else(|| given.to_owned().leak())
}

fn is_report(path: &Path) -> bool {
    CsvReader::open(path, "input").is_ok()
}
