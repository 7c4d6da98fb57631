//! Names a solver's mistakes, by finding the simplest models that answer as the solver does.
//!
//! Many solvers have separate code for each part, so each failing part has its own candidates: the
//! models that no answer has contradicted. The solver gets the probes on which the simplest of those
//! go wrong in a new way, and those on which the candidates differ. A mistake is named only once it
//! has predicted several wrong answers, and only if no other explanation is as simple.

mod candidates;
mod conclusion;
mod probes;
mod replay;

use super::judge::Verdict;
use super::lab::{Lab, Seen};
use super::models::{Explanation, Models};
use super::puzzle::Puzzle;
use crate::fault::Fault;
use candidates::Suspects;
use conclusion::conclude;
use probes::{Probe, Probes};

/// `seen` starts with the failure, then has the first `probed` probes, and gains the further ones.
pub fn diagnose<P: Puzzle>(
    lab: &mut Lab<P>,
    models: &Models<P>,
    seen: &mut Vec<Seen<P::Game>>,
    probed: u64,
) -> Result<Option<Explanation>, Fault> {
    let failure = seen[0].attempt.clone();
    let is_wrong = failure.verdict == Verdict::Wrong;
    let (mut suspects, mut probes) = (Suspects::new(models), Probes::after(probed));
    let mut odd = Vec::new();
    loop {
        suspects.weigh(lab, seen, &odd);
        let is_hopeless = is_wrong && failure.wrong().any(|answer| !suspects.has_any(answer.part));
        if is_hopeless || !lab.is_open() {
            break;
        }
        let batch = probes.next_batch(lab, &suspects);
        match batch.first() {
            None => break,
            Some(Probe::Usual(_)) if odd.is_empty() => seen.extend(lab.run(probes.games(&batch))?),
            Some(_) => odd.extend(lab.run(probes.games(&batch))?),
        }
    }
    // Every candidate that is left has been weighed against the failure's answers. A crash may
    // have a cause of its own, and does not hide what the wrong answers show.
    Ok(conclude(&suspects).filter(|found| !is_wrong || found.covers(&failure)))
}
