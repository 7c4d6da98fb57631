//! The files of commit 79aab20.

use std::fs;

use super::assert_keeps_its_cells;
use crate::harness::Folder;

fn format_1() -> Folder {
    Folder::in_project("tests/released/format-1")
}

#[test]
fn a_seed_gives_the_games_and_answers_that_it_gave() {
    for (name, flags) in [
        ("random", "--games 2"),
        ("puzzle", "--games 2 --profile puzzle"),
        ("wide", "--games 2 --start 41 --boards 3 --size 7 --numbers 1000"),
        ("cards", "--games 3 --game cards"),
    ] {
        let (released, today) = (format_1(), Folder::new());
        today.run(&format!("generate --out {name} --seed 7 {flags}")).exits(0);
        for entry in fs::read_dir(released.path.join(name)).unwrap() {
            let file = format!("{name}/{}", entry.unwrap().file_name().display());
            if file.ends_with(".csv") {
                assert_keeps_its_cells(&today.read(&file), &released.read(&file), &file);
            } else {
                assert_eq!(today.read(&file), released.read(&file), "{file}");
            }
        }
    }
}

#[test]
fn each_command_writes_what_it_wrote() {
    let released = format_1();
    for (file, line) in [
        ("solve.csv", "solve random puzzle wide short"),
        ("per-board.csv", "solve wide short --glob *.txt --per-board"),
        ("solve-cards.csv", "solve --game cards cards"),
        ("simulate.csv", "simulate --seed 7 --games 40"),
        ("simulate-cards.csv", "simulate --seed 7 --games 40 --game cards --pickup-turns skip"),
        ("report-solve.csv", "report solve.csv"),
        ("report-per-board.csv", "report per-board.csv"),
        ("report-simulate.csv", "report simulate.csv"),
        ("report-simulate-cards.csv", "report simulate-cards.csv"),
    ] {
        let today = released.run(line).exits(0).stdout;
        assert_keeps_its_cells(&today, &released.read(file), line);
    }
}

#[test]
fn released_reports_and_answer_files_serve_as_known_answers() {
    for (line, compared) in [
        ("solve random puzzle wide short --expect solve.csv", 9),
        ("solve short --expect short/answers.csv", 3),
        ("solve --game cards cards --expect cards/answers.csv", 3),
        ("solve --game cards cards --expect solve-cards.csv", 3),
    ] {
        format_1().run(line).exits(0).says(&format!("; {compared} compared"));
    }
}
