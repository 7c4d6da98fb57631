//! Judging, shrinking and diagnosing, with closures for solvers.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::time::Duration;

use dauber::bingo::{Engine, Game, Generator, Profile, Shape};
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
    failure.diagnosis.as_ref().map_or_else(String::new, |found| found.name())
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
    let modes = [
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
    ];
    let cases = modes.into_iter().flat_map(|mode| (1..=3).map(move |seed| (mode, seed)));
    for (mode, seed) in cases.step_by(if crate::is_full() { 1 } else { 16 }) {
        let (failure, small) = caught(mode, seed);
        assert_eq!(diagnosis(&failure), mode.replace("checking", "looping"), "seed {seed}");
        assert!(small.boards().dim().0 <= 4 && small.draws().len() <= 40, "{mode}: {small}");
    }
}

#[test]
fn a_mistake_that_nearly_always_gives_zero_is_named_among_others_that_do() {
    let (failure, _) = caught("winners_keep_winning", 8);
    assert_eq!(diagnosis(&failure), "winners_keep_winning");
}

fn findings<G>(failure: &Failure<G>) -> String {
    failure.findings.iter().map(|finding| format!("{finding}\n")).collect()
}

/// A solver that checks these lines, each a list of cells.
fn with_lines(lines: Vec<Vec<usize>>) -> impl Fn(&Game) -> (u32, u32) + Sync {
    move |game| {
        let turn_of = |number: &u32| {
            game.draws().iter().position(|draw| draw == number).unwrap_or(usize::MAX)
        };
        let win = |board: &[u32]| {
            let turn = lines
                .iter()
                .filter_map(|line| line.iter().map(|&cell| turn_of(&board[cell])).max())
                .min()?;
            Some((
                turn,
                game.draws().get(turn)?
                    * board.iter().filter(|number| turn_of(number) > turn).sum::<u32>(),
            ))
        };
        let wins: Vec<_> = game.boards().as_slice().unwrap().chunks(25).filter_map(win).collect();
        let ends = [wins.iter().min_by_key(|win| win.0), wins.iter().max_by_key(|win| win.0)];
        ends.map(|win| win.map_or(0, |win| win.1)).into()
    }
}

#[test]
fn missed_lines_are_named_with_which_they_are() {
    let (failure, _) = caught("fifth_column_missed", 1);
    assert_eq!(diagnosis(&failure), "lines_missed");
    assert_eq!(failure.diagnosis.unwrap().details, ["It never wins with column 5."]);
}

#[test]
fn an_unlisted_mistake_is_described_and_shrunk_but_not_named() {
    let (failure, small) = caught("previous_draw", 1);
    assert!(failure.diagnosis.is_none() && small.boards().dim().0 <= 4, "{small}");
    assert!(
        findings(&failure).contains("is the right sum, times the number drawn 1 draw earlier"),
        "{failure:?}"
    );

    let report = StressTest::bingo(1).run(|game| (mistaken("right")(game).0, 0)).unwrap();
    assert!(
        diagnosis(&report.failures[0]).is_empty()
            && report.to_string().contains("wrong answers is 0"),
        "{report}"
    );
}

#[test]
fn a_typo_in_one_line_is_found_and_the_same_seed_gives_the_same_result() {
    let mut lines: Vec<Vec<usize>> =
        (0..5).flat_map(|i| [(5 * i..5 * i + 5).collect(), (i..25).step_by(5).collect()]).collect();
    lines[2][3] = 13;
    let run = |jobs| {
        StressTest::bingo(4)
            .jobs(NonZeroUsize::new(jobs).unwrap())
            .run(with_lines(lines.clone()))
            .unwrap()
    };
    let report = run(1);
    assert!(
        report.failures[0].diagnosis.is_none() && report.failures[0].shrunk.is_some(),
        "{report}"
    );
    assert!(
        report.to_string().contains("in place of the cell in row 2, column 4 when it checks row 2"),
        "{report}"
    );
    assert_eq!(report.to_string(), run(3).to_string());
}

#[test]
fn a_rare_slip_is_described_and_the_small_game_shows_it() {
    let solve = |game: &Game| {
        let last = game.solve(Engine::Turns).last.unwrap();
        last.score() + u128::from(last.draw < 10)
    };
    let failure = StressTest::bingo(1).only(Part::Two).run(solve).unwrap().failures.remove(0);
    assert!(findings(&failure).contains("is too high by 1"), "{}", findings(&failure));
    assert!(failure.shrunk.unwrap().game.solve(Engine::Turns).last.unwrap().draw < 10);
}

#[test]
fn a_solver_with_room_for_only_so_many_boards_is_told_how_many() {
    let solve = |game: &Game| {
        let wins = game.wins().into_iter().take(64).flatten();
        wins.max_by_key(|win| win.turn).map_or(0, |win| win.score())
    };
    for seed in 1..=3 {
        let failure =
            StressTest::bingo(seed).only(Part::Two).run(solve).unwrap().failures.remove(0);
        assert!(
            findings(&failure).contains("starts to fail at 65 boards"),
            "{}",
            findings(&failure)
        );
        assert_eq!(failure.shrunk.unwrap().game.boards().dim().0, 65);
    }
}

#[test]
fn a_wrong_card_sum_is_described() {
    let solve = |deal: &Deal| {
        deal.play(PickupTurns::Count).map(|win| u64::from(win.turns) * (win.card_sum + 3))
    };
    let failure = StressTest::cards(1).run(solve).unwrap().failures.remove(0);
    assert!(
        findings(&failure).contains("the right turns, times a card sum that is too high by 3"),
        "{failure:?}"
    );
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
        let fails_at_first_sight = |game: &Game| {
            let is_new = seen.lock().unwrap().insert(game.to_string());
            if is_new { (1, 2) } else { mistaken("right")(game) }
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

#[test]
fn a_finding_is_the_same_however_long_the_run_goes_on() {
    let solver = |game: &Game| {
        let (first, last) = mistaken("right")(game);
        (first, last + 7)
    };
    let found = |games| {
        let report = StressTest::bingo(1).games(games).keep_going(true).run(solver).unwrap();
        findings(&report.failures[0])
    };
    let early = found(1);
    assert!(early.contains("is too high by 7"));
    assert_eq!(found(200), early);
}

#[test]
fn a_crash_on_one_game_does_not_hide_a_diagnosis_and_the_small_game_shows_that() {
    let first = Generator::new(Profile::Puzzle, Shape::default(), 1).unwrap().game(0).unwrap();
    let solver = |game: &Game| {
        assert_ne!(game.draws(), first.draws());
        mistaken("rows_only")(game)
    };
    let failure = StressTest::bingo(1).run(solver).unwrap().failures.remove(0);
    assert_eq!((failure.attempt.verdict, &*diagnosis(&failure)), (Verdict::Crash, "rows_only"));
    let small = failure.shrunk.unwrap().game;
    assert_ne!(mistaken("rows_only")(&small), mistaken("right")(&small));
}

#[test]
fn the_small_game_shows_the_named_one_of_two_bugs() {
    let solver = |game: &Game| {
        let (first, last) = mistaken("rows_only")(game);
        if game.boards().dim().0 < 10 { (first + 1, last + 1) } else { (first, last) }
    };
    let failure = StressTest::bingo(1).run(solver).unwrap().failures.remove(0);
    assert_eq!(diagnosis(&failure), "rows_only");
    let small = failure.shrunk.unwrap().game;
    assert!(small.boards().dim().0 >= 10, "{small}");
    assert_ne!(mistaken("rows_only")(&small), mistaken("right")(&small));
}
