//! Which places hold the answers to which parts. The manual gives this rule in six sentences.
//!
//! A refusal is always better than a false verdict.

use super::Unclear;
use super::candidate::{Candidate, Survey};
use super::place::End;
use super::printed::{Label, Stream};
use crate::game::Part;
use crate::runner::referee::Referee;
use crate::runner::words::{self, NamedPart};

/// No draw is larger, so a number up to this is not held against the hypotheses.
const SMALL: i128 = 120;

type Found<'a> = Vec<&'a Candidate<'a>>;

/// What the flags and the command say of the parts.
#[derive(Default)]
pub struct Demand {
    /// Exactly the parts to test.
    pub parts: Option<Vec<Part>>,
    pub named: Option<NamedPart>,
}

/// The parts to test, each with its places. A part with none has printed no answer so far.
pub fn choose<'a>(
    referee: &'a dyn Referee,
    survey: &'a Survey<'a>,
    demand: &'a Demand,
) -> Result<Vec<(Part, Found<'a>)>, Unclear> {
    let mut choice = Choice { referee, survey, demand, answers: [Vec::new(), Vec::new()] };
    let parts = referee.parts();
    for &part in parts {
        choice.answers[part as usize] = choice.under_label(part);
    }
    for part in choice.unanswered() {
        let open = choice.free().filter(|found| choice.is_open_to(part, found));
        choice.answers[part as usize] = right_places(open.collect(), part);
    }
    choice.share_twins();
    choice.take_wrong_answers()?;
    for part in choice.unanswered() {
        choice.answers[part as usize] = choice.list_end(part)?.into_iter().collect();
    }
    let tested = choice.parts_to_test()?;
    Ok(tested.into_iter().map(|part| (part, choice.answers[part as usize].clone())).collect())
}

/// The lone places that held a part's right answer on some trial game.
fn right_places(mut places: Found<'_>, part: Part) -> Found<'_> {
    places.retain(|found| found.list_end.is_none() && found.hits(part) > 0);
    if places.iter().any(|found| !found.is_another_figure()) {
        places.retain(|found| !found.is_another_figure());
    }
    let mut distinct: Found = Vec::new();
    for found in places {
        match distinct.iter_mut().find(|kept| kept.overlaps(found)) {
            Some(kept) if found.hits(part) > kept.hits(part) => *kept = found,
            Some(_) => {}
            None => distinct.push(found),
        }
    }
    distinct
}

struct Choice<'a> {
    referee: &'a dyn Referee,
    survey: &'a Survey<'a>,
    demand: &'a Demand,
    answers: [Found<'a>; 2],
}

impl<'a> Choice<'a> {
    /// The candidates that no part has taken, in the order of the output.
    fn free(&self) -> impl DoubleEndedIterator<Item = &'a Candidate<'a>> {
        let is_taken =
            |found: &Candidate| self.answers.iter().flatten().any(|taken| taken.overlaps(found));
        self.survey.candidates.iter().filter(move |found| !is_taken(found))
    }

    fn unanswered(&self) -> Vec<Part> {
        let parts = self.referee.parts().iter().copied();
        parts.filter(|&part| self.answers[part as usize].is_empty()).collect()
    }

    /// Compilers quote code on standard error, so a label there counts only before a likely answer.
    fn is_labelled(&self, part: Part) -> bool {
        let is_on_standard_error = |found: &Candidate| {
            let is_likely = found.is_score
                || (found.is_placeholder() && found.number().words_before.is_empty());
            found.label() == Label::OnItsLine(part) && is_likely
        };
        self.survey.labels.contains(&part)
            || self.survey.candidates.iter().any(is_on_standard_error)
    }

    /// Of two labelled parts, neither may take the number beside the other's label.
    fn is_open_to(&self, part: Part, found: &Candidate) -> bool {
        !(self.is_labelled(part) && found.label() == Label::OnItsLine(part.other()))
    }

    /// The part that the user means, if the flags or the command name just one.
    fn meant_part(&self) -> Option<Part> {
        match (self.demand.parts.as_deref(), self.demand.named) {
            (Some(&[part]), _) => Some(part),
            (None, Some(NamedPart::Surely(part) | NamedPart::Perhaps(part)))
                if self.referee.parts().len() > 1 =>
            {
                Some(part)
            }
            _ => None,
        }
    }

    /// Whatever follows a part's label is its answer, right or not.
    fn under_label(&self, part: Part) -> Found<'a> {
        if !self.is_labelled(part) {
            return Vec::new();
        }
        let all = self.survey.candidates.iter().filter(|found| found.label().part() == Some(part));
        let (lone, list_ends): (Found, Found) = all.partition(|found| found.list_end.is_none());
        let is_on_line = |found: &Candidate| found.label() == Label::OnItsLine(part);
        let is_bare = |found: &Candidate| {
            is_on_line(found)
                && found.number().words_before.is_empty()
                && found.number().word_after.is_empty()
        };

        let mut answers = right_places(lone.clone(), part);
        let has_right_place = !answers.is_empty();
        // Some people print both answers under one label.
        let is_other_answer = |found: &Candidate| {
            has_right_place && !self.is_labelled(part.other()) && found.hits(part.other()) > 0
        };
        for &found in &lone {
            let is_answer = (found.is_score && !found.is_another_figure())
                || (found.is_placeholder() && is_bare(found));
            let is_known = answers.iter().any(|known| known.overlaps(found));
            let is_repeat = found.hits(part.other()) == 0
                && answers.iter().any(|known| known.is_printed_like(found));
            if (is_on_line(found) || is_repeat) && is_answer && !is_known && !is_other_answer(found)
            {
                answers.push(found);
            }
        }
        if !answers.is_empty() {
            return answers;
        }

        let is_likely = |found: &&&Candidate| {
            let may_be_other_answer =
                found.hits(part.other()) > 0 && list_ends.iter().any(|end| end.hits(part) > 0);
            (found.is_score || found.is_placeholder())
                && !found.is_another_figure()
                && !may_be_other_answer
        };
        let end_on_line = list_ends
            .iter()
            .find(|found| is_on_line(found) && found.list_end == Some(end_for(part)));
        let end_below = || {
            let ends = list_ends.iter().filter(|found| !is_on_line(found));
            ends.max_by_key(|found| (found.hits(part), found.list_end == Some(end_for(part))))
        };
        let likeliest = end_on_line
            .or_else(|| lone.iter().rfind(is_likely))
            .or_else(end_below)
            .or_else(|| {
                lone.iter().rfind(|found| is_bare(found) || (is_on_line(found) && found.is_score))
            })
            .or_else(|| lone.iter().rfind(|found| self.is_predicted(found, part)))
            .or_else(|| lone.iter().rfind(|found| self.is_worded_like_other_answer(found, part)));
        likeliest.copied().into_iter().collect()
    }

    /// `Result: 190` under one label is an answer, if `Result: 56334` is under the other.
    fn is_worded_like_other_answer(&self, found: &Candidate, part: Part) -> bool {
        let words = &found.number().words_before;
        self.survey.candidates.iter().any(|other| {
            other.is_score
                && other.label().part() == Some(part.other())
                && other.number().words_before == *words
        }) && !found.is_constant
            && !words.is_empty()
    }

    /// Two bare lines with the same right answer are one for each part, and so one is wrong.
    fn share_twins(&mut self) {
        let &[missing] = self.unanswered().as_slice() else { return };
        let &[first, second] = self.answers[missing.other() as usize].as_slice() else { return };
        let is_bare = |found: &Candidate| {
            found.label() == Label::None && found.number().words_before.is_empty()
        };
        if is_bare(first)
            && is_bare(second)
            && first.has_same_values(second)
            && self.meant_part().is_none()
        {
            self.answers = [vec![first], vec![second]];
        }
    }

    /// Whether some one hypothesis gives all that a place held.
    fn is_predicted(&self, found: &Candidate, part: Part) -> bool {
        let values = found.values();
        !found.is_constant
            && values.iter().any(|(_, value)| value.unsigned_abs() > SMALL.unsigned_abs())
            && self.referee.predicts(part, &values)
    }

    /// Whether a 0, a `None` or a fixed score is printed just as an answer is, or is called the first
    /// or the last.
    fn stands_for_an_answer(&self, found: &Candidate, part: Part) -> bool {
        let number = found.number();
        let is_like = |answer: &&Candidate| {
            let other = answer.number();
            let is_in_order = (other.position < number.position) == (part == Part::Two);
            let is_beside = other.shape.stream == number.shape.stream && other.line == number.line;
            let is_alike = answer.is_printed_like(found);
            is_in_order && (is_alike || (is_beside && number.words_before.is_empty()))
        };
        let others = &self.answers[part.other() as usize];
        let is_in_place =
            words::suggested_part(&number.words_before) == Some(part) || others.iter().any(is_like);
        if found.is_placeholder() {
            return is_in_place || (others.is_empty() && number.shape.stream == Stream::Out);
        }
        let is_example =
            number.value.is_some_and(|value| self.referee.example_answers().contains(&value));
        is_in_place && found.is_large && !is_example
    }

    /// The unlabelled numbers that could be a wrong answer to one of some parts.
    fn wrong_answers(&self, parts: &[Part]) -> Found<'a> {
        let has_no_answer = parts.len() == self.referee.parts().len();
        let mut distinct: Found = Vec::new();
        // Beside answers on standard output, a number on standard error is likelier a process's id.
        let has_scores_out = self
            .survey
            .candidates
            .iter()
            .any(|found| found.is_score && found.place.shape.stream == Stream::Out);
        for found in self.free().filter(|found| found.list_end.is_none()) {
            let is_aside = has_scores_out && found.place.shape.stream == Stream::Error;
            let could_answer = |&part: &Part| {
                // A sum may be a wrong answer, but beside a right one it is only a working.
                let is_wrong_answer = (found.is_score && !is_aside)
                    || self.stands_for_an_answer(found, part)
                    || ((found.is_score || has_no_answer) && self.is_predicted(found, part));
                is_wrong_answer && !matches!(found.label(), Label::OnItsLine(_))
            };
            let is_repeat = distinct.iter().any(|kept| {
                kept.overlaps(found) || (found.is_score && kept.has_same_values(found))
            });
            if !found.is_another_figure() && !is_repeat && parts.iter().any(could_answer) {
                distinct.push(found);
            }
        }
        if distinct.len() > parts.len() && distinct.iter().any(|found| found.is_score) {
            distinct.retain(|found| found.is_score);
        }
        let is_predicted =
            |found: &&Candidate| parts.iter().any(|&part| self.is_predicted(found, part));
        if distinct.len() > parts.len() && distinct.iter().any(is_predicted) {
            distinct.retain(is_predicted);
        }
        distinct
    }

    /// Gives the parts that have no answer yet the numbers that are as large as scores.
    fn take_wrong_answers(&mut self) -> Result<(), Unclear> {
        let mut parts = self.unanswered();
        if parts.len() < self.referee.parts().len() {
            parts.retain(|&part| self.meant_part() != Some(part.other()));
        }
        let found = self.wrong_answers(&parts);
        let pairs = match (&parts[..], &found[..]) {
            ([], _) | (_, []) => return Ok(()),
            (&[part], &[found]) => vec![(part, found)],
            (_, &[found]) => vec![(self.part_of_lone_answer(found), found)],
            (&[one, two], &[first, second]) => vec![(one, first), (two, second)],
            (_, found) => {
                return Err(Unclear::Several(found.iter().map(|found| found.line()).collect()));
            }
        };
        for &(part, found) in &pairs {
            if self.demand.parts.is_none() && self.is_doubtful(found, part) {
                return Err(Unclear::MaybeAnswer(part, found.line()));
            }
        }
        for (part, found) in pairs {
            self.answers[part as usize].push(found);
        }
        Ok(())
    }

    fn part_of_lone_answer(&self, found: &Candidate) -> Part {
        let mut predicted =
            self.referee.parts().iter().filter(|&&part| self.is_predicted(found, part));
        let only_predicted = predicted.next().copied().filter(|_| predicted.next().is_none());
        let nearest = || self.referee.nearest_part(&found.values());
        let suggested = words::suggested_part(&found.number().words_before);
        self.meant_part().or(suggested).or(only_predicted).unwrap_or_else(nearest)
    }

    /// Whether a number that would fail a part may as well be something else.
    fn is_doubtful(&self, found: &Candidate, part: Part) -> bool {
        let number = found.number();
        if words::suggested_part(&number.words_before) == Some(part)
            || self.is_predicted(found, part)
        {
            return false;
        }
        let others = &self.answers[part.other() as usize];
        let is_out_of_order = others
            .iter()
            .any(|other| (other.number().position < number.position) != (part == Part::Two));
        // Python prints this for a function that has printed its answer, and returns nothing.
        let is_stray_none =
            number.value.is_none() && others.iter().any(|other| other.number().line != number.line);
        let has_right_list =
            self.free().any(|end| end.list_end.is_some() && end.is_mostly_right(part));
        is_out_of_order || is_stray_none || has_right_list
    }

    /// The end of a list of winners that stands for a part.
    fn list_end(&self, part: Part) -> Result<Option<&'a Candidate<'a>>, Unclear> {
        let ends: Found = self
            .free()
            .filter(|found| found.list_end.is_some() && self.is_open_to(part, found))
            .collect();
        // A label with no number has left its answer out, but `the winner is board 46` points into the list.
        let has_empty_label =
            self.is_labelled(part) && self.free().all(|found| found.label().part() != Some(part));
        if has_empty_label || self.meant_part() == Some(part.other()) {
            return Ok(None);
        }
        let best = ends.iter().copied().max_by_key(|found| found.hits(part));
        let others = &self.answers[part.other() as usize];
        let has_announced = others.iter().any(|other| other.list_end.is_none());
        if let Some(best) = best
            .filter(|best| best.is_mostly_right(part) || (best.hits(part) > 0 && !has_announced))
        {
            return Ok(Some(best));
        }

        let candidates = || self.survey.candidates.iter().filter(|found| found.list_end.is_some());
        let right_for_other = candidates().find(|found| found.hits(part.other()) > 0);
        let mut likely = ends
            .into_iter()
            .filter(|found| found.list_end == Some(end_for(part)) && !found.is_another_figure());
        match right_for_other {
            // A list that ends in the one answer that it is meant for may start anywhere.
            Some(other) if other.list_end == Some(End::Last) && self.demand.parts.is_none() => {
                Ok(None)
            }
            Some(other) => match likely.find(|found| found.place.shape == other.place.shape) {
                Some(found) if has_announced && self.demand.parts.is_none() => {
                    Err(Unclear::MaybeAnswer(part, found.line()))
                }
                found => Ok(found),
            },
            None if has_announced => Ok(None),
            None => match likely.collect::<Found>()[..] {
                [] => Ok(None),
                [found] => Ok(Some(found)),
                ref several => {
                    Err(Unclear::Several(several.iter().map(|found| found.line()).collect()))
                }
            },
        }
    }

    fn parts_to_test(&mut self) -> Result<Vec<Part>, Unclear> {
        let is_answered = |part: Part| !self.answers[part as usize].is_empty();
        let all = self.referee.parts();
        let mut tested: Vec<Part> = all
            .iter()
            .copied()
            .filter(|&part| is_answered(part) || self.is_labelled(part))
            .collect();
        if self.demand.parts.is_none() {
            self.check_words()?;
        }
        if let Some(meant) = self.meant_part().filter(|meant| !tested.contains(meant)) {
            // The only answer that there is, is then meant for that part.
            let is_certain = self.demand.parts.is_some()
                || (self.demand.named == Some(NamedPart::Surely(meant))
                    && !self.is_labelled(meant.other()));
            if !is_certain && is_answered(meant.other()) {
                return Err(Unclear::NamedOtherwise(meant));
            }
            self.answers[meant as usize] =
                std::mem::take(&mut self.answers[meant.other() as usize]);
            tested = vec![meant];
        }
        Ok(match &self.demand.parts {
            Some(parts) => parts.clone(),
            None if tested.is_empty() => all.to_vec(),
            None => tested,
        })
    }

    /// Refuses `first 1924, last 4512`, where the words are against the answers.
    fn check_words(&self) -> Result<(), Unclear> {
        let is_called_other = |part: Part| {
            let suggested =
                |found: &&Candidate| words::suggested_part(&found.number().words_before);
            !self.is_labelled(part)
                && self.answers[part as usize].first().and_then(suggested) == Some(part.other())
        };
        if is_called_other(Part::One) && is_called_other(Part::Two) {
            return Err(Unclear::NamedOtherwise(Part::One));
        }
        Ok(())
    }
}

/// The end of a list of winners that answers a part.
fn end_for(part: Part) -> End {
    match part {
        Part::One => End::First,
        Part::Two => End::Last,
    }
}
