//! What a solver's wrong answers have in common.
//!
//! Some description fits almost any number. So each is also tried on answers paired with the wrong
//! games, and is told only if it fits the true pairs far more often than that.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::fmt::{self, Display};

use super::choose;
use crate::game::Part;
use crate::stress::description::{Description, Notes};
use crate::stress::lab::Seen;
use crate::stress::puzzle::Puzzle;

/// How likely a description may be to have fitted so often by chance.
const MOST_CHANCE: f64 = 1e-4;
const LEAST_ANSWERS: usize = 3;

/// How many other answers each game is paired with.
const CONTROLS: usize = 3;

/// What is known of the wrong answers to one part.
pub struct WrongAnswers {
    count: usize,
    /// One description or two, each with how many further answers it fits.
    groups: Vec<(Description, usize)>,
    /// Whether an answer that fits is a sign of the bug that the first failure has.
    marks_the_bug: bool,
}

impl WrongAnswers {
    /// The descriptions of which one must fit the answer to a smaller game, if any must.
    pub fn signs(&self) -> impl Iterator<Item = &Description> {
        self.groups.iter().map(|(description, _)| description).filter(|_| self.marks_the_bug)
    }

    /// Counts a later wrong answer too. False if the descriptions no longer fit most of them.
    pub fn add<P: Puzzle>(
        &mut self,
        puzzle: &P,
        seen: &Seen<P::Game>,
        part: Part,
        answer: i128,
    ) -> bool {
        let mut fits = descriptions(puzzle, seen, part, answer);
        fits.push(Description::Constant(answer));
        fits.extend(sides(seen, part, answer));
        self.count += 1;
        let group = self.groups.iter_mut().find(|(description, _)| fits.contains(description));
        group.into_iter().for_each(|(_, fitted)| *fitted += 1);
        2 * self.groups.iter().map(|(_, fitted)| fitted).sum::<usize>() >= self.count
    }

    fn all(count: usize, description: Description, marks_the_bug: bool) -> Self {
        Self { count, groups: vec![(description, count)], marks_the_bug }
    }
}

impl Display for WrongAnswers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let count = self.count;
        match &self.groups[..] {
            [(one, some), (other, more)] => {
                write!(f, "of {count} wrong answers, {some} are {one}, and {more} more are {other}")
            }
            [(one, some)] if *some < count => {
                write!(f, "{some} of {count} wrong answers are {one}")
            }
            groups => write!(f, "all {count} wrong answers are {}", groups[0].0),
        }
    }
}

/// What a wrong answer to a game that was seen is, the most telling first.
pub fn descriptions<P: Puzzle>(
    puzzle: &P,
    seen: &Seen<P::Game>,
    part: Part,
    answer: i128,
) -> Vec<Description> {
    let (right, mut notes) = (&seen.attempt.right, Notes::default());
    let expected = right.usual(part) as i128;
    let excess = answer.saturating_sub(expected);
    for &other in P::PARTS.iter().filter(|&&other| other != part) {
        notes.note(right.accepts(other, answer), format_args!("the right answer to {other}"));
    }
    notes.note(answer == -expected, "the right answer, negated");
    let change = if excess > 0 { "plus" } else { "less" };
    notes.add(format_args!("the right answer {change} {}", excess.unsigned_abs()));
    notes.note(excess < 0 && excess % (1 << 16) == 0, "the right answer less a multiple of 65536");
    if answer > 0 && answer.checked_rem(expected) == Some(0) {
        notes.add(format_args!("{} times the right answer", answer / expected));
    }
    puzzle.descriptions(&seen.game, part, answer, &mut notes);
    let mut known = HashSet::new();
    notes.0.into_iter().filter(|description| known.insert(description.clone())).collect()
}

pub fn describe<P: Puzzle>(puzzle: &P, seen: &[Seen<P::Game>], part: Part) -> Option<WrongAnswers> {
    let wrong_answer =
        |seen: &Seen<_>| seen.attempt.wrong().find(|answer| answer.part == part)?.got;
    let wrong: Vec<_> = seen.iter().filter_map(|seen| Some((seen, wrong_answer(seen)?))).collect();
    let count = Some(wrong.len()).filter(|&count| count >= LEAST_ANSWERS)?;
    let repeats = |answer: i128| wrong.iter().filter(|other| other.1 == answer).count();
    let (most, commonest_answer) =
        wrong.iter().map(|&(_, answer)| (repeats(answer), answer)).max()?;
    let constant = (most >= LEAST_ANSWERS).then_some(commonest_answer);
    if most == count {
        // A solver that gives up answers so for any reason, so this marks the bug only if it is the rule.
        let is_the_rule = 2 * count > seen.len();
        return Some(WrongAnswers::all(
            count,
            Description::Constant(commonest_answer),
            is_the_rule,
        ));
    }

    // What fits each game, when it is paired with the answer to the game so many places on.
    let fits = |shift: usize| {
        let fit = |index: usize| match wrong[(index + shift) % count].1 {
            answer if Some(answer) != constant => {
                descriptions(puzzle, wrong[index].0, part, answer)
            }
            answer => Vec::from_iter((shift == 0).then_some(Description::Constant(answer))),
        };
        (0..count).map(fit).collect::<Vec<_>>()
    };
    let shifts = 1..count.min(CONTROLS + 1);
    let (controls, mut by_chance) = (shifts.len() * count, HashMap::<_, usize>::new());
    shifts.flat_map(fits).flatten().for_each(|fit| *by_chance.entry(fit).or_default() += 1);
    let chance = |description: &Description| {
        (by_chance.get(description).copied().unwrap_or(0) as f64 + 0.25) / (controls as f64 + 1.0)
    };

    // One bug may show in two ways, as a line with a wrong cell both wins early and fails to win.
    let (mut untold, mut groups) = (fits(0), Vec::new());
    let of_failure = untold[0].clone();
    while let Some(group) = commonest(&untold, chance).filter(|_| groups.len() < 2) {
        untold.retain(|fits| !fits.contains(&group.0));
        groups.push(group);
    }
    if 2 * untold.len() > count {
        return Some(WrongAnswers::all(count, common_side(&wrong, part)?, false));
    }
    let fits_failure = groups.iter().any(|(description, _)| of_failure.contains(description));
    Some(WrongAnswers { count, groups, marks_the_bug: fits_failure && constant.is_none() })
}

/// The description that fits most answers beyond chance, and of those the most telling.
fn commonest(
    fits: &[Vec<Description>],
    chance: impl Fn(&Description) -> f64,
) -> Option<(Description, usize)> {
    let mut counts = HashMap::<_, (usize, usize)>::new();
    for (rank, description) in fits.iter().flat_map(|fits| fits.iter().enumerate()) {
        let (count, ranks) = counts.entry(description).or_default();
        *count += 1;
        *ranks += rank;
    }
    let is_beyond_chance = |description, count| {
        count >= LEAST_ANSWERS
            && choose(fits.len(), count) * chance(description).powi(count as i32) < MOST_CHANCE
    };
    let (narrow, mut broad): (Vec<_>, Vec<_>) =
        counts.into_iter().partition(|(found, _)| matches!(found, Description::Narrow { .. }));
    broad.retain(|&(description, (count, _))| is_beyond_chance(description, count));
    let (best, (count, _)) =
        broad.into_iter().min_by_key(|&(found, (count, ranks))| (Reverse(count), ranks, found))?;
    let narrows = |found: &Description| matches!((found, best), (Description::Narrow { broad, .. }, Description::Broad(own)) if broad == own);
    let narrower: Vec<_> =
        narrow.iter().filter(|(found, fit)| fit.0 == count && narrows(found)).collect();
    Some((if let [(only, _)] = narrower[..] { only } else { best }.clone(), count))
}

/// The side of the right answers that the wrong ones are all on, if there are enough to say so.
fn common_side<G>(wrong: &[(&Seen<G>, i128)], part: Part) -> Option<Description> {
    const LEAST: usize = 10;
    let is_common = |side: &Description| {
        wrong.iter().all(|&(seen, answer)| sides(seen, part, answer).any(|own| own == *side))
    };
    let is_enough = wrong.len() >= LEAST || wrong.iter().all(|&(_, answer)| answer < 0);
    sides(wrong[0].0, part, wrong[0].1).find(is_common).filter(|_| is_enough)
}

/// Where a wrong answer lies, the most telling first.
fn sides<G>(
    seen: &Seen<G>,
    part: Part,
    answer: i128,
) -> impl Iterator<Item = Description> + use<G> {
    let side = if answer > seen.attempt.right.usual(part) as i128 { "too high" } else { "too low" };
    (answer < 0).then_some("negative").into_iter().chain([side]).map(|side| side.to_owned().into())
}
