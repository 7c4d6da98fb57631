//! `dauber report`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::Exit;
use crate::cli::flags::{OutputFlags, Shared, is_input, one_standard_input};
use crate::fault::Fault;
use crate::game::{Column, Layout};
use crate::input::csv_reader::{CsvReader, Header, is_same_column};
use crate::input::file_id::FileId;
use crate::input::name_of;
use crate::output::{CommandError, Inputs, Progress, refuse};
use crate::render::summary::{html, tables, terminal};
use crate::series::{GameName, SETTINGS};
use crate::stats::summary::{ReportKind, Summary, is_tally};

/// A header has one of these.
const KEYS: [&str; 3] = ["input", "example", "solver"];

/// Summarise tallies, or the reports of solve, simulate, stress or compare
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dauber simulate --games 100000 | dauber report -
  dauber report shard-*.csv --html report.html -o summary.csv
  dauber report tally.csv --by size,boards --html sweep.html")]
pub struct Args {
    /// Reports or tallies of one game, in any format that dauber writes, or - for standard input
    #[arg(required = true, value_name = "REPORT")]
    pub reports: Vec<PathBuf>,
    /// Summarise each value of these columns apart; the page plots the means against the last
    #[arg(long, value_name = "COLUMN,…")]
    by: Vec<String>,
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

        let mut readers = self.open(&progress).peekable();
        let first = match readers.peek() {
            Some(Ok(first)) => &first.header,
            Some(Err(fault)) => return Err(fault.clone().into()),
            None => refuse!("there is nothing to summarise: every file is empty"),
        };
        let (kind, has_tallies) = (kind_of(first, shared.game)?, is_tally(first));
        let by = self.columns_to_group_by(first, &kind);
        let (mut summary, workers) = (Summary::new(&kind, &by), shared.workers()?);
        for reader in readers {
            let reader = reader?;
            let (name, own) = (&reader.header.name, kind_of(&reader.header, shared.game)?);
            match is_tally(&reader.header) {
                _ if own.title != kind.title => return Err(of_another_kind(&reader.header, &own)),
                // Games that are in both could not be told from others of their names.
                is_one if is_one != has_tallies => {
                    refuse!("{name}: rows and tallies cannot be mixed; summarise them apart")
                }
                true => summary.read_tally(reader)?,
                false => summary.read_rows(reader, &workers, &progress)?,
            }
        }

        // The page comes first, since a closed pipe ends the run.
        if let Some(page) = page {
            page.write_whole(&html::render(&summary))?;
        }
        let for_person = |width| terminal::render(&summary, width);
        self.output.write(output, &tables::columns(&by), &progress, for_person, |rows| {
            tables::push_rows(&summary, rows)
        })?;
        for warning in summary.warnings() {
            progress.error(&format!("warning: {warning}"));
        }
        summary
            .pooling()
            .iter()
            .chain(&tables::caveat(&summary))
            .for_each(|note| progress.error(note));
        progress.close(&summary.breakdown());
        Ok(Exit::Success)
    }

    /// Opens each report as it is wanted. A tally of no games does not say what it is of.
    fn open(&self, progress: &Progress) -> impl Iterator<Item = Result<CsvReader, Fault>> {
        let mut files = HashSet::new();
        let readers = self.reports.iter().filter_map(move |path| {
            if FileId::of(path).is_some_and(|id| !files.insert(id)) {
                progress
                    .error(&format!("warning: {} is given twice, and counts twice", name_of(path)));
            }
            let reader = CsvReader::open_unless_empty(path, &KEYS).transpose();
            if reader.is_none() {
                progress.error(&format!("warning: {} is empty", name_of(path)));
            }
            reader
        });
        let is_blank =
            |reader: &CsvReader| is_tally(&reader.header) && reader.header.first_row.is_empty();
        readers.filter(move |reader| !reader.as_ref().is_ok_and(is_blank))
    }

    /// Each is spelt as dauber spells it, if it is one of dauber's. A name may have a comma in it.
    fn columns_to_group_by(&self, header: &Header, kind: &ReportKind) -> Vec<&'static str> {
        let mut columns = Vec::new();
        for given in &self.by {
            let is_whole = header.column(given).is_some();
            for name in given.split(|c| c == ',' && !is_whole).map(str::trim) {
                let own =
                    kind.metrics.iter().chain(&SETTINGS).find(|own| is_same_column(own, name));
                let name = own.copied().unwrap_or_else(|| name.to_owned().leak());
                columns.extend((!columns.contains(&name)).then_some(name));
            }
        }
        columns
    }
}

/// The kind that most of a report's columns come from, or that a tally names.
fn kind_of(header: &Header, game: Option<GameName>) -> Result<ReportKind, CommandError> {
    if header.column("verdict").is_some() && header.column("status").is_none() {
        return Ok(if header.column("input").is_some() {
            ReportKind::stress()
        } else {
            ReportKind::compare()
        });
    }
    let first = |name| Some(header.first_row.get(header.column(name)?)?.to_lowercase());
    let present = |own: GameName, layout: &Layout| match is_tally(header) {
        true => usize::from(
            first("game").as_deref() == Some(own.name())
                && (first("per_board").as_deref() == Some("yes")) == layout.is_per_board,
        ),
        false => {
            let columns = layout.columns.iter().filter(|column| **column != Column::MESSAGE);
            columns.filter(|column| header.column(column.name).is_some()).count()
        }
    };
    let all = GameName::value_variants().iter().flat_map(|&game| {
        game.layouts().iter().map(move |&layout| (present(game, layout), game, layout))
    });
    match all.max_by_key(|&(present, ..)| present).filter(|&(present, ..)| present > 0) {
        Some((_, own, layout)) if game.is_none_or(|game| game == own) => Ok(ReportKind::of(layout)),
        Some((.., layout)) => Err(of_another_kind(header, &ReportKind::of(layout))),
        None => Err(header
            .fault("not a report of `dauber solve`, `simulate`, `stress` or `compare`")
            .into()),
    }
}

fn of_another_kind(header: &Header, kind: &ReportKind) -> CommandError {
    let (name, kind) = (&header.name, kind.title.to_lowercase());
    CommandError::Usage(format!(
        "{name} is a report of {kind}; summarise one game, and one kind of row, at a time"
    ))
}

/// Whether a file has rows or a tally, and not just a summary of those.
fn is_report(path: &Path) -> bool {
    CsvReader::open(path, &KEYS).is_ok_and(|reader| reader.header.column("stddev").is_none())
}
