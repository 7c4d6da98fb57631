//! Where a program prints its answers, and which parts it solves.
//!
//! dauber knows the right answers to a few plain games. `spot` finds the places that the outputs for
//! those games share, `evidence` says what each place holds, `learn` gives places to parts, and
//! `repeats` finds those that answer a part again. The result is fixed before any game is judged, so a
//! right number in some other place earns nothing.

mod evidence;
mod learn;
mod repeats;
mod spot;
mod tokens;

#[cfg(test)]
mod tests;

use evidence::IndexedOutput;
pub use evidence::Sample;
pub use learn::{Demand, Unclear, learn};
use regex::Regex;
use repeats::Repeats;
use spot::Locator;
pub use tokens::{Printed, Stream};

use super::process::Finished;
use super::transcript::plain;
use crate::game::Part;
use crate::stress::puzzle::RightAnswers;

pub struct AnswerFinder {
    /// The parts that are tested, in order.
    pub parts: Vec<Part>,
    method: Method,
    /// For each part that was found, the line that it was found on.
    pub examples: Vec<(Part, String)>,
}

enum Method {
    Pattern(Regex),
    Learnt { joins_groups: bool, locators: Vec<Vec<Locator>>, repeats: Vec<Repeats> },
}

impl AnswerFinder {
    /// The answer to each part. Locators that have always agreed may part ways on a new output, as
    /// when a line of debugging comes and goes; the solver then gets the benefit of the doubt. Of
    /// answers that it gives in several places, a wrong one counts.
    pub fn answers(&self, run: &Finished, right: &RightAnswers) -> Vec<Option<i128>> {
        let is_right = |nth: usize, got: &Option<i128>| {
            got.is_some_and(|got| right.accepts(self.parts[nth], got))
        };
        let best = |nth: usize, choices: Vec<Option<i128>>| {
            *choices.iter().find(|got| is_right(nth, got)).or(choices.first())?
        };
        let parts = 0..self.parts.len();
        match &self.method {
            Method::Pattern(pattern) => {
                let [out, error] = [&run.stdout, &run.stderr].map(|text| captures(pattern, text));
                let readings = [[out.as_slice(), &error].concat(), out];
                let choices = |nth| {
                    readings.iter().map(|numbers| self.nth_captured(nth, numbers, right)).collect()
                };
                parts.map(|nth| best(nth, choices(nth))).collect()
            }
            Method::Learnt { joins_groups, locators, repeats } => {
                let IndexedOutput { printed, index } = IndexedOutput::of(run, *joins_groups);
                let value = |locator| Some(printed.tokens[index.find(locator)?].value);
                let answer = |nth: usize| {
                    let answer = best(nth, locators[nth].iter().filter_map(value).collect());
                    let mut all = [answer].into_iter().chain(repeats[nth].values(&printed, &index));
                    all.find(|got| !is_right(nth, got)).unwrap_or(answer)
                };
                parts.map(answer).collect()
            }
        }
    }

    /// The last captures are the answers, unless there is one for every part of the puzzle.
    fn nth_captured(&self, nth: usize, numbers: &[i128], right: &RightAnswers) -> Option<i128> {
        let position = match numbers.len() == right.0.len() {
            true => self.parts[nth] as usize,
            false => numbers.len().saturating_sub(self.parts.len()) + nth,
        };
        numbers.get(position).copied()
    }
}

/// The number in each capture group of each match, or in each match if there is no group.
fn captures(pattern: &Regex, text: &str) -> Vec<i128> {
    let text = plain(text);
    let groups = pattern
        .captures_iter(&text)
        .flat_map(|found| found.iter().skip(found.len().min(2) - 1).flatten().collect::<Vec<_>>());
    groups.filter_map(|group| tokens::last_integer(group.as_str())).collect()
}
