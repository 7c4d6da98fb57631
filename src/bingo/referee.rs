//! Runs an engine on stack after stack of a game, and keeps the score.

use ndarray::Axis;

use super::draws::{Draws, NEVER, Turn};
use super::engine::Engine;
use super::outcome::{Outcome, Win};
use super::stack::{Boards, with_stack};
use crate::simd::Isa;

/// How games are solved.
#[derive(Clone, Copy, Debug, Default)]
pub struct Method {
    /// The engine whose results count.
    pub engine: Engine,
    /// Whether the other engine runs too, and must agree.
    pub verify: bool,
    /// The instruction set for parsing and for the engines.
    pub isa: Isa,
}

/// Buffers that serve game after game.
#[derive(Default)]
pub struct Referee {
    wins: Vec<Turn>,
    second_opinion: Vec<Turn>,
}

/// A board on which the engines differ.
pub struct Disagreement {
    pub board: u64,
    pub cause: String,
}

impl Referee {
    /// Plays the next stack of a game and adds it to `outcome`.
    pub fn play(
        &mut self,
        method: Method,
        draws: &Draws,
        boards: &Boards,
        outcome: &mut Outcome,
    ) -> Result<(), Disagreement> {
        method.engine.play(method.isa, draws, boards, &mut self.wins);
        if method.verify {
            let other = if method.engine == Engine::Mask { Engine::Turns } else { Engine::Mask };
            other.play(method.isa, draws, boards, &mut self.second_opinion);
            compare(&self.wins, &self.second_opinion, outcome.boards)?;
        }

        let wins = self.wins.as_slice();
        let (earliest, latest) = method.isa.vectorise(
            #[inline(always)]
            || extremes(wins),
        );
        let count = |turn: Turn| {
            let same = method.isa.vectorise(
                #[inline(always)]
                || wins.iter().map(|&win| u32::from(win == turn)).sum::<u32>(),
            );
            u64::from(same)
        };
        let len = wins.len() as u64;
        let mut stack = Outcome { boards: len, winners: len - count(NEVER), ..Outcome::default() };
        // Only a board that can still decide the game is worth scoring.
        if earliest != NEVER && outcome.first.is_none_or(|first| earliest <= first.turn) {
            stack.first = wins
                .iter()
                .position(|&win| win == earliest)
                .and_then(|i| self.win(draws, boards, i));
            stack.first_ties = count(earliest) - 1;
        }
        if earliest != NEVER && outcome.last.is_none_or(|last| latest >= last.turn) {
            stack.last = wins
                .iter()
                .rposition(|&win| win == latest)
                .and_then(|i| self.win(draws, boards, i));
            stack.last_ties = count(latest) - 1;
        }
        outcome.append(&stack);
        Ok(())
    }

    /// How a board of the stack just played wins. Its number counts from the start of that stack.
    pub fn win(&self, draws: &Draws, boards: &Boards, index: usize) -> Option<Win> {
        let (board, turn) = (index as u64 + 1, self.wins[index]);
        (turn != NEVER).then(|| {
            with_stack!(boards, stack => Win::new(board, stack.padded().index_axis(Axis(0), index), turn, draws))
        })
    }
}

/// The earliest and the latest turn on which a board wins.
#[inline(always)]
fn extremes(wins: &[Turn]) -> (Turn, Turn) {
    let (mut earliest, mut after_latest) = (NEVER, 0);
    for &win in wins {
        earliest = earliest.min(win);
        // NEVER wraps to 0, and so drops out of the maximum.
        after_latest = after_latest.max(win.wrapping_add(1));
    }
    (earliest, after_latest.wrapping_sub(1))
}

fn compare(wins: &[Turn], others: &[Turn], boards_before: u64) -> Result<(), Disagreement> {
    let Some(index) = wins.iter().zip(others).position(|(one, other)| one != other) else {
        return Ok(());
    };
    let [one, other] = [wins[index], others[index]].map(|win| match win {
        NEVER => "never".to_owned(),
        turn => format!("on turn {turn}"),
    });
    let cause = format!("the engines disagree: it wins {one} or {other}; this is a bug in dauber");
    Err(Disagreement { board: boards_before + index as u64 + 1, cause })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verifying_names_the_first_board_that_differs() {
        assert!(compare(&[3, NEVER], &[3, NEVER], 0).is_ok());
        let Err(Disagreement { board, cause }) = compare(&[3, 4, 5], &[3, NEVER, 6], 256) else {
            panic!()
        };
        assert_eq!(board, 258);
        assert!(cause.contains("on turn 4 or never"), "{cause}");
    }
}
