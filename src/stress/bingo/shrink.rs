//! How a game of bingo is made smaller.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use crate::bingo::{BingoPuzzle, Engine, Game, Turn, Win};
use crate::game::Part;
use crate::stress::puzzle::{Dimension, Shrink};

pub const TINY_BOARDS: u64 = 4;

const BOARDS: Dimension = Dimension { noun: "board", is_shape: true };
pub const DRAWS: Dimension = Dimension { noun: "draw", is_shape: false };

impl Shrink for BingoPuzzle {
    fn dimensions(game: &Game) -> Vec<(Dimension, usize)> {
        vec![(BOARDS, game.board_count()), (DRAWS, game.draws().len())]
    }

    fn without(&self, game: &Game, kind: Dimension, cut: Range<usize>) -> Option<Game> {
        let rest = |all: &[u32], step| [&all[..cut.start * step], &all[cut.end * step..]].concat();
        let size = game.size();
        let smaller = match kind {
            BOARDS => Game::from_rows(game.draws.clone(), rest(game.numbers(), size * size), size),
            _ => game.with_draws(rest(game.draws(), 1)).ok()?,
        };
        is_as_fair(&smaller, game).then_some(smaller)
    }

    fn shortcuts(&self, game: &Game, wrong: &[(Part, Option<i128>)]) -> Vec<Game> {
        let scores = wrong.iter().filter_map(|&(_, got)| u128::try_from(got?).ok());
        let sources = |score| game.moments_scoring(score).take(3);
        let moments: Vec<_> = scores.filter(|&score| score > 0).flat_map(sources).collect();
        let parts: Vec<_> = wrong.iter().map(|&(part, _)| part).collect();
        let smaller =
            fewer_boards(game, &parts, &moments).into_iter().chain(fewer_draws(game, &moments));
        smaller.filter(|smaller| is_as_fair(smaller, game)).collect()
    }

    fn is_tiny(game: &Game) -> bool {
        game.board_count() as u64 <= TINY_BOARDS
    }
}

/// The game with only the boards that come near deciding some parts, and those of some moments.
fn fewer_boards(game: &Game, parts: &[Part], moments: &[(u64, Turn)]) -> Vec<Game> {
    let wins = game.wins_in_order();
    let near = |depth: usize| {
        let nearest = |part: &Part| match part {
            Part::One => &wins[..depth.min(wins.len())],
            Part::Two => &wins[wins.len().saturating_sub(depth)..],
        };
        let winners = parts.iter().flat_map(nearest).map(|win| win.board);
        winners.chain(moments.iter().map(|&(board, _)| board)).collect::<BTreeSet<_>>()
    };
    let edges = BTreeSet::from([1, game.board_count() as u64]);
    let sets = [near(1), &near(2) | &edges, near(8)];
    sets.iter()
        .filter(|set| set.len() < game.board_count())
        .map(|set| with_boards(game, set))
        .collect()
}

/// The game with only the draws that complete a line, or that are on some board, up to the last that matters.
fn fewer_draws(game: &Game, moments: &[(u64, Turn)]) -> Vec<Game> {
    let (wins, turns) = (game.wins_in_order(), moments.iter().map(|&(_, turn)| turn));
    let end = turns.clone().chain(wins.last().map(|win| win.turn)).max().unwrap_or(0) as usize;
    let on_line = |win: &Win| {
        let board = game.board(win.board);
        win.line.cells(game.size()).map(move |cell| board.cells[cell])
    };
    let on_lines = wins.iter().flat_map(on_line).chain(turns.map(|turn| game.draws.on_turn(turn)));
    let [on_boards, all] =
        [game.numbers(), game.draws()].map(|list| list.iter().copied().collect());
    let cuts: [(_, HashSet<u32>); 3] =
        [(end, on_lines.collect()), (end, on_boards), (end + 1, all)];
    // Among many boards, nearly every draw is on one.
    let cuts = &cuts[if BingoPuzzle::is_tiny(game) { 0 } else { 2 }..];
    let up_to = |(end, kept): &(usize, HashSet<u32>)| {
        let draws = game.draws().iter().take(*end).filter(|draw| kept.contains(draw));
        game.with_draws(draws.copied().collect()).ok()
    };
    cuts.iter()
        .filter_map(up_to)
        .filter(|smaller| smaller.draws().len() < game.draws().len())
        .collect()
}

/// The game with only some boards, counted from 1.
fn with_boards(game: &Game, kept: &BTreeSet<u64>) -> Game {
    let numbers = kept.iter().flat_map(|&board| game.board(board).cells).copied().collect();
    Game::from_rows(game.draws.clone(), numbers, game.size())
}

/// Whether a smaller game has one right answer. Many a solver that is right for the puzzle waits
/// for every board to win, so they must all still do that if they did before.
fn is_as_fair(smaller: &Game, original: &Game) -> bool {
    let [before, after] = [original, smaller].map(|game| game.solve(Engine::default()));
    let all_still_win = after.winners == after.boards || before.winners < before.boards;
    after.winners > 0 && all_still_win && !after.has_ties() && after.draws > 1
}
