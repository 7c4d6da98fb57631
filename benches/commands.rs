//! Whole commands on all cores, beside reading the same files and doing nothing with them.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};

use criterion::{Criterion, SamplingMode};
use rayon::prelude::*;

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

fn main() {
    let (mut criterion, folder) =
        (Criterion::default().configure_from_args(), tempfile::tempdir().unwrap());
    let folder = folder.path();
    dauber(folder, "generate --seed 1 --out directory --games 50000");
    dauber(folder, "generate --seed 1 --out huge --games 1 --boards 5000000");
    dauber(
        folder,
        "generate --seed 1 --out wide --games 1 --boards 14400 --size 30 --numbers 3600",
    );

    dauber(folder, "generate --seed 1 --out cards --games 50000 --game cards");
    dauber(folder, "simulate --seed 1 --games 3000000 -o rows.csv");

    let mut group = criterion.benchmark_group("commands");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for input in ["directory", "huge", "wide", "cards"] {
        fs::remove_file(folder.join(input).join("answers.csv")).unwrap();
        group.bench_function(format!("read {input}"), |bencher| {
            bencher.iter(|| read_alone(&folder.join(input)))
        });
        let line =
            format!("solve {input} --game {}", if input == "cards" { "cards" } else { "bingo" });
        group.bench_function(&line, |bencher| bencher.iter(|| dauber(folder, &line)));
    }
    let mut archive = tar::Builder::new(fs::File::create(folder.join("games.tar")).unwrap());
    archive.append_dir_all("", folder.join("directory")).and_then(|()| archive.finish()).unwrap();
    for line in [
        "solve directory --per-board",
        "solve games.tar",
        "simulate --seed 1 --games 50000",
        "simulate --seed 1 --games 1e6 --tally",
        "simulate --seed 1 --games 50000 --game cards",
        "report rows.csv",
    ] {
        group.bench_function(line, |bencher| bencher.iter(|| dauber(folder, line)));
    }
    #[cfg(target_os = "linux")]
    {
        let (directory, each_time) = (folder.join("directory"), criterion::BatchSize::PerIteration);
        group.bench_function("cold read", |bencher| {
            bencher.iter_batched(|| evict(&directory), |()| read_alone(&directory), each_time)
        });
        group.bench_function("cold solve", |bencher| {
            bencher.iter_batched(
                || evict(&directory),
                |()| dauber(folder, "solve directory"),
                each_time,
            )
        });
    }
    group.finish();
    criterion.final_summary();
}
