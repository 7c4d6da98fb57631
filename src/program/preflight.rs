//! Before a solver is blamed, checks on a few plain games that it gets them and is being understood.

use super::answers::{self, pattern_for};
use super::{Program, transcript};
use crate::game::{Part, Puzzle};
use crate::output::error::CommandError;
use crate::stress::{Attempt, Judge, TestGame, Verdict};

const GAMES: u64 = 3;

/// How programs say that a file or an argument is not there.
const COMPLAINTS: [&str; 9] = [
    "no such file",
    "not found",
    "notfound",
    "enoent",
    "cannot find",
    "cannot open",
    "can't open",
    "could not open",
    "usage",
];

pub const OTHER_ROUTES: &str = "If it opens a fixed path, give that same path to --input-name; if it \
    takes a path, put {} in the command; leave both out for standard input.";

/// Says whether the solver fails the plain games only for their final newline.
pub fn check<P: Puzzle>(puzzle: &P, program: &Program) -> Result<bool, CommandError> {
    let judge = Judge { puzzle, solver: program };
    let games: Vec<_> = (0..GAMES).filter_map(|number| puzzle.plain(number, None)).collect();
    let mut attempts = try_plain(&judge, &games)?;
    if !is_reading::<P>(&attempts) && program.launcher.copy_scripts(true) {
        match try_plain(&judge, &games)? {
            with_copies if is_reading::<P>(&with_copies) => attempts = with_copies,
            _ => _ = program.launcher.copy_scripts(false),
        }
    }
    if attempts.len() < 2 || attempts.iter().any(Attempt::has_passed) {
        return Ok(false);
    }
    let whole = &attempts[0];
    let advice = misplaced_answers::<P>(program, &attempts)
        .or_else(|| unread_input::<P>(program, &attempts));
    if let Some(advice) = advice {
        let output = transcript::excerpt(&whole.run.stdout, &whole.run.stderr);
        return Err(CommandError::Usage(format!("{advice}\n{}", output.trim_end())));
    }
    let Some(mut trimmed) = TestGame::new(puzzle, games[0].clone()) else { return Ok(false) };
    trimmed.text = trimmed.text.trim_ascii_end().to_vec();
    Ok(judge.judge(&trimmed, &|| false)?.wrong().count() < whole.wrong().count())
}

/// Whether the right answer to a part is anywhere in what it printed.
pub fn prints(attempt: &Attempt, part: Part) -> bool {
    let streams = [&attempt.run.stdout, &attempt.run.stderr];
    streams
        .into_iter()
        .flat_map(|text| answers::integers(text))
        .any(|number| attempt.right.accepts(part, number))
}

/// Stops at a pass, which settles it, and at a timeout, which is too slow to repeat.
fn try_plain<P: Puzzle>(judge: &Judge<P>, games: &[P::Game]) -> Result<Vec<Attempt>, CommandError> {
    let mut attempts: Vec<Attempt> = Vec::new();
    for game in games {
        attempts.extend(judge.attempt(game, &|| false)?);
        if attempts
            .last()
            .is_some_and(|last| matches!(last.verdict, Verdict::Pass | Verdict::Timeout))
        {
            break;
        }
    }
    Ok(attempts)
}

/// Whether anything that the solver prints shows that it has seen the games.
fn is_reading<P: Puzzle>(attempts: &[Attempt]) -> bool {
    let knows = |attempt: &Attempt| P::PARTS.iter().copied().any(|part| prints(attempt, part));
    attempts.iter().any(|attempt| {
        attempt.verdict == Verdict::Pass || attempt.run.answers != attempts[0].run.answers
    }) || attempts.iter().all(knows)
}

/// Advice for a solver that prints right answers where they are not looked for.
fn misplaced_answers<P: Puzzle>(program: &Program, attempts: &[Attempt]) -> Option<String> {
    let always = |holds: &dyn Fn(&Attempt) -> bool| attempts.iter().all(holds);
    let printed: Vec<Part> =
        P::PARTS.iter().copied().filter(|&part| always(&|attempt| prints(attempt, part))).collect();
    let is_read = |part: Part| {
        always(&|a| a.answers.iter().any(|answer| answer.part == part && answer.is_right()))
    };
    let numbers = |attempt: &Attempt| answers::integers(&attempt.run.stdout);

    if let [part] = printed[..]
        && program.parts != [part]
        && always(&|a| numbers(a).last().is_some_and(|&last| a.right.accepts(part, last)))
        // One of two answers that is right, and in its place, leaves the other simply wrong.
        && !(is_read(part) && always(&|a| numbers(a).len() == program.parts.len()))
    {
        let part = part as usize + 1;
        return Some(format!(
            "the solver prints the right answer to part {part} only. If that is all it solves, use \
             --part {part}; otherwise pick out its answers with --pattern."
        ));
    }
    let (first, asked) =
        (&attempts[0], printed.into_iter().filter(|part| program.parts.contains(part)));
    asked.clone().any(|part| !is_read(part) || always(&|a| a.verdict == Verdict::NoAnswer)).then(|| {
        let on_stdout = asked.clone().all(|part| numbers(first).into_iter().any(|number| first.right.accepts(part, number)));
        let place = if on_stdout { "not as its last numbers, in order" } else { "on standard error" };
        let text = format!("{}\n{}", first.run.stdout, first.run.stderr);
        let example = pattern_for(&text, asked.map(|part| first.right.usual(part)));
        let one_part = if program.parts.len() > 1 { " If it solves one part, use --part as well." } else { "" };
        format!("the solver prints right answers, but {place}. Pick them out with --pattern, such as --pattern '{example}'.{one_part}")
    })
}

/// Advice for a solver that never sees the game.
fn unread_input<P: Puzzle>(program: &Program, attempts: &[Attempt]) -> Option<String> {
    let (first, route) = (&attempts[0], program.launcher.route());
    let has_answers =
        first.run.answers.iter().any(Option::is_some) && first.verdict != Verdict::Crash;
    if has_answers && !is_reading::<P>(attempts) {
        return attempts.iter().any(|attempt| attempt.right != first.right).then(|| {
            format!(
                "the solver gives the same answers for every game, so it may not be reading the one \
                 it gets {route}. {OTHER_ROUTES} If these numbers are not its answers, use --pattern."
            )
        });
    }
    let complains = |attempt: &Attempt| {
        let text = format!("{}{}", attempt.run.stdout, attempt.run.stderr).to_lowercase();
        attempt.verdict != Verdict::Wrong && COMPLAINTS.iter().any(|words| text.contains(words))
    };
    let advice = format!(
        "the solver is missing a file or an argument when it gets the game {route}. {OTHER_ROUTES}"
    );
    attempts.iter().all(complains).then_some(advice)
}
