use dauber::bingo::Game;

use crate::harness::{Folder, body, without_cause};

/// The statistic must be within four standard deviations of its mean. Rare outcomes are pooled.
#[track_caller]
fn assert_chi_squared(observed: &[f64], expected: &[f64]) {
    let mut pools = Vec::new();
    let mut pool = (0.0, 0.0);
    for (seen, due) in observed.iter().zip(expected) {
        pool = (pool.0 + seen, pool.1 + due);
        if pool.1 >= 10.0 {
            pools.push(std::mem::take(&mut pool));
        }
    }
    let last = pools.last_mut().unwrap();
    *last = (last.0 + pool.0, last.1 + pool.1);
    let statistic = pools.iter().map(|(seen, due)| (seen - due).powi(2) / due).sum::<f64>();
    let freedom = pools.len() as f64 - 1.0;
    assert!(
        (statistic - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(),
        "{statistic} on {freedom} degrees of freedom"
    );
}

/// The chance that a 5×5 board has won by a turn, by counting the 1,023 sets of its lines one by one.
fn won_by(turn: u32, numbers: u32) -> f64 {
    let chance = |lines: u32| {
        let cells = (0..25)
            .filter(|cell| lines >> (cell / 5) & 1 == 1 || lines >> (5 + cell % 5) & 1 == 1)
            .count() as u32;
        let all_drawn: f64 = (0..cells)
            .map(|i| f64::from(turn.saturating_sub(i)) / f64::from(numbers - i))
            .product();
        if lines.count_ones() % 2 == 1 { all_drawn } else { -all_drawn }
    };
    (1..1024).map(chance).sum()
}

#[test]
fn winning_turns_follow_the_exact_distribution() {
    for (numbers, games) in [(100, 60_000), (300, 10_000)] {
        let ran = Folder::new()
            .run(&format!("simulate --seed 2021 --games {games} --numbers {numbers}"))
            .exits(0);
        let won: Vec<f64> = (0..=numbers).map(|turn| won_by(turn, numbers)).collect();
        for (column, is_first) in [(7, true), (13, false)] {
            let by = |f: f64| if is_first { 1.0 - (1.0 - f).powi(100) } else { f.powi(100) };
            let mut observed = vec![0.0; numbers as usize];
            for row in body(&ran.stdout).lines() {
                observed[row.split(',').nth(column).unwrap().parse::<usize>().unwrap() - 1] += 1.0;
            }
            let expected: Vec<_> =
                won.windows(2).map(|f| f64::from(games) * (by(f[1]) - by(f[0]))).collect();
            assert_chi_squared(&observed, &expected);
        }
    }
}

/// Winning turns depend only on the order of the draws, so boards need a test of their own.
#[test]
fn every_number_is_as_likely_in_every_cell_and_beside_every_other() {
    for numbers in [25, 100, 256, 257] {
        let folder = Folder::new();
        folder
            .run(&format!(
                "generate --out . --seed 1 --games 1 --boards 100000 --numbers {numbers}"
            ))
            .exits(0);
        let game = Game::parse(folder.read("random-1-000000000.txt")).unwrap();
        let mut cells = vec![0.0; 25 * numbers];
        let mut pairs = vec![0.0; numbers - 1];
        for board in game.boards().outer_iter() {
            board
                .iter()
                .enumerate()
                .for_each(|(cell, &number)| cells[cell * numbers + number as usize] += 1.0);
            pairs[(board[(4, 4)] as usize + numbers - board[(0, 1)] as usize) % numbers - 1] += 1.0;
        }
        assert_chi_squared(&cells, &vec![100_000.0 / numbers as f64; cells.len()]);
        assert_chi_squared(&pairs, &vec![100_000.0 / pairs.len() as f64; pairs.len()]);
    }
}

#[test]
fn a_game_depends_only_on_its_flags_seed_and_index() {
    let run = |flags: &str| Folder::new().run(&format!("simulate {flags}")).exits(0).stdout;
    for game in ["bingo", "cards"] {
        let whole = run(&format!("--game {game} --seed 7 --games 1000 -j 1"));
        assert_eq!(run(&format!("--game {game} --seed 7 --games 1000 -j 7")), whole);
        assert!(
            whole.ends_with(body(&run(&format!("--game {game} --seed 7 --games 3 --start 997"))))
        );
        let shards = (1..=7).map(|k| {
            body(&run(&format!("--game {game} --seed 7 --games 1000 --shard {k}/7"))).to_owned()
        });
        assert_eq!(shards.collect::<String>(), body(&whole));

        let nearby = run(&format!("--game {game} --seed 8 --games 1000"));
        let values = |csv: &str| {
            body(csv)
                .lines()
                .map(|row| row.split_once(',').unwrap().1.to_owned())
                .collect::<Vec<_>>()
        };
        let ours = values(&whole);
        let theirs = values(&nearby);
        assert!(ours.iter().filter(|row| theirs.contains(row)).count() < 50);
    }
    assert_eq!(run("--seed 7 --engine mask"), run("--seed 7"));
}

#[test]
fn a_chosen_seed_is_printed_even_when_quiet_and_gives_the_games_again() {
    let ran = Folder::new().run("simulate -q").exits(0);
    let seed = ran.stderr.split(['-', ' ', ';']).nth(1).unwrap();
    assert_eq!(Folder::new().run(&format!("simulate --seed {seed}")).stdout, ran.stdout);
    assert_eq!(ran.rows().len(), 100);
}

#[test]
fn per_board_gives_the_rows_that_solve_gives_for_the_same_games() {
    for flags in
        ["--games 30 --profile puzzle", "--games 9 --profile short", "--games 2 --boards 43000"]
    {
        let folder = Folder::new();
        folder.run(&format!("generate --out . --seed 1 {flags}")).exits(0);
        let solved =
            folder.run("solve . --glob *.txt --per-board").exits(0).stdout.replace("./", "");
        assert_eq!(
            folder.run(&format!("simulate --seed 1 --per-board {flags}")).exits(0).stdout,
            without_cause(&solved)
        );
    }
    Folder::new().run("simulate --game cards --per-board").exits(2).says("is for bingo");
}
