//! The files of commit 45d3dcf. Its games are from
//! `generate --out games --seed 7 --games 3 --boards 6 --profile crosses`.

use std::fs::File;
use std::io;

use flate2::read::GzDecoder;

use super::assert_keeps_its_cells;
use crate::harness::Folder;

fn format_3() -> Folder {
    Folder::in_project("tests/released/format-3")
}

/// The text of a released file, which may be compressed.
fn released(name: &str) -> String {
    if !name.ends_with(".gz") {
        return format_3().read(name);
    }
    let file = File::open(format_3().path.join(name)).unwrap();
    io::read_to_string(GzDecoder::new(file)).unwrap()
}

#[track_caller]
fn assert_each_writes(files: &[(&str, &str)]) {
    for (name, command) in files {
        let today = format_3().run(command).exits(0).stdout;
        assert_keeps_its_cells(&today, &released(name), command);
    }
}

#[test]
fn solve_and_sweeps_write_the_rows_that_they_wrote() {
    assert_each_writes(&[
        ("solve.tsv", "solve games --glob *.txt --format tsv"),
        ("solve.csv.gz", "solve games --glob *.txt"),
        ("solve.json", "solve games --glob *.txt --format json"),
        ("per-board.tsv.gz", "solve games --glob *.txt --per-board --format tsv"),
        ("sweep.csv", "simulate --seed 7 --games 4 --boards 3,10 --numbers 30,100"),
        (
            "sweep-cards.tsv",
            "simulate --seed 7 --games 4 --game cards --players 2,3 --hand 3,5 --format tsv",
        ),
    ]);
}

#[test]
fn simulate_writes_the_tallies_that_it_wrote() {
    assert_each_writes(&[
        ("tally.csv", "simulate --seed 7 --games 8 --boards 3,10 --tally"),
        (
            "tally-per-board.tsv",
            "simulate --seed 7 --games 4 --boards 3 --per-board --tally --format tsv",
        ),
        ("tally-cards.json", "simulate --seed 7 --games 6 --game cards --tally --format json"),
        ("tally-1-of-2.csv.gz", "simulate --seed 7 --games 10 --shard 1/2 --tally"),
        ("tally-2-of-2.jsonl.gz", "simulate --seed 7 --games 10 --shard 2/2 --tally --format json"),
        (
            "tally-rounded.csv.gz",
            "simulate --seed 7 --games 12000 --boards 1 --size 2 --numbers 3000 --per-board --tally",
        ),
    ]);
}

#[test]
fn released_reports_and_tallies_give_the_figures_that_they_gave() {
    assert_each_writes(&[
        ("report-solve.tsv", "report solve.tsv --format tsv"),
        ("report-solve.tsv", "report solve.csv.gz --format tsv"),
        ("report-solve.tsv", "report solve.json --format tsv"),
        ("report-per-board.csv", "report per-board.tsv.gz"),
        ("report-sweep.csv", "report sweep.csv --by boards,numbers"),
        ("report-sweep-cards.csv", "report sweep-cards.tsv --by players,hand"),
        ("report-tally.csv", "report tally.csv --by boards"),
        ("report-tally-per-board.csv", "report tally-per-board.tsv"),
        ("report-tally-cards.csv", "report tally-cards.json"),
        ("report-tally-shards.csv", "report tally-1-of-2.csv.gz tally-2-of-2.jsonl.gz"),
        ("report-tally-rounded.csv", "report tally-rounded.csv.gz"),
    ]);
}

#[test]
fn released_reports_serve_as_known_answers() {
    for known in ["games/answers.csv", "solve.tsv", "solve.csv.gz", "solve.json"] {
        format_3().run(&format!("solve games --expect {known}")).exits(0).says("; 3 compared");
    }
}

#[test]
fn a_released_report_may_be_joined_with_one_of_todays() {
    let today = format_3().run("solve games --glob *.txt").stdout;
    let earlier = released("solve.csv.gz");
    for joined in [[&*today, &earlier].concat(), [&*earlier, &today].concat()] {
        format_3().pipe("report -", joined).exits(0).says("6 rows: 6 ok");
    }
}
