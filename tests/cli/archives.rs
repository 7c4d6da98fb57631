//! Archives are walked as their unpacked folders are, and damage to one never goes unnoticed.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use zip::CompressionMethod::{Deflated, Stored};
use zip::write::SimpleFileOptions;

use crate::harness::{BINGO, Folder, Ran, body};

type Files<'a> = [(&'a str, &'a [u8])];

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn tar(files: &Files) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for (name, text) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        builder.append_data(&mut header, name, *text).unwrap();
    }
    builder.into_inner().unwrap()
}

fn zip_with(files: &Files, options: SimpleFileOptions) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        writer.start_file(*name, options).unwrap();
        writer.write_all(text).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

pub fn zip(files: &Files) -> Vec<u8> {
    zip_with(files, SimpleFileOptions::default().compression_method(Deflated))
}

/// Each sort of archive of some files.
fn all(files: &Files) -> [Vec<u8>; 5] {
    let whole = tar(files);
    let (start, end) = whole.split_at(700);
    let joined_and_padded = [gzip(start), gzip(end), vec![0; 900]].concat();
    let zip_64 =
        zip_with(files, SimpleFileOptions::default().compression_method(Stored).large_file(true));
    [zip(files), zip_64, gzip(&whole), joined_and_padded, whole]
}

fn solve(archive: &[u8], flags: &str) -> Ran {
    let folder = Folder::new();
    folder.write("a", archive);
    let ran = folder.run(&format!("solve a {flags}"));
    assert_eq!(std::fs::read_dir(&folder.path).unwrap().count(), 1);
    ran
}

fn long_game() -> String {
    let folder = Folder::new();
    folder.run("generate --out - --seed 1 --boards 15000").exits(0).stdout
}

#[test]
fn an_archive_gives_the_rows_of_its_unpacked_folder() {
    let (long, long_name) = (long_game(), format!("{}/é.txt", "n".repeat(150)));
    let files: &Files = &[
        (".git/a.txt", BINGO.as_bytes()),
        ("04/input.txt", BINGO.as_bytes()),
        ("04/output", b"4512\n1924\n"),
        ("05/input.txt", b""),
        ("05/output", b"1\n"),
        ("__MACOSX/._a.txt", b"\0\x05\x16\x07"),
        ("cut.txt", &BINGO.as_bytes()[..99]),
        ("long.output", b"1\n"),
        ("long.txt", long.as_bytes()),
        (&long_name, BINGO.as_bytes()),
        ("notes.md", b"hello"),
    ];
    let folder = Folder::new();
    files.iter().for_each(|(name, text)| folder.write(format!("a/{name}"), text));
    for flags in [
        "",
        "-j 1 --hidden",
        "--glob 0*/* --exclude 05",
        "--shard 1/2",
        "--shard 2/2",
        "--expect-beside output",
        "--per-board --glob long.txt",
    ] {
        let unpacked = folder.run(&format!("solve a {flags}"));
        for archive in all(files) {
            let ran = solve(&archive, flags);
            assert!(
                (ran.code, &ran.stdout) == (unpacked.code, &unpacked.stdout),
                "{flags}: {}",
                ran.stderr
            );
        }
    }
}

#[test]
fn a_stream_and_a_single_compressed_file_are_known_by_their_content_too() {
    for archive in all(&[("ann/day4.txt", BINGO.as_bytes())]) {
        Folder::new().pipe("solve -", archive).exits(0).gives("last_score\n1924");
    }
    solve(&gzip(BINGO.as_bytes()), "").exits(0).gives("input,last_score\na,1924");
    solve(&gzip(long_game().as_bytes()), "").exits(0).gives("input,boards\na,15000");
}

#[test]
fn a_walk_enters_archives_only_when_asked_and_never_one_inside_another() {
    let folder = Folder::with(&[("d/plain.txt", BINGO)]);
    let inner = zip(&[("x.txt", BINGO.as_bytes())]);
    folder.write("d/class.zip", zip(&[(r"ann\day4.txt", BINGO.as_bytes()), ("inner.zip", &inner)]));
    let ran = folder.run("solve d").exits(0).says("1 archive (--archives)");
    ran.gives("input,status\nd/class.zip,skipped\nd/plain.txt,ok");
    let ran = folder.run("solve d --archives").exits(0).prints("an archive in an archive");
    ran.gives(
        "input,status\nd/class.zip/ann/day4.txt,ok\nd/class.zip/inner.zip,skipped\nd/plain.txt,ok",
    );
    folder.run("solve d --archives --exclude *.zip").gives("input\nd/plain.txt");
}

#[test]
fn a_name_is_only_text_and_a_link_is_skipped() {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    writer.add_symlink("link", "/etc/passwd", SimpleFileOptions::default()).unwrap();
    for name in ["/abs.txt", "../up.txt"] {
        writer.start_file(name, SimpleFileOptions::default()).unwrap();
        writer.write_all(BINGO.as_bytes()).unwrap();
    }
    let ran =
        solve(&writer.finish().unwrap().into_inner(), "").exits(0).prints("a link in an archive");
    ran.gives("input,status\na/link,skipped\na/abs.txt,ok\na/../up.txt,ok");
}

#[test]
fn wherever_an_archive_is_cut_the_rows_before_stand_and_an_error_follows() {
    let files = ["a.txt", "b.txt", "c.txt"].map(|name| (name, BINGO.as_bytes()));
    for archive in [zip(&files), gzip(&tar(&files)), tar(&files)[..3584].to_vec()] {
        let whole = solve(&archive, "").exits(0).stdout;
        let cuts = (0..archive.len()).rev().step_by(archive.len() / 7).chain([1024, 3072]);
        for cut in cuts.filter(|cut| (4..archive.len()).contains(cut)) {
            let ran = solve(&archive[..cut], "").exits(1);
            let (rows, last) = ran.stdout.trim_end().rsplit_once('\n').unwrap();
            assert!(whole.starts_with(rows) && last.starts_with("a,error"), "{cut}: {ran:?}");
            assert!(cut + 1 < archive.len() || body(rows).lines().count() == 3, "{cut}: {ran:?}");
        }
    }
    let long = tar(&[("long.txt", long_game().as_bytes())]);
    solve(&long[..1_100_000], "").exits(1).gives("input,status\na/long.txt,error\na,error");
}

#[test]
fn a_bad_checksum_or_an_encrypted_member_is_an_error_and_the_rest_goes_on() {
    let stored = SimpleFileOptions::default().compression_method(Stored);
    for text in [BINGO.to_owned(), long_game()] {
        let mut archive =
            zip_with(&[("day9.py", text.as_bytes()), ("b.txt", BINGO.as_bytes())], stored);
        let digit = (100..).find(|&at| archive[at] == b'1').unwrap();
        archive[digit] = b'2';
        solve(&archive, "").exits(1).gives("status\nerror\nok").says("checksum");
    }
    let mut archive = zip(&[("a.txt", BINGO.as_bytes()), ("b.txt", BINGO.as_bytes())]);
    let list = archive.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    [6, list + 8].into_iter().for_each(|flags| archive[flags] |= 1);
    solve(&archive, "").exits(1).gives("status\nerror\nok").says("encrypted");

    let mut archive = gzip(&tar(&[("a.txt", BINGO.as_bytes())]));
    let checksum = archive.len() - 6;
    archive[checksum] ^= 1;
    solve(&archive, "").exits(1).gives("input,status\na/a.txt,ok\na,error");
}

#[test]
fn a_bomb_is_refused() {
    let blanks = gzip(&vec![b'\n'; 16 << 20]);
    let mut header = tar::Header::new_gnu();
    header.set_size(1 << 32);
    header.set_path("bomb.txt").unwrap();
    header.set_cksum();
    solve(&[gzip(header.as_bytes()), blanks.repeat(256)].concat(), "").exits(1).says("500 times");

    let mut archive = zip(&[("bomb.txt", b"\n\n\n"), ("b.txt", BINGO.as_bytes())]);
    let list = archive.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    archive[list + 27] = 0x7f;
    solve(&archive, "").exits(1).gives("status\nerror\nok").says("500 times");
}

#[test]
fn known_answers_and_other_commands_reach_members_by_their_rows_names() {
    let answers = "input,first_score\nann/day4.txt,4512\n";
    for archive in all(&[("ann/day4.txt", BINGO.as_bytes()), ("answers.csv", answers.as_bytes())]) {
        let folder = Folder::with(&[("unpacked.csv", answers)]);
        folder.write("in/class", archive);
        folder.run("solve in/class -o rows.csv").exits(0);
        for known in ["rows.csv", "unpacked.csv", "in/class/answers.csv"] {
            folder.run(&format!("solve ./in/class --expect {known}")).exits(0).says("1 compared");
        }
        folder.run("explain in/class/ann/day4.txt").exits(0).prints("= 4512");
        folder.run("solve in/class/ann/day4.txt").exits(0).gives("first_score\n4512");
        folder.run("explain in/class/bob.txt").exits(2).says("no such file");
        folder.run("explain in/class").exits(2).says("is an archive");
        #[cfg(unix)]
        folder
            .run(&format!("stress --inputs in/class -- {} right", crate::harness::SOLVER.display()))
            .gives("input,verdict\nin/class/ann/day4.txt,pass");
    }
}
