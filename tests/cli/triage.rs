//! Which files are errors, and which are skipped.

use crate::archives::{gzip, tar, zip};
use crate::harness::{BINGO, Folder, Ran};

const LOCKED: &str = "\0GITCRYPT\0secret";
const PROSE: &str = "<html>502 Bad Gateway</html>";

fn failed_inputs(ran: &Ran) -> Vec<String> {
    let rows = ran.rows().into_iter().filter(|row| row["status"] == "error");
    rows.map(|row| row["input"].split_once('/').unwrap().1.to_owned()).collect()
}

/// The inputs that `solve .` has an error for.
fn errors(files: &[(&str, &str)]) -> Vec<String> {
    failed_inputs(&Folder::with(files).run("solve ."))
}

#[test]
fn the_sample_repository_and_collection_give_their_statuses() {
    let cases = Folder::in_project("tests/cases/bingo");
    let ran = cases.run("solve repository").exits(0).gives(&cases.read("repository.csv"));
    ran.says("unclear files: 3 empty, 1 locked, 2 cut");
    cases.run("solve collection").exits(1).gives(&cases.read("collection.csv"));
}

#[test]
fn a_file_that_is_named_or_has_answers_must_be_a_game_and_so_must_all_under_strict() {
    let folder = Folder::with(&[
        ("in/a.txt", BINGO),
        ("in/notes.md", PROSE),
        ("in/x.log", ""),
        ("known.csv", "input,part1\nin/a.txt,4512\nin/x.log,1"),
    ]);
    folder.run("solve in").exits(0).gives("status\nok\nskipped\nskipped");
    folder.run("solve in --strict").exits(1).gives("status\nok\nerror\nerror");
    folder.run("solve in/notes.md in/x.log").exits(1).gives("status\nerror\nerror");
    folder.run("solve in --expect known.csv").exits(1).gives("status\nok\nskipped\nerror");
    let listed = folder.pipe("solve --files-from -", "in/a.txt\n2020/day05.py\n").exits(1);
    listed.gives("status,cause\nok,\nerror,missing");
}

#[test]
fn a_damaged_game_is_an_error_wherever_it_is_if_its_extension_could_be_an_inputs() {
    let damaged = BINGO.replace("22 11 13", "22 11");
    let names = ["2020/day09/input", "README.md", "day4.kt", "notes.txt"];
    assert_eq!(errors(&names.map(|name| (name, &*damaged))), ["2020/day09/input", "notes.txt"]);
    assert_eq!(errors(&[("a.bingo", BINGO), ("b.bingo", &damaged)]), ["b.bingo"]);
}

#[test]
fn an_unclear_file_is_an_error_if_games_outnumber_the_others_among_its_peers() {
    let boards = BINGO.split_once('\n').unwrap().1;
    for unclear in ["", LOCKED, &BINGO[..30], &BINGO[..80], boards] {
        let namesakes =
            [("Game1.txt", BINGO), ("game22.txt", unclear), ("a.txt", PROSE), ("b.txt", PROSE)];
        assert_eq!(errors(&namesakes), ["game22.txt"]);
        assert_eq!(
            errors(&[("ann.txt", BINGO), ("bob.txt", unclear), ("a.py", PROSE)]),
            ["bob.txt"]
        );

        let days = [("3/input.txt", PROSE), ("4/input.txt", BINGO), ("5/input.txt", unclear)];
        assert!(errors(&days).is_empty());
        assert!(errors(&[("day4.txt", unclear), ("day5.txt", unclear)]).is_empty());
        assert_eq!(errors(&[("a.txt", unclear), ("a.log", unclear), ("a", unclear)]), ["a.txt"]);
    }
}

#[test]
fn something_else_is_an_error_only_among_three_or_more_games_of_its_name() {
    let mut files =
        vec![("1.txt", PROSE), ("2.txt", BINGO), ("3.txt", BINGO), ("notes.txt", PROSE)];
    assert!(errors(&files).is_empty());
    files.push(("4.txt", BINGO));
    assert_eq!(errors(&files), ["1.txt"]);
    files.extend([("5.txt", PROSE), ("6.txt", PROSE), ("7.txt", PROSE)]);
    assert!(errors(&files).is_empty());
}

#[test]
fn a_game_with_its_draws_in_a_form_that_is_not_read_is_an_error_at_any_size() {
    let long = Folder::new().run("generate --out - --seed 1 --boards 15000").exits(0).stdout;
    for game in [BINGO, &long] {
        let folder = Folder::with(&[
            ("in/column.txt", &game.replace(',', "\n")),
            ("in/header.txt", &format!("3 5\n{game}")),
        ]);
        folder.write("in/wide.txt", Vec::from_iter(game.encode_utf16().flat_map(u16::to_le_bytes)));
        let ran = folder.run("solve in").exits(1).says("with a byte-order mark");
        ran.gives("status\nerror\nerror\nerror");
    }
}

#[test]
fn a_status_is_the_same_from_a_folder_a_list_or_an_archive_and_for_any_jobs() {
    let names: Vec<String> = (0..2600).map(|number| format!("2024-01/g{number:04}.txt")).collect();
    // Only the files that are near enough to the games are taken for games that went wrong.
    let text = |number: usize| match number {
        1100..1500 => BINGO,
        _ => "",
    };
    let files: Vec<(&str, &[u8])> = names
        .iter()
        .enumerate()
        .map(|(number, name)| (name.as_str(), text(number).as_bytes()))
        .collect();
    let folder = Folder::new();
    for (name, text) in &files {
        folder.write(format!("in/{name}"), text);
    }
    folder.write("list", Vec::from_iter(names.iter().map(|name| format!("in/{name}\n"))).concat());
    folder.write("a.zip", zip(&files));
    folder.write("a.tgz", gzip(&tar(&files)));

    let expected = [&names[100..1100], &names[1500..2500]].concat();
    for inputs in ["in -j 1", "in -j 7", "in --per-board", "--files-from list", "a.zip", "a.tgz"] {
        let ran = folder.run(&format!("solve {inputs}")).exits(1);
        assert!(failed_inputs(&ran) == expected, "{inputs}");
    }
}

#[cfg(unix)]
#[test]
fn a_dangling_link_is_unclear() {
    let folder = Folder::with(&[("game1.txt", BINGO)]);
    folder.shell("for name in game2.txt lib.rs lib64; do ln -s gone $name; done");
    for flags in ["", "--follow"] {
        let ran = folder.run(&format!("solve . {flags}")).exits(1).says("2 broken_link");
        ran.gives("status\nok\nerror\nskipped\nskipped");
    }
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
