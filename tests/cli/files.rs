//! However a file is written, no other file and no finished work is lost.

use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Stdio;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use crate::archives::{gzip, tar, zip};
use crate::harness::{BINGO, Folder, Ran, SOLVER, eventually, rows};

#[test]
fn writers_that_race_for_one_name_never_show_a_reader_a_cut_report() {
    const LINE: &str = "simulate -q -j 1 --seed 1 --games 50 -o report.csv";
    let folder = Folder::new();
    folder.run(LINE).exits(0);
    let whole = folder.read("report.csv");
    let is_over = AtomicBool::new(false);
    let write = || {
        for _ in 0..60 {
            let ran = folder.run(LINE);
            assert!(ran.code == Some(0) || ran.stderr.contains("already being written"), "{ran:?}");
        }
    };
    thread::scope(|scope| {
        scope.spawn(|| {
            while !is_over.load(Relaxed) {
                assert_eq!(folder.read("report.csv"), whole);
                thread::yield_now();
            }
        });
        let results = [(); 6].map(|()| scope.spawn(write)).map(|writer| writer.join());
        is_over.store(true, Relaxed);
        assert!(results.iter().all(Result::is_ok));
    });
}

#[test]
fn a_run_renames_no_partial_file_but_its_own() {
    let folder = Folder::with(&[("r.csv", "earlier")]);
    let mut child = folder.command("solve - -o r.csv").stdin(Stdio::piped()).spawn().unwrap();
    eventually(|| folder.has("r.csv.partial") && !folder.read("r.csv.partial").is_empty());
    fs::remove_file(folder.path.join("r.csv.partial")).unwrap();
    folder.write("r.csv.partial", "half of another run's");
    child.stdin.take().unwrap().write_all(BINGO.as_bytes()).unwrap();
    Ran::from(child.wait_with_output().unwrap()).exits(2).says("moved or removed");
    assert_eq!(
        [folder.read("r.csv"), folder.read("r.csv.partial")],
        ["earlier", "half of another run's"]
    );
}

#[test]
fn a_summary_or_a_page_replaces_no_report_and_not_the_other() {
    let folder = Folder::new();
    let report = folder.run("simulate --seed 1").stdout;
    ["s1.csv", "s2.csv", "s0"].iter().for_each(|name| folder.write(name, &report));
    for flags in ["--html s1.csv", "--html s0", "-o s1.csv"] {
        folder.run(&format!("report {flags} s2.csv")).exits(2).says("is an input");
    }
    for flags in
        ["--html X.partial -o X", "--html X -o ./X.partial", "--html X -o X", "--html Y > Y"]
    {
        folder.shell(&format!("$DAUBER report s2.csv {flags}")).exits(2).says("another --html");
    }
    assert_eq!([folder.read("s1.csv"), folder.read("s0")], [&*report; 2]);
    for _ in 0..2 {
        folder.run("report s1.csv -o summary.csv --html page.html").exits(0);
    }
}

#[test]
fn a_finished_report_that_cannot_take_its_name_is_kept() {
    let folder = Folder::new();
    let mut child = folder.command("solve - -o r.csv").stdin(Stdio::piped()).spawn().unwrap();
    eventually(|| folder.has("r.csv.partial"));
    folder.write("r.csv/in the way", "");
    child.stdin.take().unwrap().write_all(BINGO.as_bytes()).unwrap();
    Ran::from(child.wait_with_output().unwrap()).exits(2).says("kept in r.csv.partial");
    assert_eq!(rows(&folder.read("r.csv.partial"))[0]["first_score"], "4512");
}

#[test]
fn nothing_is_written_through_a_link_that_the_user_did_not_name() {
    let folder = Folder::with(&[("precious", "mine"), ("game", BINGO), ("out/.keep", "")]);
    let at = |name: &str| folder.path.join(name);
    fs::hard_link(at("precious"), at("hard.csv.partial")).unwrap();
    folder.shell("mkfifo pipe.csv.partial").exits(0);
    for link in
        ["out/answers.csv", "out/.random-1-000000000.txt.partial", "out/random-1-000000001.txt"]
    {
        symlink(at("precious"), at(link)).unwrap();
    }
    folder.run("solve game -o hard.csv").exits(0);
    folder.run("generate --out out --seed 1 --games 2 --force").exits(0);
    assert_eq!(folder.read("precious"), "mine");
    folder.run("solve game -o pipe.csv").exits(0);
    assert_eq!(folder.read("pipe.csv"), folder.read("hard.csv"));
    folder.run("solve out --expect out/answers.csv").exits(0).says("2 compared");
}

#[test]
fn a_link_that_is_named_as_the_output_stays_a_link_even_if_it_dangles() {
    let folder = Folder::with(&[("game", BINGO), ("sub/x", "")]);
    symlink("new.csv", folder.path.join("sub/link")).unwrap();
    folder.run("solve game -o sub/link").exits(0);
    assert!(folder.path.join("sub/link").is_symlink());
    assert_eq!(rows(&folder.read("sub/new.csv")).len(), 1);
}

#[test]
fn a_read_only_report_is_refused_and_a_read_only_partial_file_is_no_obstacle() {
    let folder = Folder::with(&[("game", BINGO), ("old.csv", "earlier"), ("new.csv.partial", "")]);
    for name in ["old.csv", "new.csv.partial"] {
        fs::set_permissions(folder.path.join(name), Permissions::from_mode(0o444)).unwrap();
    }
    folder.run("solve game -o old.csv").exits(2).says("old.csv is read-only");
    assert!(folder.read("old.csv") == "earlier" && !folder.has("old.csv.partial"));
    folder.run("solve game -o new.csv").exits(0);
    assert!(!fs::metadata(folder.path.join("new.csv")).unwrap().permissions().readonly());
}

#[test]
fn rows_and_messages_can_share_a_file() {
    let folder = Folder::with(&[("game", BINGO)]);
    let report = folder.run("solve game").stdout;
    for redirection in ["/dev/stdout > f 2>&1", "/dev/stderr 2> f", "/dev/fd/3 3> f 2>&3"] {
        folder.shell(&format!("$DAUBER solve game -o {redirection}")).exits(0);
        assert!(folder.read("f").starts_with(&format!("{report}1 input: 1 ok")), "{redirection}");
    }
}

#[test]
fn an_output_replaces_no_game_and_no_archive_whether_compressed_or_not() {
    let files = [("a.txt", BINGO.as_bytes())];
    let whole = gzip(BINGO.as_bytes());
    for (name, bytes) in [
        ("a.txt.gz", whole.clone()),
        ("cut.gz", whole[..50].to_vec()),
        ("a.tgz", gzip(&tar(&files))),
        ("a.tar", tar(&files)),
        ("a.zip", zip(&files)),
        ("a.xz", b"\xfd7zXZ\0".to_vec()),
    ] {
        let folder = Folder::with(&[("b.txt", BINGO)]);
        folder.write(name, &bytes);
        for command in ["solve b.txt", &format!("solve {name}/a.txt"), "simulate --seed 1"] {
            folder.run(&format!("{command} -o {name}")).exits(2).says("is an input");
        }
        assert_eq!(fs::read(folder.path.join(name)).unwrap(), bytes);
    }
    let folder = Folder::with(&[("b.txt", BINGO)]);
    for name in ["r.csv.gz", "r.csv.gz", "r.zip", "r.zip"] {
        folder.run(&format!("solve b.txt -o {name}")).exits(0);
    }
}

#[test]
fn a_run_that_exits_2_keeps_the_earlier_output() {
    let folder =
        Folder::with(&[("in/a.txt", BINGO), ("r.csv", "earlier"), ("known.csv", "input,part1\n")]);
    let no_winners =
        format!("--seed 1 --games 1 --start 2 --profile short -- {} right", SOLVER.display());
    for line in [
        "solve -o r.csv in --glob *.text",
        "solve -o r.csv in --expect known.csv",
        "report -o r.csv known.csv",
        &format!("stress -o r.csv {no_winners}"),
    ] {
        folder.run(line).exits(2);
        assert!(folder.read("r.csv") == "earlier" && !folder.has("r.csv.partial"), "{line}");
    }
}

#[test]
fn the_work_that_an_interrupted_run_left_is_set_aside() {
    let folder = Folder::new();
    for (number, work) in [(1, "first"), (2, "second")] {
        folder.write("t.csv.partial", work);
        folder
            .run("simulate -q --seed 1 --tally -o t.csv")
            .exits(0)
            .says(&format!("t.csv.partial-{number}"));
    }
    assert_eq!(
        [folder.read("t.csv.partial-1"), folder.read("t.csv.partial-2")],
        ["first", "second"]
    );
}
