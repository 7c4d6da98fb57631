//! How a game of bingo is made smaller.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use crate::bingo::{BingoPuzzle, Engine, Game};
use crate::game::Part;
use crate::stress::puzzle::{Dimension, Shrink};

pub const TINY_BOARDS: u64 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BingoDimension {
    Boards,
    Draws,
}

impl Dimension for BingoDimension {
    fn noun(self) -> &'static str {
        match self {
            Self::Boards => "board",
            Self::Draws => "draw",
        }
    }

    fn is_shape(self) -> bool {
        self == Self::Boards
    }
}

impl Shrink for BingoPuzzle {
    type Dimension = BingoDimension;

    fn dimensions(game: &Game) -> Vec<(BingoDimension, usize)> {
        vec![
            (BingoDimension::Boards, game.board_count()),
            (BingoDimension::Draws, game.draws().len()),
        ]
    }

    fn without(&self, game: &Game, dimension: BingoDimension, range: Range<usize>) -> Option<Game> {
        let smaller = match dimension {
            BingoDimension::Boards => {
                let cells = game.size() * game.size();
                let numbers = game.numbers();
                let rest =
                    [&numbers[..range.start * cells], &numbers[range.end * cells..]].concat();
                Game::from_rows(game.draws.clone(), rest, game.size())
            }
            BingoDimension::Draws => {
                let draws = game.draws();
                game.with_draws([&draws[..range.start], &draws[range.end..]].concat()).ok()?
            }
        };
        is_as_fair(&smaller, game).then_some(smaller)
    }

    fn shortcuts(&self, game: &Game, wrong: &[(Part, Option<i128>)]) -> Vec<Game> {
        let mut wins: Vec<_> = game.wins().into_iter().flatten().collect();
        wins.sort_by_key(|win| win.turn);
        let ends = |depth: usize| {
            let nearest = |&(part, _): &(Part, _)| match part {
                Part::One => &wins[..depth.min(wins.len())],
                Part::Two => &wins[wins.len().saturating_sub(depth)..],
            };
            wrong.iter().flat_map(nearest).map(|win| win.board).collect::<BTreeSet<_>>()
        };
        let scores = wrong
            .iter()
            .filter_map(|&(_, got)| u128::try_from(got?).ok())
            .filter(|&score| score > 0);
        let moments: Vec<_> =
            scores.flat_map(|score| game.moments_scoring(score).take(3)).collect();
        let sources: BTreeSet<_> = moments.iter().map(|&(board, _)| board).collect();
        let edges = BTreeSet::from([1, game.board_count() as u64]);
        let sets = [&ends(1) | &sources, &(&ends(2) | &sources) | &edges, &ends(8) | &sources];
        let fewer_boards = sets
            .iter()
            .filter(|set| set.len() < game.board_count())
            .map(|set| with_boards(game, set));

        // A draw matters if it completes a line, or at least if it is on some board before the end.
        let end = moments
            .iter()
            .map(|&(_, turn)| turn)
            .chain(wins.last().map(|win| win.turn))
            .max()
            .unwrap_or(0);
        let on_lines = wins.iter().flat_map(|win| {
            win.line.cells(game.size()).map(|cell| game.board(win.board).cells[cell])
        });
        let on_lines =
            on_lines.chain(moments.iter().map(|&(_, turn)| game.draws.on_turn(turn))).collect();
        let on_boards = game.numbers().iter().copied().collect();
        let up_to = |end: u32, kept: &HashSet<u32>| {
            let draws = game.draws().iter().take(end as usize).filter(|draw| kept.contains(draw));
            game.with_draws(draws.copied().collect()).ok()
        };
        let all = game.draws().iter().copied().collect();
        let cuts = [(end, &on_lines), (end, &on_boards), (end + 1, &all)];
        // Among many boards, nearly every draw is on one.
        let cuts = cuts.into_iter().skip(if Self::is_tiny(game) { 0 } else { 2 });
        let fewer_draws = cuts.filter_map(|(end, kept)| up_to(end, kept));
        let fewer_draws = fewer_draws.filter(|smaller| smaller.draws().len() < game.draws().len());
        fewer_boards.chain(fewer_draws).filter(|smaller| is_as_fair(smaller, game)).collect()
    }

    fn is_tiny(game: &Game) -> bool {
        game.board_count() as u64 <= TINY_BOARDS
    }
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
