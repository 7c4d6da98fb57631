//! Rows as JSON, and text on a terminal.

use serde_json::Value;

use crate::harness::{BINGO, Folder, with_slashes};

#[test]
fn json_has_the_cells_of_the_csv_with_numbers_as_numbers_and_null_for_empty() {
    let folder = Folder::with(&[("in/a", BINGO), ("in/é, b", "1,2,3\n\n1 \"\\\n")]);
    folder.run("simulate --seed 1 -o games.csv").exits(0);
    for line in
        ["solve in", "solve in --per-board", "simulate --seed 1 --game cards", "report games.csv"]
    {
        let rows = folder.run(line).rows();
        let json = folder.run(&format!("{line} --format json")).stdout;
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
fn a_terminal_ends_with_the_first_files_of_each_cause() {
    let folder = Folder::with(&[("in/a.txt", ""), ("in/z.txt", BINGO)]);
    for number in 1..=5 {
        folder.write(format!("in/b{number}.txt"), BINGO.replace("22 11", "22 l1"));
    }
    let shown = on_terminal(&folder, "$DAUBER solve in").replace('\r', "");
    let ending = "bad_number: 5 files\n  in/b1.txt\n  in/b2.txt\n  in/b3.txt\n  and 2 more\n\n\
                  empty: 1 file\n  in/a.txt\n";
    assert!(shown.split_once("in/z.txt").unwrap().1.contains(ending), "{shown}");
    assert!(!folder.run("solve in").stderr.contains("5 files"));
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
        ("report games.csv", "25.15"),
        ("report games.csv --by first_ties", "first_ties"),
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

#[test]
fn the_name_of_the_output_chooses_its_format_and_every_format_opens_again() {
    let odd = if cfg!(windows) { "in/é;'b" } else { "in/é;\"b" };
    let folder = Folder::with(&[("in/a", BINGO), (odd, BINGO), ("in/c", "1,2,3\n\n1 \"\\\n")]);
    let csv = folder.run("solve in").stdout;
    let summary = folder.pipe("report -", &csv).exits(0).stdout;
    for (name, format) in
        [("r.csv", "csv"), ("r.TSV", "tsv"), ("r.json", "json"), ("r.jsonl", "json")]
    {
        let mut expected = folder.run(&format!("solve in --format {format}")).stdout;
        if name == "r.json" {
            expected = format!("[\n{}\n]\n", expected.trim_end().replace('\n', ",\n"));
        }
        for name in [name.to_owned(), format!("{name}.gz")] {
            folder.run(&format!("solve in -o {name}")).exits(1);
            let bytes = std::fs::read(folder.path.join(&name)).unwrap();
            let text = std::io::read_to_string(flate2::read::GzDecoder::new(&bytes[..]));
            assert_eq!(
                if name.ends_with("gz") { with_slashes(text.unwrap()) } else { folder.read(&name) },
                expected
            );
            assert_eq!(folder.pipe("report -", bytes).exits(0).stdout, summary, "{name}");
            folder.run(&format!("solve in --expect {name}")).says("2 compared");
        }
    }
    assert!(folder.read("r.TSV").starts_with("input\tstatus\t"));

    // Earlier releases wrote CSV under any name.
    folder.run("solve in --format csv -o r.json");
    folder.write("plain.csv.gz", &csv);
    folder.run("solve in -o r.xlsx").says("warning: r.xlsx gets CSV");
    for name in ["r.json", "plain.csv.gz", "r.xlsx"] {
        assert_eq!(folder.read(name), csv);
        assert_eq!(folder.run(&format!("report {name}")).stdout, summary);
    }
}

#[test]
fn a_report_that_is_cut_or_in_another_shape_is_refused_with_its_cause() {
    let folder = Folder::new();
    let json = folder.run("simulate --seed 1 --games 3 --format json").stdout;
    folder
        .pipe("report -", &json[..json.len() - 9])
        .exits(2)
        .says("(stdin):3: this row is cut short");
    folder
        .pipe("report -", format!("[{}]", json.trim().replace('\n', ",")))
        .exits(2)
        .says("one object to a line");
    folder.pipe("report -", json.replacen(":5,", ":NaN,", 1)).exits(2).says("(stdin):1: ");
    let gzip = crate::archives::gzip(json.as_bytes());
    folder.pipe("report -", &gzip[..gzip.len() - 3]).exits(2);
    #[cfg(unix)]
    folder
        .shell("(echo input,part1; yes a,1) | $DAUBER solve a --expect -")
        .exits(2)
        .says("256 MiB");
}

#[test]
fn rows_from_r_with_decimals_or_with_spaces_read_as_the_clean_ones() {
    let folder = Folder::with(&[("a.txt", BINGO), ("b.txt", "1,2\n\n3 4\n5 6\n")]);
    let csv = folder.run("solve a.txt b.txt").exits(0).stdout;
    let summary = folder.pipe("report -", &csv).stdout;
    let changes: [fn(&str) -> String; 4] = [
        |cell| if cell.is_empty() { "NA" } else { cell }.to_owned(),
        |cell| cell.parse::<u32>().map_or(cell.to_owned(), |number| format!("{number}.000")),
        |cell| cell.replace("4512", "\"4,512.000\"").replace("1924", "\"1,924.000\""),
        |cell| {
            if cell.starts_with(char::is_alphabetic) {
                format!(" \"{cell}\"")
            } else {
                format!(" {cell}")
            }
        },
    ];
    for change in changes {
        let line = |line: &str| {
            Vec::from_iter(line.split(',').map(change)).join(",").trim_start().to_owned() + "\n"
        };
        let changed: String = csv.lines().map(line).collect();
        assert_eq!(folder.pipe("report -", &changed).exits(0).stdout, summary, "{changed}");
        folder.pipe("solve a.txt b.txt --expect -", &changed).exits(0).says("2 compared");
    }
}
