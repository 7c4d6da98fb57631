//! Where a program prints its answers, and which parts it solves.
//!
//! dauber knows the right answers to a few trial games. `printed` finds the numbers in an output,
//! `place` says how one is found again, `candidate` notes what each place held, and `choice` gives
//! places to parts. The result is fixed before any game is judged, so a right number in some other
//! place earns nothing.

mod candidate;
mod choice;
mod pattern;
mod place;
mod printed;
#[cfg(test)]
mod tests;

pub use candidate::Shown;
use candidate::Survey;
pub use choice::Demand;
use pattern::Pattern;
use place::{Place, Yardstick};
use printed::{Label, Number, Shape};
pub use printed::{Notation, Printed, Stream};
use regex::Regex;

use super::referee::Referee;
use crate::game::Part;
use crate::stress::puzzle::RightAnswers;
use crate::stress::solver::Output;

/// Why the answers cannot be told from the output.
#[derive(Debug, PartialEq, Eq)]
pub enum Unclear {
    /// This line may or may not hold an answer to this part.
    MaybeAnswer(Part, String),
    /// Each of these lines could hold an answer, and none is right.
    Several(Vec<String>),
    /// The names say this part, but the answer is the other's.
    NamedOtherwise(Part),
    /// The pattern misses a right answer that is always printed.
    PatternMisses(Part),
    /// The pattern picks out so many numbers.
    PatternMatchesMany(usize),
}

pub struct AnswerReader {
    /// The parts that are tested, in order.
    pub parts: Vec<Part>,
    /// For each part that was found, the line that it was found on.
    pub examples: Vec<(Part, String)>,
    method: Method,
}

enum Method {
    Pattern(Pattern),
    Learnt(Learnt),
}

struct Learnt {
    notation: Notation,
    largest_working: i128,
    /// Those of the trial games' outputs.
    known_shapes: Vec<Shape>,
    /// For each part that is tested.
    places: Vec<Vec<Place>>,
    /// The shapes after a label that held only answers, so that any further score there is one too.
    answer_shapes: Vec<Shape>,
}

impl AnswerReader {
    /// Learns from what was `shown` for some games. `again` is a second output for the first of them.
    pub fn learn(
        referee: &dyn Referee,
        shown: &[Shown],
        again: Option<&Output>,
        demand: &Demand,
        pattern: Option<Regex>,
    ) -> Result<Self, Unclear> {
        if let Some(regex) = pattern {
            let (pattern, parts) = Pattern::learn(referee, regex, shown, demand)?;
            return Ok(Self { parts, examples: Vec::new(), method: Method::Pattern(pattern) });
        }
        let survey = Survey::new(referee, shown, again);
        let mut learnt = Learnt {
            notation: survey.notation,
            largest_working: shown[0].game.largest_working,
            known_shapes: survey.shapes.clone(),
            places: Vec::new(),
            answer_shapes: Vec::new(),
        };
        let mut parts = Vec::new();
        let mut examples = Vec::new();
        for (part, answers) in choice::choose(referee, &survey, demand)? {
            for answer in &answers {
                let shape = answer.place.shape;
                let mut of_shape =
                    survey.candidates.iter().filter(|found| found.place.shape == shape);
                let has_only_answers = of_shape.all(|found| {
                    found.list_end.is_none() && answers.iter().any(|answer| answer.overlaps(found))
                });
                if shape.label == Label::OnItsLine(part)
                    && has_only_answers
                    && !survey.restless_shapes.contains(&shape)
                {
                    learnt.answer_shapes.push(shape);
                }
            }
            parts.push(part);
            if let Some(answer) = answers.first() {
                examples.push((part, answer.line()));
            }
            learnt.places.push(answers.iter().map(|answer| answer.place.clone()).collect());
        }
        Ok(Self { parts, examples, method: Method::Learnt(learnt) })
    }

    /// The answer to each part. Of several answers to one part, a wrong one counts.
    pub fn answers(&self, output: &Output, right: &RightAnswers) -> Vec<Option<i128>> {
        match &self.method {
            Method::Pattern(pattern) => {
                self.parts.iter().map(|&part| pattern.answer(output, part, right)).collect()
            }
            Method::Learnt(learnt) => {
                let printed = Printed::of(output, learnt.notation);
                let parts = self.parts.iter().zip(&learnt.places);
                parts.map(|(&part, places)| learnt.answer(&printed, part, places, right)).collect()
            }
        }
    }
}

impl Learnt {
    fn answer(
        &self,
        printed: &Printed,
        part: Part,
        places: &[Place],
        right: &RightAnswers,
    ) -> Option<i128> {
        let is_right = |value| right.accepts(part, value);
        let yardstick = Yardstick { largest_working: self.largest_working, is_right: &is_right };
        let mut answers: Vec<&Number> =
            places.iter().filter_map(|place| place.read(printed, yardstick)).collect();
        answers.extend(printed.numbers.iter().filter(|number| {
            let is_repeat = self.answer_shapes.contains(&number.shape)
                && number.shape.label.part() == Some(part);
            is_repeat && yardstick.is_score(number)
        }));
        if answers.is_empty() {
            return self.on_new_lines(printed, part, right, yardstick)?.value;
        }
        answers.iter().find(|number| !yardstick.holds_right(number)).unwrap_or(&answers[0]).value
    }

    /// If a part's places are missing, it may be answered on a line that no trial game had.
    fn on_new_lines<'a>(
        &self,
        printed: &'a Printed,
        part: Part,
        right: &RightAnswers,
        yardstick: Yardstick,
    ) -> Option<&'a Number> {
        let has_parts = right.0.len() > 1;
        let mut new = printed.numbers.iter().filter(|number| {
            let is_other_answer = has_parts
                && !yardstick.holds_right(number)
                && number.value.is_some_and(|value| right.accepts(part.other(), value));
            !self.known_shapes.contains(&number.shape)
                && number.shape.label != Label::OnItsLine(part.other())
                && !is_other_answer
        });
        let right = new.clone().find(|number| yardstick.holds_right(number));
        right.or_else(|| {
            new.rfind(|number| number.shape.stream == Stream::Out && yardstick.is_score(number))
        })
    }
}
