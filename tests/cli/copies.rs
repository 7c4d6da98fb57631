//! A project has the same files with the same bytes after `stress`, whatever its solver does.

use std::fs;
use std::process::Child;

use crate::first_try::{OWN, project, script, stress, stress_with};
use crate::harness::{BINGO, Folder, Ran, SOLVER, eventually, signal};

#[test]
fn even_the_first_run_is_in_a_copy_unless_the_user_asks_for_in_place() {
    let keeps = "cat > new; test -s new && mv new input.txt; mkdir -p obj; $SOLVER right input.txt";
    script(keeps, &[("input.txt", OWN)]).exits(0).says("on standard input, in a private copy");

    let folder = project(&[("run.sh", "echo mine > notes; $SOLVER right $1"), ("notes", "yours")]);
    stress(&folder, "", "-- sh run.sh {}").exits(0).says("in place of {}, in a private copy");

    let folder = project(&[("run.sh", &format!("touch ran; {} right", SOLVER.display()))]);
    folder.run("stress --games 2 --in-place -- sh run.sh").exits(0);
    assert!(folder.has("ran"));

    let folder = project(&[("run.sh", "$SOLVER right input.txt"), ("input.txt", OWN)]);
    stress(&folder, "", "--in-place -- sh run.sh").exits(2).says("leave out --in-place");
}

#[test]
fn a_path_into_the_project_leads_into_the_copy_however_it_is_written() {
    let tidy = "file=${IN:-$1}; file=${file#*=}; file=${file#-I}; file=${file##*:}; echo >> \"$file\"; $SOLVER right \"$file\"";
    let folder = project(&[("run.sh", tidy), ("my data/input.txt", OWN)]);
    let links = Folder::new();
    std::os::unix::fs::symlink(&folder.path, links.path.join("a link")).unwrap();
    for root in [folder.path.clone(), links.path.join("a link")] {
        let path = format!("{}/my data/input.txt", root.display());
        for word in
            [path.clone(), format!("--in={path}"), format!("-I{path}"), format!("/usr:{path}")]
        {
            stress_with(&folder, "", "-- sh run.sh", |command| command.arg(word))
                .exits(0)
                .says("5 pass");
        }
        stress_with(&folder, "", "-- sh run.sh", |command| command.env("IN", &path)).exits(0);
    }
}

#[test]
fn only_its_owner_can_read_a_copy() {
    let open = "find $TMPDIR -maxdepth 0 -perm -005; find .env -perm -044";
    script(&format!("test -z \"$({open})\" && $SOLVER right"), &[(".env", "secret")]).exits(0);
}

#[test]
fn a_solver_that_starts_only_where_it_is_gets_no_verdict_and_is_told_the_flags() {
    for start in ["test -d ../lib || exit 3", ". ../lib/missing.sh"] {
        let text = format!("touch litter; {start}; $SOLVER right");
        let folder = Folder::with(&[("day4/run.sh", &text), ("lib/tools.sh", "")]);
        stress(&folder, "day4", "-- sh run.sh").exits(2).says("--root").says("--in-place");
    }
    let text = "test -d ../lib && $SOLVER right";
    let folder = Folder::with(&[("day4/run.sh", text), ("lib/tools.sh", "")]);
    stress(&folder, "day4", "--root .. -- sh run.sh").exits(0);
}

#[test]
fn a_solver_that_fails_in_its_copy_is_not_tried_where_it_is() {
    for complaint in
        ["No module named 'helpers'", "cat: /nowhere/in.txt: No such file or directory"]
    {
        let text = format!(": > notes; echo \"{complaint}\" >&2; exit 1");
        script(&text, &[("notes", "yours")]).exits(2);
    }
}

#[test]
fn of_a_huge_project_only_the_files_beside_the_solver_are_copied() {
    let folder = project(&[
        ("run.sh", "touch litter; . ./tools.sh; test -f settings && solve input.txt"),
        ("tools.sh", "solve() { $SOLVER right $1; }"),
        ("settings", ""),
        ("input.txt", OWN),
        ("needy.sh", "touch litter; test -d data && $SOLVER right"),
    ]);
    fs::create_dir(folder.path.join("data")).unwrap();
    for number in 0..65 {
        let file = fs::File::create(folder.path.join(format!("data/{number}"))).unwrap();
        file.set_len(4 << 20).unwrap();
    }
    let run = |script: &str| {
        let mut command = folder.command(&format!("stress --games 2 -- sh {script}"));
        Ran::from(command.env("SOLVER", &*SOLVER).output().unwrap())
    };
    run("run.sh").exits(0).says("as input.txt, in a private copy");
    run("needy.sh").exits(2).says("too large").says("--root").says("--in-place");
    assert!(!folder.has("litter"));
}

#[test]
fn a_test_game_that_is_written_over_the_users_is_undone_and_that_ends_the_test() {
    for (harm, flags) in [
        ("tee $file", "-- sh run.sh"),
        ("tr -s ' ' < $1 | tee $file", "-- sh run.sh {}"),
        ("rm $file; tee $file", "--in-place -- sh run.sh"),
    ] {
        let folder = project(&[("in/mine.txt", OWN)]);
        let file = folder.path.join("in/mine.txt");
        folder.write("run.sh", format!("file={}; {harm} | $SOLVER right", file.display()));
        let written = || fs::metadata(&file).unwrap().modified().unwrap();
        let before = written();
        stress(&folder, "", flags).exits(2).says("over your in/mine.txt, which has been put back");
        assert_eq!(written(), before);
    }
}

/// Starts a test whose solver waits until the user has edited `input.txt`.
fn edit_during_a_test(folder: &Folder, flags: &str, edited: &str) -> Child {
    let signs = folder.path.join(".git");
    let script = format!(
        "touch {0}/started; until test -e {0}/edited; do sleep 0.01; done; {1} right input.txt",
        signs.display(),
        SOLVER.display()
    );
    folder.write("run.sh", script);
    let child = folder.command(&format!("stress {flags} -- sh run.sh")).spawn().unwrap();
    eventually(|| folder.has(".git/started"));
    folder.write("input.txt", edited);
    child
}

#[test]
fn an_edit_that_the_user_makes_meanwhile_is_kept_and_the_verdict_stands() {
    for edited in [BINGO, OWN.trim_end(), ""] {
        let folder = project(&[("input.txt", OWN)]);
        let child = edit_during_a_test(&folder, "--games 3", edited);
        folder.write(".git/edited", "");
        let ran = Ran::from(child.wait_with_output().unwrap());
        ran.exits(0).says("input.txt changed").says("dauber-failures/input.before.txt");
        assert_eq!(folder.read("input.txt"), edited);
        assert_eq!(folder.read("dauber-failures/input.before.txt"), OWN);
    }
}

#[test]
fn an_edit_is_kept_after_ctrl_c_too() {
    let folder = project(&[("input.txt", OWN)]);
    let child = edit_during_a_test(&folder, "--save kept", BINGO);
    signal("INT", child.id());
    Ran::from(child.wait_with_output().unwrap()).exits(130).says("kept/input.before.txt");
    assert_eq!(folder.read("input.txt"), BINGO);
    assert_eq!(folder.read("kept/input.before.txt"), OWN);
}

#[test]
fn a_build_runs_once_unless_the_game_is_compiled_in() {
    let pasted = "{ echo '$SOLVER right <<END'; cat input.txt; echo END; }";
    for (program, word, is_once) in [
        ("echo '$SOLVER right'", "", true),
        ("echo '$SOLVER right $1'", "{}", true),
        ("echo '$SOLVER right input.txt'", "", true),
        (pasted, "", false),
    ] {
        let build = format!("echo >> $OUT/builds && {program} > built");
        let folder = project(&[("build.sh", &build), ("input.txt", OWN)]);
        let out = Folder::new();
        let words = format!("-j 3 --build sh<build.sh -- sh built {word}");
        stress_with(&folder, "", &words, |command| command.env("OUT", &out.path)).exits(0);
        assert_eq!(out.read("builds") == "\n", is_once, "{program}");
    }
    let folder = project(&[("build.sh", "echo 'a.c:1:2: error: oops' >&2; exit 1")]);
    stress(&folder, "", "--build sh<build.sh -- ./a").exits(2).says("build failed").says("oops");
}
