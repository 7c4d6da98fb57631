//! Each profile keeps its promise, in the puzzle's shape and at the edges of what it allows.

use std::collections::BTreeSet;

use dauber::bingo::{Engine, Game, Win};

use crate::harness::{Folder, rows};

const SHAPES: [&str; 4] = [
    "--boards 100 --size 5 --numbers 100",
    "--boards 4 --size 3 --numbers 18",
    "--boards 5 --size 5 --numbers 25",
    "--boards 140 --size 7 --numbers 400",
];

struct Played {
    game: Game,
    wins: Vec<Win>,
    first: Win,
    last: Win,
}

impl Played {
    fn turn_of(&self, number: u32) -> u32 {
        self.game
            .draws()
            .iter()
            .position(|&draw| draw == number)
            .map_or(u32::MAX, |at| at as u32 + 1)
    }

    /// The numbers of each row and then each column.
    fn lines(&self, board: u64) -> Vec<Vec<u32>> {
        let board =
            self.game.boards().index_axis_move(dauber::ndarray::Axis(0), board as usize - 1);
        board.rows().into_iter().chain(board.columns()).map(|line| line.to_vec()).collect()
    }

    fn done_on(&self, line: &[u32]) -> u32 {
        line.iter().map(|&number| self.turn_of(number)).max().unwrap()
    }

    fn on_turn(&self, turn: u32) -> Vec<u64> {
        self.wins.iter().filter(|win| win.turn == turn).map(|win| win.board).collect()
    }
}

/// The games of each shape, once `simulate`, `answers.csv` and `solve` have agreed on them.
fn generated(profile: &str) -> [Vec<Game>; 4] {
    SHAPES.map(|shape| {
        let folder = Folder::new();
        let flags = format!("--profile {profile} {shape} --games 42 --seed 11");
        folder.run(&format!("generate --out games {flags}")).exits(0);
        let answers = folder.read("games/answers.csv");
        assert_eq!(folder.run(&format!("simulate --verify -j 3 {flags}")).exits(0).stdout, answers);
        folder.run("solve games --expect games/answers.csv").exits(0).says("42 compared");
        rows(&answers)
            .iter()
            .map(|row| Game::parse(folder.read(&format!("games/{}", row["input"]))).unwrap())
            .collect()
    })
}

fn played(profile: &str) -> [Vec<Played>; 4] {
    let play = |game: Game| {
        for board in game.boards().outer_iter() {
            assert_eq!(
                board.iter().collect::<BTreeSet<_>>().len(),
                board.len(),
                "a number is twice on a board"
            );
        }
        let outcome = game.solve(Engine::Mask);
        let wins = game.wins().into_iter().map(Option::unwrap).collect();
        Played { game, wins, first: outcome.first.unwrap(), last: outcome.last.unwrap() }
    };
    generated(profile).map(|games| games.into_iter().map(play).collect())
}

fn fair(profile: &str) -> [Vec<Played>; 4] {
    let shapes = played(profile);
    for (games, shape) in shapes.iter().zip(SHAPES) {
        for played in games {
            let (mut draws, (boards, size, _)) =
                (played.game.draws().to_vec(), played.game.boards().dim());
            assert_eq!(shape, format!("--boards {boards} --size {size} --numbers {}", draws.len()));
            draws.sort_unstable();
            assert!(draws.into_iter().eq(0..played.game.draws().len() as u32));
            assert_eq!(
                [played.first, played.last].map(|win| played.on_turn(win.turn).len()),
                [1, 1]
            );
        }
    }
    shapes
}

#[test]
fn random_games_tie_at_times_and_puzzle_games_never() {
    assert!(played("random")[0].iter().any(|played| played.on_turn(played.last.turn).len() > 1));
    fair("puzzle");
}

#[test]
fn edges() {
    for games in fair("edges") {
        let final_board = games[0].wins.len() as u64;
        let deciders: BTreeSet<_> =
            games.iter().map(|played| (played.first.board, played.last.board)).collect();
        assert_eq!(deciders, [(1, final_board), (final_board, 1)].into());
    }
}

#[test]
fn lines() {
    for games in fair("lines") {
        for (index, played) in games.iter().enumerate() {
            for win in [played.first, played.last] {
                let lines = played.lines(win.board);
                let done: Vec<_> = (0..lines.len())
                    .filter(|&line| played.done_on(&lines[line]) <= win.turn)
                    .collect();
                assert_eq!(done, [index % lines.len()]);
            }
        }
    }
}

#[test]
fn diagonal() {
    for (index, played) in fair("diagonal").iter().flat_map(|games| games.iter().enumerate()) {
        let lines = played.lines(played.last.board);
        let size = lines.len() / 2;
        let diagonal: Vec<_> = (0..size)
            .map(|row| lines[row][if index % 2 == 0 { row } else { size - 1 - row }])
            .collect();
        assert!(played.done_on(&diagonal) < played.first.turn);
    }
}

#[test]
fn zero() {
    for (index, played) in fair("zero").iter().flat_map(|games| games.iter().enumerate()) {
        let lacks_only_zero = |line: &Vec<u32>| {
            line.iter().filter(|&&number| played.turn_of(number) >= played.first.turn).eq(&[0])
        };
        let waits = played.lines(played.last.board).iter().any(lacks_only_zero);
        assert!(
            [
                waits && played.turn_of(0) > played.last.turn,
                waits && played.last.draw == 0,
                played.first.draw == 0
            ][index % 3]
        );
    }
}

#[test]
fn pileup() {
    for played in fair("pileup").iter().flatten() {
        let pile = played.on_turn(played.last.turn - 1);
        let run = (played.wins.len() - 2).min(4);
        assert!(pile.windows(run).any(|boards| boards[run - 1] - boards[0] == run as u64 - 1));
    }
}

#[test]
fn crosses() {
    for (index, played) in fair("crosses").iter().flat_map(|games| games.iter().enumerate()) {
        let is_crossed = |win: &Win| {
            played.lines(win.board).iter().filter(|line| played.done_on(line) == win.turn).count()
                == 2
        };
        let mut wins = played.wins.clone();
        wins.sort_by_key(|win| win.turn);
        let crossed = [wins[wins.len() - 2], played.last, played.first].map(|win| is_crossed(&win));
        assert_eq!(crossed, [1, 2, 3].map(|variant| index % 4 == 0 || index % 4 == variant));
    }
}

#[test]
fn ties() {
    for played in played("ties").iter().flatten() {
        assert!(
            played.on_turn(played.first.turn).len() > 1
                && played.on_turn(played.last.turn).len() > 1
        );
    }
}

#[test]
fn repeats() {
    for played in played("repeats").iter().flatten() {
        let (before, after) = played.game.draws().split_at(played.first.turn as usize);
        let is_repeated = |number: &u32| before.iter().filter(|&draw| draw == number).count() > 1;
        assert!(
            played
                .lines(played.first.board)
                .iter()
                .any(|line| played.done_on(line) == played.first.turn
                    && line.iter().any(is_repeated))
        );
        assert!(after.contains(&played.first.draw));
    }
}

#[test]
fn short() {
    for (index, game) in generated("short").iter().flat_map(|games| games.iter().enumerate()) {
        let outcome = game.solve(Engine::Turns);
        assert!(outcome.winners < outcome.boards && (outcome.winners == 0) == (index % 3 == 2));
    }
}

#[test]
fn extremes() {
    let shapes = fair("extremes");
    for played in shapes.iter().flat_map(|games| games.iter().step_by(2)) {
        let size = played.game.boards().dim().1;
        let draws = played.game.draws().len();
        assert_eq!(
            [played.first.turn, played.last.turn],
            [size, draws - size + 1].map(|turn| turn as u32)
        );
    }
    for played in shapes[0].iter().skip(1).step_by(2) {
        assert!(played.first.score().min(played.last.score()) > 130_000);
    }
}
