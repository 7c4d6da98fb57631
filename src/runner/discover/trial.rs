//! One route, tried on a plain game or two, and whether the program follows the games by it.

use std::path::PathBuf;

use super::Discovery;
use crate::runner::answers::{Printed, Stream};
use crate::runner::complaints;
use crate::runner::process::Finished;
use crate::runner::refusal::{Reason, Refusal};
use crate::runner::route::{Feed, Route};
use crate::stress::puzzle::{Recognise, RightAnswers};
use crate::stress::{Form, Patience};

/// A route, and the runs that were made by it.
pub struct Trial {
    pub route: Route,
    /// The form in which the program was given the games.
    pub form: Form,
    /// A run for each of the first few plain games.
    pub runs: Vec<Finished>,
    /// A second run of the first game.
    pub again: Option<Finished>,
    /// Whether the program read the game by this route, where that can be seen.
    pub was_read: Option<bool>,
    pub(super) follows_games: bool,
}

impl Trial {
    pub(super) fn first_run(&self) -> &Finished {
        &self.runs[0]
    }

    pub(super) fn refusal(&self, reason: Reason) -> Refusal {
        Refusal::new(reason, self.first_run())
    }

    /// Whether the program ran to its end, and printed some number.
    pub(super) fn has_printed(&self) -> bool {
        self.first_run().has_succeeded() && !numbers(self.first_run()).is_empty()
    }

    pub(super) fn feed(&self) -> Feed {
        match &self.route {
            Route::Copied(feed) => feed.clone(),
            Route::InPlace => Feed::default(),
        }
    }
}

impl<P: Recognise> Discovery<'_, P> {
    pub(super) fn try_route(&self, mut route: Route) -> Result<Trial, Refusal> {
        let play = |route: &Route, game: usize| {
            self.launcher.run(route, &self.games[game].text, Patience::FULL)
        };
        let first = play(&route, 0)?;
        let was_read = self.narrow_to_files_read(&mut route);
        let follows_games = prints_an_answer(&first, &self.games[0].right);
        let is_hopeless = was_read == Some(false)
            || first.status.is_none()
            || complaints::surely_never_started(&first)
            || was_read.is_none() && numbers(&first).is_empty();
        let form = Form::of(&self.games[0].text);
        let mut trial =
            Trial { route, form, runs: vec![first], again: None, was_read, follows_games };
        if follows_games || is_hopeless {
            return Ok(trial);
        }
        trial.runs.push(play(&trial.route, 1)?);
        let [first, second] = [&trial.runs[0], &trial.runs[1]];
        trial.follows_games = prints_an_answer(second, &self.games[1].right);
        if !trial.follows_games && numbers(first) != numbers(second) {
            // A time with no unit differs from game to game too, and only a second run shows that.
            let again = play(&trial.route, 0)?;
            trial.follows_games = steady_numbers(first, &again) != steady_numbers(first, second);
            trial.again = Some(again);
        }
        Ok(trial)
    }

    /// Drops the files that the latest run did not read, and says whether it read the game at all.
    fn narrow_to_files_read(&self, route: &mut Route) -> Option<bool> {
        let was_read = |file: &PathBuf| self.launcher.was_read(Some(file));
        match route {
            _ if !self.launcher.sees_reads => None,
            Route::Copied(feed) if !feed.pastes.is_empty() => None,
            Route::Copied(feed) if feed.games.iter().any(was_read) => {
                feed.games.retain(was_read);
                Some(true)
            }
            Route::Copied(feed) if !feed.games.is_empty() => {
                // `--input-name` may be given to a solver that reads its standard input.
                Some(self.own_inputs.is_empty() && self.launcher.was_read(None))
            }
            _ => Some(self.launcher.was_read(None)),
        }
    }
}

/// Whether a run prints a right answer that is too large to be there by chance.
pub(super) fn prints_an_answer(run: &Finished, right: &RightAnswers) -> bool {
    let all = right.0.concat();
    let is_right = |number: i128| number > 100 && all.contains(&number.unsigned_abs());
    [false, true]
        .into_iter()
        .any(|joins_groups| Printed::of(run, joins_groups).values().any(is_right))
}

/// The numbers on standard output.
pub(super) fn numbers(run: &Finished) -> Vec<i128> {
    values(run).flatten().collect()
}

/// The numbers on standard output that two runs have in the same places.
fn steady_numbers(one: &Finished, other: &Finished) -> Vec<i128> {
    values(one).zip(values(other)).filter_map(|(one, other)| one.filter(|_| one == other)).collect()
}

fn values(run: &Finished) -> impl Iterator<Item = Option<i128>> {
    let tokens = Printed::of(run, false).tokens.into_iter();
    tokens.filter(|token| token.stream == Stream::Out).map(|token| token.value)
}
