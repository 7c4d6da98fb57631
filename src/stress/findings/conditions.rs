//! When a solver fails: a condition that every failing game meets, and no passing one.
//!
//! The conditions that all failing games share are suspects. Games are cheap and runs are dear, so
//! games are sifted from a large pool: some that meet the chief suspect and as few others as can be,
//! and some that meet as many others as can be, but not that one.

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Display};

use rayon::prelude::*;

use super::{Symptom, choose};
use crate::fault::Fault;
use crate::game::Part;
use crate::stress::description::Notes;
use crate::stress::judge::Verdict;
use crate::stress::lab::{Lab, Seen};
use crate::stress::puzzle::Puzzle;

/// The pool is these probes, or fewer if they would have more cells than this between them.
const POOL: std::ops::Range<u64> = 1000..1420;
const POOL_CELLS: usize = 2_000_000;

/// How many games are run for a condition, and how many against it.
const EACH_WAY: usize = 4;

/// With fewer failures than this, several suspects are tried at once to get more.
const ENOUGH_FAILURES: usize = 4;

/// How likely it may be that chance put every failure among the games that meet a condition.
const MOST_CHANCE: f64 = 1e-3;

/// A statement about a game, as seen from a part.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Condition {
    pub part: Part,
    words: String,
}

/// How often the solver has a symptom, and when.
pub struct Failures {
    symptom: Symptom,
    failing: usize,
    passing: usize,
    /// What every failing game meets, and how many of the passing games do too.
    pub only_when: Option<(Condition, usize)>,
    /// Whether the part of that condition has to be named.
    names_part: bool,
}

impl Failures {
    /// Counts a later game too, and withdraws the condition if that no longer tells.
    pub fn add<P: Puzzle>(&mut self, puzzle: &P, seen: &Seen<P::Game>) {
        let Some(has_failed) = self.symptom.is_in(&seen.attempt) else { return };
        *if has_failed { &mut self.failing } else { &mut self.passing } += 1;
        self.only_when.take_if(|(condition, passes)| {
            let is_met = conditions(puzzle, &seen.game, &[condition.part]).contains(condition);
            *passes += usize::from(is_met && !has_failed);
            has_failed && !is_met || *passes > self.failing / 2
        });
    }
}

impl Display for Failures {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { failing, passing, .. } = *self;
        let share = |passes| match passes {
            0 => format!("all {failing}"),
            _ => format!("{failing} of {}", failing + passes),
        };
        let fails = match self.symptom {
            Symptom::WrongAnswer(_) => "it is wrong",
            Symptom::Verdict(Verdict::Crash) => "it crashes",
            Symptom::Verdict(Verdict::Timeout) => "it hangs",
            Symptom::Verdict(_) => "an answer is missing",
        };
        let Some((Condition { part, words }, passes)) = &self.only_when else {
            return write!(f, "{fails} on {} games tried", share(passing));
        };
        let scope = if self.names_part { format!(", for {part},") } else { String::new() };
        let (such, others) = (share(*passes), passing - passes);
        write!(
            f,
            "{fails} only when{scope} {words}: on {such} such games, and on none of {others} others"
        )
    }
}

/// Fresh games that have not been run, each with the conditions that it meets.
pub struct Pool<'a, P: Puzzle> {
    puzzle: &'a P,
    games: Option<Vec<(P::Game, HashSet<Condition>)>>,
}

impl<'a, P: Puzzle> Pool<'a, P> {
    pub fn new(puzzle: &'a P) -> Self {
        Self { puzzle, games: None }
    }

    fn games(&mut self, lab: &Lab<P>) -> &mut Vec<(P::Game, HashSet<Condition>)> {
        let puzzle = self.puzzle;
        self.games.get_or_insert_with(|| {
            let cost = POOL
                .clone()
                .find_map(|number| puzzle.probe(number))
                .map_or(1, |game| P::cost(&game));
            let numbers: Vec<_> = POOL.take(POOL_CELLS / cost).collect();
            let make = |&number: &u64| {
                let game = puzzle.probe(number).filter(|_| !lab.deadline.is_late())?;
                let met = conditions(puzzle, &game, P::PARTS).into_iter().collect();
                Some((game, met))
            };
            lab.workers.install(|| numbers.par_iter().filter_map(make).collect())
        })
    }

    /// Takes out the game that `worth` rates highest. Games that it does not rate stay.
    fn take(
        &mut self,
        lab: &Lab<P>,
        worth: impl Fn(&HashSet<Condition>) -> Option<i64>,
    ) -> Option<P::Game> {
        let games = self.games(lab);
        let (_, index) = games
            .iter()
            .enumerate()
            .filter_map(|(index, (_, met))| Some((worth(met)?, index)))
            .max()?;
        Some(games.remove(index).0)
    }
}

/// The conditions that a game meets, as seen from some parts.
pub fn conditions<P: Puzzle>(puzzle: &P, game: &P::Game, parts: &[Part]) -> Vec<Condition> {
    let of_part = |&part: &Part| {
        let mut notes = Notes::default();
        puzzle.conditions(game, part, &mut notes);
        notes.0.into_iter().map(move |words| Condition { part, words })
    };
    parts.iter().flat_map(of_part).collect()
}

/// The games seen so far, sorted by a symptom.
struct Sorted {
    failing: usize,
    passing: usize,
    /// What every failing game meets, with how many passing games do too, the fewest first.
    suspects: Vec<(Condition, usize)>,
}

impl Sorted {
    fn new<P: Puzzle>(puzzle: &P, seen: &[Seen<P::Game>], symptom: Symptom) -> Self {
        let parts = match &symptom {
            Symptom::WrongAnswer(part) => std::slice::from_ref(part),
            Symptom::Verdict(_) => P::PARTS,
        };
        let mut counts = HashMap::<_, [usize; 2]>::new();
        let mut totals = [0, 0];
        for (seen, has_failed) in
            seen.iter().filter_map(|seen| Some((seen, symptom.is_in(&seen.attempt)?)))
        {
            totals[usize::from(has_failed)] += 1;
            for condition in
                conditions(puzzle, &seen.game, parts).into_iter().collect::<HashSet<_>>()
            {
                counts.entry(condition).or_default()[usize::from(has_failed)] += 1;
            }
        }
        let [passing, failing] = totals;
        let shared = conditions(puzzle, &seen[0].game, parts).into_iter().filter_map(|condition| {
            let &[passes, fails] = counts.get(&condition)?;
            (fails == failing && passes < passing).then_some((condition, passes))
        });
        let mut suspects: Vec<_> = shared.collect();
        suspects.sort_by_key(|&(_, passes)| passes);
        Self { failing, passing, suspects }
    }

    /// How much a game has in common with the failing ones. What passing games have too counts for little.
    fn likeness(&self, met: &HashSet<Condition>) -> i64 {
        let shared = self.suspects.iter().filter(|(suspect, _)| met.contains(suspect));
        shared.map(|(_, passes)| 1000 / (1 + *passes as i64).pow(2)).sum()
    }
}

/// Runs experiments, and gives the condition that held on the latest games made for and against it.
pub fn search<P: Puzzle>(
    lab: &mut Lab<P>,
    seen: &mut Vec<Seen<P::Game>>,
    pool: &mut Pool<P>,
    symptom: Symptom,
) -> Result<Option<Condition>, Fault> {
    let puzzle = lab.judge.puzzle;
    let mut tested = None;
    loop {
        let sorted = Sorted::new(puzzle, seen, symptom);
        let Some((chief, _)) = sorted.suspects.first() else { return Ok(None) };
        if tested.as_ref() == Some(chief) {
            return Ok(tested);
        }
        let mut games = Vec::new();
        if sorted.failing < ENOUGH_FAILURES {
            for (suspect, _) in sorted.suspects.iter().take(EACH_WAY) {
                games.extend(
                    pool.take(lab, |met| met.contains(suspect).then(|| sorted.likeness(met))),
                );
            }
        } else if lab.runs_left >= 2 * EACH_WAY {
            for _ in 0..EACH_WAY {
                games.extend(
                    pool.take(lab, |met| met.contains(chief).then(|| -sorted.likeness(met))),
                );
                games.extend(
                    pool.take(lab, |met| (!met.contains(chief)).then(|| sorted.likeness(met))),
                );
            }
            tested = (games.len() > EACH_WAY + 1).then(|| chief.clone());
        }
        let results = if lab.is_open() { lab.run(games)? } else { Vec::new() };
        if results.is_empty() {
            return Ok(None);
        }
        seen.extend(results);
    }
}

/// What the games seen show of a symptom, if there are enough of them or the `tested` condition tells.
pub fn weigh<P: Puzzle>(
    puzzle: &P,
    seen: &[Seen<P::Game>],
    symptom: Symptom,
    tested: Option<Condition>,
) -> Option<Failures> {
    let Sorted { failing, passing, suspects } = Sorted::new(puzzle, seen, symptom);
    // One that many passing games meet too may only go along with the true cause.
    let is_telling = |&(_, passes): &(Condition, usize)| {
        let chance = choose(failing + passes, failing) / choose(failing + passing, failing);
        let most_chance = if passes == 0 { MOST_CHANCE } else { MOST_CHANCE / 1000.0 };
        passing - passes >= EACH_WAY && passes <= failing / 2 && chance < most_chance
    };
    let held = suspects.into_iter().find(|(suspect, _)| Some(suspect) == tested.as_ref());
    let only_when = held.filter(is_telling);
    let names_part = matches!(symptom, Symptom::Verdict(_)) && P::PARTS.len() > 1;
    (only_when.is_some() || failing + passing > 2 * EACH_WAY).then_some(Failures {
        symptom,
        failing,
        passing,
        only_when,
        names_part,
    })
}
