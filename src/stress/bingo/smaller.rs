//! How a game of bingo is made smaller.

use std::collections::HashSet;
use std::ops::Range;

use crate::bingo::{Engine, Game, Turn, Win};
use crate::game::Part;
use crate::stress::puzzle::stretches;

/// The game with each stretch of boards taken out, and then each stretch of draws.
pub fn cuts(game: &Game) -> impl Iterator<Item = Game> {
    let without = |all: &[u32], cut: Range<usize>| [&all[..cut.start], &all[cut.end..]].concat();
    let cells = game.size().pow(2);
    let fewer_boards = stretches(game.board_count()).map(move |cut| {
        let numbers = without(game.numbers(), cut.start * cells..cut.end * cells);
        Game::from_rows(game.draws.clone(), numbers, game.size())
    });
    let fewer_draws = stretches(game.draws().len())
        .filter_map(move |cut| game.with_draws(without(game.draws(), cut)).ok());
    fewer_boards.chain(fewer_draws).filter(|smaller| is_as_fair(smaller, game))
}

/// The game with only the boards, or only the draws, that the right and the `wrong` answers need.
pub fn shortcuts(game: &Game, wrong: &[(Part, Option<i128>)], is_tiny: bool) -> Vec<Game> {
    let mut moments = Vec::new();
    for &(_, got) in wrong {
        if let Some(score @ 1..) = got {
            moments.extend(game.moments_scoring(score.unsigned_abs()).take(3));
        }
    }
    let parts: Vec<Part> = wrong.iter().map(|&(part, _)| part).collect();
    let mut games = fewer_boards(game, &parts, &moments);
    games.extend(fewer_draws(game, &moments, is_tiny));
    games.retain(|smaller| is_as_fair(smaller, game));
    games
}

/// The game with only the boards that come near deciding some parts, and those of some moments.
fn fewer_boards(game: &Game, parts: &[Part], moments: &[(u64, Turn)]) -> Vec<Game> {
    let wins = game.wins_in_order();
    let mut games = Vec::new();
    for depth in [1, 2, 8] {
        let mut kept: HashSet<u64> = moments.iter().map(|&(board, _)| board).collect();
        for part in parts {
            let nearest = match part {
                Part::One => &wins[..depth.min(wins.len())],
                Part::Two => &wins[wins.len().saturating_sub(depth)..],
            };
            kept.extend(nearest.iter().map(|win| win.board));
        }
        if depth == 2 {
            kept.extend([1, game.board_count() as u64]);
        }
        if kept.len() < game.board_count() {
            let boards = (1..=game.board_count() as u64).filter(|board| kept.contains(board));
            let numbers = boards.flat_map(|board| game.board(board).cells).copied().collect();
            games.push(Game::from_rows(game.draws.clone(), numbers, game.size()));
        }
    }
    games
}

/// The game with only the draws that complete a line, or that are on some board, up to the last that matters.
fn fewer_draws(game: &Game, moments: &[(u64, Turn)], is_tiny: bool) -> Vec<Game> {
    let wins = game.wins_in_order();
    let turns = moments.iter().map(|&(_, turn)| turn);
    let end = turns.clone().chain(wins.last().map(|win| win.turn)).max().unwrap_or(0) as usize;
    let on_line = |win: &Win| {
        let board = game.board(win.board);
        win.line.cells(game.size()).map(move |cell| board.cells[cell])
    };
    let only = |kept: HashSet<u32>| {
        game.draws()[..end].iter().copied().filter(|draw| kept.contains(draw)).collect()
    };

    let mut lists: Vec<Vec<u32>> = Vec::new();
    // Among many boards, nearly every draw is on one.
    if is_tiny {
        let scoring = turns.map(|turn| game.draws.on_turn(turn));
        lists.push(only(wins.iter().flat_map(on_line).chain(scoring).collect()));
        lists.push(only(game.numbers().iter().copied().collect()));
    }
    lists.push(game.draws().iter().copied().take(end + 1).collect());
    lists.retain(|draws| draws.len() < game.draws().len());
    lists.into_iter().filter_map(|draws| game.with_draws(draws).ok()).collect()
}

/// Whether a smaller game has one right answer. Many a solver that is right for the puzzle waits
/// for every board to win, so they must all still do that if they did before.
fn is_as_fair(smaller: &Game, original: &Game) -> bool {
    let before = original.solve(Engine::default());
    let after = smaller.solve(Engine::default());
    let all_still_win = after.winners == after.boards || before.winners < before.boards;
    after.winners > 0 && all_still_win && !after.has_ties() && after.draws > 1
}
