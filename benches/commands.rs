//! Whole commands on all cores, beside reading the same files and doing nothing with them.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rayon::prelude::*;

const ROUNDS: usize = 10;

fn dauber(folder: &Path, line: &str) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dauber"));
    assert!(
        command
            .args(line.split(' '))
            .arg("-q")
            .current_dir(folder)
            .stdout(Stdio::null())
            .status()
            .unwrap()
            .success()
    );
}

fn read_alone(folder: &Path) {
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    paths.par_chunks(256).for_each(|paths| {
        let mut buffer = vec![0; 1 << 18];
        for mut file in paths.iter().map(|path| File::open(path).unwrap()) {
            while file.read(&mut buffer).unwrap() > 0 {}
        }
    });
}

/// Takes a folder's files out of the page cache.
#[cfg(target_os = "linux")]
fn evict(folder: &Path) {
    rustix::fs::sync();
    for entry in fs::read_dir(folder).unwrap() {
        let file = File::open(entry.unwrap().path()).unwrap();
        rustix::fs::fadvise(file, 0, None, rustix::fs::Advice::DontNeed).unwrap();
    }
}

/// Runs two things in turn, each after `prepare`, and prints their least times and the ratio of those.
fn side_by_side(names: [&str; 2], prepare: &dyn Fn(), work: [&dyn Fn(); 2]) {
    let mut least = [Duration::MAX; 2];
    for _ in 0..ROUNDS {
        for (work, least) in work.iter().zip(&mut least) {
            prepare();
            let start = Instant::now();
            work();
            *least = start.elapsed().min(*least);
        }
    }
    let ratio = least[0].div_duration_f64(least[1]);
    println!("{:48} {:>9.1?}  {ratio:5.2} x {} ({:.1?})", names[0], least[0], names[1], least[1]);
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for (name, shape) in [
        ("directory", "--games 50000"),
        ("huge", "--games 1 --boards 5000000"),
        ("wide", "--games 1 --boards 14400 --size 30 --numbers 3600"),
        ("cards", "--games 50000 --game cards"),
    ] {
        dauber(folder, &format!("generate --seed 1 --out {name} {shape}"));
        fs::remove_file(folder.join(name).join("answers.csv")).unwrap();
    }
    dauber(folder, "simulate --seed 1 --games 3000000 -o rows.csv");
    let mut archive = tar::Builder::new(fs::File::create(folder.join("games.tar")).unwrap());
    archive.append_dir_all("", folder.join("directory")).unwrap();
    archive.finish().unwrap();

    for (line, input) in [
        ("solve directory", "directory"),
        ("solve directory --per-board", "directory"),
        ("solve games.tar", "directory"),
        ("solve huge", "huge"),
        ("solve wide", "wide"),
        ("solve cards --game cards", "cards"),
    ] {
        let read = || read_alone(&folder.join(input));
        side_by_side([line, "reading alone"], &|| (), [&|| dauber(folder, line), &read]);
    }
    #[cfg(target_os = "linux")]
    {
        let directory = folder.join("directory");
        let work: [&dyn Fn(); 2] =
            [&|| dauber(folder, "solve directory"), &|| read_alone(&directory)];
        side_by_side(
            ["solve directory, from the disk", "reading alone"],
            &|| evict(&directory),
            work,
        );
    }

    println!("\nOne core beside all {}. The ratio is the speed-up.", rayon::current_num_threads());
    for line in [
        "solve directory",
        "solve games.tar",
        "solve huge",
        "simulate --seed 1 --games 50000",
        "simulate --seed 1 --games 1e6 --tally",
        "simulate --seed 1 --games 50000 --game cards",
        "report rows.csv",
    ] {
        let alone = format!("{line} -j1");
        side_by_side(
            [&alone, "all cores"],
            &|| (),
            [&|| dauber(folder, &alone), &|| dauber(folder, line)],
        );
    }
}
