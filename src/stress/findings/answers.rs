//! What a solver's wrong answers have in common.
//!
//! Some description fits almost any number. So each is also tried on answers paired with the wrong
//! games, and is told only if it fits the true pairs far more often than that.

use std::collections::{HashMap, HashSet};

use super::choose;
use crate::game::Part;
use crate::stress::lab::{Lab, Seen};
use crate::stress::mistake::NAMELY;
use crate::stress::puzzle::{Puzzle, RightAnswers};

/// How likely a description may be to have fitted so often by chance.
const MOST_CHANCE: f64 = 1e-4;

const LEAST_ANSWERS: usize = 3;

/// How many other answers each game is paired with.
const CONTROLS: usize = 3;

/// What a wrong answer is, the most telling first.
pub fn descriptions<P: Puzzle>(
    puzzle: &P,
    game: &P::Game,
    right: &RightAnswers,
    part: Part,
    answer: i128,
) -> Vec<String> {
    let expected = right.usual(part) as i128;
    let excess = answer.saturating_sub(expected);
    let others = P::PARTS.iter().filter(|&&other| other != part && right.accepts(other, answer));
    let mut found: Vec<_> = others.map(|other| format!("the right answer to {other}")).collect();
    let mut note = |holds: bool, words: String| found.extend(holds.then_some(words));
    note(answer == -expected, "the right answer, negated".to_owned());
    note(
        true,
        format!(
            "the right answer {} {}",
            if excess > 0 { "plus" } else { "less" },
            excess.unsigned_abs()
        ),
    );
    note(
        excess < 0 && excess % (1 << 16) == 0,
        "the right answer less a multiple of 65536".to_owned(),
    );
    note(
        answer > 0 && answer.checked_rem(expected) == Some(0),
        format!("{} times the right answer", answer / expected.max(1)),
    );
    found.extend(puzzle.descriptions(game, part, answer));
    let mut known = HashSet::new();
    found.retain(|words| known.insert(words.clone()));
    found
}

/// A statement about the wrong answers to a part, and the descriptions that it rests on.
pub fn describe<P: Puzzle>(
    lab: &Lab<P>,
    seen: &[Seen<P::Game>],
    part: Part,
) -> Option<(String, Vec<String>)> {
    let wrong_answer =
        |seen: &Seen<_>| seen.attempt.wrong().find(|answer| answer.part == part)?.got;
    let wrong: Vec<_> = seen.iter().filter_map(|seen| Some((seen, wrong_answer(seen)?))).collect();
    let count = wrong.len();
    if count < LEAST_ANSWERS {
        return None;
    }
    let repeated = wrong
        .iter()
        .map(|&(_, answer)| (wrong.iter().filter(|other| other.1 == answer).count(), answer))
        .max();
    let (repeats, constant) = repeated.filter(|&(repeats, _)| repeats >= LEAST_ANSWERS).unzip();
    if repeats == Some(count) {
        // A solver that gives up answers so for any reason, so this marks the bug only if it is the rule.
        return Some((
            format!("all {count} wrong answers are {}", constant?),
            Vec::from_iter((2 * count > seen.len()).then_some(constant?.to_string())),
        ));
    }

    let fits = |shift: usize| {
        let fit = |index: usize| {
            let Seen { game, attempt } = wrong[index].0;
            let answer = wrong[(index + shift) % count].1;
            match Some(answer) == constant {
                true if shift == 0 => vec![answer.to_string()],
                true => Vec::new(),
                false => descriptions(lab.judge.puzzle, game, &attempt.right, part, answer),
            }
        };
        (0..count).map(fit).collect::<Vec<_>>()
    };
    let mut by_chance = HashMap::<_, usize>::new();
    let shifts = 1..count.min(CONTROLS + 1);
    let controls = shifts.len() * count;
    shifts.flat_map(fits).flatten().for_each(|words| *by_chance.entry(words).or_default() += 1);
    let chance = |words: &String| {
        (by_chance.get(words).copied().unwrap_or(0) as f64 + 0.25) / (controls as f64 + 1.0)
    };

    // One bug may show in two ways, as a line with a wrong cell both wins early and fails to win.
    let mut untold = fits(0);
    let mut told = Vec::new();
    while let Some((words, fitting)) = commonest(&untold, chance).filter(|_| told.len() < 2) {
        untold.retain(|fits| !fits.contains(&words));
        told.push((words, fitting));
    }
    let statement = match &told[..] {
        _ if 2 * untold.len() > count => return Some((side(&wrong, part)?, Vec::new())),
        [(words, _)] if untold.is_empty() => format!("all {count} wrong answers are {words}"),
        [(words, fitting)] => format!("{fitting} of {count} wrong answers are {words}"),
        [(one, some), (other, more), ..] => {
            format!("of {count} wrong answers, {some} are {one}, and {more} more are {other}")
        }
        [] => return None,
    };
    let covers_the_failure =
        fits(0)[0].iter().any(|words| told.iter().any(|(told, _)| told == words));
    let descriptions = told
        .into_iter()
        .map(|(words, _)| words)
        .filter(|_| covers_the_failure && constant.is_none());
    Some((statement, descriptions.collect()))
}

/// The description that fits most answers beyond chance, and of those the most telling.
fn commonest(fits: &[Vec<String>], chance: impl Fn(&String) -> f64) -> Option<(String, usize)> {
    let mut counts = HashMap::<_, (usize, usize)>::new();
    for (rank, words) in fits.iter().flat_map(|fits| fits.iter().enumerate()) {
        let (count, ranks) = counts.entry(words).or_default();
        *count += 1;
        *ranks += rank;
    }
    let is_beyond_chance = |(words, (count, _)): &(&String, (usize, usize))| {
        *count >= LEAST_ANSWERS
            && choose(fits.len(), *count) * chance(words).powi(*count as i32) < MOST_CHANCE
    };
    let is_broad = |(words, _): &(&String, _)| !words.contains(NAMELY);
    let broad = counts
        .iter()
        .map(|(&words, &counted)| (words, counted))
        .filter(is_broad)
        .filter(is_beyond_chance);
    let (words, (count, _)) =
        broad.min_by_key(|&(words, (count, ranks))| (usize::MAX - count, ranks, words))?;
    let narrows = |other: &str| other.split_once(NAMELY).is_some_and(|(broad, _)| broad == words);
    let narrower: Vec<_> =
        counts.iter().filter(|(other, counted)| counted.0 == count && narrows(other)).collect();
    Some((if let [(only, _)] = narrower[..] { only.to_string() } else { words.clone() }, count))
}

/// That the wrong answers are all on one side of the right ones, if there are enough to say so.
fn side<G>(wrong: &[(&Seen<G>, i128)], part: Part) -> Option<String> {
    const LEAST: usize = 10;
    let count = wrong.len();
    let high = wrong
        .iter()
        .filter(|(seen, answer)| *answer > seen.attempt.right.usual(part) as i128)
        .count();
    let side = match high {
        _ if wrong.iter().all(|&(_, answer)| answer < 0) => "negative",
        0 if count >= LEAST => "too low",
        _ if count >= LEAST && high == count => "too high",
        _ => return None,
    };
    Some(format!("all {count} wrong answers are {side}"))
}
