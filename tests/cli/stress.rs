use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use dauber::bingo::{Engine, Game};

use crate::harness::{DAUBER, Folder, Ran, Row, eventually, signal};

/// A solver that shares no code with dauber.
static SOLVER: LazyLock<PathBuf> = LazyLock::new(|| {
    let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bingo-solver");
    // Test processes may run side by side, so each builds its own and moves that into place.
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let source = Folder::in_project("tests/solvers/bingo.rs").path;
    assert!(
        Command::new("rustc")
            .args(["--edition=2024", "-O", "--out-dir"])
            .arg(scratch.path())
            .arg(source)
            .status()
            .unwrap()
            .success()
    );
    fs::rename(scratch.path().join("bingo"), &binary).unwrap();
    binary
});

/// Stresses a line of shell, in which `$SOLVER` and `$DAUBER` are programs and `$1` is `word`.
fn stress(folder: &Folder, flags: &str, script: &str, word: &str) -> Ran {
    let mut command = folder.command(&format!("stress {flags} -- sh -c"));
    command
        .args([script, "sh", word])
        .env("SOLVER", &*SOLVER)
        .env("DAUBER", DAUBER)
        .output()
        .unwrap()
        .into()
}

fn quick(flags: &str, script: &str) -> Ran {
    stress(&Folder::new(), &format!("--seed 1 --games 18 {flags}"), script, "")
}

/// The failing row, the shrunk game and all that was printed.
fn caught(mode: &str, seed: u64) -> (Row, Game, Ran) {
    let folder = Folder::new();
    let ran = stress(
        &folder,
        &format!("--seed {seed} --games 50"),
        &format!("exec $SOLVER {mode} $1"),
        "{}",
    )
    .exits(1);
    let (verdicts, row) = (ran.column("verdict"), ran.rows().pop().unwrap());
    assert!(
        verdicts[..verdicts.len() - 1].iter().all(|verdict| verdict == "pass")
            && row["verdict"] == "wrong",
        "{ran:?}"
    );
    assert_eq!(folder.read(&format!("dauber-failures/{}", row["input"])).len(), 7890);

    let small =
        folder.read(&format!("dauber-failures/{}", row["input"].replace(".txt", ".min.txt")));
    let game = Game::parse(small).unwrap();
    let outcome = game.solve(Engine::Mask);
    assert_eq!((outcome.first_ties, outcome.last_ties, outcome.winners), (0, 0, outcome.boards));
    let recipe =
        ran.stderr.lines().find_map(|line| line.strip_prefix("To see it again: ")).unwrap();
    let [again, right] = [recipe.to_owned(), recipe.replace(mode, "right")]
        .map(|line| folder.shell(&format!("SOLVER='{}' {line}", SOLVER.display())));
    assert_ne!(
        again.exits(0).stdout,
        right.prints(&format!("Part 2: {}", outcome.last.unwrap().score())).stdout
    );
    (row, game, ran)
}

#[test]
fn a_right_solver_passes_by_path_standard_input_or_name() {
    let folder = Folder::with(&[
        ("bin/run.sh", "exec $SOLVER right \"$(dirname \"$0\")/../in/day4\""),
        ("in/day4", "stale"),
    ]);
    let ran =
        stress(&folder, "--seed 1 --games 60", "$SOLVER right $1", "{}").exits(0).says("60 pass");
    ran.prints(
        "input,verdict,first_expected,first_got,last_expected,last_got,millis,diagnosis,message\n",
    )
    .prints("pileup-1-000000009.txt,pass");
    quick("", "$SOLVER right").exits(0);
    quick("--input-name ../day4.txt", "$SOLVER right ../day4.txt").exits(0);
    stress(&folder, "--games 6 --input-name in/day4", "sh $1", "bin/run.sh").exits(0);
    folder.write(
        "bin/real.sh",
        "exec $SOLVER right \"$(dirname \"$(realpath \"$0\")\")/../in/day4\"",
    );
    stress(&folder, "--games 6 --input-name in/day4", "sh $1", "bin/real.sh").exits(0);
    assert!(!folder.has("dauber-failures") && folder.read("in/day4") == "stale");
}

#[test]
fn a_failure_is_saved_named_shrunk_and_told() {
    let (row, game, ran) = caught("rows_only", 1);
    assert!(row["diagnosis"] == "rows_only" && game.boards().dim().0 <= 4, "{ran:?}");
    ran.says("Diagnosis: ").says("First to win").says("is the score of board");
    quick("--profile short", "$SOLVER right").exits(0).says("12 pass, 6 left out");
}

#[test]
fn a_solver_that_is_not_being_understood_is_not_blamed() {
    for (script, advice, flags) in [
        ("$SOLVER right; echo 100 boards", "--pattern", r"--pattern \d:\s(\d+)"),
        (
            "$SOLVER right; echo 100 boards",
            "--pattern '(?:Part 1: |Part 2: )(\\d+)'",
            r"--part 1 --pattern \d:\s(\d+)",
        ),
        ("echo 7 4 9; $SOLVER right | tail -n 1", "--part 2", "--part 2"),
        ("$SOLVER right >&2", "standard error", r"--pattern :\s(\d+)"),
        ("$SOLVER right | head -n 1", "--part 1", "--part 1"),
        ("$SOLVER right | tail -n 1", "--part 2", "--part 2"),
        (
            "cat input.txt > /dev/null && $SOLVER right input.txt",
            "--input-name",
            "--input-name input.txt",
        ),
        (
            "test -f input.txt && $SOLVER right input.txt || echo 4512 1924",
            "--input-name",
            "--input-name input.txt",
        ),
    ] {
        assert_eq!(quick("", script).exits(2).says(advice).says("Its ").stdout, "");
        quick(flags, script).exits(0);
    }
    quick("", r"printf '\033[1mDay 4\033[0m\r\n'; $SOLVER right; echo took 12 ms").exits(0);
    Folder::new().run("stress -- no-such-solver").exits(2).says("cannot start `no-such-solver`");
}

#[test]
fn a_wrong_solver_is_blamed_in_the_one_part_asked_for_and_by_any_route() {
    quick("--part 2", "$SOLVER one_winner_per_draw")
        .exits(1)
        .prints("wrong,,,")
        .prints("one_winner_per_draw");
    quick("", "cat > \"$0.$$\"; test -n \"$(tail -c 1 \"$0.$$\")\" && $SOLVER right \"$0.$$\"")
        .exits(1)
        .says("no final newline");

    let folder = Folder::with(&[("bin/run.sh", "exec $SOLVER rows_only ../day4")]);
    let ran = stress(&folder, "--seed 1 --input-name ../day4", "sh $1", "bin/run.sh")
        .exits(1)
        .prints("rows_only");
    let recipe =
        ran.stderr.lines().find_map(|line| line.strip_prefix("To see it again: ")).unwrap();
    folder
        .shell(&format!("export SOLVER='{}' TMPDIR=$PWD; {recipe}", SOLVER.display()))
        .exits(0)
        .prints("Part 2: ");
}

#[test]
fn a_crash_silence_and_endless_output_get_their_verdicts() {
    quick("", "echo oops >&2; exit 3")
        .exits(1)
        .gives("verdict,message\ncrash,exit status: 3: oops")
        .says("    oops");
    quick("", "kill -SEGV $$").exits(1).gives("verdict\ncrash");
    quick("--boards 5000", "true").exits(1).gives("verdict\nno_answer").says("--pattern");
    quick("--timeout 200ms --boards 2", "yes 'no answer'").exits(1).gives("verdict\ntimeout");
    quick("", "yes chatter | head -c 3000000; echo; $SOLVER right").exits(0);
}

fn assert_none_is_left(folder: &Folder) {
    for process in folder.read("pids").split_whitespace() {
        // A zombie is dead, though in a container nobody may collect it.
        let is_zombie = || {
            fs::read_to_string(format!("/proc/{process}/stat"))
                .is_ok_and(|stat| stat.contains(") Z "))
        };
        eventually(|| folder.shell(&format!("kill -0 {process}")).code != Some(0) || is_zombie());
    }
}

const HANG: &str = "sleep 1000 & echo $$ $! >> pids; wait";

#[test]
fn a_timeout_ends_the_whole_process_group_and_so_does_an_exit() {
    let folder = Folder::new();
    stress(&folder, "--timeout 200ms --boards 2", HANG, "").exits(1).gives("verdict\ntimeout");
    stress(&folder, "--games 4", "sleep 1000 & echo $! >> pids; $SOLVER right", "").exits(0);
    assert_none_is_left(&folder);
}

#[test]
fn ctrl_c_ends_it_too_and_clears_up() {
    let folder = Folder::with(&[("tmp/keep", "")]);
    let mut child = folder
        .command("stress --timeout 1000s -- sh -c")
        .arg(HANG)
        .env("TMPDIR", folder.path.join("tmp"))
        .spawn()
        .unwrap();
    eventually(|| folder.has("pids") && folder.read("pids").ends_with('\n'));
    signal("INT", child.id());
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_none_is_left(&folder);
    assert_eq!(folder.shell("ls tmp").stdout, "keep\n");
}

#[test]
fn a_cards_solver_with_the_other_reading_is_told_so_on_a_small_deal() {
    let solver = |reading: &str, column: u8| {
        format!(
            "$DAUBER solve -q --game cards --pickup-turns {reading} - | tail -n 1 | cut -d, -f{column}"
        )
    };
    quick("--game cards", &solver("count", 8))
        .exits(0)
        .prints("input,verdict,expected,got,millis,diagnosis,message\n");
    quick("--game cards --pickup-turns skip", &solver("skip", 8)).exits(0);
    quick("--game cards", &solver("skip", 8))
        .exits(1)
        .prints(",pickup_turns,")
        .says("with --pickup-turns skip")
        .says("Shrunk to");
    let ran = quick("--game cards", &format!("echo $(($({}) + 1))", solver("count", 8))).exits(1);
    ran.gives("verdict,diagnosis\nwrong,").says("Shrunk to 2 players, 1 starting card");
}
