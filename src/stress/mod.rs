//! Tests someone's solver on generated games, then shrinks and diagnoses what it fails.

mod analyse;
mod diagnose;
pub mod judge;
mod shrink;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

pub use crate::program::launcher::Launcher;
use crate::program::preflight;
use analyse::Inquest;
pub use judge::Judge;
use judge::{Attempt, Verdict};

use crate::game::{Cells, Column, Trial};
use crate::output::error::CommandError;
use crate::output::file::Output;
use crate::output::format::Format;
use crate::output::progress::{Progress, say};
use crate::output::rows::{Rows, Schema};
use crate::output::sink::Sink;
use crate::parallel::Workers;
use crate::text::counted;

pub struct Stress<'a, T> {
    pub judge: Judge<'a, T>,
    pub games: u64,
    pub keep_going: bool,
    pub save: &'a Path,
    pub colour: bool,
    pub workers: &'a Workers,
}

impl<T: Trial> Stress<'_, T> {
    /// Gives whether the solver passed every game.
    pub fn run(
        &self,
        output: Output,
        format: Option<Format>,
        progress: &Progress,
    ) -> Result<bool, CommandError> {
        let mistakes = self.judge.trial.mistakes();
        let mut inquest = Inquest::new(
            &self.judge,
            preflight::check(&self.judge)?,
            &mistakes,
            self.save,
            self.colour,
        );
        // Hundreds of passes would scroll past a person to no purpose.
        let lists_passes = format.is_some() || !output.is_terminal();
        let mut sink = Sink::new(output, format, &columns(T::PARTS.len()), progress)?;
        let schema = sink.schema();

        let (mut positions, mut verdicts, mut stories) =
            (0..self.games, BTreeMap::new(), String::new());
        let wanted_up_to = AtomicU64::new(u64::MAX);
        let is_unwanted = |position: u64| position > wanted_up_to.load(Ordering::Relaxed);
        let attempt = |_: &mut (), position: u64| {
            let (name, case) = self.judge.trial.case(position)?;
            let attempt = self.judge.attempt(&case, &|| is_unwanted(position))?;
            if !self.keep_going
                && attempt.as_ref().is_some_and(|attempt| attempt.verdict != Verdict::Pass)
            {
                wanted_up_to.fetch_min(position, Ordering::Relaxed);
            }
            Ok::<_, CommandError>((position, name, case, attempt))
        };
        let mut record = |done: Result<(u64, String, T::Case, Option<Attempt>), CommandError>| {
            let (position, name, case, attempt) = done?;
            if is_unwanted(position) {
                return Ok(());
            }
            progress.advance(1);
            *verdicts.entry(attempt.as_ref().map(|attempt| attempt.verdict)).or_insert(0) += 1;
            match attempt {
                Some(attempt) if attempt.verdict != Verdict::Pass => {
                    let finding = inquest.hold(&name, &case, &attempt)?;
                    stories.extend(finding.story);
                    sink.add(row(&schema, &name, &attempt, finding.diagnosis))
                }
                Some(attempt) if lists_passes => sink.add(row(&schema, &name, &attempt, "")),
                _ => Ok(()),
            }
        };
        let next = |_: &mut ()| positions.next().filter(|&position| !is_unwanted(position));
        self.workers.map_in_order(next, attempt, |done| {
            record(done).inspect_err(|_| wanted_up_to.store(0, Ordering::Relaxed))
        })?;

        let has_passed = verdicts.keys().flatten().all(|&verdict| verdict == Verdict::Pass);
        if lists_passes || !has_passed {
            sink.finish()?;
        }
        if !stories.is_empty() {
            progress.aside(|| say(&stories));
        }
        progress.close(&summary(&verdicts));
        if verdicts.keys().all(Option::is_none) {
            return Err(CommandError::Usage("no game had one clear answer, so nothing was tested; try more --games or other flags".to_owned()));
        }
        Ok(has_passed)
    }
}

fn columns(parts: usize) -> Vec<Column> {
    let answers: &[&str] = match parts {
        1 => &["expected", "got"],
        _ => &["first_expected", "first_got", "last_expected", "last_got"],
    };
    let mut columns = vec![Column::text("input").brief(), Column::text("verdict").brief()];
    columns.extend(answers.iter().map(|name| Column::number(name)));
    columns.push(Column::number("millis").brief());
    columns.extend(["diagnosis", "message"].map(|name| Column::text(name).brief()));
    columns
}

fn row(schema: &Schema, name: &str, attempt: &Attempt, diagnosis: &str) -> Rows {
    let mut rows = schema.rows();
    rows.extend(&[name.into(), attempt.verdict.name().into()]);
    for part in 0..attempt.accepted.len() {
        let answer = attempt.answers.iter().find(|answer| answer.part == part);
        let expected = answer.map(|answer| answer.expected);
        rows.extend(&[expected.into(), answer.and_then(|answer| answer.got).into()]);
    }
    let millis = attempt.run.time.as_millis();
    rows.end_row(&[millis.into(), diagnosis.into(), attempt.message().as_str().into()]);
    rows
}

/// `None` counts the games that were left out.
fn summary(verdicts: &BTreeMap<Option<Verdict>, u64>) -> String {
    let name = |verdict: Option<Verdict>| {
        verdict.map_or("left out for having no one clear answer", Verdict::name)
    };
    let parts: Vec<_> = verdicts
        .iter()
        .rev()
        .map(|(&verdict, count)| format!("{count} {}", name(verdict)))
        .collect();
    format!("{}: {}", counted(verdicts.values().sum::<u64>(), "game"), parts.join(", "))
}
