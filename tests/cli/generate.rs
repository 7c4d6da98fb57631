use crate::harness::{Folder, Ran, body, rows, without_cause};

/// FNV-1a over the first games of a series.
fn digest(flags: &str, simd: &str) -> u64 {
    let folder = Folder::new();
    let output = folder
        .command(&format!("generate --out . --games 8 {flags}"))
        .env("DAUBER_SIMD", simd)
        .output();
    Ran::from(output.unwrap()).exits(0);
    let text: String =
        rows(&folder.read("answers.csv")).iter().map(|row| folder.read(&row["input"])).collect();
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

/// These games are promised to users for good. A change that fails this test is wrong.
#[test]
fn a_seed_gives_the_same_games_for_ever() {
    let golden: [(&str, u64); 9] = [
        ("--seed 7", 0x1f025a7927d04034),
        ("--seed 18446744073709551615 --start 4000000000", 0x164e1ffb6278ff75),
        ("--seed 7 --boards 300 --size 16 --numbers 256", 0xb4f73846737828cd),
        ("--seed 7 --boards 130 --size 3 --numbers 9", 0xb8696c7ec6d725e9),
        ("--seed 7 --boards 40 --size 6 --numbers 257", 0xa9d0cba2c99af6bd),
        ("--seed 7 --profile puzzle", 0x7050860c8519dd5b),
        ("--seed 7 --profile puzzle --boards 200 --numbers 1000", 0x1c9b546f7ae32d1c),
        ("--seed 7 --game cards", 0xdbdb95711ec56915),
        ("--seed 7 --game cards --players 12 --hand 3 --decks 1", 0x03df45f037d96617),
    ];
    for simd in ["", "off"] {
        assert_eq!(golden.map(|(flags, _)| (flags, digest(flags, simd))), golden);
    }
}

#[test]
fn files_are_in_the_downloaded_form_and_ties_are_counted() {
    let folder = Folder::new();
    let ran = folder.run("generate --out games --seed 7").exits(0).says("--profile puzzle");
    assert_eq!(folder.read("games/random-7-000000099.txt").len(), 7890);
    let tied = rows(&folder.read("games/answers.csv"))
        .iter()
        .filter(|row| row["first_ties"] != "0" || row["last_ties"] != "0")
        .count();
    ran.says(&format!("{tied} with tied winners"));
}

#[test]
fn nothing_is_overwritten_without_force() {
    let folder = Folder::with(&[("a/random-7-000000050.txt", "mine"), ("b/answers.csv", "mine")]);
    for out in ["a", "b"] {
        folder.run(&format!("generate --out {out} --seed 7")).exits(2).says("--force");
        assert!(!folder.has(&format!("{out}/random-7-000000000.txt")));
    }
    folder.run("generate --out a --seed 7 --games 50").exits(0);
    assert_eq!(folder.read("a/random-7-000000050.txt"), "mine");
    folder.run("generate --out a --seed 7 --force").exits(0);
    assert_ne!(folder.read("a/random-7-000000050.txt"), "mine");
}

#[test]
fn shards_share_a_folder_and_add_up_to_the_whole() {
    let folder = Folder::new();
    let mut joined = String::new();
    for shard in 1..=3 {
        folder
            .run(&format!("generate --out . --seed 7 --games 20 --start 5 --shard {shard}/3"))
            .exits(0);
        joined += body(&folder.read(&format!("answers.{shard}-of-3.csv")));
    }
    assert_eq!(joined, body(&folder.run("simulate --seed 7 --games 20 --start 5").stdout));
    assert_eq!(
        joined,
        body(&without_cause(&folder.run("solve . --glob *.txt").stdout).replace("./", ""))
    );
    folder.run("generate --out . --shard 1/2").exits(2).says("--seed");
}

#[test]
fn impossible_flags_are_refused_by_name_before_anything_is_written() {
    for (flags, named) in [
        ("--numbers 24", "--numbers 25"),
        ("--numbers 10000001", "--numbers"),
        ("--size 1", "--size"),
        ("--size 1001", "--size"),
        ("--boards 0", "--boards"),
        ("--profile ties --boards 3", "--boards 4"),
        ("--profile diagonal --size 2", "--size 3"),
        ("--profile lines --size 3 --numbers 9", "--numbers 18"),
        ("--profile puzzle --size 2 --numbers 4", "--boards"),
        ("--profile puzzle --size 2 --numbers 4 --boards 3", "--boards"),
        ("--profile puzzle --boards 1000000000", "--boards"),
        ("--start 18446744073709551615", "--start"),
        ("--players 3", "--game cards"),
        ("--game cards --players 1", "--players"),
        ("--game cards --decks 1", "--decks 2"),
        ("--game cards --hand 0", "--hand"),
    ] {
        let folder = Folder::new();
        folder.run(&format!("generate --out games --seed 1 {flags}")).exits(2).says(named);
        assert!(!folder.has("games"));
    }
}

#[test]
fn one_game_can_go_to_standard_output() {
    let folder = Folder::new();
    let game = folder.run("generate --out - --seed 1 --start 2").exits(0).stdout;
    folder.run("generate --out - --games 2").exits(2).says("one game");
    assert!(!folder.has("-"));
    folder.run("generate --out . --seed 1 --games 3").exits(0);
    assert_eq!(game, folder.read("random-1-000000002.txt"));
}
