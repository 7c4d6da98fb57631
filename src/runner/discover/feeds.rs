//! The ways to feed a program that does not answer with a game in place of the project's own.

use std::path::{Path, PathBuf};

use super::Discovery;
use super::sources::{self, SourceFile, is_for_the_example, is_vacant};
use super::trial::Trial;
use crate::runner::launcher::Launcher;
use crate::runner::pasted::Paste;
use crate::runner::route::Feed;
use crate::stress::puzzle::Recognise;

/// In the order in which they are tried.
const FEEDS: [fn(&Leads) -> Option<Feed>; 4] =
    [at_paths_in_its_sources, as_last_argument, pasted_into_its_sources, in_place_of_other_data];

/// What the runs so far, and the sources, suggest.
struct Leads<'a> {
    launcher: &'a Launcher,
    sources: &'a [SourceFile],
    /// Whether it ran out of time with the game on its standard input.
    has_hung: bool,
    has_read_a_game: bool,
    /// The files that held the game in the latest run and may have been read, and the example.
    games: Vec<PathBuf>,
    examples: Vec<PathBuf>,
    /// Further vacant places that are named, for a game and for the example.
    guessed_games: Vec<PathBuf>,
    guessed_examples: Vec<PathBuf>,
    /// Files that it reads, though they hold only a small game or some other puzzle.
    other_data: Vec<PathBuf>,
}

/// `open("four.dat")`, where that file is missing and the error is hidden.
fn at_paths_in_its_sources(leads: &Leads) -> Option<Feed> {
    let lacks_example = !leads.games.is_empty() && !leads.guessed_examples.is_empty();
    (!leads.guessed_games.is_empty() || lacks_example).then(|| Feed {
        examples: [&leads.examples[..], &leads.guessed_examples].concat(),
        ..Feed::at([&leads.games[..], &leads.guessed_games].concat())
    })
}

/// `open(sys.argv[1])`, but not in a command that has `{}`.
fn as_last_argument(leads: &Leads) -> Option<Feed> {
    let feed = Feed { is_last_argument: true, examples: leads.examples.clone(), ..Feed::default() };
    (!leads.launcher.command.takes_path() && !leads.has_hung).then_some(feed)
}

/// `GAME = """7,4,9…"""`, but not draws with no boards anywhere.
fn pasted_into_its_sources(leads: &Leads) -> Option<Feed> {
    let pastes =
        Paste::whole_game(leads.sources.iter().map(|source| (&*source.path, &*source.text)));
    (!pastes.is_empty()).then(|| Feed {
        pastes,
        examples: leads.examples.clone(),
        ..Feed::default()
    })
}

/// `open("input.txt")`, where that file has the example or another day's input.
fn in_place_of_other_data(leads: &Leads) -> Option<Feed> {
    let files = [&leads.other_data[..], &leads.examples, &leads.guessed_examples].concat();
    (!files.is_empty() && !leads.has_read_a_game).then(|| Feed::at(files))
}

impl<P: Recognise> Discovery<'_, P> {
    /// `by_file` is the latest trial, and `small_games` are the project's.
    pub(super) fn other_feeds(
        &self,
        direct: &Trial,
        by_file: &Trial,
        sources: &[SourceFile],
        small_games: Vec<PathBuf>,
    ) -> Vec<Feed> {
        let launcher @ Launcher { project, command, .. } = &*self.launcher;
        let Feed { mut games, examples, .. } = by_file.feed();
        games.retain(|_| by_file.was_read != Some(false));

        let is_in_project =
            |place: &Path| place.extension().is_some() && place.starts_with(&project.root);
        let in_command = command.paths().into_iter().map(|word| project.resolve(&word));
        let mut guessed = sources::vacant_places(project, sources);
        guessed.extend(in_command.filter(|place| is_in_project(place) && is_vacant(place)));
        guessed.retain(|place| !games.contains(place) && !examples.contains(place));
        let (guessed_examples, guessed_games) =
            guessed.into_iter().partition(|place| is_for_the_example(project, place));

        let mut other_data = small_games;
        other_data
            .extend(sources::named_data(project, sources).filter(|file| !self.is_own_input(file)));
        other_data.sort();
        other_data.dedup();
        other_data.retain(|file| !launcher.sees_reads || launcher.was_read(Some(file)));

        let leads = Leads {
            launcher,
            sources,
            has_hung: direct.first_run().status.is_none(),
            has_read_a_game: by_file.was_read == Some(true) && !games.is_empty(),
            games,
            examples,
            guessed_games,
            guessed_examples,
            other_data,
        };
        FEEDS.iter().filter_map(|feed| feed(&leads)).collect()
    }
}
