//! Judging, shrinking and diagnosing, with closures for solvers.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::time::Duration;

use dauber::bingo::{Engine, Game, Profile, Shape};
use dauber::cards::{Deal, PickupTurns};
use dauber::stress::{Ending, Failure, Part, StressTest, Verdict};

use crate::solver::solve;

const EXAMPLE: &str = include_str!("../../data/bingo/example.txt");

fn mistaken(mode: &str) -> impl Fn(&Game) -> (u64, u64) + Sync {
    move |game| solve(&game.to_string(), mode)
}

/// The failure of a mistaken solver, and its small game, which must be fair.
fn caught(mode: &str, seed: u64) -> (Failure<Game>, Game) {
    let mut report = StressTest::bingo(seed).games(50).run(mistaken(mode)).unwrap();
    let failure = report.failures.pop().unwrap_or_else(|| panic!("{mode} passed"));
    assert_eq!(failure.attempt.verdict, Verdict::Wrong, "{mode}");
    let small = failure.shrunk.clone().unwrap().game;
    let outcome = small.solve(Engine::Mask);
    assert_eq!((outcome.first_ties, outcome.last_ties, outcome.winners), (0, 0, outcome.boards));
    assert_ne!(mistaken(mode)(&small), mistaken("right")(&small), "{mode}");
    (failure, small)
}

fn diagnosis<G>(failure: &Failure<G>) -> String {
    failure.diagnosis.map_or_else(String::new, |found| found.name.to_owned())
}

#[test]
fn any_tied_board_is_right_and_games_with_no_winner_are_left_out() {
    let from_the_bottom = |game: &Game| {
        let wins: Vec<_> = game.wins().into_iter().rev().flatten().collect();
        let ends = [wins.iter().min_by_key(|win| win.turn), wins.iter().max_by_key(|win| win.turn)];
        ends.map(|win| win.map(|win| win.score()))
    };
    let test =
        |profile| StressTest::bingo_with(Some(profile), Shape::default(), 1).unwrap().games(18);
    assert!(test(Profile::Ties).run(from_the_bottom).unwrap().has_passed());
    let short = test(Profile::Short).run(from_the_bottom).unwrap();
    assert_eq!((short.has_passed(), short.verdicts[&Verdict::Pass], short.left_out), (true, 12, 6));
    assert!(!test(Profile::Ties).games(0).run(from_the_bottom).unwrap().has_passed());
}

#[test]
fn each_listed_mistake_is_caught_named_and_shrunk() {
    for mode in [
        "diagonals",
        "rows_only",
        "columns_only",
        "last_board_dropped",
        "first_board_dropped",
        "zero_as_mark",
        "one_winner_per_draw",
        "removed_while_looping",
        "removed_while_checking",
        "winners_keep_winning",
        "sums_marked",
    ] {
        for seed in 1..=3 {
            let (failure, small) = caught(mode, seed);
            assert_eq!(diagnosis(&failure), mode.replace("checking", "looping"), "seed {seed}");
            assert!(small.boards().dim().0 <= 4 && small.draws().len() <= 40, "{mode}: {small}");
        }
    }
}

#[test]
fn an_unlisted_mistake_is_shrunk_but_not_named() {
    for mode in ["fifth_column_missed", "next_draw"] {
        let (failure, small) = caught(mode, 1);
        assert!(failure.diagnosis.is_none() && small.boards().dim().0 <= 4, "{mode}: {small}");
    }
    let report = StressTest::bingo(1).run(|game| (mistaken("right")(game).0, 0)).unwrap();
    assert_eq!(diagnosis(&report.failures[0]), "");
}

#[test]
fn a_solver_made_for_a_hundred_boards_is_not_shrunk_into_another_failure() {
    assert_eq!(caught("hundred_boards", 1).1.boards().dim().0, 100);
}

#[test]
fn the_lowest_failure_ends_the_run_unless_it_is_to_keep_going() {
    let counts = |jobs, keep_going| {
        let test = StressTest::bingo(1).games(18).jobs(NonZeroUsize::new(jobs).unwrap());
        let report = test.keep_going(keep_going).run(mistaken("last_board_dropped")).unwrap();
        (report.verdicts[&Verdict::Pass], report.verdicts[&Verdict::Wrong], report.failures.len())
    };
    assert_eq!([counts(1, false), counts(7, false)], [(1, 1, 1); 2]);
    let (passes, failures, kinds) = counts(7, true);
    assert!(passes + failures == 18 && failures >= 3 && kinds == 1);
    assert_eq!(counts(1, true), (passes, failures, kinds));
}

#[test]
fn one_set_of_games_serves_many_solvers_and_given_games_come_first() {
    let test = StressTest::bingo(1).games(5).with_game("example", EXAMPLE).unwrap();
    assert_eq!(test.run(mistaken("right")).unwrap().verdicts[&Verdict::Pass], 6);
    assert_eq!(test.run(mistaken("sums_marked")).unwrap().failures[0].name, "example");
    assert!(test.with_game("notes", "hello").is_err_and(|fault| fault.is_not_a_game()));
}

#[test]
fn one_part_a_missing_answer_and_a_panic_get_their_verdicts() {
    let last = |game: &Game| mistaken("right")(game).1;
    let test = || StressTest::bingo(1).games(6);
    assert!(test().only(Part::Two).run(last).unwrap().has_passed());
    assert!(test().only(Part::Two).run(|game| (0, last(game))).unwrap().has_passed());
    assert_eq!(test().run(last).unwrap().failures[0].attempt.verdict, Verdict::NoAnswer);

    let report = test().run(|game| game.draws()[100]).unwrap();
    let Ending::Crashed { reason: Some(reason), .. } = report.failures[0].attempt.ending() else {
        panic!("{report}")
    };
    assert!(reason.starts_with("index out of bounds") && report.to_string().contains(reason));
}

#[test]
fn a_cards_solver_with_the_other_reading_is_told_so() {
    let solver = |reading| move |deal: &Deal| deal.play(reading).map(|win| win.score());
    assert!(StressTest::cards(1).run(solver(PickupTurns::Count)).unwrap().has_passed());
    let failure = StressTest::cards(1).run(solver(PickupTurns::Skip)).unwrap().failures.remove(0);
    assert_eq!(diagnosis(&failure), "pickup_turns");
    assert!(failure.shrunk.unwrap().game.players().count() <= 3);
}

#[test]
fn a_failure_that_comes_and_goes_alone_is_flaky_and_is_not_shrunk() {
    for jobs in [1, 3] {
        let seen = Mutex::new(HashSet::new());
        let fails_at_first_sight = |game: &Game| match seen.lock().unwrap().insert(game.to_string())
        {
            true => (1, 2),
            false => mistaken("right")(game),
        };
        let test = StressTest::bingo(1).jobs(NonZeroUsize::new(jobs).unwrap());
        let failure = test.run(fails_at_first_sight).unwrap().failures.remove(0);
        assert!(failure.attempt.verdict == Verdict::Flaky && failure.shrunk.is_none());
    }
}

#[test]
fn a_solver_that_fails_only_beside_itself_is_made_to_take_turns() {
    let busy = Mutex::new(());
    let solver = |game: &Game| {
        let alone = busy.try_lock().ok();
        std::thread::sleep(Duration::from_millis(5));
        if alone.is_some() { mistaken("right")(game) } else { (0, 0) }
    };
    let report =
        StressTest::bingo(1).games(60).jobs(NonZeroUsize::new(4).unwrap()).run(solver).unwrap();
    assert!(report.has_passed() && report.took_turns, "{report}");
}
