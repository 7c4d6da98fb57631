//! A stress test as it goes: a row for each verdict, and each failing game saved at once.

use super::failure::{disturbed, message, phase_name};
use crate::cli::flags::{OutputFlags, SolverFlags};
use crate::cli::output::{CommandError, Output, Progress, Sink, saved};
use crate::cli::program::Program;
use crate::game::{Column, Part, Value};
use crate::parallel::Workers;
use crate::stress::puzzle::Puzzle;
use crate::stress::{Attempt, Diagnosis, Event, Failure, Phase, Report, StressTest};

pub struct Verdicts<'a> {
    pub flags: &'a SolverFlags,
    pub output_flags: &'a OutputFlags,
    pub progress: &'a Progress,
}

impl Verdicts<'_> {
    /// Runs the test. `None` if the reader of the rows left early, but after a failure was known.
    pub fn write<P: Puzzle>(
        &self,
        test: &StressTest<P>,
        program: &Program,
        workers: Workers,
        output: Output,
    ) -> Result<Option<Report<P::Game>>, CommandError> {
        let Self { flags, output_flags, progress } = *self;
        progress.set_phase(phase_name(Phase::Testing));
        progress.bar.set_length(test.len());
        // Hundreds of passes would scroll past a person to no purpose.
        let lists_passes = output_flags.format.is_some() || !output.is_terminal();
        let (format, columns) = (output_flags.format_for(&output), columns(P::PARTS));
        let mut has_failed = program.has_failed;
        let mut sink = match Sink::new(output, format, &columns, progress) {
            Err(CommandError::ClosedPipe) if has_failed => return Ok(None),
            sink => sink?,
        };

        let report = test.run_and_tell(program, workers, |event| {
            let is_settled = matches!(event, Event::LeftOut | Event::Passed(..) | Event::Failed(_));
            match event {
                Event::Entering(phase) => progress.set_phase(phase_name(phase)),
                Event::Passed(game, attempt) if lists_passes => {
                    sink.add_row(&row(P::PARTS, &game.name, attempt, [""; 3]))?;
                }
                Event::Passed(..) | Event::LeftOut => {}
                Event::Failing(game) => {
                    has_failed = true;
                    saved::save(&flags.save, saved::stem(&game.name), "txt", &game.text)?;
                }
                Event::Failed(failure @ Failure { name, attempt, diagnosis, .. }) => {
                    let diagnosis = diagnosis.as_ref().map(Diagnosis::name).unwrap_or_default();
                    let remarks = [&*diagnosis, &message(attempt), &findings(failure)];
                    match sink.add_row(&row(P::PARTS, name, attempt, remarks)) {
                        // The story of the failure is still to be told, on standard error.
                        Err(CommandError::ClosedPipe) if !flags.keep_going => {}
                        added => added?,
                    }
                }
                Event::Disturbed { game, verdict, takes_turns } => {
                    progress.note(&disturbed(&game.name, verdict, takes_turns));
                }
            }
            progress.bar.inc(is_settled.into());
            Ok(())
        });
        let report = match report {
            Err(CommandError::ClosedPipe) if has_failed => return Ok(None),
            report => report?,
        };
        match (lists_passes || !report.failures.is_empty()).then(|| sink.finish()) {
            Some(Err(CommandError::ClosedPipe)) | None => Ok(Some(report)),
            Some(finished) => finished.map(|()| Some(report)),
        }
    }
}

/// The cell of the column `finding`.
pub fn findings<G>(failure: &Failure<G>) -> String {
    Vec::from_iter(failure.findings.iter().map(ToString::to_string)).join("; ")
}

/// The columns for a puzzle with these parts.
fn columns(parts: &[Part]) -> Vec<Column> {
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
fn row<'a>(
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
