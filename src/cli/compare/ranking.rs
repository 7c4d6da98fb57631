//! Where each solver stands at one scale.

use super::Entry;
use super::timing::{Times, Timing};
use crate::stress::{Attempt, Failure, Verdict};

/// One row of a comparison.
pub struct Standing<'a, G> {
    pub entry: &'a Entry<G>,
    pub timing: Option<&'a Timing>,
    /// Its place among the solvers of the same parts, from 1.
    pub rank: Option<usize>,
    /// Its median over the least among those.
    pub relative: Option<f64>,
    /// Its neighbours in that ranking, if they differ from it by less than the noise.
    pub level_with: Vec<&'a str>,
}

impl<G> Standing<'_, G> {
    pub fn times(&self) -> Option<&Times> {
        self.timing?.times()
    }

    /// The first game of the test that it failed.
    pub fn failure(&self) -> Option<&Failure<G>> {
        self.entry.tested.as_ref().ok()?.report.failures.first()
    }

    /// How it failed, in the test or else at this scale.
    pub fn failed_attempt(&self) -> Option<&Attempt> {
        match self.timing {
            Some(Timing::Failed(attempt)) => Some(attempt),
            _ => self.failure().map(|failure| &failure.attempt),
        }
    }

    /// `None` if it could not be tested.
    pub fn verdict(&self) -> Option<Verdict> {
        self.failed_attempt().map(|attempt| attempt.verdict).or(self.times().map(|_| Verdict::Pass))
    }

    /// How many games it was judged on, and how many it passed. A game that failed here is one more.
    pub fn games(&self) -> (u64, u64) {
        let Ok(tested) = &self.entry.tested else { return (0, 0) };
        let (verdicts, failed_here) =
            (&tested.report.verdicts, matches!(self.timing, Some(Timing::Failed(_))));
        (
            verdicts.values().sum::<u64>() + u64::from(failed_here),
            verdicts.get(&Verdict::Pass).copied().unwrap_or(0),
        )
    }
}

/// The standing of each entry at the scale with this index, in the order given.
pub fn standings<G>(entries: &[Entry<G>], scale: usize) -> Vec<Standing<'_, G>> {
    let mut timed: Vec<_> = entries
        .iter()
        .filter_map(|entry| Some((entry, entry.timings.get(scale)?.times()?)))
        .collect();
    timed.sort_by(|(_, a), (_, b)| a.median().total_cmp(&b.median()));
    let standing = |entry| {
        let rivals: Vec<_> =
            timed.iter().filter(|(rival, _)| rival.parts() == Entry::parts(entry)).collect();
        let place = rivals.iter().position(|(rival, _)| std::ptr::eq(*rival, entry));
        let level_with = |place: usize| {
            let neighbours = [place.checked_sub(1), Some(place + 1)]
                .into_iter()
                .filter_map(|near| rivals.get(near?));
            let level = neighbours.filter(|(_, times)| times.is_within_noise_of(rivals[place].1));
            level.map(|(rival, _)| rival.name.as_str()).collect()
        };
        Standing {
            entry,
            timing: entry.timings.get(scale),
            rank: place.map(|place| place + 1),
            relative: place.map(|place| rivals[place].1.median() / rivals[0].1.median()),
            level_with: place.map(level_with).unwrap_or_default(),
        }
    };
    entries.iter().map(standing).collect()
}

/// The right solvers first, of both parts before one, and by speed; then the wrong; then the untested.
pub fn ranked<G>(mut standings: Vec<Standing<'_, G>>) -> Vec<Standing<'_, G>> {
    standings.sort_by_key(|standing| {
        let parts = standing
            .rank
            .map(|_| standing.entry.parts())
            .map(|parts| (usize::MAX - parts.len(), parts));
        (
            standing.verdict().is_none(),
            standing.timing.is_none(),
            standing.rank.is_none(),
            parts,
            standing.rank,
        )
    });
    standings
}
