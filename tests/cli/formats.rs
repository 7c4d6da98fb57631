//! Rows as JSON, and text on a terminal.

use serde_json::Value;

use crate::harness::{BINGO, Folder};

#[test]
fn json_has_the_cells_of_the_csv_with_numbers_as_numbers_and_null_for_empty() {
    let folder = Folder::with(&[("in/a", BINGO), ("in/é, b", "1,2,3\n\n1 \"\\\n")]);
    folder.run("simulate --seed 1 -o games.csv").exits(0);
    for line in
        ["solve in", "solve in --per-board", "simulate --seed 1 --game cards", "report games.csv"]
    {
        let (rows, json) =
            (folder.run(line).rows(), folder.run(&format!("{line} --format json")).stdout);
        assert_eq!(rows.len(), json.lines().count());
        for (row, object) in rows.iter().zip(json.lines()) {
            let object: serde_json::Map<_, _> = serde_json::from_str(object).unwrap();
            assert_eq!(object.len(), row.len());
            for (column, cell) in row {
                match (&object[column], cell.parse::<f64>()) {
                    (value, Ok(number)) => assert_eq!(value.as_f64(), Some(number)),
                    (value, _) if cell.is_empty() => assert_eq!(*value, Value::Null),
                    (value, _) => assert_eq!(value, cell),
                }
            }
        }
    }
}

/// What a line of shell shows on a terminal of 80 columns.
#[cfg(unix)]
fn on_terminal(folder: &Folder, line: &str) -> String {
    use std::io::Read;
    let (mut screen, terminal) = crate::harness::terminal();
    let mut command = folder.shell_command(line);
    command.env("NO_COLOR", "1").env("SOLVER", &*crate::harness::SOLVER);
    let mut child = command.stdout(terminal.try_clone().unwrap()).stderr(terminal).spawn().unwrap();
    drop(command);
    let mut shown = Vec::new();
    // A terminal that has been closed ends in an error.
    let _ = screen.read_to_end(&mut shown);
    child.wait().unwrap();
    String::from_utf8(shown).unwrap()
}

#[cfg(unix)]
#[test]
fn every_command_fits_80_columns_and_cuts_nothing() {
    let long = format!("in/{}/input.txt", "folder-".repeat(9));
    let broken = BINGO.replace("22 11 13", "22 11");
    let folder = Folder::with(&[
        (&long, BINGO),
        ("in/broken", &broken),
        ("in/notes", "words"),
        ("deal", include_str!("../cases/cards/games/deck-runs-out.txt")),
    ]);
    folder.run("simulate --seed 1 --games 2000 -o games.csv").exits(0);
    for (line, words) in [
        ("solve in", &*long),
        ("solve in --per-board", "should have 5"),
        ("simulate --seed 1 --games 2 --game cards", "winner"),
        ("report games.csv", "25.1534"),
        ("report games.csv --by first_ties", "first_ties = 1"),
        ("explain deal", "Dasher wins"),
        ("explain in/f*/input.txt --got 2192", "dauber stress"),
        ("stress --seed 1 --games 9 -- $SOLVER rows_only", "Diagnosis"),
        ("compare --seed 1 --games 2 \"$SOLVER right\" 'no such solver'", "median_ms"),
        ("compare --help", "roster"),
    ] {
        let shown = on_terminal(&folder, &format!("$DAUBER -q {line}"));
        assert!(shown.contains(words), "{shown}");
        for line in shown.lines().filter(|line| line.trim_matches([' ', '\\']) != long) {
            assert!(console::measure_text_width(line) <= 80, "{line}");
        }
    }
}
