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

    let mut group = criterion.benchmark_group("commands");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for input in ["directory", "huge", "wide"] {
        fs::remove_file(folder.join(input).join("answers.csv")).unwrap();
        group.bench_function(format!("read {input}"), |bencher| {
            bencher.iter(|| read_alone(&folder.join(input)))
        });
        group.bench_function(format!("solve {input}"), |bencher| {
            bencher.iter(|| dauber(folder, &format!("solve {input}")))
        });
    }
    for game in ["bingo", "cards"] {
        let line = format!("simulate --seed 1 --games 50000 --game {game}");
        group.bench_function(format!("simulate {game}"), |bencher| {
            bencher.iter(|| dauber(folder, &line))
        });
    }
    group.finish();
    criterion.final_summary();
}
