//! A failed stress test, told to the solver's author.

use std::path::Path;

use crate::batch::input::name_of;
use crate::bingo::{BingoPuzzle, Game};
use crate::cards::{CardsPuzzle, Deal, PickupTurns};
use crate::game::{Dimension, Puzzle};
use crate::program::preflight::{OTHER_ROUTES, prints};
use crate::program::{Program, transcript};
use crate::stress::{Attempt, Failure, Verdict};
use crate::text::{counted, printable};

/// An answer up to this may be in a solver's output by chance.
const SMALL: u128 = 100;

/// A game's own words.
pub trait Tell: Puzzle {
    /// How a game goes and, if it can be told, where the `wrong` answers come from.
    fn tell(&self, game: &Self::Game, wrong: &[u128], colour: bool) -> String;

    /// The flag under which a mistake would be none.
    fn flag_for(&self, _mistake: &str) -> Option<&'static str> {
        None
    }
}

impl Tell for BingoPuzzle {
    fn tell(&self, game: &Game, wrong: &[u128], colour: bool) -> String {
        super::bingo::failed_game(game, wrong, colour)
    }
}

impl Tell for CardsPuzzle {
    fn tell(&self, deal: &Deal, _: &[u128], _: bool) -> String {
        super::cards::explain(deal, self.reading())
    }

    fn flag_for(&self, mistake: &str) -> Option<&'static str> {
        (mistake == "pickup_turns").then_some(match self.reading() {
            PickupTurns::Count => "--pickup-turns skip",
            PickupTurns::Skip => "--pickup-turns count",
        })
    }
}

/// What went wrong, in a line, with the flag that would help.
pub fn message(attempt: &Attempt) -> String {
    match attempt.verdict {
        Verdict::Timeout => format!("{attempt}; --timeout gives it longer"),
        _ => attempt.to_string(),
    }
}

pub struct Story<'a, P> {
    pub puzzle: &'a P,
    pub program: &'a Program,
    pub trips_on_final_newline: bool,
    pub colour: bool,
}

impl<P: Tell> Story<'_, P> {
    /// Tells a failure whose game, and whose small game, have been saved.
    pub fn tell(&self, failure: &Failure<P::Game>, saved: &Path, small_saved: &Path) -> String {
        let verdict = failure.attempt.verdict.name();
        let mut text =
            format!("\n{}: {verdict}: {}\n", printable(&name_of(saved)), message(&failure.attempt));
        let (game, attempt) = match &failure.shrunk {
            Some(small) => (&small.game, &small.attempt),
            None => (&failure.game, &failure.attempt),
        };
        let extent: Vec<_> = P::dimensions(game)
            .into_iter()
            .map(|(kind, count)| counted(count, kind.noun()))
            .collect();
        text += &match failure.shrunk {
            Some(_) => format!("Shrunk to {}: {}\n", extent.join(", "), message(attempt)),
            None => "No smaller game was found to fail in the same way.\n".to_owned(),
        };
        if attempt.verdict == Verdict::Wrong || failure.passes_others {
            let mut wrong: Vec<u128> =
                attempt.wrong().filter_map(|answer| answer.got?.try_into().ok()).collect();
            wrong.dedup();
            text += &format!("\n{}", self.puzzle.tell(game, &wrong, self.colour));
        }
        let output = transcript::excerpt(&attempt.run.stdout, &attempt.run.stderr);
        let recipe = self.program.launcher.recipe(small_saved);
        text + &format!(
            "\n{output}\n{}\nTo see it again: {}\n",
            self.advice(failure),
            printable(&recipe)
        )
    }

    fn advice(
        &self,
        Failure { attempt, diagnosis, passes_others, .. }: &Failure<P::Game>,
    ) -> String {
        let route = self.program.launcher.route();
        let is_misread =
            attempt.wrong().any(|answer| answer.expected > SMALL && prints(attempt, answer.part));
        match (diagnosis, attempt.verdict) {
            (Some(found), _) => match self.puzzle.flag_for(found.name) {
                Some(flag) => format!("Diagnosis: {}. {}; test it with {flag}.", found.name, found.advice.trim_end_matches('.')),
                None => format!("Diagnosis: {}. {}", found.name, found.advice),
            },
            _ if self.trips_on_final_newline => {
                "It does better on a game with no final newline, but a downloaded input has one. Trim the input before splitting it.".to_owned()
            }
            (None, Verdict::Wrong) if is_misread => {
                "A right answer is in its output, but not where answers are read. If that is as it should be, pick them out with --pattern.".to_owned()
            }
            (None, verdict) if verdict == Verdict::Wrong || *passes_others => {
                "No known mistake gives these answers.".to_owned()
            }
            (None, Verdict::NoAnswer) => format!(
                "It answered no plain game either, given {route}. {OTHER_ROUTES} Use --part if it solves one part, or --pattern to pick out its answers."
            ),
            (None, _) => format!("It finished no plain game either, given {route}. {OTHER_ROUTES}"),
        }
    }
}
