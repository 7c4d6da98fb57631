//! A stress test as it goes: a row for each verdict, and each failing game saved at once.

use super::failure::{disturbed, message, phase_name};
use crate::cli::flags::{OutputFlags, SolverFlags};
use crate::cli::output::Format;
use crate::cli::output::{CommandError, Output, Progress, Sink, saved};
use crate::cli::program::Program;
use crate::game::{Column, Part, Value};
use crate::parallel::Workers;
use crate::stress::puzzle::Puzzle;
use crate::stress::{
    Answer, Attempt, Diagnosis, Event, Failure, Phase, Report, StressTest, Verdict,
};

/// In a test that keeps going, a row with a finding waits for so many later games that may contradict it.
const MOST_HELD: usize = 1000;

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

        let mut held: Vec<Judged> = Vec::new();
        let may_hold = flags.keep_going && format != Format::Table;
        let mut release = |held: &mut Vec<Judged>| {
            held.drain(..).try_for_each(|judged| match sink.add_row(&judged.values(P::PARTS)) {
                // The story of the failure is still to be told, on standard error.
                Err(CommandError::ClosedPipe)
                    if !flags.keep_going && judged.verdict != Verdict::Pass =>
                {
                    Ok(())
                }
                added => added,
            })
        };
        let report = test.run_and_tell(program, workers, |event| {
            let is_settled = matches!(event, Event::LeftOut | Event::Passed(..) | Event::Failed(_));
            match event {
                Event::Entering(phase) => progress.set_phase(phase_name(phase)),
                Event::Passed(game, attempt) if lists_passes => {
                    held.push(Judged::new(&game.name, attempt))
                }
                Event::Passed(..) | Event::LeftOut => {}
                Event::Failing(game) => {
                    has_failed = true;
                    saved::save(&flags.save, saved::stem(&game.name), "txt", &game.text)?;
                }
                Event::Failed(failure @ Failure { name, attempt, diagnosis, .. }) => {
                    held.push(Judged {
                        diagnosis: diagnosis.as_ref().map(Diagnosis::name).unwrap_or_default(),
                        message: message(attempt, program.usual_time),
                        finding: findings(failure),
                        ..Judged::new(name, attempt)
                    })
                }
                Event::Revised(failure) => {
                    let own = held.iter_mut().find(|judged| judged.name == failure.name);
                    own.into_iter().for_each(|judged| judged.finding = findings(failure));
                }
                Event::Disturbed { game, verdict, takes_turns } => {
                    progress.note(&disturbed(&game.name, verdict, takes_turns));
                }
            }
            progress.bar.inc(is_settled.into());
            let is_open = held.iter().any(|judged| !judged.finding.is_empty());
            let waits = may_hold && is_open && held.len() < MOST_HELD;
            if is_settled && !waits { release(&mut held) } else { Ok(()) }
        });
        let released = release(&mut held);
        let report = match report.and_then(|report| released.map(|()| report)) {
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
