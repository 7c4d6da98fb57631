//! Tells a wrong answer from the other numbers that a program prints.

use super::{Learner, other};
use crate::cli::program::answers::evidence::Candidate;
use crate::cli::program::answers::tokens::Stream;
use crate::cli::program::words;
use crate::game::Part;

/// What a number beside one part's answer is to the other part.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Noise,
    Doubtful,
    Answer,
}

impl<'a> Learner<'a> {
    /// Whether it is a factor of another number, or a step towards an answer that was found.
    pub(super) fn is_working(&self, found: &Candidate) -> bool {
        let is_printed =
            |&part: &Part| self.candidates.iter().any(|answer| answer.hits[part as usize] > 0);
        let is_factor =
            self.candidates.iter().any(|product| product.is_lone && found.is_factor_of(product));
        !found.is_placeholder() && (is_factor || found.workings_of.iter().any(is_printed))
    }

    /// The lone numbers that may be wrong answers.
    pub(super) fn suspects(&self) -> impl DoubleEndedIterator<Item = &'a Candidate> + use<'a, '_> {
        let has_stdout = self
            .candidates
            .iter()
            .any(|found| found.token.stream == Stream::Out && found.is_score_like());
        self.free().filter(move |found| {
            let is_heard = found.token.stream == Stream::Out || !has_stdout && found.is_a_score;
            let is_timing = words::announce_a_time(&found.token.before) && !found.is_score_like();
            found.is_lone
                && found.is_steady
                && is_heard
                && !is_timing
                && !found.is_background
                && !self.is_working(found)
        })
    }

    /// No lone number is right, so the last that look like scores are the answers.
    pub(super) fn take_wrong_answers(&mut self) {
        let lists_winners =
            self.candidates.iter().any(|found| found.hits.iter().any(|&hits| hits > 0));
        let looks_right =
            |found: &&Candidate| found.is_score_like() && (found.is_a_score || !found.is_a_count());
        let mut last: Vec<_> = self.suspects().rev().filter(looks_right).collect();
        if last.is_empty() && !lists_winners {
            last = self.suspects().rev().filter(|found| !found.is_a_count()).collect();
        }
        let Some(&final_one) = last.first() else { return };
        match last
            .iter()
            .find(|earlier| !earlier.overlaps(final_one))
            .filter(|_| self.parts.len() > 1)
        {
            Some(earlier) => self.chosen = [Some(earlier), Some(final_one)],
            None if self.parts.len() == 1 => self.chosen[0] = Some(final_one),
            None => {
                let placeholder = self.suspects().find(|found| {
                    found.is_placeholder() && found.is_bare() && !found.overlaps(final_one)
                });
                let by_place = placeholder.map(|found| {
                    if found.order() < final_one.order() { Part::Two } else { Part::One }
                });
                let suggested = words::suggested_part(&final_one.token.before);
                let part = by_place.or(self.named_part()).or(suggested).or(final_one.nearer_part);
                self.chosen[part.unwrap_or(Part::One) as usize] = Some(final_one);
            }
        }
    }

    /// The number that is most like a wrong answer to a part, when only the other part has a spot.
    pub(super) fn wrong_beside_the_other(&self, part: Part) -> Option<(Likeness, &'a Candidate)> {
        let answer =
            self.chosen[other(part) as usize].filter(|_| self.chosen[part as usize].is_none())?;
        let rated = self.suspects().map(|found| (self.likeness(found, part, answer), found));
        rated.max_by_key(|&(likeness, found)| (likeness, found.is_a_score, found.is_score_like()))
    }

    pub(super) fn likeness(&self, found: &Candidate, part: Part, answer: &Candidate) -> Likeness {
        let words = &found.token.before;
        let is_in_place = (found.order() > answer.order()) == (part == Part::Two);
        let is_twin = found.token.line_shape == answer.token.line_shape
            && (found.is_bare() || *words == answer.token.before);
        let is_suggested = words::suggested_part(words) == Some(part);
        let is_announced =
            is_twin || is_suggested || found.is_bare() || words::announce_an_answer(words);
        let is_only_part = self.named_part() == Some(other(part));
        let is_stray_null = found.values.iter().all(Option::is_none)
            && found.is_bare()
            && found.token.line_len == 1;
        if found.values == answer.values {
            // A solver may well say its one answer twice.
            if is_suggested || is_twin && !is_only_part {
                Likeness::Answer
            } else {
                Likeness::Noise
            }
        } else if found.is_a_score && found.is_score_like() {
            if is_only_part && !is_in_place { Likeness::Noise } else { Likeness::Answer }
        } else if found.is_a_count() {
            Likeness::Noise
        } else if found.is_score_like() {
            if is_in_place || is_suggested { Likeness::Answer } else { Likeness::Doubtful }
        } else if !is_in_place && !is_suggested {
            Likeness::Noise
        } else if is_stray_null {
            // `print(main())` ends so, and so does `print(part2())` before that is written.
            Likeness::Doubtful
        } else if is_announced || found.is_placeholder() && found.token.line == answer.token.line {
            Likeness::Answer
        } else if found.is_placeholder() {
            Likeness::Doubtful
        } else {
            Likeness::Noise
        }
    }

    /// If one answer is at an end of a list of scores, the other end may be meant as the other answer.
    pub(super) fn other_end_of_list(&self) -> Option<(Part, &'a Candidate)> {
        let (part, listed) = match self.chosen {
            [Some(first), None] => (Part::Two, first),
            [None, Some(last)] => (Part::One, last),
            _ => return None,
        };
        let is_end = |found: &&Candidate| {
            let is_alike = (found.token.line_shape, &found.token.before)
                == (listed.token.line_shape, &listed.token.before);
            is_alike
                && found
                    .locators
                    .iter()
                    .any(|at| at.depth() == 0 && at.counts_from_end() == (part == Part::Two))
        };
        let is_list = self.parts.len() > 1 && !listed.is_lone && listed.token.section.is_none();
        let mut ends = self.free().filter(is_end).filter(|found| is_list && !found.is_lone);
        ends.find(|found| found.is_score_like() || found.is_placeholder())
            .map(|found| (part, found))
    }
}
