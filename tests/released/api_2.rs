//! Every public item that commit 29e4b95 added, used as a program written against it would.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use dauber::batch::{
    Batch, Comparison, Difference, InvalidShard, KnownAnswers, Shard, Solved, Status,
};
use dauber::bingo::{self, BingoPuzzle, BingoSolver, Engine, Game, Odds, Profile};
use dauber::cards::{self, Card, CardsPuzzle, CardsSolver, Deal, PickupTurns};
use dauber::ndarray::{Array1, Array3, array};
use dauber::rayon::prelude::*;
use dauber::stress::{
    Answer, Attempt, Cutoff, Diagnosis, Ending, Failure, Finding, IntoAnswer, IntoAnswers, Mistake,
    Part, Report, Shrunk, StressTest, Verdict,
};
use dauber::{Fault, FaultKind, ShapeError};

use crate::harness::{BINGO, CARDS};

fn shared<T: Send + Sync + 'static>() {}
fn plain<T: Clone + Debug + Send + Sync + 'static>() {}
fn comparable<T: Eq>() {}
fn small<T: Copy + Eq + Debug>() {}
fn ordered<T: Ord>() {}
fn hashed<T: Hash>() {}
fn defaulted<T: Default>() {}
fn shown<T: Display>() {}
fn error<T: Error>() {}

/// This is checked by being compiled.
const _: &[fn()] = &[
    shared::<(Batch<'static>, KnownAnswers, StressTest<BingoPuzzle>, StressTest<CardsPuzzle>)>,
    plain::<(Solved<bingo::Outcome>, Solved<cards::Outcome>, BingoSolver, CardsSolver)>,
    plain::<(bingo::Generator, cards::Generator, Odds)>,
    plain::<(Report<Game>, Failure<Deal>, Shrunk<Game>, Attempt, Diagnosis, Finding, Ending)>,
    comparable::<(Solved<cards::Outcome>, Comparison, Diagnosis, Finding, Ending)>,
    small::<(Status, Difference, Shard, InvalidShard, FaultKind, ShapeError)>,
    small::<(Profile, bingo::Shape, cards::Shape, Card, Answer, Cutoff, Mistake, Part, Verdict)>,
    ordered::<(Card, Mistake, Part, Verdict)>,
    hashed::<(Card, Part, Verdict)>,
    defaulted::<(BingoSolver, CardsSolver, bingo::Shape, cards::Shape, Card, Ending)>,
    shown::<Difference>,
    shown::<Shard>,
    shown::<Card>,
    shown::<Report<Game>>,
    shown::<Attempt>,
    shown::<Diagnosis>,
    shown::<Finding>,
    shown::<Part>,
    error::<InvalidShard>,
    error::<ShapeError>,
];

const MIXED: &str = "tests/released/format-2/mixed";

#[test]
fn games_give_arrays() {
    let boards = array![[[1_i64, 2], [3, 4]]];
    let game = Game::from_view(&[1, 2], boards.view()).unwrap();
    let (turns, marks): (Array1<Option<u32>>, Array3<bool>) = (game.winning_turns(), game.marks(1));
    assert_eq!((turns, marks), (array![Some(2)], boards.mapv(|number| number == 1)));
    assert_eq!(game.with_draws(vec![4_u32]).unwrap().winning_turns(), array![None]);
    let doubt: Option<Fault> = bingo::solve(BINGO).unwrap().doubt;
    assert_eq!(doubt, None);

    let odds: Odds = Odds::new(bingo::Shape::default()).unwrap();
    let chances: [Array1<f64>; 2] = [odds.first_turn(), odds.last_turn()];
    assert!(chances.iter().all(|chances| (chances.sum() - 1.0).abs() < 1e-9));
}

#[test]
fn generators_give_parallel_iterators() {
    use Profile::*;
    let shape = bingo::Shape { boards: 12_u64, size: 5_usize, numbers: 100_usize };
    let profiles =
        [Random, Puzzle, Edges, Lines, Diagonal, Zero, Pileup, Ties, Repeats, Short, Extremes];
    for (number, profile) in (1..).zip(profiles) {
        assert_eq!(profile as u64, number);
        assert_eq!(profile.name(), format!("{profile:?}").to_lowercase());
        let generator = bingo::Generator::new(profile, shape, 7_u64).unwrap();
        let games: Vec<Game> = generator.games(0..2_usize).unwrap().rev().collect();
        assert_eq!(games[0].to_string(), generator.game(1_u64).unwrap().to_string());
    }

    let shape = cards::Shape { players: 3_usize, hand: 7_usize, decks: 1_usize };
    let generator = cards::Generator::new(shape, 7_u64).unwrap();
    let deals: Vec<Deal> = generator.deals(0..2_usize).rev().collect();
    assert_eq!(deals[0], generator.deal(1_u64));
    let (hands, deck): (Vec<&[Card]>, &[Card]) = (deals[0].hands().collect(), deals[0].deck());
    assert_eq!((hands.concat().len(), deck.len()), (21, 30));
    let card: Card = deals[0].face_up();
    assert_eq!(card.value(), u64::from(card.rank()) * u64::from(card.suit()));
}

#[test]
fn a_batch_walks_compares_and_shards() {
    let (solver, known) = (BingoSolver::new(Engine::Mask), KnownAnswers::beside("out"));
    let batch = Batch::new([MIXED]).globs(["[ab]*.txt"]).unwrap().iglobs(["[CD].TXT"]).unwrap();
    let batch = batch.shard("1/1".parse::<Shard>().unwrap()).expect(&known).jobs(NonZeroUsize::MIN);
    let results: Vec<Solved<bingo::Outcome>> = batch.solve(&solver).unwrap();
    let seen = results.iter().map(|solved| (solved.status, solved.comparison.clone()));
    assert!(seen.eq([
        (Status::Ok, Comparison::Agrees),
        (Status::Error, Comparison::NotMade),
        (Status::Ok, Comparison::NothingKnown),
        (Status::Skipped, Comparison::NotMade),
    ]));
    let mut paths: Vec<PathBuf> = Vec::new();
    let each = |Solved { path, outcome, .. }| outcome.map(|_| paths.push(path));
    assert_eq!(batch.try_for_each(&solver, each).unwrap_err().kind(), FaultKind::Invalid);
    assert_eq!(paths, [PathBuf::from(MIXED).join("a.txt")]);

    assert_eq!(
        (Shard::new(2, 8).unwrap().to_string(), Shard::new(0, 1)),
        ("2-of-8".into(), Err(InvalidShard))
    );
    let statuses = [Status::NoWinner, Status::Mismatch];
    assert_eq!(
        statuses.map(|status| (status.name(), status.is_failure())),
        [("no_winner", false), ("mismatch", true)]
    );
    let differences = vec![
        Difference::Status { got: Status::Ok, expected: Status::NoWinner },
        Difference::Answer { column: "score", got: None::<u128>, expected: 1_u128 },
    ];
    assert_ne!(Comparison::Differs(differences), Comparison::NotAGame);
}

#[test]
fn a_batch_takes_cards_and_draws_that_are_given_apart() {
    let (solver, deals) = (CardsSolver::new(PickupTurns::Count), "tests/released/format-2/deals");
    let known = KnownAnswers::from_report(format!("{deals}/answers.csv"), &solver).unwrap();
    let first = format!("{deals}/cards-7-000000000.txt");
    let solved = Batch::new([first]).expect(&known).solve(&solver).unwrap().remove(0);
    let cards::Outcome { players, win, .. } = solved.outcome.unwrap();
    assert!(players == 3_usize && win.is_some());
    assert_eq!(known.unseen().collect::<Vec<&str>>(), ["cards-7-000000001.txt"]);

    let solver = BingoSolver::default().with_draws("22,13,17,11,0").unwrap();
    let solved = Batch::new([format!("{MIXED}/a.txt")]).solve(&solver).unwrap().remove(0);
    assert_eq!(solved.outcome.unwrap().first.unwrap().turn, 5);
}

#[test]
fn a_stress_test_gives_a_report() {
    let (shape, one) = (bingo::Shape { boards: 12, ..Default::default() }, NonZeroUsize::MIN);
    let test = StressTest::bingo_with(Some(Profile::Puzzle), shape, 1).unwrap().only(Part::Two);
    let test = test.games(3_u64).with_game("example", BINGO).unwrap().keep_going(false).jobs(one);
    let report: Report<Game> =
        test.run(|game: &Game| game.solve(Engine::Turns).first.map(|win| win.score())).unwrap();
    assert!(!report.has_passed());
    let Report { verdicts, left_out, took_turns, mut failures, .. } = report;
    assert_eq!(
        (verdicts, left_out, took_turns),
        (BTreeMap::from([(Verdict::Wrong, 1_u64)]), 0_u64, false)
    );

    let failure = failures.remove(0);
    let cutoffs: [Option<Cutoff>; 2] = [failure.explaining_cut_short, failure.shrinking_cut_short];
    assert!(cutoffs.iter().all(|cut| matches!(cut, None | Some(Cutoff::Runs | Cutoff::Time))));
    let Failure { name, game, attempt, findings, shrunk, .. } = failure;
    assert_eq!((name.as_str(), game.to_string().as_str()), ("example", BINGO));
    assert!(attempt.time() < Duration::MAX && *attempt.ending() == Ending::Finished);
    let answer @ Answer { part, expected, got, .. } = attempt.answers[0];
    assert_eq!(
        (part, expected, got, answer.is_right()),
        (Part::Two, 1924_u128, Some(4512_i128), false)
    );
    let Finding { part, statement, .. } = &findings[0];
    assert!(*part == Some(Part::Two) && statement.contains(&Part::One.to_string()));
    let Shrunk { game, attempt, .. } = shrunk.unwrap();
    assert!(attempt.verdict == Verdict::Wrong && game.draws().len() <= 27);
}

#[test]
fn a_stress_test_names_a_mistake_and_survives_a_panic() {
    let score = |deal: &Deal| deal.play(PickupTurns::Skip).map(|win| win.score());
    let report = StressTest::cards(1).run(score).unwrap();
    let diagnosis: &Diagnosis = report.failures[0].diagnosis.as_ref().unwrap();
    let Mistake { name, advice, .. } = diagnosis.mistakes[0];
    assert!(name == diagnosis.name() && name == "pickup_turns" && !advice.is_empty());
    assert_eq!(diagnosis.details, Vec::<String>::new());

    let test = StressTest::cards_with(PickupTurns::Skip, cards::Shape::default(), 1).unwrap();
    assert!(test.games(5).with_game("example", CARDS).unwrap().run(score).unwrap().has_passed());

    let report = StressTest::bingo(1).run(|_| -> [u32; 2] { panic!("oh") }).unwrap();
    let crashed = Ending::Crashed { status: "panicked".to_owned(), reason: Some("oh".to_owned()) };
    assert!(*report.failures[0].attempt.ending() == crashed && crashed != Ending::TimedOut);

    use Verdict::*;
    let names = [Pass, Wrong, NoAnswer, Crash, Timeout, Flaky].map(Verdict::name);
    assert_eq!(names, ["pass", "wrong", "no_answer", "crash", "timeout", "flaky"]);
    assert_eq!((1_u8, None::<isize>).into_answers(), [Some(1_usize).into_answer(), None]);
}

#[test]
fn faults_have_their_kinds() {
    use FaultKind::*;
    use ShapeError::*;
    let shapes = [
        OutOfRange { field: "size", least: 2_usize, most: 1000_usize, given: 1_usize },
        TooManyNumbers { most: 1_usize },
        TooFewNumbers { size: 5_usize, least: 25_usize },
        TooSmallForProfile { profile: "ties", field: "boards", least: 4_u64 },
        TooManyTies,
        TooManyCells { most: 1_u64 },
        EmptyHands,
        TooFewDecks { players: 9_usize, hand: 7_usize, least: 2_usize },
    ];
    assert!(shapes.into_iter().all(|error| Fault::from(error).kind() == Shape(error)));

    let kinds = [
        NotAGame,
        OtherGame("cards"),
        OnlyDraws,
        OnlyBoards,
        Invalid,
        Unreadable,
        Unwritable,
        InvalidReport,
        InvalidGlob,
        EnginesDisagree,
        NoThreads,
        CannotRun,
        Cancelled,
    ];
    assert_eq!(bingo::solve("hello").unwrap_err().kind(), kinds[0]);
}
