//! Gives each part its spot in a program's output. A false pass is worse than a refusal.
//!
//! The rules of [`Learner::RULES`] take turns. A part that none gives a spot is left untested.

mod wrong;

use regex::Regex;

use super::evidence::{Candidate, Sample, gather};
use super::repeats::{Evidence, Repeats};
use super::spot::Locator;
use super::tokens::{Printed, Stream};
use super::{AnswerFinder, Method, captures};
use crate::game::Part;
use crate::runner::process::Finished;
use crate::runner::transcript::plain;
use crate::runner::words::{self, NamedPart};
use crate::stress::puzzle::{Recognise, Shrink};

/// What the flags and the command say.
#[derive(Default)]
pub struct Demand {
    /// Exactly the parts to test.
    pub parts: Option<Vec<Part>>,
    pub named: Option<NamedPart>,
    pub pattern: Option<Regex>,
}

/// Why the answers cannot be told from the output.
#[derive(Debug, PartialEq, Eq)]
pub enum Unclear {
    /// This line may or may not hold an answer to this part.
    MaybeAnswer(Part, String),
    /// The names say this part, but the answer is the other's.
    NamedOtherwise(Part),
    /// The pattern misses a right answer that is always printed.
    PatternMisses(Part),
}

pub fn learn<P: Recognise + Shrink>(
    puzzle: &P,
    samples: &[Sample<P::Game>],
    again: Option<&Finished>,
    demand: &Demand,
) -> Result<AnswerFinder, Unclear> {
    if let Some(pattern) = &demand.pattern {
        return by_pattern::<P>(samples, pattern, demand);
    }
    let [apart, joined] = [false, true].map(|joins| gather(puzzle, samples, again, joins));
    let worth = |candidates: &[Candidate]| {
        let hits = |&part: &Part| candidates.iter().map(|found| found.hits[part as usize]).max();
        (
            P::PARTS.iter().filter_map(hits).sum::<usize>(),
            candidates.iter().filter(|found| found.is_a_score).count(),
        )
    };
    let joins_groups = worth(&joined.0) > worth(&apart.0);
    let (candidates, outputs) = if joins_groups { joined } else { apart };
    let line = |found: &Candidate| {
        let Finished { stdout, stderr, .. } = samples[found.sample].run;
        let text = plain(if found.token.stream == Stream::Out { stdout } else { stderr });
        text.lines().nth(found.token.line).unwrap_or_default().trim().to_owned()
    };

    let mut learner = Learner {
        parts: P::PARTS,
        candidates: &candidates,
        labels: outputs.iter().flat_map(|output| output.printed.labels.clone()).collect(),
        demand,
        chosen: [None; 2],
        doubt: None,
    };
    Learner::RULES.iter().for_each(|rule| rule(&mut learner));
    let parts = learner.parts_to_test(&line)?;
    let locators = |(nth, &part): (usize, &Part)| match learner.chosen[part as usize] {
        Some(found) => trusted_locators(found, part == P::PARTS[P::PARTS.len() - 1]),
        None if learner.labels.contains(&part) => vec![Locator::from_end(0, Some(part))],
        None if learner.chosen.iter().any(Option::is_some) => Vec::new(),
        None => vec![Locator::from_end(parts.len() - 1 - nth, None)],
    };
    let locators = parts.iter().enumerate().map(locators).collect();
    let examples = parts
        .iter()
        .filter_map(|&part| Some((part, line(learner.chosen[part as usize]?))))
        .collect();
    let known = Evidence {
        candidates: &candidates,
        outputs: &outputs,
        boards: P::dimensions(&samples[0].game.game)[0].1,
        chosen: learner.chosen,
        is_working: &|found| learner.is_working(found),
    };
    let repeats = parts.iter().map(|&part| Repeats::learn(&known, part)).collect();
    Ok(AnswerFinder { parts, method: Method::Learnt { joins_groups, locators, repeats }, examples })
}

/// If a solver prints a further number after its final answer, that one is its word on the matter.
fn trusted_locators(found: &Candidate, is_final_part: bool) -> Vec<Locator> {
    let mut locators = found.locators.clone();
    if is_final_part && locators.iter().any(Locator::counts_from_end) {
        locators.retain(Locator::counts_from_end);
    }
    locators
}

fn by_pattern<P: Recognise>(
    samples: &[Sample<P::Game>],
    pattern: &Regex,
    demand: &Demand,
) -> Result<AnswerFinder, Unclear> {
    let captured =
        |run: &Finished| [captures(pattern, &run.stdout), captures(pattern, &run.stderr)].concat();
    let is_sole = |&part: &Part| {
        samples.iter().all(|sample| captured(sample.run).len() == 1)
            && samples.iter().any(|sample| sample.game.right.accepts(part, captured(sample.run)[0]))
    };
    let sole = P::PARTS.iter().copied().find(is_sole).map(|part| match demand.named {
        Some(NamedPart::Label(named)) if P::PARTS.contains(&named) => vec![named],
        _ => vec![part],
    });
    let parts = demand.parts.clone().or(sole).unwrap_or_else(|| P::PARTS.to_vec());
    let finder =
        AnswerFinder { parts, method: Method::Pattern(pattern.clone()), examples: Vec::new() };
    let is_missed = |&(nth, &part): &(usize, &Part)| {
        samples.len() > 1
            && samples.iter().all(|Sample { game, run }| {
                let is_right = |got| game.right.accepts(part, got);
                !finder.answers(run, &game.right)[nth].is_some_and(is_right)
                    && Printed::of(run, false).values().any(is_right)
            })
    };
    match finder.parts.iter().enumerate().find(is_missed) {
        Some((_, &part)) => Err(Unclear::PatternMisses(part)),
        None => Ok(finder),
    }
}

struct Learner<'a> {
    parts: &'static [Part],
    candidates: &'a [Candidate],
    /// The parts that have a label.
    labels: Vec<Part>,
    demand: &'a Demand,
    chosen: [Option<&'a Candidate>; 2],
    /// A number that may or may not be meant as the answer to a part.
    doubt: Option<(Part, &'a Candidate)>,
}

impl<'a> Learner<'a> {
    /// The surest first. Each gives spots only to the parts that still have none.
    const RULES: [fn(&mut Self); 6] = [
        Self::take_what_is_labelled,
        Self::take_lone_right_answers,
        Self::take_wrong_answers,
        Self::take_wrong_answer_beside_the_other,
        Self::take_ends_of_a_list,
        Self::doubt_other_end_of_a_list,
    ];

    /// `Part 2: 0`, right or not. A puzzle of one part has no labels.
    fn take_what_is_labelled(&mut self) {
        self.labels.extend(self.labels_on_standard_error());
        self.labels.retain(|_| self.parts.len() > 1);
        self.fill(|learner, part| {
            learner.labels.contains(&part).then(|| learner.under_label(part))?
        });
    }

    /// `4512 1924`, but not those numbers in a list of every winner.
    fn take_lone_right_answers(&mut self) {
        self.fill(|learner, part| {
            learner.right_answer(part, |found| found.is_lone && learner.is_open_to(part, found))
        });
    }

    /// The first and the last of a list of every winner, unless a label says that the answer is elsewhere.
    fn take_ends_of_a_list(&mut self) {
        self.fill(|learner, part| {
            learner
                .right_answer(part, |found| learner.may_use_a_list(part) && found.ends_a_list(part))
        });
    }

    fn parts_to_test(&mut self, line: &dyn Fn(&Candidate) -> String) -> Result<Vec<Part>, Unclear> {
        let doubt = self.doubt.filter(|&(part, _)| self.chosen[part as usize].is_none());
        if let Some(parts) = self.demand.parts.clone() {
            self.meet_demand(&parts, doubt);
            return Ok(parts);
        }
        self.check_names()?;
        if let Some((part, found)) =
            doubt.filter(|(part, _)| self.named_part() != Some(part.other()))
        {
            return Err(Unclear::MaybeAnswer(part, line(found)));
        }
        let is_tested =
            |part: &Part| self.chosen[*part as usize].is_some() || self.labels.contains(part);
        let mut tested: Vec<_> = self.parts.iter().copied().filter(is_tested).collect();
        if let Some(named) = self.named_part().filter(|named| !tested.contains(named)) {
            tested = vec![named];
            self.meet_demand(&tested, None);
        }
        Ok(if tested.is_empty() { self.parts.to_vec() } else { tested })
    }

    /// Compilers quote code on standard error, so a label there binds only a likely answer just
    /// after it, and only if standard output does not have that part's answer.
    fn labels_on_standard_error(&self) -> Vec<Part> {
        let is_answer = |found: &&Candidate| {
            let is_first = found.token.column == 0 && found.token.before.is_empty();
            let is_likely =
                found.is_a_score || is_first && (found.is_placeholder() || found.is_score_like());
            found.token.stream == Stream::Error
                && found.token.is_beside_label
                && found.is_steady
                && is_likely
        };
        let is_on_output = |part: &Part| {
            let has_hits =
                |found: &Candidate| found.hits.get(*part as usize).is_some_and(|&hits| hits > 0);
            self.candidates
                .iter()
                .any(|found| found.token.stream == Stream::Out && found.is_lone && has_hits(found))
        };
        let labels =
            self.candidates.iter().filter(is_answer).filter_map(|found| found.token.section);
        labels.filter(|part| !is_on_output(part)).collect()
    }

    /// Gives each part that has no spot yet the one that `find` finds.
    fn fill(&mut self, find: impl Fn(&Self, Part) -> Option<&'a Candidate>) {
        for &part in self.parts {
            self.chosen[part as usize] = self.chosen[part as usize].or_else(|| find(self, part));
        }
    }

    /// The candidates that no part has taken, in the order of the output.
    fn free(&self) -> impl DoubleEndedIterator<Item = &'a Candidate> + use<'a> {
        let chosen = self.chosen;
        self.candidates
            .iter()
            .filter(move |found| !chosen.iter().flatten().any(|taken| taken.overlaps(found)))
    }

    fn named_part(&self) -> Option<Part> {
        let (NamedPart::Label(part) | NamedPart::Hint(part)) = self.demand.named?;
        (self.parts.len() > 1).then_some(part)
    }

    /// A labelled part with nothing under its label may not take the number beside the other's label.
    fn is_open_to(&self, part: Part, found: &Candidate) -> bool {
        !(self.labels.contains(&part)
            && found.token.is_beside_label
            && found.token.section != Some(part))
    }

    /// Whether a list of winners may stand for a part. Its label forbids that, unless the label
    /// only points into the list, as in `Part 2: the last winner is board 46`.
    fn may_use_a_list(&self, part: Part) -> bool {
        let points = |found: &Candidate| {
            found.token.section == Some(part)
                && !found.is_bare()
                && !found.is_score_like()
                && found.workings_of.contains(&part)
        };
        let is_demanded = self.demand.parts.as_ref().is_some_and(|parts| parts.contains(&part));
        match self.labels.contains(&part) {
            true => self.candidates.iter().any(points),
            false => is_demanded || self.named_part().is_none_or(|named| named == part),
        }
    }

    fn right_answer(
        &self,
        part: Part,
        is_eligible: impl Fn(&Candidate) -> bool,
    ) -> Option<&'a Candidate> {
        let eligible =
            self.free().filter(|found| found.hits[part as usize] > 0 && is_eligible(found));
        // A solver that is seldom right where it announces its answer is not saved by its debugging.
        eligible.max_by_key(|found| {
            (
                found.is_lone,
                found.token.stream == Stream::Out,
                found.token.is_beside_label,
                found.hits[part as usize],
                !words::name_another_figure(&found.token.before),
            )
        })
    }

    /// Whatever follows a part's label is its answer, right or not.
    fn under_label(&self, part: Part) -> Option<&'a Candidate> {
        let is_under = |found: &Candidate| found.token.section == Some(part);
        let right = self.right_answer(part, is_under);
        let is_worth = |found: &&Candidate| {
            is_under(found) && found.is_lone && found.is_steady && !self.is_working(found)
        };
        let is_announced = |found: &Candidate| {
            let is_own = found.token.is_beside_label && !found.is_a_count() && !found.is_background;
            is_own && (found.is_score_like() || found.is_bare())
        };
        let likeliest = self.free().filter(is_worth).max_by_key(|found| {
            (
                is_announced(found),
                found.is_score_like(),
                !found.is_background,
                found.token.is_beside_label,
            )
        });
        let outranks_right = |found: &&Candidate| match right {
            Some(right) if right.is_lone => {
                !right.token.is_beside_label && is_announced(found) && found.is_a_score
            }
            Some(_) => {
                let is_other_answer = || found.hits[part.other() as usize] > 0;
                is_announced(found)
                    || found.is_score_like() && !found.is_a_count() && !is_other_answer()
            }
            // The other part's answer may simply come next, with no label of its own.
            None => found.token.is_beside_label || found.is_score_like() || found.is_placeholder(),
        };
        let last_listed = || self.free().rfind(|found| is_under(found) && found.is_score_like());
        likeliest.filter(outranks_right).or(right).or_else(last_listed)
    }

    /// A part that must be tested takes a doubtful number, or else the only answer that there is.
    fn meet_demand(&mut self, parts: &[Part], doubt: Option<(Part, &'a Candidate)>) {
        if let [part] = *parts
            && self.chosen[part as usize].is_none()
            && !self.labels.contains(&part)
        {
            self.chosen[part as usize] = self.chosen[part.other() as usize].take();
        }
        if let Some((part, found)) = doubt {
            self.chosen[part as usize] = self.chosen[part as usize].or(Some(found));
        }
    }

    /// Refuses where names that do not bind, or that contradict each other, are against the answers.
    fn check_names(&self) -> Result<(), Unclear> {
        let suggested = self.chosen.map(|found| words::suggested_part(&found?.token.before));
        if suggested == [Some(Part::Two), Some(Part::One)] && self.labels.is_empty() {
            return Err(Unclear::NamedOtherwise(Part::One));
        }
        let Some(named) = self.named_part().filter(|&named| self.chosen[named as usize].is_none())
        else {
            return Ok(());
        };
        let answers_other =
            self.chosen[named.other() as usize].is_some() && !self.labels.contains(&named);
        let is_binding =
            self.demand.named == Some(NamedPart::Label(named)) && self.labels.is_empty();
        if answers_other && !is_binding { Err(Unclear::NamedOtherwise(named)) } else { Ok(()) }
    }
}
