//! The models, as solvers, against the games that should catch them and the diagnosis.

use std::num::NonZeroUsize;
use std::time::Duration;

use rayon::prelude::*;

use super::lab::Deadline;
use super::models::{ModelId, Models};
use super::puzzle::{GameSource, Puzzle, Rules};
use super::{Failure, StressTest, trace};
use crate::game::Part;
use crate::parallel::Workers;
use crate::random::Random;

fn never() -> Deadline {
    Deadline::after(Duration::from_secs(1 << 20))
}

/// The first failure, in 30 games, of a solver that plays as a model does.
fn failure<P: Puzzle>(
    test: StressTest<P>,
    models: &Models<P>,
    model: ModelId,
) -> Option<Failure<P::Game>> {
    let test = test.games(30).jobs(NonZeroUsize::MIN);
    let solve = |game: &P::Game| {
        models.play(model, &test.puzzle.prepare(game), &never()).map(|predicted| predicted.answer)
    };
    test.run(solve).unwrap().failures.pop()
}

fn names<P: Puzzle>(models: &Models<P>, model: ModelId) -> Vec<&'static str> {
    models.names(model).into_iter().map(|mistake| mistake.name).collect()
}

/// Whether to take every case, as CI does, or only as many as run in a few seconds.
fn is_full() -> bool {
    std::env::var_os("DAUBER_TESTS").is_some_and(|extent| extent == "full")
}

/// So many of some models, chosen by a seed. `DAUBER_MODELS=1000` takes that many instead.
fn sample(mut models: Vec<ModelId>, count: usize) -> Vec<ModelId> {
    Random::new(0, 12, 0).shuffle(&mut models);
    models.truncate(std::env::var("DAUBER_MODELS").map_or(count, |count| count.parse().unwrap()));
    models
}

fn check_each_alone<P: Puzzle>(test: fn(u64) -> StressTest<P>) {
    let puzzle = test(0).puzzle;
    let models = Models::new(&puzzle, &puzzle.probe(0).unwrap());
    let singles = models.mistaken().filter(|&model| models.complexity(model) == 1);
    let (rare, common): (Vec<_>, Vec<_>) = singles.partition(|&model| !models.combines(model));
    let chosen = [common, sample(rare, 6)].concat();
    let miss = |(seed, &model): (usize, &ModelId)| {
        let found = failure(test(seed as u64), &models, model)
            .map(|failure| failure.diagnosis.map(|found| found.name()));
        let expected = names(&models, model)[0];
        (found != Some(Some(expected.to_owned())))
            .then(|| format!("{expected} {model:?}, seed {seed}: {found:?}"))
    };
    let step = if is_full() { 1 } else { 10 };
    let misses: Vec<_> = chosen.par_iter().enumerate().step_by(step).filter_map(miss).collect();
    assert!(misses.is_empty(), "{misses:#?}");
}

/// Gives how many of the pairs were named in full.
fn check_pairs<P: Puzzle>(test: fn(u64) -> StressTest<P>, count: usize) -> usize {
    let puzzle = test(0).puzzle;
    let models = Models::new(&puzzle, &puzzle.probe(0).unwrap());
    let pairs =
        sample(models.mistaken().filter(|&model| models.complexity(model) == 2).collect(), count);
    let named = |(seed, &model): (usize, &ModelId)| {
        let found =
            failure(test(seed as u64), &models, model).and_then(|failure| failure.diagnosis);
        (
            seed,
            model,
            found.iter().flat_map(|found| &found.mistakes).map(|mistake| mistake.name).collect(),
        )
    };
    let results: Vec<(usize, ModelId, Vec<&str>)> =
        pairs.par_iter().enumerate().map(named).collect();
    let strangers = results.iter().filter(|(_, model, found)| {
        found.iter().any(|name| !names(&models, *model).contains(name))
    });
    let strangers: Vec<_> = strangers
        .map(|(seed, model, found)| {
            format!("{:?} {model:?}, seed {seed}: {found:?}", names(&models, *model))
        })
        .collect();
    assert!(strangers.is_empty(), "{strangers:#?}");
    results.iter().filter(|(_, _, found)| found.len() == 2).count()
}

#[test]
fn each_model_alone_is_caught_within_30_games_and_given_its_own_name() {
    check_each_alone(StressTest::bingo);
    check_each_alone(StressTest::cards);
}

#[test]
fn no_pair_of_models_is_given_a_name_that_is_not_in_the_pair() {
    let pairs = if is_full() { 40 } else { 4 };
    assert!(check_pairs(StressTest::bingo, pairs) >= pairs / 2);
    assert!(check_pairs(StressTest::cards, 6) >= 5);
}

#[test]
fn with_no_mistake_the_plain_loop_is_right() {
    fn check<P: Puzzle>(test: fn(u64) -> StressTest<P>) {
        let puzzle = test(0).puzzle;
        let models = Models::new(&puzzle, &puzzle.probe(0).unwrap());
        assert!(failure(test(1), &models, ModelId::RIGHT).is_none());
    }
    check(StressTest::bingo);
    check(StressTest::cards);
}

#[test]
fn each_wrong_answer_of_a_model_is_traced_to_it() {
    let puzzle = StressTest::bingo(3).puzzle;
    let workers = Workers::new(NonZeroUsize::MIN).unwrap();
    for game in (0..3).filter_map(|number| puzzle.probe(number)) {
        let (models, right) = (Models::new(&puzzle, &game), puzzle.right_answers(&game).unwrap());
        let prepared = super::puzzle::Mistakes::prepare(&puzzle, &game);
        let singles = models.mistaken().filter(|&model| models.complexity(model) == 1);
        let wrong = singles
            .filter_map(|model| Some((model, models.play(model, &prepared, &never())[1].answer?)));
        let (makers, answers): (Vec<_>, Vec<_>) =
            wrong.filter(|&(_, answer)| !right.accepts(Part::Two, answer)).unzip();
        for (model, found) in makers.into_iter().zip(trace::trace(
            &puzzle,
            &game,
            &right,
            &[Part::Two],
            &answers,
            &workers,
        )) {
            assert!(
                found.mistakes.iter().any(|(found, _)| found.name() == names(&models, model)[0])
            );
        }
    }
}
