//! A faulty solver is caught, shrunk and diagnosed. Can you see its mistake first?

use dauber::Fault;
use dauber::bingo::Game;
use dauber::stress::StressTest;

fn solve(game: &Game) -> (Option<u32>, Option<u32>) {
    let mut boards: Vec<_> = game.boards().outer_iter().map(|board| board.to_owned()).collect();
    let mut scores = Vec::new();
    for &draw in game.draws() {
        boards.retain_mut(|board| {
            board.mapv_inplace(|cell| if cell == draw { 0 } else { cell });
            let has_won =
                board.rows().into_iter().chain(board.columns()).any(|line| line.sum() == 0);
            scores.extend(has_won.then(|| board.sum() * draw));
            !has_won
        });
    }
    (scores.first().copied(), scores.last().copied())
}

fn main() -> Result<(), Fault> {
    let report = StressTest::bingo(1).run(solve)?;
    print!("{report}");
    // In a test of your own solver, this would be `assert!(report.has_passed(), "{report}")`.
    assert!(!report.has_passed());
    Ok(())
}
