//! Gives a copy each thing that the program says it misses: packages, files, an example or a game.

use super::Discovery;
use super::trial::Trial;
use crate::game::Recognise;
use crate::program::clues;
use crate::program::refusal::{Reason, Refusal};
use crate::program::route::{Feed, Route};

/// How many times a complaint of something missing is met.
const MOST_REPAIRS: usize = 4;

impl<P: Recognise> Discovery<'_, P> {
    /// Tries a feed, and again with each thing that the program then says it misses.
    pub(super) fn try_and_repair(
        &mut self,
        mut feed: Feed,
        may_add_games: bool,
        runs_in_place: bool,
    ) -> Result<Trial, Refusal> {
        let mut trial = self.try_route(Route::Copied(feed.clone()))?;
        let mut has_some_packages = false;
        for repair in 1..=MOST_REPAIRS {
            let run = &trial.runs[0];
            let project = &mut self.launcher.project;
            let package = clues::missing_node_package(run).filter(|_| repair < MOST_REPAIRS - 1);
            if trial.follows_games && run.has_succeeded() {
                break;
            }
            let mut is_repaired = package.is_some_and(|name| project.add_node_package(&name));
            has_some_packages |= is_repaired;
            for path in clues::missing_paths(run) {
                let place = project.resolve(&path);
                let is_placed = feed.games.contains(&place) || feed.examples.contains(&place);
                let text = std::fs::metadata(&place)
                    .is_ok_and(|found| found.is_file())
                    .then(|| clues::read_text(&place));
                let own = text.flatten().filter(|text| {
                    P::parse(text.as_bytes()).is_ok_and(|game| P::is_full_size(&game))
                });
                if is_placed && path.is_absolute() {
                    return Err(Refusal::new(Reason::AbsolutePath(path), run));
                } else if is_placed
                    || is_repaired
                    || trial.follows_games
                        && !place.exists()
                        && !clues::is_named_like_an_example(&path)
                {
                    is_repaired |= !is_placed && project.add(&place);
                    continue;
                } else if let Some(own) = own.filter(|_| may_add_games) {
                    self.own_inputs.insert(0, (place.clone(), own.into_bytes()));
                    feed.games.push(place);
                } else if project.add(&place) {
                } else if !clues::is_vacant(&place) || clues::missing_node_package(run).is_some() {
                    continue;
                } else if clues::is_named_like_an_example(&project.relative(&place)) {
                    feed.examples.push(place);
                } else if may_add_games {
                    feed.games.push(place);
                } else {
                    continue;
                }
                is_repaired = true;
            }
            let may_lack_packages = !run.has_succeeded()
                && (runs_in_place || has_some_packages || clues::misses_code(run));
            let lacks_packages = !is_repaired
                && may_lack_packages
                && trial.was_read != Some(true)
                && project.add_packages();
            if !is_repaired && !lacks_packages {
                break;
            }
            trial = self.try_route(Route::Copied(feed.clone()))?;
        }
        Ok(trial)
    }
}
