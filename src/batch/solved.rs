//! What one input of a batch comes to.

use std::path::PathBuf;

use super::expect::{Difference, KnownAnswers};
use super::inputs::walk::{Input, Origin};
use super::triage::foreign;
use crate::fault::Fault;
use crate::game::{FileSolver, Scored, Status};

/// The result for one input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solved<Outcome> {
    /// The path as it was given, or as the walk came to it.
    pub path: PathBuf,
    /// What became of it.
    pub status: Status,
    /// How the game ends, or why the input has no answer.
    pub outcome: Result<Outcome, Fault>,
    /// How it stands to its known answers.
    pub comparison: Comparison,
}

/// How an input stands to its known answers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Comparison {
    /// No comparison was asked for, or the input has no answer to compare.
    NotMade,
    /// The game has no known answer.
    NothingKnown,
    /// The game has the answers that it should.
    Agrees,
    /// The game has other answers.
    Differs(Vec<Difference>),
    /// The input has known answers, but is no game.
    NotAGame,
}

impl<Outcome: Scored> Solved<Outcome> {
    /// `start` is as much of the input as was read at first.
    pub(super) fn new<S: FileSolver>(
        input: Input,
        start: &[u8],
        outcome: Result<Outcome, Fault>,
        answers: Option<&KnownAnswers>,
        solver: &S,
    ) -> Self {
        let layout = solver.layout();
        let known = answers.map_or(Ok(None), |answers| answers.of(&input.path, layout));
        let has_own_answers = outcome.is_err()
            && matches!(known, Ok(Some(_)))
            && answers.is_some_and(|answers| answers.are_meant_for(&input, S::DATE));
        let outcome = outcome.map_err(|fault| match has_own_answers {
            true => fault,
            false => foreign::excuse(&fault, &input, start, S::DATE).unwrap_or(fault),
        });
        let (status, outcome, comparison) = match (outcome, known) {
            (Ok(game), Ok(None)) if answers.is_none() => {
                (game.status(), Ok(game), Comparison::NotMade)
            }
            (Ok(game), Ok(None)) => (game.status(), Ok(game), Comparison::NothingKnown),
            (Ok(game), Ok(Some(known))) => match known.differences(layout, &game) {
                none if none.is_empty() => (game.status(), Ok(game), Comparison::Agrees),
                differences => (Status::Mismatch, Ok(game), Comparison::Differs(differences)),
            },
            (Err(fault), _) if fault.is_not_a_game() && has_own_answers => {
                (Status::Mismatch, Err(fault), Comparison::NotAGame)
            }
            (Err(fault), _) if fault.is_not_a_game() && matches!(input.origin, Origin::Walked) => {
                (Status::Skipped, Err(fault), Comparison::NotMade)
            }
            (Err(fault), _) | (_, Err(fault)) => (Status::Error, Err(fault), Comparison::NotMade),
        };
        Self { path: input.path, status, outcome, comparison }
    }
}
