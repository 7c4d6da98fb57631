//! What a stress test comes to.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use super::judge::{Attempt, Verdict};
use super::puzzle::Mistake;
use crate::game::Part;
use crate::text::breakdown;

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
    /// The known mistakes that answer as the solver does, if there are any.
    pub diagnosis: Option<Diagnosis>,
    /// What experiments show, whether or not there is a diagnosis.
    pub findings: Vec<Finding>,
    /// A smaller game that shows the diagnosis, or else fails in the same way, if one was found.
    pub shrunk: Option<Shrunk<G>>,
    /// What cut the diagnosis or the findings short, if anything did.
    pub explaining_cut_short: Option<Cutoff>,
    /// What cut the shrinking short, if anything did.
    pub shrinking_cut_short: Option<Cutoff>,
    /// The text that the solver was given.
    pub(crate) text: Vec<u8>,
    /// Whether the solver was seen to pass some game.
    pub(crate) passes_others: bool,
    /// Whether the diagnosis, and the small game, are of wrong answers to other games.
    pub(crate) has_another_cause: bool,
}

impl<G> Failure<G> {
    #[doc(hidden)]
    pub fn smallest_text(&self) -> &[u8] {
        self.shrunk.as_ref().map_or(&self.text, |small| &small.text)
    }
}

/// The known mistakes that answer as a solver does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// One mistake, or two that are made together.
    pub mistakes: Vec<Mistake>,
    /// What more is known of them, such as which lines are missed.
    pub details: Vec<String>,
}

impl Diagnosis {
    /// Its name in a report: `rows_only`, or `diagonals+overflow`.
    pub fn name(&self) -> String {
        self.mistakes.iter().map(|mistake| mistake.name).collect::<Vec<_>>().join("+")
    }
}

impl Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.", self.name())?;
        let advice = self.mistakes.iter().map(|mistake| mistake.advice);
        advice
            .chain(self.details.iter().map(String::as_str))
            .try_for_each(|text| write!(f, " {text}"))
    }
}

/// Something that experiments show: what the wrong answers are, or when the solver fails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The part that it is about, if the puzzle has several and it is about one.
    pub part: Option<Part>,
    /// What was seen, and on how many games.
    pub statement: String,
}

impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.part.iter().try_for_each(|part| write!(f, "{part}: "))?;
        f.write_str(&self.statement)
    }
}

/// The limit that stopped some work before it was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cutoff {
    /// Its count of runs, which is the same each time.
    Runs,
    /// Its deadline, so that another try may get further.
    Time,
}

/// A small failing game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shrunk<G> {
    /// The game.
    pub game: G,
    /// How the solver did on it.
    pub attempt: Attempt,
    pub(crate) text: Vec<u8>,
}

impl<G> Report<G> {
    /// Whether the solver was tested on some game, and passed them all.
    pub fn has_passed(&self) -> bool {
        self.verdicts.keys().eq(&[Verdict::Pass])
    }

    /// `18 games: 1 wrong, 11 pass, 6 left out for having no one clear answer`.
    pub(crate) fn breakdown(&self) -> String {
        let verdicts = self.verdicts.iter().rev().map(|(verdict, &count)| (count, verdict.name()));
        breakdown(
            "game",
            verdicts.chain([(self.left_out, "left out for having no one clear answer")]),
        )
    }
}

impl<G: Display> Display for Report<G> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.breakdown())?;
        for failure @ Failure { name, attempt, diagnosis, findings, shrunk, .. } in &self.failures {
            writeln!(f, "{name}: {}: {attempt}", attempt.verdict.name())?;
            let of =
                if failure.has_another_cause { " of wrong answers to other games" } else { "" };
            diagnosis.iter().try_for_each(|diagnosis| writeln!(f, "diagnosis{of}: {diagnosis}"))?;
            findings.iter().try_for_each(|finding| writeln!(f, "finding: {finding}"))?;
            if let Some(Shrunk { game, attempt, .. }) = shrunk {
                write!(f, "on this smaller game: {attempt}\n{game}")?;
            }
        }
        Ok(())
    }
}
