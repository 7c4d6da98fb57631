//! A failed stress test, told to the solver's author.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use super::setup;
use crate::bingo::{BingoPuzzle, Engine, Game};
use crate::cards::{CardsPuzzle, Deal, PickupTurns};
use crate::game::Part;
use crate::input::name_of;
use crate::output::Paragraph;
use crate::runner::command::for_shell;
use crate::runner::{Program, Route, transcript};
use crate::stress::puzzle::Puzzle;
use crate::stress::{Attempt, Cutoff, Failure, Verdict};
use crate::text::{counted, printable};

/// A game's own words.
pub trait Tell: Puzzle {
    /// How a game goes and, if it can be told, where the `wrong` answers come from.
    fn tell(&self, game: &Self::Game, wrong: &[u128]) -> Vec<Paragraph>;

    /// The moments of a game at which it would score a number, each on a line or with its board.
    fn moments(&self, _game: &Self::Game, _score: u128) -> Vec<Paragraph> {
        Vec::new()
    }

    /// The sum of a part's score and what that is multiplied by, each with its name.
    fn factors(&self, game: &Self::Game, part: Part) -> Option<[(&'static str, u128); 2]>;

    /// The moment that decides a part, if that can be shown alone.
    fn decision(&self, _game: &Self::Game, _part: Part) -> Vec<Paragraph> {
        Vec::new()
    }

    /// The flag under which a mistake would be none.
    fn flag_for(&self, _mistake: &str) -> Option<&'static str> {
        None
    }
}

impl Tell for BingoPuzzle {
    fn tell(&self, game: &Game, wrong: &[u128]) -> Vec<Paragraph> {
        super::bingo::failed_game(game, wrong)
    }

    fn moments(&self, game: &Game, score: u128) -> Vec<Paragraph> {
        super::bingo::moments_scoring(game, score)
    }

    fn factors(&self, game: &Game, part: Part) -> Option<[(&'static str, u128); 2]> {
        let win = game.solve(Engine::default()).deciding(part)?;
        Some([("the unmarked sum", win.unmarked.into()), ("the winning draw", win.draw.into())])
    }

    fn decision(&self, game: &Game, part: Part) -> Vec<Paragraph> {
        let Some(win) = game.solve(Engine::default()).deciding(part) else { return Vec::new() };
        super::bingo::moment("\nThat is", win.board, game.board(win.board), None)
    }
}

impl Tell for CardsPuzzle {
    fn tell(&self, deal: &Deal, _: &[u128]) -> Vec<Paragraph> {
        super::cards::explain(deal, self.reading)
    }

    fn factors(&self, deal: &Deal, _: Part) -> Option<[(&'static str, u128); 2]> {
        let win = deal.play(self.reading)?;
        Some([("the card sum", win.card_sum.into()), ("the count of turns", win.turns.into())])
    }

    fn flag_for(&self, mistake: &str) -> Option<&'static str> {
        (mistake == "pickup_turns").then_some(match self.reading {
            PickupTurns::Count => "--pickup-turns skip",
            PickupTurns::Skip => "--pickup-turns count",
        })
    }
}

/// What went wrong, in a line, with the flag that would help. A solver that takes many times its
/// `usual` time is stuck, and no longer one would.
pub fn message(attempt: &Attempt, usual: Option<Duration>) -> String {
    const STUCK: u32 = 10;
    match attempt.verdict {
        Verdict::Timeout if usual.is_none_or(|usual| attempt.time() < STUCK * usual) => {
            format!("{attempt}; --timeout gives it longer")
        }
        Verdict::Crash if attempt.wrong().next().is_none() => {
            format!("{attempt}; --ignore-exit judges only those")
        }
        _ => attempt.to_string(),
    }
}

/// The note on a game that failed beside other runs, and passed alone.
pub fn disturbed(name: &str, verdict: Verdict, takes_turns: bool) -> String {
    let remedy =
        if takes_turns { "one game at a time" } else { "in private copies of the project" };
    format!(
        "{} got `{}` beside other runs, but passes alone; going on {remedy}",
        printable(name),
        verdict.name()
    )
}

pub struct Story<'a, P> {
    pub puzzle: &'a P,
    pub program: &'a Program,
}

impl<P: Tell> Story<'_, P> {
    /// Tells a failure whose game is in the file `saved`.
    pub fn tell(&self, failure: &Failure<P::Game>, saved: &Path) -> Vec<Paragraph> {
        let (name, verdict) = (name_of(saved), failure.attempt.verdict.name());
        let message = message(&failure.attempt, self.program.usual_time);
        let head = format!("\n{}: {verdict}: {message}\n", printable(&name)).into();
        [head].into_iter().chain(self.example(failure)).chain(self.causes(failure)).collect()
    }

    /// The smallest game that shows a failure, with what the solver printed for it.
    pub fn example(&self, failure: &Failure<P::Game>) -> Vec<Paragraph> {
        let (game, attempt) = match &failure.shrunk {
            Some(small) => (&small.game, &small.attempt),
            None => (&failure.game, &failure.attempt),
        };
        let counts = P::dimensions(game).into_iter().map(|(kind, count)| counted(count, kind.noun));
        let (extent, message) =
            (Vec::from_iter(counts).join(", "), message(attempt, self.program.usual_time));
        let mut story = vec![Paragraph::Prose(match failure.shrunk {
            Some(_) if failure.has_another_cause => {
                format!("Apart from that, it gives wrong answers. With {extent}: {message}\n")
            }
            Some(_) => format!("Shrunk to {extent}: {message}\n"),
            None if attempt.verdict == Verdict::Flaky => String::new(),
            None => "No smaller game was found to fail in the same way.\n".to_owned(),
        })];
        if attempt.verdict == Verdict::Wrong
            || failure.passes_others && attempt.verdict != Verdict::Flaky
        {
            let mut wrong: Vec<u128> =
                attempt.wrong().filter_map(|answer| answer.got?.try_into().ok()).collect();
            wrong.dedup();
            story.push("\n".into());
            story.extend(self.puzzle.tell(game, &wrong));
        }
        story.push("\n".into());
        story.extend(transcript::excerpt(&attempt.run.stdout, &attempt.run.stderr));
        story
    }

    /// The diagnosis or other advice, and the findings.
    pub fn causes(&self, failure: &Failure<P::Game>) -> Vec<Paragraph> {
        let mut lines = Vec::from_iter(self.advice(failure));
        lines.extend(failure.findings.iter().map(|finding| format!("Finding: {finding}.")));
        for (work, cutoff) in [
            ("The search for a cause", failure.explaining_cut_short),
            ("Shrinking", failure.shrinking_cut_short),
        ] {
            lines.extend(cutoff.map(|cutoff| match cutoff {
                Cutoff::Runs => format!("{work} was cut short by its count of runs."),
                Cutoff::Time => format!("{work} was cut short by its time limit."),
            }));
        }
        vec![format!("\n{}\n", lines.join("\n")).into()]
    }

    /// A shell command that runs the solver on a saved game.
    pub fn replay(&self, game: &Path) -> Paragraph {
        let (command, is_built) =
            (&self.program.launcher.command, self.program.launcher.build.is_some());
        let (own, path) = (for_shell(&command.words), for_shell([game]));
        let words = match &self.program.route {
            // Only dauber can put a game in the place of the user's input without touching that.
            Route::Copied(feed) if feed.is_in_project() || is_built => {
                for_shell(testing_only(std::env::args_os(), game))
            }
            Route::Copied(feed) if feed.is_last_argument => [own, path].concat(),
            _ if command.takes_path() => for_shell(command.with_path(game)),
            _ => [own, vec!["<".to_owned()], path].concat(),
        };
        Paragraph::Command { label: "To see it again: ", words }
    }

    fn advice(
        &self,
        Failure { attempt, diagnosis, findings, passes_others, .. }: &Failure<P::Game>,
    ) -> Option<String> {
        Some(match (diagnosis, attempt.verdict) {
            (Some(found), _) => match found.mistakes.iter().find_map(|mistake| self.puzzle.flag_for(mistake.name)) {
                Some(flag) => format!("Diagnosis: {found} Test it with {flag}."),
                None => format!("Diagnosis: {found}"),
            },
            (None, Verdict::Flaky) => {
                "Look for a variable that is never set, a loop over a hash map, a race, or a file left by an earlier run.".to_owned()
            }
            (None, _) if attempt.wrong().next().is_none() => "Its answers are right.".to_owned(),
            (None, _) if self.program.ignores_games => format!(
                "It never opened the game, which it was given {}. {}",
                setup::route(self.program),
                setup::other_routes(self.program.given)
            ),
            (None, verdict) if verdict == Verdict::Wrong || *passes_others => {
                findings.is_empty().then_some("No known mistake gives these answers.")?.to_owned()
            }
            (None, Verdict::NoAnswer) => "It answered no plain game either.".to_owned(),
            (None, _) => "It finished no plain game either.".to_owned(),
        })
    }
}

/// The words of this run, changed to test one saved game.
fn testing_only(mut words: impl Iterator<Item = OsString>, game: &Path) -> Vec<OsString> {
    const DROPPED: [&str; 5] = ["--inputs", "--games", "--start", "--output", "-o"];
    let mut kept = Vec::new();
    while let Some(word) = words.next().filter(|word| word != "--") {
        let text = word.to_string_lossy();
        let flag =
            if text.starts_with("-o") { "-o" } else { text.split('=').next().unwrap_or_default() };
        match DROPPED.contains(&flag) {
            true if flag == text => _ = words.next(),
            true => {}
            false => kept.push(word),
        }
    }
    kept.into_iter().chain(["--inputs".into(), game.into(), "--".into()]).chain(words).collect()
}
