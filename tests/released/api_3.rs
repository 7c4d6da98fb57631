//! Every public item that commit 45d3dcf added, used as a program written against it would.

use std::fmt::Debug;
use std::fs;
use std::ops::Range;
use std::path::PathBuf;

use dauber::batch::{Batch, PathEnd, Status};
use dauber::bingo::{self, BingoSolver, Profile};
use dauber::tally::{Metric, Tally};
use dauber::{Fault, FaultKind, cards};

fn cloned<T: Clone + Send + Sync + 'static>() {}
fn comparable<T: Clone + Debug + Eq + Send + Sync + 'static>() {}
fn small<T: Copy + Debug + Eq>() {}

/// This is checked by being compiled.
const _: &[fn()] = &[cloned::<Tally>, comparable::<Metric>, small::<PathEnd>];

const FORMAT_3: &str = "tests/released/format-3";

#[test]
fn a_batch_takes_lists_and_widens_or_narrows_its_walk() {
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("list");
    let names = ["games/crosses-7-000000000.txt", "games/answers.csv", "solve.csv.gz"];
    let paths = names.map(|name| format!("{FORMAT_3}/{name}"));
    for (end, between) in [(PathEnd::Line, "\n"), (PathEnd::Nul, "\0")] {
        fs::write(&list, paths.join(between)).unwrap();
        let batch = Batch::new(Vec::<PathBuf>::new()).files_from(&list, end);
        let batch = batch.exclude(["*.csv"]).unwrap().hidden(true).follow(true).archives(false);
        let results = batch.solve(&BingoSolver::default()).unwrap();

        let statuses: Vec<Status> = results.iter().map(|solved| solved.status).collect();
        assert_eq!(statuses, [Status::Ok, Status::Skipped]);
        assert_eq!(results[1].outcome.as_ref().unwrap_err().kind(), FaultKind::Archive);
    }
}

#[test]
fn there_is_a_profile_of_crosses() {
    assert_eq!((Profile::Crosses as u64, Profile::Crosses.name()), (12, "crosses"));
}

#[test]
fn tallies_merge_and_give_their_figures() {
    let shape = bingo::Shape { boards: 3, ..Default::default() };
    let generator = bingo::Generator::new(Profile::Random, shape, 7).unwrap();
    let merged: Result<Tally, Fault> =
        Tally::of(&generator, 0..5_u64).merge(Tally::of(&generator, 5..8));
    let tally = merged.unwrap();
    let indices: Range<u64> = tally.indices();
    let fault: Option<(u64, &Fault)> = tally.fault();
    assert_eq!((indices, tally.count(Status::Ok), fault), (0..8, 8_u64, None));

    let boards: Metric = tally.metric("boards").unwrap();
    let values: &[(u128, u64)] = boards.values();
    assert_eq!((values, boards.count(), boards.is_rounded()), (&[(3, 8)][..], 8_u64, false));
    assert_eq!((boards.range(), boards.percentile(500_u64)), (Some((3_u128, 3)), Some(3_u128)));
    let figures: [Option<f64>; 3] = [boards.mean(), boards.stddev(), boards.ci95()];
    assert_eq!(figures, [Some(3.0), Some(0.0), Some(0.0)]);
    assert_eq!(tally.example("boards", 3_u128), Some(0_u64));
}

#[test]
fn a_tally_of_cards_counts_its_winners() {
    let generator = cards::Generator::new(cards::Shape::default(), 7).unwrap();
    let tally = Tally::of(&generator, 0..6);
    let wins: Vec<(&str, u64)> = tally.words("winner").collect();
    assert_eq!(wins.iter().map(|(_, count)| count).sum::<u64>(), 6);
}
