//! Places in a program's output that can be found again in its next output.

use std::collections::BTreeMap;

use super::tokens::{Printed, Stream, Token};
use crate::game::Part;
use crate::runner::words::announce_a_time;

/// A token further than this from both ends of its kind is in the middle of a list.
const DEPTH: usize = 8;

/// A token is in a list if its line is longer than this, or if more lines than this are like it.
const LONGEST_LINE: usize = 10;
const MOST_ALIKE: usize = 6;

/// Lines that are alike and have this many numbers are the rows of a board, however few.
const ROW: usize = 5;

/// Which tokens a locator counts. The most telling comes first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Counted {
    InLine {
        shape: u64,
        column: usize,
    },
    After(String),
    /// The last on a line that is too long to have a shape.
    EndOfLongLine,
    Any,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct TokenSet {
    kind: Counted,
    stream: Stream,
    section: Option<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Nth {
    FromEnd(usize),
    FromStart(usize),
}

/// One way to find a token: `the last number after the word "score"`.
#[derive(Clone, Debug)]
pub struct Locator {
    group: TokenSet,
    nth: Nth,
}

/// An output's tokens, by every group that they are in.
pub struct Index(BTreeMap<TokenSet, Vec<usize>>);

impl Index {
    pub fn of(printed: &Printed) -> Self {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (position, token) in printed.tokens.iter().enumerate() {
            let after =
                (!token.before.is_empty()).then(|| Counted::After(token.word_before().to_owned()));
            let is_end = token.line_len > LONGEST_LINE && token.column + 1 == token.line_len;
            // Times come and go, and would shift the count.
            let any = (!announce_a_time(&token.before)).then_some(Counted::Any);
            let kinds =
                [Some(in_line(token)), after, is_end.then_some(Counted::EndOfLongLine), any];
            for kind in kinds.into_iter().flatten() {
                groups.entry(group(token, kind)).or_default().push(position);
            }
        }
        Self(groups)
    }

    pub fn find(&self, locator: &Locator) -> Option<usize> {
        let positions = self.0.get(&locator.group)?;
        match locator.nth {
            Nth::FromStart(nth) => positions.get(nth),
            Nth::FromEnd(nth) => positions.iter().nth_back(nth),
        }
        .copied()
    }

    /// Every token that a locator counts.
    pub fn all_like(&self, locator: &Locator) -> &[usize] {
        self.0.get(&locator.group).map_or(&[], Vec::as_slice)
    }

    /// Whether a token stands by itself, and not in a list or a grid.
    pub fn is_lone(&self, token: &Token) -> bool {
        let alike = self.0[&group(token, in_line(token))].len();
        token.line_len <= LONGEST_LINE
            && alike <= if token.line_len >= ROW { ROW - 1 } else { MOST_ALIKE }
    }
}

fn in_line(token: &Token) -> Counted {
    Counted::InLine { shape: token.line_shape, column: token.column }
}

fn group(token: &Token, kind: Counted) -> TokenSet {
    TokenSet { kind, stream: token.stream, section: token.section }
}

impl Locator {
    /// The number so many from the end of standard output, or of a part's section of it.
    pub fn from_end(nth: usize, section: Option<Part>) -> Self {
        Self {
            group: TokenSet { kind: Counted::Any, stream: Stream::Out, section },
            nth: Nth::FromEnd(nth),
        }
    }

    /// The first token that is in a line like this one's, and in the same place there.
    pub fn first_like(token: &Token) -> Self {
        Self { group: group(token, in_line(token)), nth: Nth::FromStart(0) }
    }

    /// Of some locators, those that count lines of one shape from the start and from the end.
    pub fn both_ends(locators: &[Self]) -> Option<[Self; 2]> {
        let mut in_line =
            locators.iter().filter(|at| matches!(at.group.kind, Counted::InLine { .. }));
        let from_start = in_line.clone().find(|at| !at.counts_from_end())?;
        Some([from_start.clone(), in_line.find(|at| at.counts_from_end())?.clone()])
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.group == other.group
    }

    /// Whether it finds the last of its kind, or else the first.
    pub fn is_end(&self, is_last: bool) -> bool {
        self.depth() == 0 && self.counts_from_end() == is_last
    }

    /// How many of its kind lie between it and the nearer end.
    pub fn depth(&self) -> usize {
        let (Nth::FromEnd(depth) | Nth::FromStart(depth)) = self.nth;
        depth
    }

    pub fn counts_from_end(&self) -> bool {
        matches!(self.nth, Nth::FromEnd(_))
    }
}

/// A token in each of some outputs, with every locator that finds just those.
pub struct Spot {
    pub positions: Vec<Option<usize>>,
    pub locators: Vec<Locator>,
}

/// The spots that at least half of the outputs have.
pub fn spots(outputs: &[&Index]) -> Vec<Spot> {
    let mut groups = BTreeMap::new();
    for (group, positions) in outputs.iter().flat_map(|index| &index.0) {
        groups.insert(group, positions.len().min(DEPTH));
    }
    let mut found = BTreeMap::<_, Vec<_>>::new();
    for (group, depth) in groups {
        for nth in (0..depth).flat_map(|nth| [Nth::FromEnd(nth), Nth::FromStart(nth)]) {
            let locator = Locator { group: group.clone(), nth };
            let positions: Vec<_> = outputs.iter().map(|index| index.find(&locator)).collect();
            if 2 * positions.iter().flatten().count() >= outputs.len() {
                found.entry(positions).or_default().push(locator);
            }
        }
    }
    found.into_iter().map(|(positions, locators)| Spot { positions, locators }).collect()
}
