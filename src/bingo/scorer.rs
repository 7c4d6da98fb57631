//! Runs an engine on stack after stack of a game, and keeps the score.

use super::draws::{Draws, MAX_DRAWS, NEVER, Turn};
use super::engine::{self, Engine};
use super::outcome::{Outcome, Win};
use super::parse::Damage;
use super::stack::{Boards, Cell, Extent, LANES, Vectors, with_stack};
use crate::fault::{Fault, FaultKind};
use crate::simd::Isa;

/// How games are solved.
#[derive(Clone, Copy, Debug, Default)]
pub struct SolveOptions {
    /// The engine whose results count.
    pub engine: Engine,
    /// Whether the other engine runs too, and must agree.
    pub verify: bool,
    /// The instruction set for parsing and for the engines.
    pub isa: Isa,
}

/// Buffers that serve game after game.
#[derive(Default)]
pub struct Scorer {
    /// The turn on which each board of the latest stack wins.
    turns: Vec<Turn>,
    second_opinion: Vec<Turn>,
}

impl Scorer {
    /// Plays the next stack of a game and adds it to `outcome`.
    pub fn play(
        &mut self,
        options: SolveOptions,
        draws: &Draws,
        boards: &Boards,
        outcome: &mut Outcome,
    ) -> Result<(), Damage> {
        options.engine.play(options.isa, draws, boards, &mut self.turns);
        if options.verify {
            let other = if options.engine == Engine::Mask { Engine::Turns } else { Engine::Mask };
            other.play(options.isa, draws, boards, &mut self.second_opinion);
            compare(&self.turns, &self.second_opinion, outcome.boards)?;
        }

        let turns = self.turns.as_slice();
        let WinSummary { winners, earliest, latest } = options.isa.vectorise(
            #[inline(always)]
            || summarise_wins(turns),
        );
        let mut stack =
            Outcome { boards: turns.len() as u64, winners: winners.into(), ..Outcome::default() };
        // Only a board that can still decide the game is worth scoring.
        if winners > 0 && outcome.first.is_none_or(|first| earliest.turn <= first.turn) {
            stack.first = self.win(draws, boards, earliest.index);
            stack.first_ties = earliest.ties.into();
        }
        if winners > 0 && outcome.last.is_none_or(|last| latest.turn >= last.turn) {
            stack.last = self.win(draws, boards, latest.index);
            stack.last_ties = latest.ties.into();
        }
        outcome.append(&stack);
        Ok(())
    }

    /// The turn on which each board of the stack just played wins.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// Appends how each board of the stack just played wins, numbered by its place in `wins`.
    pub fn append_wins(
        &self,
        isa: Isa,
        draws: &Draws,
        boards: &Boards,
        wins: &mut Vec<Option<Win>>,
    ) {
        let before = wins.len();
        if !engine::score_all(isa, draws, boards, &self.turns, wins) {
            wins.extend((0..boards.len()).map(|index| self.win(draws, boards, index)));
        }
        for win in wins[before..].iter_mut().flatten() {
            win.board += before as u64;
        }
    }

    /// How a board of the stack just played wins. Its number counts from the start of that stack.
    fn win(&self, draws: &Draws, boards: &Boards, index: usize) -> Option<Win> {
        let turn = self.turns[index];
        if turn == NEVER {
            return None;
        }
        let board = index as u64 + 1;
        let draw = draws.on_turn(turn);
        Some(match (boards, draws.byte_turns()) {
            (Boards::U8(stack), Some(table)) if stack.extent() == Extent::PUZZLE => {
                let cells = Vectors::<u8, LANES>::of(stack.padded().view(), Extent::PUZZLE);
                Win::new(board, turn, draw, Extent::PUZZLE.size, |row, column| {
                    let number =
                        cells.at(index / LANES % Extent::PUZZLE.blocks, row, column)[index % LANES];
                    // A byte's 255 for never is later than any turn that a byte can win on.
                    (number.into(), table[usize::from(number)].into())
                })
            }
            _ => {
                with_stack!(boards, stack => Win::new(board, turn, draw, stack.extent().size, |row, column| {
                    let number = stack.padded()[(index, row, column)].number();
                    (number, draws.turn_of(number))
                }))
            }
        })
    }
}

/// A stack's winners. If it has none, the rest means nothing.
struct WinSummary {
    winners: u32,
    earliest: Extreme,
    latest: Extreme,
}

struct Extreme {
    turn: Turn,
    index: usize,
    ties: u32,
}

/// A turn fits in 24 bits and an index in 8, so that one minimum or maximum finds both.
#[inline(always)]
fn summarise_wins(wins: &[Turn]) -> WinSummary {
    const { assert!(MAX_DRAWS < 1 << 24 && Extent::PUZZLE.blocks * LANES <= 1 << 8) };
    let mut winners = 0;
    let mut least = u32::MAX;
    let mut greatest = 0;
    for (index, &win) in (0..).zip(wins) {
        winners += u32::from(win != NEVER);
        least = least.min(win << 8 | index);
        // NEVER wraps to 0, and so drops out of the maximum.
        greatest = greatest.max(win.wrapping_add(1) << 8 | index);
    }
    let earliest = least >> 8;
    let latest = (greatest >> 8).wrapping_sub(1);
    let mut at_earliest = 0_u32;
    let mut at_latest = 0_u32;
    for &win in wins {
        at_earliest += u32::from(win == earliest);
        at_latest += u32::from(win == latest);
    }
    let extreme = |turn, key: u32, count: u32| Extreme {
        turn,
        index: key as usize & 0xff,
        ties: count.saturating_sub(1),
    };
    WinSummary {
        winners,
        earliest: extreme(earliest, least, at_earliest),
        latest: extreme(latest, greatest, at_latest),
    }
}

fn compare(wins: &[Turn], others: &[Turn], boards_before: u64) -> Result<(), Damage> {
    let Some(index) = wins.iter().zip(others).position(|(one, other)| one != other) else {
        return Ok(());
    };
    let [one, other] = [wins[index], others[index]].map(|win| match win {
        NEVER => "never".to_owned(),
        turn => format!("on turn {turn}"),
    });
    let cause = format!("the engines disagree: it wins {one} or {other}; this is a bug in dauber");
    let board = Some(boards_before + index as u64 + 1);
    Err(Damage { fault: Fault::new(FaultKind::EnginesDisagree, cause), board })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verifying_names_the_first_board_that_differs() {
        assert!(compare(&[3, NEVER], &[3, NEVER], 0).is_ok());
        let fault = compare(&[3, 4, 5], &[3, NEVER, 6], 256).unwrap_err().after(0, 0);
        assert_eq!(fault.kind(), FaultKind::EnginesDisagree);
        assert!(fault.cause().starts_with("board 258: "), "{fault}");
        assert!(fault.cause().contains("on turn 4 or never"), "{fault}");
    }
}
