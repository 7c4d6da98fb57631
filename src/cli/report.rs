//! `dauber report`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::Exit;
use super::flags::{OutputFlags, Shared};
use super::games::{GameName, is_input};
use crate::batch::file_id::FileId;
use crate::batch::input::name_of;
use crate::batch::report_reader::ReportReader;
use crate::game::{Cells, Layout};
use crate::output::error::CommandError;
use crate::output::file::Inputs;
use crate::output::format::Format;
use crate::output::progress::Progress;
use crate::report::{Summary, html, tables, terminal};

/// Summarise the reports of solve or simulate
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dauber simulate --games 100000 | dauber report -
  dauber report shard-*.csv --html report.html -o summary.csv")]
pub struct Args {
    /// Reports of one game, or - for standard input
    #[arg(required = true, value_name = "CSV")]
    reports: Vec<PathBuf>,
    /// Also write one self-contained page of charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub fn run(&self, shared: &Shared) -> Result<Exit, CommandError> {
        // `--html *.csv` or `-o *.csv` would take the first report for the output.
        let include = |path: &Path| is_input(path) || is_report(path);
        let inputs = Inputs { named: &self.reports, include: &include };
        let page = self.output.open_page(self.html.as_deref(), &inputs)?;
        let output = self.output.open(&inputs)?;
        // In a pipeline, the command that feeds this one has the terminal's bar.
        let is_fed = self.reports.iter().any(|path| path.as_os_str() == "-");
        let progress = Progress::new("rows", None, shared.quiet).hidden_if(is_fed);
        let summary = self.read(shared.game, &progress)?;

        // The page comes first, since a closed pipe ends the run.
        if let Some(mut page) = page {
            page.write(html::render(&summary).as_bytes())?;
            page.finish()?;
        }
        let mut sink = self.output.sink(output, &tables::COLUMNS, &progress)?;
        let mut rows = sink.schema().rows();
        for figures in tables::metrics(&summary).into_iter().chain(tables::counts(&summary)) {
            rows.extend(&[figures.metric.as_str().into()]);
            rows.end_row(&figures.values);
        }
        sink.add(rows)?;
        if sink.schema().format == Format::Table {
            sink.add_text(&terminal::render(&summary))?;
        }
        sink.finish()?;
        tables::caveat(&summary).inspect(|caveat| progress.error(caveat));
        progress.close(&summary.counts.summary("row"));
        Ok(Exit::Success)
    }

    fn read(&self, game: Option<GameName>, progress: &Progress) -> Result<Summary, CommandError> {
        let layouts: Vec<&Layout> =
            GameName::value_variants().iter().flat_map(|game| game.layouts()).copied().collect();
        let mut summary: Option<Summary> = None;
        let mut files = HashSet::new();
        for path in &self.reports {
            if FileId::of(path).is_some_and(|id| !files.insert(id)) {
                progress
                    .error(&format!("warning: {} is given twice, and counts twice", name_of(path)));
            }
            let reader = ReportReader::open(path, "input")?;
            let layout = Summary::layout_of(&reader.header, &layouts)?;
            let summary = summary.get_or_insert_with(|| Summary::new(layout));
            let is_asked_for =
                game.is_none_or(|game| game.layouts().iter().any(|own| own.title == layout.title));
            if summary.layout.title != layout.title || !is_asked_for {
                let (name, kind) = (&reader.header.name, layout.title.to_lowercase());
                return Err(CommandError::Usage(format!(
                    "{name} is a report of {kind}; summarise one game, and one kind of row, at a time"
                )));
            }
            summary.read(reader, progress)?;
        }
        Ok(summary.expect("clap requires a report"))
    }
}

fn is_report(path: &Path) -> bool {
    ReportReader::open(path, "input").is_ok()
}
