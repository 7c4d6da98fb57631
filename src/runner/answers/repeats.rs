//! The further places at which a program answers a part, as when it has two versions of it.
//!
//! Each is checked on every game. What only looks like one stays noise: a number that is the same
//! for every game, as the example's answers are, and the other entries of a list of winners.

use std::collections::BTreeSet;

use super::evidence::{Candidate, IndexedOutput, SMALL};
use super::spot::{Index, Locator};
use super::tokens::{Printed, Stream, Token};
use crate::game::Part;
use crate::runner::words;

pub struct Repeats {
    part: Part,
    places: Vec<RepeatedAt>,
    /// The shapes of the lines that the samples had under the part's label.
    known_shapes: BTreeSet<u64>,
}

enum RepeatedAt {
    /// One of some lines that are alike, if there are as many of them as in the samples.
    Fixed([Locator; 2]),
    /// All lines of a kind under the part's label, however many, but for these constant numbers.
    Labelled { kind: Locator, constants: Vec<Option<i128>> },
}

/// What has been learnt of a program's output so far.
pub struct Evidence<'a> {
    pub candidates: &'a [Candidate],
    /// The output for each sample.
    pub outputs: &'a [IndexedOutput],
    /// How many boards a sample has.
    pub boards: usize,
    pub chosen: [Option<&'a Candidate>; 2],
    /// Whether a number is a step towards an answer.
    pub is_working: &'a dyn Fn(&Candidate) -> bool,
}

impl Repeats {
    pub fn learn(known: &Evidence, part: Part) -> Self {
        let mut places = Vec::new();
        if let Some(answer) = known.chosen[part as usize] {
            let is_own = |found: &&Candidate| {
                std::ptr::eq(*found, answer) || known.is_a_version(found, answer, part)
            };
            for found in known.candidates.iter().filter(is_own) {
                let kind = Locator::first_like(&found.token);
                if found.token.section == Some(part) && known.is_a_list(&kind, found, part) {
                    continue;
                }
                let is_everywhere = found.positions.iter().all(Option::is_some);
                let ends = Locator::both_ends(&found.locators).filter(|_| is_everywhere);
                places.extend(ends.filter(|_| !found.overlaps(answer)).map(RepeatedAt::Fixed));
                places.extend(known.labelled(kind, found, part));
            }
        }
        let tokens = known.outputs.iter().flat_map(|output| &output.printed.tokens);
        let labelled = tokens.filter(|token| token.section == Some(part));
        Self { part, places, known_shapes: labelled.map(|token| token.line_shape).collect() }
    }

    /// What an output holds at each of the places.
    pub fn values(&self, printed: &Printed, index: &Index) -> Vec<Option<i128>> {
        let value = |&position: &usize| printed.tokens[position].value;
        let at = |place: &RepeatedAt| match place {
            RepeatedAt::Fixed([from_start, from_end]) => {
                let position =
                    index.find(from_start).filter(|&at| index.find(from_end) == Some(at));
                position.iter().map(value).collect::<Vec<_>>()
            }
            RepeatedAt::Labelled { kind, constants } => index
                .all_like(kind)
                .iter()
                .map(value)
                .filter(|got| !constants.contains(got))
                .collect(),
        };
        let new = printed.tokens.iter().filter(|token| self.is_announced_anew(token));
        self.places.iter().flat_map(at).chain(new.map(|token| token.value)).collect()
    }

    /// `Part 2 (fast): 1924` in a form that no sample had, but not `Part 2 sum: 148`.
    fn is_announced_anew(&self, token: &Token) -> bool {
        let is_labelled = token.section == Some(self.part) && token.is_beside_label;
        let is_plain = token.line_len == 1 && token.after.is_empty() && token.stream == Stream::Out;
        let may_be_a_score = token.value.is_some_and(|value| value > SMALL);
        is_labelled
            && is_plain
            && may_be_a_score
            && !self.known_shapes.contains(&token.line_shape)
            && !words::name_another_figure(&token.before)
    }
}

impl Evidence<'_> {
    /// Whether a number besides a part's `answer` is meant as that answer too: it was right on some
    /// sample, or it is announced under the same label.
    fn is_a_version(&self, found: &Candidate, answer: &Candidate, part: Part) -> bool {
        let Token { before, section, is_beside_label, line_shape, .. } = &found.token;
        let is_twin = *line_shape == answer.token.line_shape && *before == answer.token.before;
        let is_announced = match is_beside_label {
            true => {
                let is_plain = is_twin || found.token.line_len == 1 && found.is_bare();
                found.is_a_score || is_plain && (found.is_score_like() || found.is_placeholder())
            }
            false => is_twin && found.is_a_score && found.hits.iter().all(|&hits| hits == 0),
        };
        let is_answer = found.hits[part as usize] > 0
            || *section == Some(part)
                && is_announced
                && (found.is_placeholder() || !found.is_constant());
        is_answer
            && found.is_lone
            && !self.is_noise(found, part)
            && (is_twin || !words::name_another_figure(before))
    }

    /// Whether a number changes from game to game, and is not meant as a part's answer.
    fn is_noise(&self, found: &Candidate, part: Part) -> bool {
        let is_others =
            self.chosen[part.other() as usize].is_some_and(|other| other.overlaps(found));
        let is_small = !found.is_constant() && !found.is_score_like() && !found.is_placeholder();
        let is_working = found.hits[part as usize] == 0 && (self.is_working)(found);
        is_others || is_small || is_working || !found.is_steady
    }

    /// Each sample's numbers on the lines of one kind.
    fn values(&self, kind: &Locator) -> Vec<Vec<Option<i128>>> {
        let of = |IndexedOutput { printed, index }: &IndexedOutput| {
            index.all_like(kind).iter().map(|&position| printed.tokens[position].value).collect()
        };
        self.outputs.iter().map(of).collect()
    }

    /// Whether some lines are a list that ends in a part's answer, or for part 1 starts with it.
    fn is_a_list(&self, kind: &Locator, found: &Candidate, part: Part) -> bool {
        const MORE_THAN_TWO_VERSIONS: usize = 3;
        let constants = constants(&self.values(kind));
        let count = |values: Vec<_>| {
            values
                .into_iter()
                .filter(|value| !constants.contains(value))
                .collect::<BTreeSet<_>>()
                .len()
        };
        let longest = self.values(kind).into_iter().map(count).max().unwrap_or(0);
        let is_right_at = |from_end: bool| {
            self.candidates.iter().any(|end| {
                end.hits[part as usize] > 0
                    && end.locators.iter().any(|at| at.is_like(kind) && at.is_end(from_end))
            })
        };
        let has_every_winner = !found.is_lone || longest + 1 >= self.boards;
        is_right_at(true) && (has_every_winner || longest >= MORE_THAN_TWO_VERSIONS)
            || part == Part::One && is_right_at(false) && has_every_winner
    }

    /// The lines like a candidate's, if they are under a part's label and have nothing but answers.
    fn labelled(&self, kind: Locator, found: &Candidate, part: Part) -> Option<RepeatedAt> {
        let mut alike = self
            .candidates
            .iter()
            .filter(|other| other.locators.iter().any(|at| at.is_like(&kind)));
        let is_labelled = found.token.section == Some(part) && found.token.is_beside_label;
        (is_labelled && !alike.any(|other| self.is_noise(other, part)))
            .then(|| RepeatedAt::Labelled { constants: constants(&self.values(&kind)), kind })
    }
}

/// The numbers that every sample has, but for those that stand for no answer.
fn constants(samples: &[Vec<Option<i128>>]) -> Vec<Option<i128>> {
    let is_constant = |value: &Option<i128>| {
        *value > Some(0) && samples.len() > 1 && samples.iter().all(|values| values.contains(value))
    };
    samples[0].iter().copied().filter(is_constant).collect()
}
