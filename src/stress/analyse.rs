//! What follows a failure: save it, diagnose it, shrink it, and tell the user.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::diagnose::{Candidate, diagnose};
use super::judge::{Attempt, Judge, Verdict};
use super::shrink::Shrinker;
use crate::batch::input::name_of;
use crate::game::{Mistake, Trial};
use crate::output::error::CommandError;
use crate::program::preflight::{Baseline, OTHER_ROUTES};
use crate::text::{counted, printable};

/// The time for diagnosing, and again for shrinking. A slow solver gets that of so many runs, up to a limit.
const BUDGET: Duration = Duration::from_secs(10);
const BUDGET_IN_RUNS: u32 = 20;
const LONGEST_BUDGET: Duration = Duration::from_secs(60);

/// Under `--keep-going`, only so many unexplained failures get a diagnosis tried.
const MOST_DIAGNOSES: usize = 3;

/// An answer up to this may be in a solver's output by chance.
const SMALL: u128 = 100;

pub struct Inquest<'a, T: Trial> {
    judge: &'a Judge<'a, T>,
    baseline: Baseline,
    mistakes: &'a [Mistake<T::Case>],
    folder: &'a Path,
    colour: bool,
    /// The result of each diagnosis so far.
    candidates: Vec<Option<Candidate<'a, T::Case>>>,
    told: BTreeSet<(Verdict, &'static str)>,
}

pub struct Finding {
    pub diagnosis: &'static str,
    /// The story for the user, unless a failure of this kind has had one already.
    pub story: Option<String>,
}

impl<'a, T: Trial> Inquest<'a, T> {
    pub fn new(
        judge: &'a Judge<T>,
        baseline: Baseline,
        mistakes: &'a [Mistake<T::Case>],
        folder: &'a Path,
        colour: bool,
    ) -> Self {
        Self {
            judge,
            baseline,
            mistakes,
            folder,
            colour,
            candidates: Vec::new(),
            told: BTreeSet::new(),
        }
    }

    pub fn hold(
        &mut self,
        name: &str,
        case: &T::Case,
        failure: &Attempt,
    ) -> Result<Finding, CommandError> {
        let saved = self.save(name, case)?;
        let runs = if failure.verdict == Verdict::Timeout { 0 } else { BUDGET_IN_RUNS };
        let budget = (failure.run.time * runs).clamp(BUDGET, LONGEST_BUDGET);
        let is_explained =
            self.candidates.iter().flatten().any(|candidate| candidate.explains(case, failure));
        let always_hangs = failure.verdict == Verdict::Timeout && self.baseline == Baseline::Fails;
        if !is_explained && !always_hangs && self.candidates.len() < MOST_DIAGNOSES {
            self.candidates.push(diagnose(
                self.judge,
                self.mistakes,
                (case, failure),
                Instant::now() + budget,
            )?);
        }
        let candidate =
            self.candidates.iter().flatten().find(|candidate| candidate.explains(case, failure));
        let diagnosis = candidate.map_or("", |candidate| candidate.mistake.name);
        if !self.told.insert((failure.verdict, diagnosis)) {
            return Ok(Finding { diagnosis, story: None });
        }

        let shrinker = Shrinker {
            judge: self.judge,
            baseline: self.baseline,
            failure,
            deadline: Instant::now() + budget,
        };
        let shrunk =
            if failure.run.time < budget { shrinker.shrink(case, candidate)? } else { None };
        let (small, attempt) =
            shrunk.as_ref().map_or((case, failure), |(small, attempt)| (small, attempt));
        let small_path = self.save(&name.replace(".txt", ".min.txt"), small)?;

        let mut story = format!(
            "\n{}: {}: {}\n",
            printable(&name_of(&saved)),
            failure.verdict.name(),
            failure.message()
        );
        let extent: Vec<_> =
            T::dimensions(small).into_iter().map(|(count, noun)| counted(count, noun)).collect();
        story += &match shrunk {
            Some(_) => format!("Shrunk to {}: {}\n", extent.join(", "), attempt.message()),
            None => "No smaller game was found to fail in the same way.\n".to_owned(),
        };
        if attempt.verdict == Verdict::Wrong || self.baseline == Baseline::Passes {
            let mut wrong: Vec<u128> =
                attempt.wrong().filter_map(|answer| answer.got?.try_into().ok()).collect();
            wrong.dedup();
            story += &format!("\n{}", self.judge.trial.explain(small, &wrong, self.colour));
        }
        story += &format!("\n{}\n{}", attempt.output(), self.advice(candidate, failure));
        story += &format!(
            "\nTo see it again: {}\n",
            printable(&self.judge.launcher.recipe(&small_path))
        );
        Ok(Finding { diagnosis, story: Some(story) })
    }

    fn advice(&self, candidate: Option<&Candidate<T::Case>>, attempt: &Attempt) -> String {
        let route = self.judge.launcher.route();
        match (candidate, attempt.verdict) {
            (Some(Candidate { mistake, .. }), _) => {
                format!("Diagnosis: {}. {}", mistake.name, mistake.advice)
            }
            _ if self.baseline == Baseline::TripsOnFinalNewline => {
                "It does better on a game with no final newline, but a downloaded input has one. Trim the input before splitting it.".to_owned()
            }
            (None, Verdict::Wrong) if attempt.wrong().any(|answer| answer.expected > SMALL && attempt.prints(answer.part)) => {
                "A right answer is in its output, but not where answers are read. If that is as it should be, pick them out with --pattern.".to_owned()
            }
            (None, verdict) if verdict == Verdict::Wrong || self.baseline == Baseline::Passes => {
                "No known mistake gives these answers.".to_owned()
            }
            (None, Verdict::NoAnswer) => format!(
                "It answered no plain game either, given {route}. {OTHER_ROUTES} Use --part if it solves one part, or --pattern to pick out its answers."
            ),
            (None, _) => format!("It finished no plain game either, given {route}. {OTHER_ROUTES}"),
        }
    }

    fn save(&self, name: &str, case: &T::Case) -> Result<PathBuf, CommandError> {
        let path = self.folder.join(name);
        let written =
            fs::create_dir_all(self.folder).and_then(|()| fs::write(&path, T::text(case)));
        written.map_err(|error| CommandError::writing(&name_of(&path), error)).map(|()| path)
    }
}
