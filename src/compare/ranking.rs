//! Where each solver stands at one scale.

use std::cmp::Reverse;
use std::ptr;

use super::entry::{Entry, fails};
use super::timing::{Scale, Times, Timing};
use crate::game::Part;
use crate::stress::{Attempt, Diagnosis, Failure, Verdict};

/// One row of a comparison.
pub struct Standing<'a, G> {
    pub entry: &'a Entry<G>,
    pub scale: &'a Scale<G>,
    pub timing: Option<&'a Timing>,
    /// Its place among the solvers of the same parts, from 1. Those within the noise of the fastest
    /// of their group share its place, as in 1, 2, 2, 4.
    pub rank: Option<usize>,
    /// Its median over the least among those.
    pub relative: Option<f64>,
    /// The others of its rank.
    pub level_with: Vec<&'a str>,
}

/// The rank of each of some times, which come the fastest first.
pub fn ranks(times: &[&Times]) -> Vec<usize> {
    let mut fastest = 0;
    let rank = |(place, own): (usize, &&Times)| {
        if !own.is_within_noise_of(times[fastest]) {
            fastest = place;
        }
        fastest + 1
    };
    times.iter().enumerate().map(rank).collect()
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
            let ranks = ranks(&Vec::from_iter(rivals.iter().map(|(_, times)| *times)));
            let level_with = |place: usize| {
                let level = (0..rivals.len())
                    .filter(|&other| other != place && ranks[other] == ranks[place]);
                level.map(|other| rivals[other].0.listed.name.as_str()).collect()
            };
            Self {
                entry,
                scale: &scales[index],
                timing: entry.timings.get(index),
                rank: place.map(|place| ranks[place]),
                relative: place.map(|place| rivals[place].1.median() / rivals[0].1.median()),
                level_with: place.map(level_with).unwrap_or_default(),
            }
        };
        entries.iter().map(standing).collect()
    }

    /// By how far it got; then both parts before one; then by speed.
    pub fn order(&self) -> impl Ord + use<'a, G> {
        let parts = self.entry.parts();
        // The bits of positive numbers are in the order of the numbers.
        (
            self.stage(),
            self.relative.map(|relative| (Reverse(parts.len()), parts, relative.to_bits())),
        )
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

    /// `pass` or `fail` for a part that it was tested on.
    pub fn grade(&self, part: Part) -> Option<&'static str> {
        let in_test = self.entry.failures().iter().map(|failure| &failure.attempt);
        let has_failed = in_test.chain(self.failed_attempt()).any(|attempt| fails(attempt, part));
        let is_tested = self.entry.parts().contains(&part) && self.stage() != Stage::StoppedAtScale;
        is_tested.then_some(if has_failed { "fail" } else { "pass" })
    }

    /// How many games it was judged on, and how many it passed. A game that failed here is one more.
    pub fn games(&self) -> (u64, u64) {
        let Ok(tested) = &self.entry.tested else { return (0, 0) };
        let (verdicts, here) =
            (&tested.report.verdicts, u64::from(self.stage() == Stage::FailedAtScale));
        (verdicts.values().sum::<u64>() + here, verdicts.get(&Verdict::Pass).copied().unwrap_or(0))
    }
}
