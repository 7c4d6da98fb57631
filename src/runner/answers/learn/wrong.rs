//! Tells a wrong answer from the other numbers that a program prints.

use super::Learner;
use crate::game::Part;
use crate::runner::answers::evidence::Candidate;
use crate::runner::answers::spot::Locator;
use crate::runner::answers::tokens::Stream;
use crate::runner::words;

/// What a number beside one part's answer is to the other part.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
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
    fn suspects(&self) -> impl DoubleEndedIterator<Item = &'a Candidate> + use<'a, '_> {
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

    /// If no lone number is right, the last that look like scores are the answers.
    pub(super) fn take_wrong_answers(&mut self) {
        if self.chosen.iter().any(Option::is_some) {
            return;
        }
        let lists_winners =
            self.candidates.iter().any(|found| found.hits.iter().any(|&hits| hits > 0));
        let looks_right =
            |found: &&Candidate| found.is_score_like() && (found.is_a_score || !found.is_a_count());
        let mut last: Vec<_> = self.suspects().rev().filter(looks_right).collect();
        if last.is_empty() && !lists_winners {
            last = self.suspects().rev().filter(|found| !found.is_a_count()).collect();
        }
        let Some(&final_one) = last.first() else { return };
        match last.iter().find(|earlier| !earlier.overlaps(final_one)) {
            _ if self.parts.len() == 1 => self.chosen[0] = Some(final_one),
            Some(earlier) => self.chosen = [Some(earlier), Some(final_one)],
            None => self.chosen[self.part_of_only_answer(final_one) as usize] = Some(final_one),
        }
    }

    /// Goes by where a placeholder for the other part stands, then by names, and then by the game.
    fn part_of_only_answer(&self, answer: &Candidate) -> Part {
        let placeholder = self
            .suspects()
            .find(|found| found.is_placeholder() && found.is_bare() && !found.overlaps(answer));
        let by_place = placeholder
            .map(|found| if found.order() < answer.order() { Part::Two } else { Part::One });
        let suggested = words::suggested_part(&answer.token.before);
        by_place.or(self.named_part()).or(suggested).or(answer.nearer_part).unwrap_or(Part::One)
    }

    /// The `0` of `4512 0`, but not the `100` of `4512, 100 boards`.
    pub(super) fn take_wrong_answer_beside_the_other(&mut self) {
        let Some((part, answer)) =
            self.missing_part().filter(|(part, _)| !self.labels.contains(part))
        else {
            return;
        };
        let rated = self.suspects().map(|found| (self.likeness(found, part, answer), found));
        match rated
            .max_by_key(|&(likeness, found)| (likeness, found.is_a_score, found.is_score_like()))
        {
            Some((Likeness::Answer, found)) => self.chosen[part as usize] = Some(found),
            Some((Likeness::Doubtful, found)) => self.doubt = Some((part, found)),
            _ => {}
        }
    }

    /// If just one of two parts has a spot, the other part, and that spot.
    fn missing_part(&self) -> Option<(Part, &'a Candidate)> {
        match self.chosen {
            [Some(first), None] if self.parts.len() > 1 => Some((Part::Two, first)),
            [None, Some(last)] => Some((Part::One, last)),
            _ => None,
        }
    }

    /// How much a number is like a wrong answer to a part, beside the other part's `answer`.
    fn likeness(&self, found: &Candidate, part: Part, answer: &Candidate) -> Likeness {
        use Likeness::{Answer, Doubtful, Noise};

        let (token, words) = (&found.token, &found.token.before);
        let is_in_place = (found.order() > answer.order()) == (part == Part::Two);
        let is_suggested = words::suggested_part(words) == Some(part);
        let is_twin = token.line_shape == answer.token.line_shape
            && (found.is_bare() || *words == answer.token.before);
        let is_only_part = self.named_part() == Some(part.other());
        let is_repeat = found.values == answer.values;
        let is_some_score = found.is_a_score && found.is_score_like();
        let is_null = found.values.iter().all(Option::is_none);
        let rules = [
            // A solver may well say its one answer twice.
            (is_repeat, if is_suggested || is_twin && !is_only_part { Answer } else { Noise }),
            (is_some_score, if is_in_place || !is_only_part { Answer } else { Noise }),
            (found.is_a_count(), Noise),
            (found.is_score_like(), if is_in_place || is_suggested { Answer } else { Doubtful }),
            (!is_in_place && !is_suggested, Noise),
            // `print(main())` ends so, and so does `print(part2())` before that is written.
            (is_null && found.is_bare() && token.line_len == 1, Doubtful),
            (
                is_twin || is_suggested || found.is_bare() || words::announce_an_answer(words),
                Answer,
            ),
            (
                found.is_placeholder(),
                if token.line == answer.token.line { Answer } else { Doubtful },
            ),
        ];
        rules.into_iter().find_map(|(fits, likeness)| fits.then_some(likeness)).unwrap_or(Noise)
    }

    /// If one answer is at an end of a list of scores, the other end may be meant as the other answer.
    pub(super) fn doubt_other_end_of_a_list(&mut self) {
        let Some((part, listed)) = self.missing_part() else { return };
        if self.doubt.is_some() || listed.is_lone || listed.token.section.is_some() {
            return;
        }
        let is_end = |at: &Locator| at.is_end(part == Part::Two);
        let other_end = self.free().find(|found| {
            let (own, other) = (&found.token, &listed.token);
            let is_in_list =
                !found.is_lone && own.line_shape == other.line_shape && own.before == other.before;
            is_in_list
                && found.locators.iter().any(is_end)
                && (found.is_score_like() || found.is_placeholder())
        });
        self.doubt = other_end.map(|found| (part, found));
    }
}
