//! From a command to a [`Program`]: find its route, then learn where its answers are.

use super::answers::{self, AnswerFinder, Demand, Printed, Sample, Stream};
use super::discover::{Discovery, OwnInput, Trial};
use super::launcher::Launcher;
use super::options::Options;
use super::process::Finished;
use super::refusal::{Given, Reason, Refusal};
use super::route::Route;
use super::{Program, complaints, words};
use crate::fault::Fault;
use crate::stress::puzzle::Puzzle;
use crate::stress::{Attempt, Form, Patience, TestGame};

/// From how many outputs the places of the answers are learnt, and how many games may be played to get them.
const SAMPLES: usize = 3;
const MOST_GAMES: usize = 5;

impl Program {
    /// Finds out how to test a command on games in some form.
    pub fn set_up<P: Puzzle>(puzzle: &P, form: Form, options: Options) -> Result<Self, Refusal> {
        let given = Given {
            input_name: options.input_name.is_some(),
            path: options.command.takes_path(),
            in_place: options.in_place,
        };
        Self::discover(puzzle, form, options, given).map_err(|refusal| Refusal { given, ..refusal })
    }

    fn discover<P: Puzzle>(
        puzzle: &P,
        form: Form,
        options: Options,
        given: Given,
    ) -> Result<Self, Refusal> {
        let Options { command, build, project, parts, pattern, timeout, .. } = options;
        let demand = Demand { parts, named: words::part_of_command(&command.names()), pattern };
        let mut launcher =
            Launcher::new(command, build, project, timeout, P::EXAMPLE, options.save_folder)?;
        let games = plain_games(puzzle, form)?;
        let mut discovery =
            Discovery { puzzle, launcher: &mut launcher, games: &games, own_inputs: Vec::new() };
        let found = match &options.input_name {
            Some(name) => discovery.use_file(name),
            None if options.in_place => discovery.stay(),
            None => discovery.find_route(),
        };
        discovery.launcher.guard.check_all()?;
        let mut trial = found?;
        let own_input = discovery.sure_own_input(&trial).cloned();
        let warm = launcher.stamps();
        play_on(&launcher, &games, &mut trial)?;
        // One copy is enough for runs that change nothing in it.
        if matches!(&trial.route, Route::Copied(feed) if !feed.is_in_project())
            && launcher.stamps() == warm
        {
            launcher.share_copy();
        }
        if let Some(run) = trial.runs.last().filter(|run| is_starved(run)) {
            return Err(Refusal::new(Reason::NeverStarted, run));
        }

        let on_own = || {
            let text = &own_input.as_ref()?.text;
            let game = TestGame::new(puzzle, P::parse(text).ok()?, form)?;
            Some(launcher.run(&trial.route, text, Patience::FULL).map(|run| (game, run)))
        };
        // A solver that finishes no plain game may still finish the one that it was written for.
        let on_own = if trial.runs.iter().any(is_telling) { None } else { on_own().transpose()? };
        let own = on_own.as_ref().filter(|(_, run)| run.has_succeeded());
        let own = own.map(|(game, run)| Sample { game, run });
        let finder = find_answers(puzzle, &games, &trial, own, demand)?;

        let mut program = Self {
            own_input: own_input
                .map(|own| OwnInput { path: launcher.project.relative(&own.path), ..own }),
            launcher,
            given,
            route: trial.route,
            finder,
            ignores_games: trial.was_read == Some(false),
            has_failed: false,
            usual_time: trial
                .runs
                .iter()
                .filter(|run| run.has_succeeded())
                .map(|run| run.time)
                .min(),
            ignores_exit: options.ignores_exit,
        };
        program.has_failed = games.iter().zip(trial.runs).all(|(game, run)| {
            !Attempt::new(program.read(run, game), &program.finder.parts, &game.right).has_passed()
        });
        Ok(program)
    }
}

/// Learns where the answers are, from the runs of a trial and any that finished the user's `own` game.
fn find_answers<P: Puzzle>(
    puzzle: &P,
    games: &[TestGame<P::Game>],
    Trial { runs, again, .. }: &Trial,
    own: Option<Sample<P::Game>>,
    mut demand: Demand,
) -> Result<AnswerFinder, Refusal> {
    let asserts = own.is_some() && runs.iter().all(complaints::failed_an_assertion);
    let played = || games.iter().zip(runs).map(|(game, run)| Sample { game, run });
    let mut samples: Vec<_> = played().chain(own).filter(|sample| is_telling(sample.run)).collect();
    if samples.is_empty() {
        samples = played().collect();
        // What a program prints before an error is no sign of how much it would have printed.
        let has_error = |run: &Finished| !run.has_succeeded() && !run.stderr.is_empty();
        if demand.named.is_none() && runs.iter().all(has_error) {
            demand.parts.get_or_insert_with(|| P::PARTS.to_vec());
        }
    }
    let again = again.as_ref().filter(|_| std::ptr::eq(samples[0].run, &runs[0]));
    let finder = answers::learn(puzzle, &samples, again, &demand)
        .map_err(|why| Refusal::new(Reason::Unclear(why), samples[0].run))?;
    if asserts && finder.answers(&runs[0], &games[0].right).contains(&None) {
        return Err(Refusal::new(Reason::AssertsOwnAnswers, &runs[0]));
    }
    Ok(finder)
}

/// Plain games, if possible with answers that no other number is likely to equal.
fn plain_games<P: Puzzle>(puzzle: &P, form: Form) -> Result<Vec<TestGame<P::Game>>, Fault> {
    const TRIES: u64 = 40;
    let is_distinct = |game: &TestGame<P::Game>| {
        let answers: Vec<_> = P::PARTS.iter().map(|&part| game.right.usual(part)).collect();
        answers.iter().all(|&answer| answer > 1000)
            && answers.windows(2).all(|pair| pair[0] != pair[1])
    };
    let mut games = Vec::new();
    let mut others = Vec::new();
    for game in
        (0..TRIES).filter_map(|number| TestGame::new(puzzle, puzzle.plain(number, None)?, form))
    {
        if is_distinct(&game) { &mut games } else { &mut others }.push(game);
        others.truncate(MOST_GAMES);
        if games.len() == MOST_GAMES {
            break;
        }
    }
    games.extend(others);
    // In some shapes no game is plain, and the run's own have to do.
    for position in 0..TRIES {
        if games.len() < SAMPLES {
            games.extend(TestGame::new(puzzle, puzzle.nth(position)?.1, form));
        }
    }
    games.truncate(MOST_GAMES);
    match games.len() {
        SAMPLES.. => Ok(games),
        _ => Err(Fault::invalid(
            "hardly any game of this shape has one clear answer; try other flags",
        )),
    }
}

/// Whether it failed for want of a file before it had printed a number.
fn is_starved(run: &Finished) -> bool {
    let has_printed =
        Printed::of(run, false).tokens.iter().any(|token| token.stream == Stream::Out);
    !run.has_succeeded() && !has_printed && !complaints::missing_paths(run).is_empty()
}

fn is_telling(run: &Finished) -> bool {
    run.has_succeeded() && !Printed::of(run, false).tokens.is_empty()
}

/// Plays further games until there are enough outputs to learn from, and the first game again.
fn play_on<G>(launcher: &Launcher, games: &[TestGame<G>], trial: &mut Trial) -> Result<(), Fault> {
    let play = |game: &TestGame<G>| {
        launcher.run(&trial.route, &trial.form.apply(&game.text), Patience::FULL)
    };
    while let Some(game) = games.get(trial.runs.len()) {
        let telling = trial.runs.iter().filter(|run| is_telling(run)).count();
        let is_hopeless = telling == 0 && trial.runs.len() >= SAMPLES;
        if telling == SAMPLES || is_hopeless || trial.runs.iter().any(|run| run.status.is_none()) {
            break;
        }
        trial.runs.push(play(game)?);
    }
    if trial.again.is_none() && is_telling(&trial.runs[0]) {
        trial.again = Some(play(&games[0])?);
    }
    Ok(())
}
