//! The public API, against the files that the commands wrote.

use std::error::Error;
use std::num::NonZeroUsize;
use std::{fs, io};

use dauber::batch::{Batch, Comparison, Difference, KnownAnswers, Shard, Status};
use dauber::bingo::{self, BingoSolver, Engine, Generator, Profile, Shape};
use dauber::cards::{self, CardsSolver, Deal, PickupTurns};
use dauber::rayon::prelude::*;
use dauber::{Fault, FaultKind, ShapeError};

fn released(folder: &str, count: usize) -> Vec<String> {
    let path = |index| format!("tests/released/format-1/{folder}/{folder}-7-{index:09}.txt");
    (0..count).map(|index| fs::read_to_string(path(index)).unwrap()).collect()
}

#[test]
fn parallel_iterators_give_the_games_that_generate_writes() {
    for profile in [Profile::Random, Profile::Puzzle] {
        let games = Generator::new(profile, Shape::default(), 7).unwrap().games(0..2).unwrap();
        let texts: Vec<_> = games.map(|game| game.to_string()).collect();
        assert_eq!(texts, released(profile.name(), 2));
    }
    let deals = cards::Generator::new(cards::Shape::default(), 7).unwrap().deals(0..3);
    assert_eq!(deals.map(|deal| deal.to_string()).collect::<Vec<_>>(), released("cards", 3));
}

#[test]
fn a_shape_is_refused_by_its_field_and_with_no_flag() {
    let fault =
        Generator::new(Profile::Ties, Shape { boards: 2, ..Shape::default() }, 1).unwrap_err();
    let expected = ShapeError::TooSmallForProfile { profile: "ties", field: "boards", least: 4 };
    assert_eq!(fault.kind(), FaultKind::Shape(expected));
    assert!(!fault.to_string().contains("--"));

    let endless =
        Generator::new(Profile::Random, Shape { boards: u64::MAX, ..Shape::default() }, 1);
    let kind = endless.unwrap().games(0..1).err().map(|fault| fault.kind());
    assert!(matches!(kind, Some(FaultKind::Shape(ShapeError::TooManyCells { .. }))));
}

#[test]
fn a_deal_shows_its_cards_and_an_empty_one_is_harmless() {
    let deal =
        Deal::parse("Comet [] [█][5*] [] Cupid  Comet: [5O]  Cupid: [KJ][A+]  Deck: [3+]").unwrap();
    let values = |cards: &[cards::Card]| cards.iter().map(|card| card.value()).collect::<Vec<_>>();
    assert_eq!(deal.hands().map(values).collect::<Vec<_>>(), [vec![20], vec![39, 2]]);
    assert_eq!(
        (deal.face_up().rank(), deal.face_up().suit(), values(deal.deck())),
        (5, 1, vec![6])
    );

    let empty = Deal::default();
    assert_eq!((empty.play(PickupTurns::Count), empty.to_string()), (None, String::new()));
}

#[test]
fn a_batch_gives_typed_results_in_order_and_keeps_the_source_of_a_fault() {
    let results = Batch::new(["data", "missing"]).solve(&BingoSolver::new(Engine::Mask)).unwrap();
    let statuses: Vec<_> = results.iter().map(|solved| solved.status).collect();
    assert_eq!(statuses, [[Status::Ok; 4].as_slice(), &[Status::Skipped, Status::Error]].concat());
    for solved in &results[..4] {
        assert_eq!(solved.outcome, bingo::solve(fs::read(&solved.path).unwrap()));
    }
    let [other, missing] = [4, 5].map(|index| results[index].outcome.clone().unwrap_err());
    assert_eq!((other.kind(), other.cause()), (FaultKind::OtherGame("cards"), "a game of cards"));
    let source = missing.source().and_then(|source| source.downcast_ref::<io::Error>());
    assert_eq!(source.map(io::Error::kind), Some(io::ErrorKind::NotFound));

    let shard = |number| Batch::new(["data", "missing"]).shard(Shard::new(number, 2).unwrap());
    let counts = [1, 2].map(|number| shard(number).solve(&BingoSolver::default()).unwrap().len());
    assert_eq!(counts[0] + counts[1], results.len());
    assert_eq!(Batch::new(["."]).globs(["["]).err().unwrap().kind(), FaultKind::InvalidGlob);
}

#[test]
fn a_batch_compares_with_known_answers() {
    let solver = CardsSolver::new(PickupTurns::Skip);
    let folder = "tests/released/format-1/cards";
    let known = KnownAnswers::from_report(format!("{folder}/answers.csv"), &solver).unwrap();
    let batch = Batch::new([format!("{folder}/cards-7-000000000.txt")]).expect(&known);
    let solved = batch.solve(&solver).unwrap().remove(0);
    let win = solved.outcome.unwrap().win.unwrap();
    let expected = (u64::from(win.turns + win.pickups) * win.card_sum).into();
    let difference =
        Difference::Answer { column: "score", got: Some(win.score().into()), expected };
    assert_eq!(solved.comparison, Comparison::Differs(vec![difference]));
    assert_eq!((solved.status, known.unseen().count()), (Status::Mismatch, 2));
}

#[test]
fn a_batch_runs_inside_a_pool_of_one_thread_and_stops_when_told() {
    let pool = dauber::rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let mut seen = 0;
    let stopped = pool.install(|| {
        let batch = Batch::new(["data/bingo"]).jobs(NonZeroUsize::MIN);
        batch.try_for_each(&BingoSolver::default(), |_| {
            seen += 1;
            bingo::solve("").map(drop)
        })
    });
    assert_eq!((stopped.as_ref().map_err(Fault::kind), seen), (Err(FaultKind::NotAGame), 1));
}

#[test]
fn a_batch_takes_lists_and_archives() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let game = fs::read("data/bingo/example.txt")?;
    let archive = folder.path().join("games.tar");
    let list = folder.path().join("list");
    let mut builder = tar::Builder::new(fs::File::create(&archive)?);
    for name in ["a.txt", ".b.txt", "old/c.txt"] {
        let mut header = tar::Header::new_gnu();
        header.set_size(game.len() as u64);
        builder.append_data(&mut header, name, game.as_slice())?;
    }
    builder.finish()?;
    fs::write(&list, archive.as_os_str().as_encoded_bytes())?;
    let batch =
        Batch::new([""; 0]).files_from(list, dauber::batch::PathEnd::Line).exclude(["old"])?;
    let results = batch.archives(true).hidden(true).follow(true).solve(&BingoSolver::default())?;
    let found: Vec<_> = results.into_iter().map(|solved| (solved.path, solved.status)).collect();
    assert_eq!(found, ["a.txt", ".b.txt"].map(|name| (archive.join(name), Status::Ok)));
    Ok(())
}

#[test]
fn the_exact_mean_is_inside_the_interval_for_about_95_of_100_seeds() -> Result<(), Fault> {
    let shape = Shape { boards: 10, ..Shape::default() };
    let chances = bingo::Odds::new(shape).unwrap().first_turn();
    let exact: f64 = chances.indexed_iter().map(|(turn, chance)| turn as f64 * chance).sum();
    let mut inside = 0;
    for seed in 0..200 {
        let tally =
            dauber::tally::Tally::of(&Generator::new(Profile::Random, shape, seed)?, 0..300);
        let turns = tally.metric("first_turn").unwrap();
        inside += usize::from((turns.mean().unwrap() - exact).abs() <= turns.ci95().unwrap());
    }
    assert!((182..=197).contains(&inside), "{inside}");
    Ok(())
}
