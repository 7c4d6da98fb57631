//! Gives a copy each thing that the program says it misses: packages, files, an example or a game.

use std::path::PathBuf;

use super::sources::{is_for_the_example, is_vacant};
use super::trial::Trial;
use super::{Discovery, OwnInput};
use crate::runner::complaints;
use crate::runner::project::read_text;
use crate::runner::refusal::{Reason, Refusal};
use crate::runner::route::{Feed, Route};
use crate::stress::puzzle::Recognise;

/// How many times a complaint of something missing is met.
const MOST_REPAIRS: usize = 4;

/// Whether it is settled where the game goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputFile {
    Named,
    /// A missing file may be the input.
    Unknown,
}

impl<P: Recognise> Discovery<'_, P> {
    /// Tries a feed, and again with each thing that the program then says it misses.
    pub(super) fn try_and_repair(
        &mut self,
        mut feed: Feed,
        input: InputFile,
    ) -> Result<Trial, Refusal> {
        let mut trial = self.try_route(Route::Copied(feed.clone()))?;
        let mut has_some_packages = false;
        for repair in 1..=MOST_REPAIRS {
            let run = &trial.runs[0];
            if trial.follows_games && run.has_succeeded() {
                break;
            }
            // Node's packages come one at a time at first, since all of them may be very many files.
            let package =
                complaints::missing_node_package(run).filter(|_| repair < MOST_REPAIRS - 1);
            let mut is_repaired =
                package.is_some_and(|name| self.launcher.project.add_node_package(&name));
            has_some_packages |= is_repaired;
            let may_add_a_game = input == InputFile::Unknown && !trial.follows_games;
            for path in complaints::missing_paths(run) {
                let place = self.launcher.project.resolve(&path);
                let is_placed = feed.games.contains(&place) || feed.examples.contains(&place);
                if is_placed && path.is_absolute() {
                    return Err(Refusal::new(Reason::AbsolutePath(path), run));
                }
                let is_data = complaints::missing_node_package(run).is_none();
                is_repaired = is_repaired
                    || !is_placed && self.supply(place, &mut feed, is_data, may_add_a_game);
            }
            let may_lack_packages = has_some_packages || complaints::misses_code(run);
            if !is_repaired
                && may_lack_packages
                && !run.has_succeeded()
                && trial.was_read != Some(true)
            {
                is_repaired = self.launcher.project.add_packages();
            }
            if !is_repaired {
                break;
            }
            trial = self.try_route(Route::Copied(feed.clone()))?;
        }
        Ok(trial)
    }

    /// Puts something at a missing path: the original if there is one, else the example or a game.
    /// False if nothing fits.
    fn supply(
        &mut self,
        place: PathBuf,
        feed: &mut Feed,
        is_data: bool,
        may_add_a_game: bool,
    ) -> bool {
        let project = &mut self.launcher.project;
        let is_own =
            |text: &String| P::parse(text.as_bytes()).is_ok_and(|game| P::is_full_size(&game));
        if let Some(own) = read_text(&place).filter(|text| may_add_a_game && is_own(text)) {
            self.own_inputs.insert(0, OwnInput { path: place.clone(), text: own.into_bytes() });
            feed.games.push(place);
            return true;
        }
        if project.add(&place) {
            return true;
        }
        let is_example = is_for_the_example(project, &place);
        let fits = is_data && is_vacant(&place) && (is_example || may_add_a_game);
        if fits {
            if is_example { &mut feed.examples } else { &mut feed.games }.push(place);
        }
        fits
    }
}
