//! A stress test as it goes: a row for each verdict, and each failing game saved at once.

use std::path::Path;

use super::failure::{disturbed, message};
use crate::game::{Column, Part, Value};
use crate::output::{CommandError, Format, Output, Progress, Sink, saved};
use crate::parallel::Workers;
use crate::runner::Program;
use crate::stress::puzzle::Puzzle;
use crate::stress::{
    Answer, Attempt, Diagnosis, Event, Failure, Phase, Report, StressTest, Verdict,
};

/// In a test that keeps going, a row with a finding waits for so many later games that may contradict it.
const MOST_HELD: usize = 1000;

pub struct Verdicts<'a> {
    pub save_folder: &'a Path,
    pub format: Format,
    pub lists_passes: bool,
    pub progress: &'a Progress,
    pub columns: &'a [Column],
}

/// A test that is over. Its rows replace no earlier file until they are [finished](Sink::finish).
pub struct Tested<'a, G> {
    pub report: Report<G>,
    pub rows: Option<Sink<'a>>,
}

impl<'a> Verdicts<'a> {
    /// Runs the test. `None` if the reader of the rows left early, but after a failure was known.
    pub fn write<P: Puzzle>(
        &self,
        test: &StressTest<P>,
        program: &Program,
        workers: Workers,
        output: Output,
    ) -> Result<Option<Tested<'a, P::Game>>, CommandError> {
        let Self { save_folder, format, lists_passes, progress, columns } = *self;
        progress.set_phase(Phase::Testing.name());
        progress.bar.set_length(test.len());
        let mut has_failed = program.has_failed;
        let sink = match Sink::new(output, format, columns, progress) {
            Err(CommandError::ClosedPipe) if has_failed => return Ok(None),
            sink => sink?,
        };
        let most_held = if test.keep_going && format != Format::Table { MOST_HELD } else { 0 };
        let mut rows =
            HeldRows { sink, parts: P::PARTS, held: Vec::new(), keeps_going: test.keep_going };
        let report = test.run_and_tell(program, workers, |event| {
            let is_settled = matches!(event, Event::LeftOut | Event::Passed(..) | Event::Failed(_));
            match event {
                Event::Entering(phase) => progress.set_phase(phase.name()),
                Event::Passed(game, attempt) if lists_passes => {
                    rows.held.push(Judged::new(&game.name, attempt))
                }
                Event::Passed(..) | Event::LeftOut => {}
                Event::Failing(game) => {
                    has_failed = true;
                    saved::save(save_folder, saved::stem(&game.name), "txt", &game.text)?;
                }
                Event::Failed(failure) => rows.held.push(Judged::failed(failure, program)),
                Event::Revised(failure) => rows.revise(failure),
                Event::Disturbed { game, verdict, takes_turns } => {
                    progress.note(&disturbed(&game.name, verdict, takes_turns));
                }
            }
            progress.bar.inc(is_settled.into());
            if is_settled && !rows.must_wait(most_held) { rows.release() } else { Ok(()) }
        });
        let released = rows.release();
        let report = match report.and_then(|report| released.map(|()| report)) {
            Err(CommandError::ClosedPipe) if has_failed => return Ok(None),
            report => report?,
        };
        if !lists_passes && report.failures.is_empty() {
            return Ok(Some(Tested { report, rows: None }));
        }
        match rows.sink.show_table() {
            Ok(()) | Err(CommandError::ClosedPipe) => {
                Ok(Some(Tested { report, rows: Some(rows.sink) }))
            }
            Err(error) => Err(error),
        }
    }
}

/// Rows on their way out, whose findings can still be revised.
struct HeldRows<'a> {
    sink: Sink<'a>,
    parts: &'static [Part],
    held: Vec<Judged>,
    keeps_going: bool,
}

impl HeldRows<'_> {
    fn revise<G>(&mut self, failure: &Failure<G>) {
        if let Some(judged) = self.held.iter_mut().find(|judged| judged.name == failure.name) {
            judged.finding = findings(failure);
        }
    }

    fn must_wait(&self, most_held: usize) -> bool {
        self.held.len() < most_held && self.held.iter().any(|judged| !judged.finding.is_empty())
    }

    fn release(&mut self) -> Result<(), CommandError> {
        for judged in self.held.drain(..) {
            let ends_the_test = !self.keeps_going && judged.verdict != Verdict::Pass;
            match self.sink.add_row(&judged.values(self.parts)) {
                // The story of the failure is still to be told, on standard error.
                Err(CommandError::ClosedPipe) if ends_the_test => {}
                added => added?,
            }
        }
        Ok(())
    }
}

/// The cell of the column `finding`.
pub fn findings<G>(failure: &Failure<G>) -> String {
    Vec::from_iter(failure.findings.iter().map(ToString::to_string)).join("; ")
}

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

/// The row of one game.
struct Judged {
    name: String,
    verdict: Verdict,
    answers: Vec<Answer>,
    millis: u128,
    diagnosis: String,
    message: String,
    finding: String,
}

impl Judged {
    fn new(name: &str, attempt: &Attempt) -> Self {
        Self {
            name: name.to_owned(),
            verdict: attempt.verdict,
            answers: attempt.answers.clone(),
            millis: attempt.time().as_millis(),
            diagnosis: String::new(),
            message: String::new(),
            finding: String::new(),
        }
    }

    fn failed<G>(failure: &Failure<G>, program: &Program) -> Self {
        Self {
            diagnosis: failure.diagnosis.as_ref().map(Diagnosis::name).unwrap_or_default(),
            message: message(&failure.attempt, program.usual_time),
            finding: findings(failure),
            ..Self::new(&failure.name, &failure.attempt)
        }
    }

    fn values(&self, parts: &[Part]) -> Vec<Value<'_>> {
        let mut values = vec![self.name.as_str().into(), self.verdict.name().into()];
        for &part in parts {
            let answer = self.answers.iter().find(|answer| answer.part == part);
            values.push(answer.map(|answer| answer.expected).into());
            values.push(answer.and_then(|answer| answer.got).into());
        }
        values.push(self.millis.into());
        values.extend(
            [&self.diagnosis, &self.message, &self.finding].map(|text| Value::from(text.as_str())),
        );
        values
    }
}
