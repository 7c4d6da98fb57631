//! A fixed share of a run, for a scheduler to hand out.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

/// Share K of N, with K from 1.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    number: u64,
    of: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    /// Its stretch of `all`. In order, the stretches make up the whole.
    pub fn stretch(self, all: &Range<u64>) -> Range<u64> {
        let edge = |k: u64| {
            all.start
                + (u128::from(all.end - all.start) * u128::from(k) / u128::from(self.of)) as u64
        };
        edge(self.number - 1)..edge(self.number)
    }

    /// Whether an item falls to it when items are dealt round in turn.
    pub fn is_dealt(self, position: u64) -> bool {
        position % self.of == self.number - 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts =
            text.split_once('/').and_then(|(number, of)| number.parse().ok().zip(of.parse().ok()));
        let shard = parts
            .map(|(number, of)| Self { number, of })
            .filter(|shard| (1..=shard.of).contains(&shard.number));
        shard.ok_or("write it as K/N, with K from 1 to N, such as 2/8")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-of-{}", self.number, self.of)
    }
}
