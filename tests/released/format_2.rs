//! The files of commit 29e4b95.

use crate::harness::Folder;

fn format_2() -> Folder {
    Folder::in_project("tests/released/format-2")
}

#[test]
fn each_command_writes_what_it_wrote() {
    let released = format_2();
    for (file, line) in [
        ("solve.csv", "solve games mixed --glob *.txt"),
        ("solve.jsonl", "solve games mixed --glob *.txt --format json"),
        ("per-board.jsonl", "solve mixed/a.txt --per-board --format json"),
        ("solve-cards.jsonl", "solve --game cards deals --glob *.txt --format json"),
        ("simulate.jsonl", "simulate --seed 7 --games 3 --format json"),
        ("report-by.csv", "report sweep.csv --by boards"),
        ("report-by.jsonl", "report sweep.csv --by boards --format json"),
        ("report-stress.csv", "report stress.csv"),
        ("report-stress-by.csv", "report stress.csv --by verdict"),
    ] {
        let today = released.run(line).stdout;
        super::assert_keeps_its_cells(&today, &released.read(file), line);
    }
}

#[test]
fn a_shard_has_the_games_and_answers_that_it_had() {
    let (released, today) = (format_2(), Folder::new());
    today.run("generate --out games --seed 7 --games 2 --boards 12 --shard 2/2").exits(0);
    for file in ["games/random-7-000000001.txt", "games/answers.2-of-2.csv"] {
        assert_eq!(today.read(file), released.read(file), "{file}");
    }
}

#[test]
fn released_reports_and_answer_files_serve_as_known_answers() {
    for (line, code, compared) in [
        ("solve games mixed --glob *.txt --expect solve.csv", 1, 6),
        ("solve games --expect games/answers.csv", 0, 3),
        ("solve games --expect games/answers.2-of-2.csv", 0, 1),
        ("solve --game cards deals --expect deals/answers.csv", 0, 2),
        ("solve mixed/a.txt --expect-beside out", 0, 1),
    ] {
        format_2().run(line).exits(code).says(&format!("; {compared} compared"));
    }
}

#[cfg(unix)]
mod solvers {
    use super::format_2;
    use crate::harness::{Folder, Row, SOLVER, rows};
    use crate::released::Report;

    /// Times differ from run to run, and the wording of the other two may change.
    const FREE: [&str; 7] =
        ["millis", "median_ms", "min_ms", "peak_kib", "relative", "finding", "message"];

    fn run(line: &str) -> String {
        let folder = Folder::with(&[("roster.csv", &format_2().read("roster.csv"))]);
        std::os::unix::fs::symlink(&*SOLVER, folder.path.join("solver")).unwrap();
        folder.run(line).exits(1).stdout
    }

    fn assert_agree(today: &[Row], released: &[Row]) {
        assert_eq!(today.len(), released.len());
        for (today, released) in today.iter().zip(released) {
            for (column, cell) in released {
                if FREE.contains(&column.as_str()) {
                    // Every row with a diagnosis has its sentence, where the release had only the first.
                    let is_filled =
                        !cell.is_empty() || (column == "finding" && !today["diagnosis"].is_empty());
                    assert_eq!(!today[column].is_empty(), is_filled, "{column}");
                } else {
                    assert_eq!(today[column], *cell, "{column}");
                }
            }
        }
    }

    #[test]
    fn stress_and_compare_have_the_columns_and_cells_that_they_had() {
        for (file, line) in [
            ("stress.csv", "stress --seed 7 --games 9 --keep-going -- ./solver rows_only"),
            ("compare.csv", "compare --seed 7 --games 8 --scale 20,100 --roster roster.csv"),
        ] {
            let (today, released) = (run(line), format_2().read(file));
            assert!(today.starts_with(released.lines().next().unwrap()), "{today}");
            // The release had every profile of the rotation but this one.
            let mut today = rows(&today);
            today.retain(|row| row.get("input").is_none_or(|name| !name.starts_with("crosses")));
            assert_agree(&today, &rows(&released));
        }
    }

    #[test]
    fn stress_has_the_json_that_it_had() {
        let objects = |lines: &str| Report::parse(lines).rows;
        let today = run("stress --seed 7 --games 8 --format json -- ./solver previous_draw");
        assert_agree(&objects(&today), &objects(&format_2().read("stress.jsonl")));
    }
}
