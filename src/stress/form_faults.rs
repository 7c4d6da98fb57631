//! Faults of form: the solver plays the game well, but trips on how its text is written.
//!
//! These are tried before any model, since they imitate models: a final newline can cost a board.

use super::form::Form;
use super::judge::{Attempt, Verdict};
use super::lab::{Lab, Seen};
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
    let failing = lab.form;
    let cures = cures(failing);
    let changed = |set: &[Cure]| set.iter().fold(failing, |form, cure| (cure.change)(form));
    let singles: Vec<Vec<Cure>> = cures.iter().map(|&cure| vec![cure]).collect();
    let mut pairs: Vec<Vec<Cure>> = cures
        .iter()
        .enumerate()
        .flat_map(|(index, &one)| cures[..index].iter().map(move |&other| vec![other, one]))
        .collect();
    pairs.extend((cures.len() > 2).then(|| cures.clone()));
    let sets = [singles, pairs].concat();
    let rewritten =
        sets.iter().map(|set| TestGame { text: changed(set).apply(&test.text), ..test.clone() });
    let results = lab.run_tests(rewritten.collect())?;
    let result = |set: &[Cure]| {
        results.iter().find(|(_, form)| *form == changed(set)).map(|(seen, _)| &seen.attempt)
    };
    let helpful =
        || sets.iter().filter(|set| result(set).is_some_and(|attempt| is_better(attempt, failure)));
    let Some(set) =
        helpful().find(|set| result(set).is_some_and(Attempt::has_passed)).or(helpful().next())
    else {
        return Ok(None);
    };

    let cured = changed(set);
    let fresh = (0..FRESH_GAMES).filter_map(|number| lab.judge.puzzle.probe(number));
    let both: Vec<_> = fresh.flat_map(|game| [(game.clone(), failing), (game, cured)]).collect();
    let fresh = lab.run_in_forms(both)?;
    let in_form = |wanted| {
        fresh
            .iter()
            .filter(move |(_, form)| *form == wanted)
            .map(|(Seen { attempt, .. }, _)| attempt)
    };
    // A change of form that loses the solver a board may hide another bug by luck.
    if in_form(failing).zip(in_form(cured)).any(|(before, after)| is_better(before, after)) {
        return Ok(None);
    }
    let pairs = 1 + in_form(cured).count();
    let helped = 1 + in_form(failing)
        .zip(in_form(cured))
        .filter(|(before, after)| is_better(after, before))
        .count();
    let conditions: Vec<_> = set.iter().map(|cure| cure.condition).collect();
    let statement = format!(
        "it does worse when {}, on {helped} of {pairs} games that were written both ways",
        listed(&conditions, "or")
    );
    let mut mistakes: Vec<_> = set.iter().filter_map(|cure| cure.mistake).collect();
    mistakes.sort();
    let diagnosis = (!mistakes.is_empty()).then_some(Diagnosis { mistakes, details: Vec::new() });
    Ok(Some((diagnosis, Finding { part: None, statement })))
}
