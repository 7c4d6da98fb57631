//! Finds out how a program takes its input, by trying each route on a plain game.
//!
//! A route is taken when the program prints the game's right answer, or numbers that follow the game.
//! Failing that, it is the route whose file the program was seen to read.

use std::path::{Path, PathBuf};

use super::launcher::Launcher;
use super::pasted::Paste;
use super::process::Finished;
use super::reading::{Printed, Stream};
use super::refusal::{Reason, Refusal};
use super::route::{Feed, Route};
use super::{clues, pasted, transcript};
use crate::game::Recognise;
use crate::stress::{Form, Patience, TestGame};

/// How many times a complaint of something missing is met.
const MOST_REPAIRS: usize = 4;
const MOST_OWN_INPUTS: usize = 200;
const MOST_SOURCES: usize = 40;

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
    follows_games: bool,
}

impl Trial {
    fn feed(&self) -> Feed {
        match &self.route {
            Route::Copied(feed) => feed.clone(),
            Route::InPlace => Feed::default(),
        }
    }
}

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
            true,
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
        let trial = self.try_and_repair(Feed { games, ..Feed::default() }, false, false)?;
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

    /// Tries a feed, and again with each thing that the program then says it misses.
    fn try_and_repair(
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
            let is_likely = (clues::is_code(file) || !sees_reads) && (names_the_day || is_near);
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
        // An interpreter reads all of its sources, so any others belong to other programs.
        if ranked.iter().any(|&((_, _, is_unread, ..), file)| !is_unread && clues::is_code(file)) {
            ranked.retain(|&((_, _, is_unread, ..), _)| !is_unread);
        }
        let texts = ranked
            .into_iter()
            .filter_map(|(_, file)| Some((file.to_owned(), clues::read_text(file)?)));
        texts.take(MOST_SOURCES).collect()
    }

    /// No route gave answers, so this takes the one that the program most plainly reads.
    fn choose_among_failures(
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
        let trial = match () {
            () if has_files(&by_file) && is_read(&by_file) => by_file,
            () if in_place.was_read == Some(true) => in_place,
            () => by_other.next().unwrap_or(in_place),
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
    fn settle_for(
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
    fn checked(&self, trial: Trial) -> Result<Trial, Refusal> {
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

    fn try_route(&mut self, mut route: Route) -> Result<Trial, Refusal> {
        let play = |route: &Route, game: usize| {
            self.launcher.run(route, &self.games[game].text, Patience::FULL)
        };
        let first = play(&route, 0)?;
        let was_read = self.narrow_to_files_read(&mut route);
        let follows_games = Self::prints_an_answer(&first, &self.games[0]);
        let is_hopeless = was_read == Some(false)
            || first.status.is_none()
            || clues::surely_never_started(&first);
        let form = Form::of(&self.games[0].text);
        let mut trial =
            Trial { route, form, runs: vec![first], again: None, was_read, follows_games };
        if follows_games
            || is_hopeless
            || steady_numbers(&trial.runs[0], &trial.runs[0]).is_empty() && was_read != Some(true)
        {
            return Ok(trial);
        }
        trial.runs.push(play(&trial.route, 1)?);
        let [first, second] = [&trial.runs[0], &trial.runs[1]];
        trial.follows_games = Self::prints_an_answer(second, &self.games[1]);
        if !trial.follows_games && steady_numbers(first, first) != steady_numbers(second, second) {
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
            Route::Copied(feed) if !feed.is_last_argument => {
                // `--input-name` may be given to a solver that reads its standard input.
                Some(
                    self.own_inputs.is_empty()
                        && !feed.games.is_empty()
                        && self.launcher.was_read(None),
                )
            }
            _ => Some(self.launcher.was_read(None)),
        }
    }

    fn prints_an_answer(run: &Finished, game: &TestGame<P::Game>) -> bool {
        let is_right =
            |number| number > 100 && P::PARTS.iter().any(|&part| game.right.accepts(part, number));
        [false, true]
            .into_iter()
            .any(|joins_groups| Printed::of(run, joins_groups).values().any(is_right))
    }
}

/// The numbers on standard output that two runs have in the same places.
fn steady_numbers(one: &Finished, other: &Finished) -> Vec<i128> {
    let numbers = |run| {
        Printed::of(run, false).tokens.into_iter().filter(|token| token.stream == Stream::Out)
    };
    numbers(one)
        .zip(numbers(other))
        .filter(|(one, other)| one.value == other.value)
        .filter_map(|(one, _)| one.value)
        .collect()
}
