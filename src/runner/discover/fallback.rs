//! What to make of a program that answers by no route: test it anyway, or refuse to blame it.

use std::path::PathBuf;

use super::Discovery;
use super::sources::{
    SourceFile, is_for_the_example, is_named_like_an_input, is_vacant, named_paths, names_a_half,
};
use super::trial::{Trial, numbers, prints_an_answer};
use crate::runner::complaints::{self, may_never_have_started, surely_never_started};
use crate::runner::file_kinds::{is_attachment, is_code};
use crate::runner::refusal::{Reason, Refusal};
use crate::runner::{pasted, transcript};
use crate::stress::puzzle::Recognise;
use crate::stress::{Form, Patience};

type Rule = fn(&Trial, &[SourceFile]) -> Option<Reason>;

/// The signs that a program never saw a game, the most telling first.
const NEVER_SAW_A_GAME: [Rule; 4] =
    [opens_an_absolute_path, never_started, same_answers, never_opened];

/// `open("/home/ann/input.txt")`, but not `open("/dev/stdin")`.
fn opens_an_absolute_path(trial: &Trial, sources: &[SourceFile]) -> Option<Reason> {
    let is_input = |path: &PathBuf| {
        let is_below = |folders: &str| folders.split(' ').any(|folder| path.starts_with(folder));
        let is_data = path.has_root() && !is_below("/dev /usr /bin /proc /etc") && !is_code(path);
        is_data && (is_below("/home /Users /mnt /root") || path.is_file())
    };
    named_paths(sources)
        .find(is_input)
        .filter(|_| trial.was_read != Some(true))
        .map(Reason::AbsolutePath)
}

/// `No such file`, or `usage:` from one that has not read the game.
fn never_started(trial: &Trial, _: &[SourceFile]) -> Option<Reason> {
    let run = trial.first_run();
    (surely_never_started(run) || trial.was_read != Some(true) && may_never_have_started(run))
        .then_some(Reason::NeverStarted)
}

/// `4512 1924` for every game, but not `0 0` from one that has read it.
fn same_answers(trial: &Trial, _: &[SourceFile]) -> Option<Reason> {
    let are_placeholders = trial.was_read == Some(true)
        && numbers(trial.first_run()).iter().all(|&number| number <= 0);
    (trial.has_printed() && !are_placeholders).then_some(Reason::SameAnswers)
}

/// Its source names `input.txt`, and it ends without having read the game.
fn never_opened(trial: &Trial, sources: &[SourceFile]) -> Option<Reason> {
    let is_unread = trial.was_read == Some(false) && trial.first_run().status.is_some();
    (is_unread && named_paths(sources).any(|path| is_named_like_an_input(&path)))
        .then_some(Reason::NeverOpened)
}

/// Of routes that gave no answers, the one that the program most plainly reads.
pub(super) fn most_plainly_read(direct: Trial, by_file: Trial, by_other: Vec<Trial>) -> Trial {
    let behaviour = |trial: &Trial| {
        let run = trial.first_run();
        (run.status, numbers(run), transcript::last_words(&run.stderr))
    };
    let usual = behaviour(&direct);
    let is_read = |trial: &Trial| trial.was_read.unwrap_or_else(|| behaviour(trial) != usual);
    let is_fed = |trial: &Trial| is_read(trial) && !surely_never_started(trial.first_run());

    if !by_file.feed().games.is_empty() && is_read(&by_file) {
        by_file
    } else if direct.was_read == Some(true) {
        direct
    } else {
        by_other.into_iter().find(is_fed).unwrap_or(direct)
    }
}

impl<P: Recognise> Discovery<'_, P> {
    /// Refuses to judge a program that may have got nowhere only because its copy lacks something.
    pub(super) fn blame_the_copy(&self, found: Result<Trial, Refusal>) -> Result<Trial, Refusal> {
        let project = &self.launcher.project;
        let reason = if project.is_too_large {
            Reason::TooLarge(project.root.clone())
        } else {
            Reason::FailsInCopy(project.root.clone())
        };
        match found {
            Ok(trial) if self.may_lack_a_file(&trial) => Err(trial.refusal(reason)),
            Err(refusal) if project.is_too_large && refusal.reason.is_a_failure_to_start() => {
                Err(Refusal { reason, ..refusal })
            }
            found => found,
        }
    }

    fn may_lack_a_file(&self, trial: &Trial) -> bool {
        let project = &self.launcher.project;
        let run = trial.first_run();
        if trial.follows_games || run.status.is_none() {
            return false;
        }
        if complaints::missing_paths(run).iter().any(|path| project.resolve(path).exists()) {
            return true;
        }
        let may_leave_the_root = || self.sources().iter().any(|source| source.text.contains("../"));
        trial.was_read != Some(true) && (project.is_too_large || may_leave_the_root())
    }

    /// Takes a route even if it gave no answers, unless the program shows that it never saw a game.
    pub(super) fn settle_for(
        &self,
        trial: Trial,
        sources: &[SourceFile],
    ) -> Result<Trial, Refusal> {
        if trial.follows_games {
            return Ok(trial);
        }
        let game = &self.games[0];
        for form in self.other_forms(&trial) {
            let run = self.launcher.run(&trial.route, &form.apply(&game.text), Patience::FULL)?;
            if prints_an_answer(&run, &game.right) {
                return Ok(Trial {
                    form,
                    runs: vec![run],
                    again: None,
                    follows_games: true,
                    ..trial
                });
            }
        }
        match NEVER_SAW_A_GAME.iter().find_map(|sign| sign(&trial, sources)) {
            Some(reason) => Err(trial.refusal(reason)),
            None => Ok(trial),
        }
    }

    /// The forms in which a program that may have tripped on the game's text might take it.
    fn other_forms(&self, trial: &Trial) -> Vec<Form> {
        let run = trial.first_run();
        if trial.was_read == Some(false) || run.status.is_none() || surely_never_started(run) {
            return Vec::new();
        }
        let form =
            |has_crlf, lacks_final_newline| Form { has_crlf, lacks_final_newline, has_bom: false };
        match self.own_input(trial).map(|own| Form::of(&own.text)) {
            Some(own) if own != trial.form => vec![own],
            _ => vec![form(false, true), form(true, false), form(true, true)],
        }
    }

    /// Refuses a route that rests on a guess, if the program is never right by it.
    pub(super) fn checked(&self, trial: Trial) -> Result<Trial, Refusal> {
        let mut played = trial.runs.iter().zip(self.games);
        if played.any(|(run, game)| prints_an_answer(run, &game.right)) {
            return Ok(trial);
        }
        match self.half_compiled_in(&trial).or_else(|| self.unsure_of_file(&trial)) {
            Some(reason) => Err(trial.refusal(reason)),
            None => Ok(trial),
        }
    }

    /// One half of a game may be compiled into a program that the command does not build.
    fn half_compiled_in(&self, trial: &Trial) -> Option<Reason> {
        let pastes = Some(trial.feed().pastes).filter(|pastes| pastes.len() > 1)?;
        let unread = pastes.iter().find(|paste| !self.launcher.was_read(Some(&paste.file)))?;
        Some(Reason::CompiledIn(self.launcher.project.relative(&unread.file)))
    }

    /// A file that dauber made up may be meant to hold half of a game, if there is a sign of halves:
    /// `boards.txt`, a second file that is missing too, or draws in the source.
    fn unsure_of_file(&self, trial: &Trial) -> Option<Reason> {
        let (project, games, sources) =
            (&self.launcher.project, trial.feed().games, self.sources());
        let guess = games.first().filter(|_| self.own_input(trial).is_none())?;
        let is_another = |path: PathBuf| {
            let place = project.resolve(&path);
            path.extension().is_some()
                && is_named_like_an_input(&path)
                && path.file_name() != guess.file_name()
                && is_vacant(&place)
                && !is_for_the_example(project, &place)
                && !is_attachment(&place)
        };
        let has_crashed = !trial.follows_games && !trial.first_run().has_succeeded();
        let is_unsure = has_crashed
            && (names_a_half(guess) || named_paths(&sources).any(is_another))
            || self.launcher.sees_reads && games.len() > 1
            || sources.iter().any(|source| pasted::has_a_piece(&source.text));
        is_unsure.then(|| Reason::UnsureOfFile(self.launcher.project.relative(guess)))
    }
}
