//! What to make of a program that answers by no route: test it anyway, or refuse to blame it.

use std::path::{Path, PathBuf};

use super::Discovery;
use super::trial::{Trial, steady_numbers};
use crate::cli::program::pasted::{self, Paste};
use crate::cli::program::refusal::{Reason, Refusal};
use crate::cli::program::route::Route;
use crate::cli::program::{clues, transcript};
use crate::stress::puzzle::Recognise;
use crate::stress::{Form, Patience};

impl<P: Recognise> Discovery<'_, P> {
    /// No route gave answers, so this takes the one that the program most plainly reads.
    pub(super) fn choose_among_failures(
        &mut self,
        in_place: Trial,
        by_file: Trial,
        by_other: Vec<Trial>,
        sources: &[(PathBuf, String)],
    ) -> Result<Trial, Refusal> {
        let behaviour = |trial: &Trial| {
            let run = &trial.runs[0];
            (run.status, steady_numbers(run, run), transcript::last_words(&run.stderr))
        };
        let usual = behaviour(&in_place);
        let is_read = |trial: &Trial| trial.was_read.unwrap_or_else(|| behaviour(trial) != usual);
        let has_files = |trial: &Trial| !trial.feed().games.is_empty();
        let mut by_other = by_other
            .into_iter()
            .filter(|trial| is_read(trial) && !clues::surely_never_started(&trial.runs[0]));
        let broken_copy = (!by_file.runs[0].has_succeeded()).then(|| by_file.runs[0].clone());
        let trial = if has_files(&by_file) && is_read(&by_file) {
            by_file
        } else if in_place.was_read == Some(true) {
            in_place
        } else {
            by_other.next().unwrap_or(in_place)
        };
        if let Some(run) = broken_copy.filter(|_| {
            matches!(trial.route, Route::InPlace)
                && trial.runs[0].has_succeeded()
                && trial.was_read != Some(true)
        }) {
            return Err(Refusal::new(
                Reason::FailsInCopy(self.launcher.project.root.clone()),
                &run,
            ));
        }
        let trial = self.settle_for(trial, sources)?;
        self.checked(trial)
    }

    /// Takes a route that gave no answers, unless the program shows that it never saw a game.
    pub(super) fn settle_for(
        &mut self,
        trial: Trial,
        sources: &[(PathBuf, String)],
    ) -> Result<Trial, Refusal> {
        let run = &trial.runs[0];
        if trial.was_read != Some(false)
            && run.status.is_some()
            && !clues::surely_never_started(run)
        {
            let own_form = self.own_input(&trial).map(|(_, text)| Form::of(text));
            let usual = [
                Form { lacks_final_newline: true, ..Form::default() },
                Form { has_crlf: true, ..Form::default() },
            ];
            let both = Form { has_crlf: true, ..usual[0] };
            let own_form = own_form.filter(|&form| form != trial.form);
            for form in
                own_form.map_or_else(|| [usual[0], usual[1], both].to_vec(), |form| vec![form])
            {
                let run = self.launcher.run(
                    &trial.route,
                    &form.apply(&self.games[0].text),
                    Patience::FULL,
                )?;
                if Self::prints_an_answer(&run, &self.games[0]) {
                    return Ok(Trial {
                        form,
                        runs: vec![run],
                        again: None,
                        follows_games: true,
                        ..trial
                    });
                }
            }
        }
        let was_read = trial.was_read == Some(true);
        let numbers = steady_numbers(run, run);
        let is_placeholder = was_read && numbers.iter().all(|&number| number <= 0);
        let strings = || sources.iter().flat_map(|(_, source)| clues::path_strings(source));
        let names_an_input =
            || strings().any(|string| clues::is_named_like_an_input(Path::new(&string)));
        let reason = match clues::absolute_input(sources).filter(|_| !was_read) {
            Some(path) => Reason::AbsolutePath(path),
            None if clues::surely_never_started(run)
                || !was_read && clues::may_never_have_started(run) =>
            {
                Reason::NeverStarted
            }
            None if run.has_succeeded() && !numbers.is_empty() && !is_placeholder => {
                Reason::SameAnswers
            }
            None if trial.was_read == Some(false) && run.status.is_some() && names_an_input() => {
                Reason::NeverOpened
            }
            None => return Ok(trial),
        };
        Err(Refusal::new(reason, run))
    }

    /// Refuses a route that rests on a guess, if the program is never right by it.
    pub(super) fn checked(&self, trial: Trial) -> Result<Trial, Refusal> {
        let feed = trial.feed();
        let is_ever_right =
            trial.runs.iter().zip(self.games).any(|(run, game)| Self::prints_an_answer(run, game));
        // One half of a game may be compiled into a program that the command does not build.
        let is_unread =
            |paste: &&Paste| feed.pastes.len() > 1 && !self.launcher.was_read(Some(&paste.file));
        if let Some(paste) = feed.pastes.iter().find(is_unread).filter(|_| !is_ever_right) {
            return Err(Refusal::new(
                Reason::CompiledIn(self.launcher.project.relative(&paste.file)),
                &trial.runs[0],
            ));
        }
        let is_guess = !feed.games.is_empty() && self.own_input(&trial).is_none();
        // The game may be meant to come in two halves.
        let may_be_half = || {
            self.launcher.sees_reads && feed.games.len() > 1
                || self.sources().iter().any(|(_, text)| pasted::has_a_piece(text))
        };
        if is_guess
            && !is_ever_right
            && (!trial.follows_games && !trial.runs[0].has_succeeded() || may_be_half())
        {
            return Err(Refusal::new(
                Reason::UnsureOfFile(self.launcher.project.relative(&feed.games[0])),
                &trial.runs[0],
            ));
        }
        Ok(trial)
    }
}
