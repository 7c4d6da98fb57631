//! The numbers in the order drawn, and the turn on which each is first drawn.

use std::collections::HashMap;

/// A turn, counted from 1.
pub type Turn = u32;

/// The turn of a number that is not drawn, or of a board that does not win.
pub const NEVER: Turn = Turn::MAX;

/// The most draws that a game may have.
pub const MAX_DRAWS: usize = 10_000_000;

#[derive(Clone, Debug)]
pub struct Draws {
    numbers: Vec<u32>,
    bits: u32,
    turns: Turns,
}

/// The smallest table from number to turn that holds the game.
#[derive(Clone, Debug)]
enum Turns {
    Bytes(Box<[u8; 256]>),
    /// Its last entry stands for all numbers beyond it.
    Dense(Vec<Turn>),
    Sparse(HashMap<u32, Turn>),
}

impl Draws {
    pub fn new(numbers: Vec<u32>) -> Self {
        let bits = numbers.iter().fold(0, |bits, number| bits | number);
        // Going backwards, the first drawing of a repeated number is the last to be written.
        let backwards = numbers.iter().copied().zip(1..numbers.len() as Turn + 1).rev();
        let turns = if bits < 256 && numbers.len() < 255 {
            let mut table = Box::new([u8::MAX; 256]);
            for (number, turn) in backwards {
                table[usize::from(number as u8)] = turn as u8;
            }
            Turns::Bytes(table)
        } else if (bits as usize) < 4 * numbers.len() + (1 << 14) {
            let mut table = vec![NEVER; bits as usize + 2];
            for (number, turn) in backwards {
                table[number as usize] = turn;
            }
            Turns::Dense(table)
        } else {
            Turns::Sparse(backwards.collect())
        };
        Self { numbers, bits, turns }
    }

    pub fn numbers(&self) -> &[u32] {
        &self.numbers
    }

    /// Every bit that some number has: no less than the largest, and quicker to find.
    pub fn bits(&self) -> u32 {
        self.bits
    }

    pub fn on_turn(&self, turn: Turn) -> u32 {
        self.numbers[turn as usize - 1]
    }

    #[inline(always)]
    pub fn turn_of(&self, number: u32) -> Turn {
        match &self.turns {
            Turns::Bytes(table) => table.get(number as usize).map_or(NEVER, |&turn| widen(turn)),
            Turns::Dense(table) => table.get(number as usize).copied().unwrap_or(NEVER),
            Turns::Sparse(table) => table.get(&number).copied().unwrap_or(NEVER),
        }
    }

    /// [`Self::turn_of`] for many numbers, with no branch for each where the table allows that.
    #[inline(always)]
    pub fn look_up<const N: usize>(
        &self,
        numbers: &[impl Copy + Into<u32>; N],
        turns: &mut [Turn; N],
    ) {
        let pairs = turns.iter_mut().zip(numbers);
        if let Turns::Dense(table) = &self.turns
            && !table.is_empty()
        {
            for (turn, &number) in pairs {
                *turn = table[(table.len() - 1).min(number.into() as usize)];
            }
        } else {
            for (turn, &number) in pairs {
                *turn = self.turn_of(number.into());
            }
        }
    }

    /// The turn of every byte, with 255 for never, if all numbers and turns fit in a byte.
    pub fn byte_turns(&self) -> Option<&[u8; 256]> {
        match &self.turns {
            Turns::Bytes(table) => Some(table),
            _ => None,
        }
    }
}

/// The turn that an entry of [`Draws::byte_turns`] stands for.
#[inline(always)]
pub fn widen(turn: u8) -> Turn {
    if turn == u8::MAX { NEVER } else { turn.into() }
}
