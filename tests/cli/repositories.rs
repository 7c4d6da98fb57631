//! A walk through many days' puzzles blames only the files that may be this one's.

use crate::harness::{BINGO, Folder};

const LOCKED: &str = "\0GITCRYPT\0secret";

/// The inputs that `solve .` has an error for.
fn errors(files: &[(&str, &str)]) -> Vec<String> {
    let rows = Folder::with(files).run("solve .").rows().into_iter();
    rows.filter(|row| row["status"] == "error")
        .map(|row| row["input"][2..].replace('\\', "/"))
        .collect()
}

#[test]
fn a_sample_repository_gives_its_rows() {
    let cases = Folder::in_project("tests/cases/bingo");
    cases.run("solve repository").exits(1).gives(&cases.read("repository.csv"));
    for named in ["LICENSE", "2021/Day05/input.txt", "2021/Day04/solve.py"] {
        cases.run(&format!("solve repository/{named}")).exits(1);
    }
    // The path counts only below the folder that is walked.
    cases.run("solve repository/2021/Day05").exits(1).says("git-crypt");
}

#[test]
fn a_damaged_game_is_an_error_wherever_it_is_unless_it_is_in_source_code() {
    let damaged = BINGO.replace("22 11 13", "22 11");
    let files =
        ["2020/day09/input.txt", "README.md", "day4.kt", "notes.txt"].map(|name| (name, &*damaged));
    assert_eq!(errors(&files), ["2020/day09/input.txt", "notes.txt"]);
}

#[test]
fn numbers_are_days_unless_they_count_games() {
    assert_eq!(errors(&[("04.txt", LOCKED), ("05.txt", LOCKED), ("7/input", "")]), ["04.txt"]);
    assert_eq!(errors(&[("1.txt", BINGO), ("2.txt", ""), ("4.txt", BINGO)]), ["2.txt"]);
    assert_eq!(errors(&[("input.txt", BINGO), ("input2.txt", "")]), ["input2.txt"]);
    assert!(errors(&[("input4.txt", BINGO), ("input2.txt", "")]).is_empty());
}

#[test]
fn another_days_file_with_known_answers_is_still_an_error() {
    let folder = Folder::with(&[
        ("in/day5.txt", ""),
        ("in/day4.txt", BINGO),
        ("known.csv", "input,part1\nin/day5.txt,1"),
    ]);
    folder.run("solve in").exits(0);
    folder.run("solve in --expect known.csv").says("day5.txt: it is empty");
}

#[cfg(unix)]
#[test]
fn a_dangling_link_is_an_error_only_where_this_puzzles_input_could_be() {
    let folder = Folder::with(&[("day4/example", BINGO)]);
    folder.shell("for name in day4/input day5.txt lib.rs s.csv.partial; do ln -s gone $name; done");
    folder.run("solve .").exits(1).gives("status\nok\nerror\nskipped\nskipped\nskipped");
}

#[cfg(unix)]
#[test]
fn a_deep_tree_is_walked_whole_with_few_open_files() {
    let folder = Folder::new();
    (0..100)
        .for_each(|depth| folder.write(format!("in/{}side/game", "down/".repeat(depth)), BINGO));
    folder.shell("ulimit -n 40; $DAUBER solve in -j 1 -o known.csv").exits(0).says("100 ok");
    folder.shell("cd in; $DAUBER solve . --expect ../known.csv").exits(0).says("100 compared");
}

#[test]
fn boards_under_numbers_that_are_no_list_of_draws_are_an_error() {
    let (header, column) = (format!("3 5\n{BINGO}"), BINGO.replace(',', "\n"));
    assert_eq!(
        errors(&[("column", &column), ("header", &header), ("day5.txt", &header)]),
        ["column", "header"]
    );
}
