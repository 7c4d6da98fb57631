//! The whole puzzle in plain ndarray, as a numpy user would write it, checked against the library.

use dauber::Fault;
use dauber::bingo::{Engine, Game};
use dauber::ndarray::{Array1, Array3, Axis, Zip};

/// `marked.all(along).any(1)`: which boards have a full line along an axis.
fn has_full_line(marked: &Array3<bool>, along: Axis) -> Array1<bool> {
    let full_lines = marked.fold_axis(along, true, |all, mark| all & mark);
    full_lines.fold_axis(Axis(1), false, |any, full| any | full)
}

fn main() -> Result<(), Fault> {
    let game = Game::parse(include_str!("../data/bingo/puzzle-1-000000000.txt"))?;
    let boards = game.boards();
    let mut marked = Array3::from_elem(boards.dim(), false);
    let mut winning_turns = Array1::from_elem(boards.len_of(Axis(0)), None);
    let mut scores = Vec::new();

    for (turn, &draw) in (1..).zip(game.draws()) {
        // marked |= boards == draw
        Zip::from(&mut marked).and(boards).for_each(|mark, &cell| *mark |= cell == draw);
        assert_eq!(marked, game.marks(turn));

        let has_won = has_full_line(&marked, Axis(1)) | has_full_line(&marked, Axis(2));
        // (boards * ~marked).sum((1, 2))
        let unmarked =
            (&boards * marked.mapv(|mark| u32::from(!mark))).sum_axis(Axis(2)).sum_axis(Axis(1));
        Zip::from(&mut winning_turns).and(&has_won).and(&unmarked).for_each(
            |won_on, &won, &sum| {
                if won && won_on.is_none() {
                    *won_on = Some(turn);
                    scores.push(u128::from(sum * draw));
                }
            },
        );
    }

    let outcome = game.solve(Engine::Turns);
    assert_eq!(winning_turns, game.winning_turns());
    assert_eq!(scores.first().copied(), outcome.first.map(|win| win.score()));
    assert_eq!(scores.last().copied(), outcome.last.map(|win| win.score()));
    println!("Part 1: {}\nPart 2: {}", scores[0], scores[scores.len() - 1]);
    Ok(())
}
