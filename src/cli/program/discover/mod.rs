//! Finds out how a program takes its input, by trying each route on a plain game.
//!
//! A route is taken when the program prints the game's right answer, or numbers that follow the game.
//! Failing that, it is the route whose file the program was seen to read.

mod fallback;
mod repair;
mod trial;

use repair::Inputs;
pub use trial::Trial;

use std::path::{Path, PathBuf};

use super::launcher::Launcher;
use super::process::Finished;
use super::refusal::{Reason, Refusal};
use super::route::{Feed, Route};
use super::{clues, pasted};
use crate::batch::triage::names::is_code;
use crate::stress::puzzle::Recognise;
use crate::stress::{Form, TestGame};

const MOST_OWN_INPUTS: usize = 200;
const MOST_SOURCES: usize = 40;

/// How likely a file is to be the solver's source, the least first: whether it is not named by the
/// command, not read under the day's name, not read, and not named for the day; then how far off it is.
type Rank = (bool, bool, bool, bool, usize);

pub struct Discovery<'a, P: Recognise> {
    pub puzzle: &'a P,
    pub launcher: &'a mut Launcher,
    /// Plain games, at least two.
    pub games: &'a [TestGame<P::Game>],
    /// The project's full-size games, the likeliest first.
    pub own_inputs: Vec<(PathBuf, Vec<u8>)>,
}

impl<P: Recognise> Discovery<'_, P> {
    pub fn find_route(&mut self) -> Result<Trial, Refusal> {
        let in_place = self.try_route(Route::InPlace)?;
        if in_place.follows_games {
            return Ok(in_place);
        }
        if !self.launcher.list_project() {
            return match in_place.was_read {
                Some(true) => self.settle_for(in_place, &[]),
                _ => Err(Refusal::new(
                    Reason::TooLarge(self.launcher.project.root.clone()),
                    &in_place.runs[0],
                )),
            };
        }
        let examples = self.find_own_inputs(&in_place.runs[0]);
        let games = self.own_inputs.iter().map(|(file, _)| file.clone()).collect();
        let mut by_file = self.try_and_repair(
            Feed { games, ..Feed::default() },
            Inputs::Unknown,
            in_place.runs[0].has_succeeded(),
        )?;
        if by_file.follows_games {
            return self.checked(by_file);
        }

        let sources = self.sources();
        let has_hung = in_place.runs[0].status.is_none();
        let mut by_other = Vec::new();
        for feed in self.other_feeds(&by_file, &sources, examples, has_hung) {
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
        self.choose_among_failures(in_place, by_file, by_other, &sources)
    }

    /// The route of `--input-name`.
    pub fn use_file(&mut self, name: &Path) -> Result<Trial, Refusal> {
        self.launcher.list_project();
        let games = vec![self.launcher.project.resolve(name)];
        let trial = self.try_and_repair(Feed { games, ..Feed::default() }, Inputs::Named, false)?;
        if trial.follows_games { Ok(trial) } else { self.settle_for(trial, &self.sources()) }
    }

    /// Keeps the project's full-size games, and gives its small ones.
    fn find_own_inputs(&mut self, in_place: &Finished) -> Vec<PathBuf> {
        let project = &self.launcher.project;
        let mut examples = Vec::new();
        let mut ranked = Vec::new();
        for (file, text) in clues::games(project) {
            match P::parse(&text)
                .ok()
                .and_then(|game| TestGame::new(self.puzzle, game, Form::default()))
            {
                Some(game) if P::is_full_size(&game.game) => {
                    let distance = project.relative(&file).iter().count();
                    ranked
                        .push(((!Self::prints_an_answer(in_place, &game), distance), (file, text)));
                }
                _ => examples.push(file),
            }
        }
        ranked.sort();
        self.own_inputs = ranked.into_iter().map(|(_, own)| own).take(MOST_OWN_INPUTS).collect();
        examples
    }

    /// What is left to try, in order: paths in the sources, an argument, a paste, and last
    /// the files that it reads though they hold only an example or some other puzzle.
    fn other_feeds(
        &self,
        by_file: &Trial,
        sources: &[(PathBuf, String)],
        mut examples: Vec<PathBuf>,
        has_hung: bool,
    ) -> Vec<Feed> {
        let Launcher { project, command, sees_reads, .. } = &*self.launcher;
        let base = Feed { games: Vec::new(), ..by_file.feed() };
        let kept = if by_file.was_read == Some(false) { Vec::new() } else { by_file.feed().games };
        let mut guessed = clues::guessed_places(project, sources);
        let words = command.paths().into_iter().map(|word| project.resolve(&word));
        guessed.extend(words.filter(|place| {
            place.extension().is_some()
                && place.starts_with(&project.root)
                && clues::is_vacant(place)
        }));
        guessed.retain(|place| !kept.contains(place) && !base.examples.contains(place));
        let (samples, games): (Vec<_>, Vec<_>) = guessed
            .into_iter()
            .partition(|place| clues::is_named_like_an_example(&project.relative(place)));
        examples.extend(
            clues::named_data(project, sources)
                .into_iter()
                .filter(|file| self.own_inputs.iter().all(|(own, _)| own != file)),
        );
        examples.sort();
        examples.dedup();
        examples.retain(|file| !sees_reads || self.launcher.was_read(Some(file)));
        examples.extend(base.examples.iter().chain(&samples).cloned());

        let by_guess =
            (!games.is_empty() || !kept.is_empty() && !samples.is_empty()).then(|| Feed {
                games: [kept, games].concat(),
                examples: [base.examples.clone(), samples].concat(),
                ..Feed::default()
            });
        let by_argument = (!command.takes_path() && !has_hung)
            .then(|| Feed { is_last_argument: true, ..base.clone() });
        let pastes = pasted::find(sources);
        let by_paste = (!pastes.is_empty()).then_some(Feed { pastes, ..base });
        let by_example = (!examples.is_empty() && by_file.was_read != Some(true))
            .then(|| Feed { games: examples, ..Feed::default() });
        [by_guess, by_argument, by_paste, by_example].into_iter().flatten().collect()
    }

    /// The text files that the program read, that its command names, or that are likely to be its own.
    fn sources(&self) -> Vec<(PathBuf, String)> {
        let Launcher { project, command, sees_reads, .. } = &*self.launcher;
        let named: Vec<_> = command.paths().iter().map(|path| project.resolve(path)).collect();
        let is_own_input = |file: &Path| self.own_inputs.iter().any(|(own, _)| own == file);
        let rank = |file: &Path| {
            let was_read = *sees_reads && self.launcher.was_read(Some(file));
            let is_named = named.iter().any(|named| named == file);
            let names_the_day =
                clues::names_the_day(file.strip_prefix(&project.root).unwrap_or(file));
            let is_near = file.parent() == Some(&project.folder);
            let is_likely = (is_code(file) || !sees_reads) && (names_the_day || is_near);
            (is_named || was_read || is_likely).then(|| {
                (
                    !is_named,
                    !(was_read && names_the_day),
                    !was_read,
                    !names_the_day,
                    project.relative(file).iter().count(),
                )
            })
        };
        let files = project.files().map(|(file, _)| file).filter(|file| !is_own_input(file));
        let mut ranked: Vec<_> = files.filter_map(|file| Some((rank(file)?, file))).collect();
        ranked.sort();
        let is_used =
            |&((is_unnamed, _, is_unread, ..), _): &(Rank, &Path)| !is_unnamed || !is_unread;
        let is_interpreted = |&((_, _, is_unread, ..), file): &(Rank, &Path)| {
            !is_unread && is_code(file) && clues::read_text(file).is_some()
        };
        // An interpreter reads all of its sources, and a command that uses no file here has none.
        // Either way, the other files belong to other programs.
        if ranked.iter().any(is_interpreted) || *sees_reads && !ranked.iter().any(is_used) {
            ranked.retain(is_used);
        }
        let texts = ranked
            .into_iter()
            .filter_map(|(_, file)| Some((file.to_owned(), clues::read_text(file)?)));
        texts.take(MOST_SOURCES).collect()
    }

    /// The user's own input, unless the route replaces several and it is unknown which is read.
    pub fn sure_own_input(&self, trial: &Trial) -> Option<&(PathBuf, Vec<u8>)> {
        let own = self.own_input(trial)?;
        (self.launcher.sees_reads || self.own_inputs.iter().all(|(_, text)| *text == own.1))
            .then_some(own)
    }

    /// The likeliest of the user's own inputs that a route replaces.
    fn own_input(&self, trial: &Trial) -> Option<&(PathBuf, Vec<u8>)> {
        let games = trial.feed().games;
        self.own_inputs.iter().find(|(file, _)| games.contains(file))
    }
}
