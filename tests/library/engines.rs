use dauber::bingo::internals::Isa;
use dauber::bingo::{self, Engine, Game};
use dauber::ndarray::{Array3, ShapeBuilder, s};
use proptest::prelude::*;

use crate::agreement::read;
use crate::oracle::{Naive, any_game, puzzle_game};

fn check_every_kernel(game: &Naive) {
    let text = game.text();
    for isa in Isa::available() {
        for engine in [Engine::Turns, Engine::Mask] {
            let (outcome, wins) = read(text.as_bytes(), isa, engine, None);
            game.check(&outcome.unwrap(), &wins);
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn both_engines_match_the_oracle_on_every_instruction_set(game in any_game()) {
        check_every_kernel(&game);
    }
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn so_they_do_for_the_puzzles_shape(game in puzzle_game(97..=128)) {
        check_every_kernel(&game);
    }

    #[test]
    fn a_game_from_an_array_in_any_layout_matches_the_oracle_and_reads_back(game in any_game(), is_fortran: bool) {
        let count = game.boards.len();
        let size = game.boards[0].len();
        let boards = Array3::from_shape_fn((count, size, size).set_f(is_fortran), |(b, r, c)| game.boards[b][r][c]);
        let built = Game::new(game.draws.clone(), boards.clone()).unwrap();
        game.check(&built.solve(Engine::Mask), &built.wins());
        let again = Game::parse(built.to_string()).unwrap();
        prop_assert_eq!((again.draws(), again.boards()), (&game.draws[..], boards.view()));
    }

    #[test]
    fn a_strided_view_gives_its_turns_and_marks_as_arrays(game in any_game(), turn in 0..300_u32) {
        let count = game.boards.len();
        let size = game.boards[0].len();
        let spread = Array3::from_shape_fn((2 * count, size, size), |(b, r, c)| i64::from(game.boards[b / 2][size - 1 - r][c]));
        let view = spread.slice(s![..;2, ..;-1, ..]);
        let draws: Vec<i64> = game.draws.iter().map(|&draw| draw.into()).collect();
        let built = Game::from_view(&[0], view).unwrap().with_draws(game.draws.clone()).unwrap();
        game.check(&built.solve(Engine::Turns), &built.wins());
        let turns: Vec<_> = built.wins().iter().map(|win| win.map(|win| win.turn)).collect();
        prop_assert_eq!(built.winning_turns().to_vec(), turns);
        for turn in [turn, u32::MAX] {
            let drawn = &draws[..draws.len().min(turn as usize)];
            prop_assert_eq!(built.marks(turn), view.mapv(|number| drawn.contains(&number)));
        }
    }

    #[test]
    fn the_published_crate_agrees(game in puzzle_game(1..120)) {
        let outcome = bingo::solve(game.text()).unwrap();
        let published = [1, 2].map(|part| advent_of_code::solve(2021, 4, part, &game.text()).unwrap().to_string());
        prop_assert_eq!([outcome.first, outcome.last].map(|win| win.unwrap().score().to_string()), published);
    }
}

#[test]
fn a_win_on_each_turn_around_the_byte_limits_is_found() {
    for turn in (125..=130).chain(252..=258) {
        let mut draws = vec![99; turn - 5];
        draws.extend(0..5);
        let board: Vec<Vec<u32>> = (0..5).map(|row| (5 * row..5 * row + 5).collect()).collect();
        check_every_kernel(&Naive { draws, boards: vec![board; 100] });
    }
}

#[test]
fn an_array_that_is_no_game_is_refused() {
    for shape in [(0, 5, 5), (1, 5, 4), (1, 1, 1), (1, 1001, 1001)] {
        assert!(
            Game::new(vec![1], Array3::<u8>::zeros(shape)).unwrap_err().cause().contains("shape")
        );
    }
    assert!(
        Game::new(vec![], Array3::<u8>::zeros((1, 2, 2))).unwrap_err().cause().contains("draws")
    );
}

#[test]
fn a_number_that_no_board_can_hold_is_refused_by_its_index() {
    let mut boards = Array3::<i64>::ones((2, 2, 2));
    let cause = |draws: &[i64], boards: &Array3<i64>| {
        Game::from_view(draws, boards.view()).unwrap_err().cause().to_owned()
    };
    assert!(cause(&[1, 1 << 32], &boards).starts_with("the draw at index 1 "));
    boards[(1, 0, 1)] = -1;
    assert!(cause(&[1], &boards).starts_with("the cell at index (1, 0, 1) "));
}
