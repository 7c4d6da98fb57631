//! Where each solver stands at one scale.

use std::cmp::Reverse;
use std::ptr;

use super::entry::Entry;
use super::timing::{Scale, Times, Timing};
use crate::stress::{Attempt, Diagnosis, Failure, Verdict};

/// One row of a comparison.
pub struct Standing<'a, G> {
    pub entry: &'a Entry<G>,
    pub scale: &'a Scale<G>,
    pub timing: Option<&'a Timing>,
    /// Its place among the solvers of the same parts, from 1.
    pub rank: Option<usize>,
    /// Its median over the least among those.
    pub relative: Option<f64>,
    /// Its neighbours in that ranking, if they differ from it by less than the noise.
    pub level_with: Vec<&'a str>,
}

/// How far a solver got, the furthest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Timed,
    FailedAtScale,
    FailedTheTest,
    StoppedAtScale,
    Untested,
}

impl<'a, G> Standing<'a, G> {
    /// The standing of each entry at the scale with this index, in the order given.
    pub fn all(entries: &'a [Entry<G>], scales: &'a [Scale<G>], index: usize) -> Vec<Self> {
        let times = |entry: &'a Entry<G>| Some((entry, entry.timings.get(index)?.times()?));
        let mut timed: Vec<_> = entries.iter().filter_map(times).collect();
        timed.sort_by(|(_, a), (_, b)| a.median().total_cmp(&b.median()));
        let standing = |entry: &'a Entry<G>| {
            let rivals: Vec<_> =
                timed.iter().filter(|(rival, _)| rival.parts() == entry.parts()).collect();
            let place = rivals.iter().position(|(rival, _)| ptr::eq(*rival, entry));
            let level_with = |place: usize| {
                let neighbours = [place.wrapping_sub(1), place + 1].map(|near| rivals.get(near));
                let level = neighbours
                    .into_iter()
                    .flatten()
                    .filter(|(_, times)| times.is_within_noise_of(rivals[place].1));
                level.map(|(rival, _)| rival.name.as_str()).collect()
            };
            Self {
                entry,
                scale: &scales[index],
                timing: entry.timings.get(index),
                rank: place.map(|place| place + 1),
                relative: place.map(|place| rivals[place].1.median() / rivals[0].1.median()),
                level_with: place.map(level_with).unwrap_or_default(),
            }
        };
        entries.iter().map(standing).collect()
    }

    /// By how far it got; then both parts before one; then by speed.
    pub fn order(&self) -> impl Ord + use<'a, G> {
        let parts = self.entry.parts();
        (self.stage(), self.rank.map(|rank| (Reverse(parts.len()), parts, rank)))
    }

    pub fn stage(&self) -> Stage {
        match (self.timing, self.failure()) {
            (Some(Timing::Timed(_)), _) => Stage::Timed,
            (Some(Timing::Failed(_)), _) => Stage::FailedAtScale,
            (Some(Timing::Stopped(_)), _) => Stage::StoppedAtScale,
            (None, Some(_)) => Stage::FailedTheTest,
            (None, None) => Stage::Untested,
        }
    }

    pub fn times(&self) -> Option<&Times> {
        self.timing?.times()
    }

    /// The first game of the test that it failed.
    pub fn failure(&self) -> Option<&Failure<G>> {
        self.entry.failures().first()
    }

    pub fn diagnosis(&self) -> Option<String> {
        self.failure()?.diagnosis.as_ref().map(Diagnosis::name)
    }

    /// How it failed, in the test or else at this scale.
    pub fn failed_attempt(&self) -> Option<&Attempt> {
        match self.timing {
            Some(Timing::Failed(attempt)) => Some(attempt),
            _ => self.failure().map(|failure| &failure.attempt),
        }
    }

    pub fn verdict(&self) -> &'static str {
        let failed = self.failed_attempt().map(|attempt| attempt.verdict);
        failed.or(self.times().map(|_| Verdict::Pass)).map_or("untested", Verdict::name)
    }

    /// How many games it was judged on, and how many it passed. A game that failed here is one more.
    pub fn games(&self) -> (u64, u64) {
        let Ok(tested) = &self.entry.tested else { return (0, 0) };
        let (verdicts, here) =
            (&tested.report.verdicts, u64::from(self.stage() == Stage::FailedAtScale));
        (verdicts.values().sum::<u64>() + here, verdicts.get(&Verdict::Pass).copied().unwrap_or(0))
    }
}
