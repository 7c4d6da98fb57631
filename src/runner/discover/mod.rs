//! Finds out how a program takes its input, by trying each route on a plain game.
//!
//! In order: on standard input or as `{}`; in place of the project's own input, with whatever it then
//! says it misses (`repair`); and by each of `feeds`. A route is taken once the program prints the game's
//! right answer, or numbers that follow the game. If none does, `fallback` takes the one that it was seen
//! to read. All of this happens in a copy, unless the user has asked for `--in-place`.

mod fallback;
mod feeds;
mod repair;
mod sources;
mod trial;

use std::path::{Path, PathBuf};

use fallback::most_plainly_read;
use repair::InputFile;
pub use trial::Trial;
use trial::prints_an_answer;

use super::launcher::Launcher;
use super::process::Finished;
use super::refusal::Refusal;
use super::route::{Feed, Route};
use crate::stress::puzzle::Recognise;
use crate::stress::{Form, TestGame};

const MOST_OWN_INPUTS: usize = 200;

pub struct Discovery<'a, P: Recognise> {
    pub puzzle: &'a P,
    pub launcher: &'a mut Launcher,
    /// Plain games, at least two.
    pub games: &'a [TestGame<P::Game>],
    /// The project's full-size games, the likeliest first.
    pub own_inputs: Vec<OwnInput>,
}

/// A game that the user keeps in the project.
#[derive(Clone)]
pub struct OwnInput {
    pub path: PathBuf,
    pub text: Vec<u8>,
}

impl<P: Recognise> Discovery<'_, P> {
    pub fn find_route(&mut self) -> Result<Trial, Refusal> {
        let direct = self.try_and_repair(Feed::default(), InputFile::Named)?;
        if direct.follows_games {
            return Ok(direct);
        }
        let found = self.find_feed(direct);
        self.blame_the_copy(found)
    }

    /// The route of `--in-place`.
    pub fn stay(&self) -> Result<Trial, Refusal> {
        self.settle_for(self.try_route(Route::InPlace)?, &[])
    }

    /// Looks for the way in to a program that does not answer by the `direct` route.
    fn find_feed(&mut self, direct: Trial) -> Result<Trial, Refusal> {
        let small_games = self.find_own_inputs(direct.first_run());
        let own = Feed::at(self.own_inputs.iter().map(|own| own.path.clone()).collect());
        let mut by_file = self.try_and_repair(own, InputFile::Unknown)?;
        if by_file.follows_games {
            return self.checked(by_file);
        }

        let (sources, mut by_other) = (self.sources(), Vec::new());
        for feed in self.other_feeds(&direct, &by_file, &sources, small_games) {
            let has_files = !feed.games.is_empty();
            let trial = self.try_route(Route::Copied(feed))?;
            if trial.follows_games {
                return self.checked(trial);
            }
            match has_files && trial.was_read == Some(true) && by_file.was_read != Some(true) {
                true => by_file = trial,
                false => by_other.push(trial),
            }
        }
        let likeliest = most_plainly_read(direct, by_file, by_other);
        self.settle_for(likeliest, &sources).and_then(|trial| self.checked(trial))
    }

    /// The route of `--input-name`.
    pub fn use_file(&mut self, name: &Path) -> Result<Trial, Refusal> {
        let feed = Feed::at(vec![self.launcher.project.resolve(name)]);
        let trial = self.try_and_repair(feed, InputFile::Named)?;
        self.settle_for(trial, &self.sources())
    }

    /// The user's own input, unless the route replaces several and it is unknown which is read.
    pub fn sure_own_input(&self, trial: &Trial) -> Option<&OwnInput> {
        let own = self.own_input(trial)?;
        let are_alike = self.own_inputs.iter().all(|other| other.text == own.text);
        (self.launcher.sees_reads || are_alike).then_some(own)
    }

    /// The likeliest of the user's own inputs that a route replaces.
    fn own_input(&self, trial: &Trial) -> Option<&OwnInput> {
        let games = trial.feed().games;
        self.own_inputs.iter().find(|own| games.contains(&own.path))
    }

    fn is_own_input(&self, file: &Path) -> bool {
        self.own_inputs.iter().any(|own| own.path == file)
    }

    /// Keeps the project's full-size games, and gives its small ones. The likeliest is one whose
    /// answer the program printed with the project as it is, and then the nearest.
    fn find_own_inputs(&mut self, unfed: &Finished) -> Vec<PathBuf> {
        let project = &self.launcher.project;
        let (mut small, mut ranked) = (Vec::new(), Vec::new());
        for (path, text) in project.games() {
            let game = P::parse(&text).ok().filter(P::is_full_size);
            match game.and_then(|game| TestGame::new(self.puzzle, game, Form::default())) {
                Some(game) => {
                    let rank = (!prints_an_answer(unfed, &game.right), project.distance(&path));
                    ranked.push((rank, OwnInput { path, text }));
                }
                None => small.push(path),
            }
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        self.own_inputs = ranked.into_iter().map(|(_, own)| own).take(MOST_OWN_INPUTS).collect();
        small
    }
}
