//! Faults of form: the solver plays the game well, but trips on how its text is written.
//!
//! These are tried before any model, since they imitate models: a final newline can cost a board.

use super::form::Form;
use super::judge::{Attempt, Verdict};
use super::lab::Lab;
use super::puzzle::{Mistake, Puzzle};
use super::report::{Diagnosis, Finding};
use super::solver::TestGame;
use crate::fault::Fault;
use crate::text::listed;

/// How many fresh games are played in both forms.
const FRESH_GAMES: u64 = 3;

/// One change of form that may cure a solver.
#[derive(Clone, Copy)]
struct Cure {
    /// What the failing form has, and the mistake that is named for that.
    condition: &'static str,
    mistake: Option<Mistake>,
    change: fn(Form) -> Form,
}

fn cures(form: Form) -> Vec<Cure> {
    let cure = |condition, name, advice, change| Cure {
        condition,
        mistake: Some(Mistake { name, advice }),
        change,
    };
    let newline = |form: Form| Form { lacks_final_newline: !form.lacks_final_newline, ..form };
    let line_ends = |form: Form| Form { has_crlf: !form.has_crlf, ..form };
    let bom = form.has_bom.then(|| {
        let advice = "It trips on the byte-order mark that an editor has put before the first draw. Save the file without one, or strip it.";
        cure("the file starts with a byte-order mark", "bom", advice, |form| Form { has_bom: false, ..form })
    });
    let newline = match form.lacks_final_newline {
        true => Cure { condition: "the file has no final newline", mistake: None, change: newline },
        false => {
            let advice = "It trips on the newline that ends a downloaded input. Trim the input before splitting it.";
            cure("the file ends with a newline", "final_newline", advice, newline)
        }
    };
    let line_ends = match form.has_crlf {
        true => {
            let advice = "It trips on the line ends of Windows. Split lines in a way that allows for a carriage return.";
            cure("lines end in CRLF", "crlf", advice, line_ends)
        }
        false => {
            let advice = "It needs the line ends of Windows, which a downloaded input does not have. Split lines in a way that takes both.";
            cure("lines end in LF alone", "needs_crlf", advice, line_ends)
        }
    };
    bom.into_iter().chain([newline, line_ends]).collect()
}

/// Whether one attempt is plainly better than another.
fn is_better(attempt: &Attempt, than: &Attempt) -> bool {
    let has_answered =
        |attempt: &Attempt| matches!(attempt.verdict, Verdict::Pass | Verdict::Wrong);
    let wrong = |attempt: &Attempt| attempt.wrong().count();
    attempt.has_passed() && !than.has_passed()
        || has_answered(attempt) && wrong(attempt) < wrong(than)
}

/// What is found if the failing game, written in another form, is solved.
pub fn find<P: Puzzle>(
    lab: &mut Lab<P>,
    test: &TestGame<P::Game>,
    failure: &Attempt,
) -> Result<Option<(Option<Diagnosis>, Finding)>, Fault> {
    let Some(cures) = least_that_helps(lab, test, failure)? else { return Ok(None) };
    let fresh = play_both_ways(lab, cured(lab.form, &cures))?;
    // A change of form that loses the solver a board may hide another bug by luck.
    if fresh.iter().any(|(before, after)| is_better(before, after)) {
        return Ok(None);
    }
    let helped = 1 + fresh.iter().filter(|(before, after)| is_better(after, before)).count();
    let conditions: Vec<_> = cures.iter().map(|cure| cure.condition).collect();
    let statement = format!(
        "it does worse when {}, on {helped} of {} games that were written both ways",
        listed(&conditions, "or"),
        1 + fresh.len()
    );
    let mut mistakes: Vec<_> = cures.iter().filter_map(|cure| cure.mistake).collect();
    mistakes.sort();
    let diagnosis = (!mistakes.is_empty()).then_some(Diagnosis { mistakes, details: Vec::new() });
    Ok(Some((diagnosis, Finding { part: None, statement })))
}

fn cured(form: Form, cures: &[Cure]) -> Form {
    cures.iter().fold(form, |form, cure| (cure.change)(form))
}

/// The fewest cures with which the failing game passes, or else with which it goes better.
fn least_that_helps<P: Puzzle>(
    lab: &mut Lab<P>,
    test: &TestGame<P::Game>,
    failure: &Attempt,
) -> Result<Option<Vec<Cure>>, Fault> {
    let failing = lab.form;
    let mut sets = vec![Vec::new()];
    for cure in cures(failing) {
        sets.extend(sets.clone().into_iter().map(|set| [set, vec![cure]].concat()));
    }
    sets.remove(0);
    sets.sort_by_key(Vec::len);
    let rewrite =
        |set: &Vec<Cure>| TestGame { text: cured(failing, set).apply(&test.text), ..test.clone() };
    let results = lab.run_tests(sets.iter().map(rewrite).collect())?;
    let helpful = sets.into_iter().filter_map(|set| {
        let (seen, _) = results.iter().find(|(_, form)| *form == cured(failing, &set))?;
        is_better(&seen.attempt, failure).then_some((set, seen.attempt.has_passed()))
    });
    Ok(helpful.min_by_key(|&(_, has_passed)| !has_passed).map(|(set, _)| set))
}

/// How the solver does on fresh games, in the failing form and in another.
fn play_both_ways<P: Puzzle>(
    lab: &mut Lab<P>,
    other: Form,
) -> Result<Vec<(Attempt, Attempt)>, Fault> {
    let failing = lab.form;
    let fresh = (0..FRESH_GAMES).filter_map(|number| lab.judge.puzzle.probe(number));
    let both: Vec<_> = fresh.flat_map(|game| [(game.clone(), failing), (game, other)]).collect();
    let results = lab.run_in_forms(both)?;
    let in_form = |wanted| {
        let written_so = results.iter().filter(move |(_, form)| *form == wanted);
        written_so.map(|(seen, _)| seen.attempt.clone())
    };
    Ok(in_form(failing).zip(in_form(other)).collect())
}
