//! Inputs too long to hold, and the limits.

use dauber::bingo::Game;

use crate::harness::{BINGO, Folder, body, without_cause};

fn long_game(folder: &Folder) -> String {
    folder.run("generate --out . --games 1 --boards 40000 --seed 5").exits(0);
    folder.read("random-5-000000000.txt")
}

#[test]
fn a_long_file_or_pipe_gives_what_the_generator_knows_in_any_form() {
    let folder = Folder::new();
    let game = long_game(&folder);
    let answers = folder.read("answers.csv");
    let expected = answers.replace("random-5-000000000.txt", "(stdin)");
    let utf_16: Vec<u8> =
        format!("\u{feff}{game}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for form in [
        game.replace("\n\n", "\n").into_bytes(),
        game.replace('\n', " \r\n\r\n").into_bytes(),
        utf_16,
    ] {
        assert_eq!(without_cause(&folder.pipe("solve - -j 3", form).exits(0).stdout), expected);
    }
    folder.write("small", BINGO);
    for jobs in [1, 2, 7] {
        let ran = folder.run(&format!("solve small random-5-000000000.txt small -j {jobs}"));
        assert_eq!(without_cause(&ran.stdout).lines().nth(2), body(&answers).lines().next());
    }
}

#[test]
fn per_board_numbers_run_on_across_chunks_and_late_damage_voids_them() {
    let folder = Folder::new();
    let game = long_game(&folder);
    let wins = Game::parse(&game).unwrap().wins();
    let ran = folder
        .pipe("solve - --per-board", game + "\n1 2 3 4 x\n")
        .exits(1)
        .says("(stdin):240003:9: board 40001: `x`");
    let rows = ran.rows();
    assert_eq!((rows.len(), &*rows[40_000]["status"]), (40_001, "error"));
    for (row, win) in rows.iter().zip(wins.into_iter().flatten()) {
        assert_eq!(
            (&row["board"], &row["score"]),
            (&win.board.to_string(), &win.score().to_string())
        );
    }
    folder.pipe("report -", ran.stdout).exits(2).says("voids the rows above");
}

#[test]
fn each_limit_is_reached_and_then_refused_by_name() {
    let board = |size: usize| format!("1,2\n\n{}", ("1 ".repeat(size) + "\n").repeat(size));
    let draws = |count: usize| format!("{}3\n\n1 2\n3 4\n", "1,".repeat(count - 1));
    let folder = Folder::new();
    folder.pipe("solve - --verify", board(1000)).exits(0).gives("size,first_turn\n1000,1");
    folder.pipe("solve -", board(1001)).exits(1).says("size is 1,000");
    folder.pipe("solve -", draws(10_000_000)).exits(0).gives("first_turn,first_score\n10000000,18");
    folder.pipe("solve -", draws(10_000_001)).exits(1).says("limit is 10,000,000");
}

#[cfg(unix)]
#[test]
fn endless_input_is_refused() {
    let folder = Folder::with(&[("game", BINGO)]);
    folder.run("solve /dev/zero").exits(1).says("empty");
    folder.run("solve /dev/zero --game cards").exits(1).says("empty");
    folder.run("report /dev/zero").exits(2).says("not a CSV report");
    for (source, cause) in [
        ("yes 1, | tr -d '\\n'", "too many draws"),
        ("yes 1,", "too many draws"),
        ("yes 1 | tr -d '\\n'", "not a bingo game"),
        ("yes ''", "empty"),
        ("cat game; yes ''", "endless"),
        ("cat game; yes '1 ' | tr -d '\\n'", "endless"),
        ("cat game /dev/zero", "endless"),
    ] {
        folder.shell(&format!("({source}) | $DAUBER solve -")).exits(1).says(cause);
    }
}
