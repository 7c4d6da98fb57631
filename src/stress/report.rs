//! What a stress test comes to.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use super::judge::{Attempt, Verdict};
use crate::text::counted;

/// The result of a stress test. It displays as a summary, for the message of an assertion.
#[derive(Clone, Debug)]
#[must_use]
#[non_exhaustive]
pub struct Report<G> {
    /// How many games got each verdict.
    pub verdicts: BTreeMap<Verdict, u64>,
    /// How many games were left out, for having no one clear answer.
    pub left_out: u64,
    /// Whether the games came to be played one at a time, since some failed only beside others.
    pub took_turns: bool,
    /// The first failure of each kind.
    pub failures: Vec<Failure<G>>,
}

/// A game that a solver fails, and what was found out about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure<G> {
    /// The game's name.
    pub name: String,
    /// The game.
    pub game: G,
    /// How the solver did.
    pub attempt: Attempt,
    /// The known mistake that answers as the solver does, if there is one.
    pub diagnosis: Option<Diagnosis>,
    /// A smaller game that fails in the same way, if one was found.
    pub shrunk: Option<Shrunk<G>>,
    /// The text that the solver was given.
    pub(crate) text: Vec<u8>,
    /// Whether the solver was seen to pass some game.
    pub(crate) passes_others: bool,
}

/// A known mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// Its name in a report, such as `rows_only`.
    pub name: &'static str,
    /// What to look for in the solver.
    pub advice: &'static str,
}

/// A small failing game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shrunk<G> {
    /// The game.
    pub game: G,
    /// How the solver did on it.
    pub attempt: Attempt,
}

impl<G> Report<G> {
    /// Whether the solver was tested on some game, and passed them all.
    pub fn has_passed(&self) -> bool {
        self.verdicts.keys().eq(&[Verdict::Pass])
    }

    /// `18 games: 1 wrong, 11 pass, 6 left out for having no one clear answer`.
    pub(crate) fn tally(&self) -> String {
        let verdicts = self.verdicts.iter().rev();
        let mut counts: Vec<_> =
            verdicts.map(|(verdict, count)| format!("{count} {}", verdict.name())).collect();
        if self.left_out > 0 {
            counts.push(format!("{} left out for having no one clear answer", self.left_out));
        }
        let games = self.verdicts.values().sum::<u64>() + self.left_out;
        format!("{}: {}", counted(games, "game"), counts.join(", "))
    }
}

impl<G: Display> Display for Report<G> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.tally())?;
        for Failure { name, attempt, diagnosis, shrunk, .. } in &self.failures {
            writeln!(f, "{name}: {}: {attempt}", attempt.verdict.name())?;
            if let Some(Diagnosis { name, advice }) = diagnosis {
                writeln!(f, "diagnosis: {name}. {advice}")?;
            }
            if let Some(Shrunk { game, attempt }) = shrunk {
                write!(f, "on this smaller game: {attempt}\n{game}")?;
            }
        }
        Ok(())
    }
}
