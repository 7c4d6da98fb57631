//! Before a solver is blamed, checks on a few plain games that it gets them and is being understood.

use super::answers::{self, pattern_for};
use crate::game::Trial;
use crate::output::error::CommandError;
use crate::stress::judge::{Attempt, Judge, Verdict};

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

/// How the solver does on plain games.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Baseline {
    /// At least one of them.
    Passes,
    TripsOnFinalNewline,
    Fails,
}

pub fn check<T: Trial>(judge: &Judge<T>) -> Result<Baseline, CommandError> {
    let cases: Vec<_> = (0..GAMES).filter_map(|number| judge.trial.plain(number, None)).collect();
    let mut attempts = try_plain(judge, &cases)?;
    if !is_reading(&attempts) && judge.launcher.copy_scripts(true) {
        match try_plain(judge, &cases)? {
            with_copies if is_reading(&with_copies) => attempts = with_copies,
            _ => _ = judge.launcher.copy_scripts(false),
        }
    }
    if attempts.iter().any(|attempt| attempt.verdict == Verdict::Pass) {
        return Ok(Baseline::Passes);
    }
    if attempts.len() < 2 {
        return Ok(Baseline::Fails);
    }
    if let Some(advice) =
        misplaced_answers(judge, &attempts).or_else(|| unread_input(judge, &attempts))
    {
        return Err(CommandError::Usage(format!("{advice}\n{}", attempts[0].output().trim_end())));
    }
    let (text, whole) = (T::text(&cases[0]), &attempts[0]);
    let trimmed = judge.attempt_text(text.trim_ascii_end(), whole.accepted.clone(), &|| false)?;
    let does_better = trimmed.wrong().count() < whole.wrong().count();
    Ok(if does_better { Baseline::TripsOnFinalNewline } else { Baseline::Fails })
}

/// Stops at a pass, which settles it, and at a timeout, which is too slow to repeat.
fn try_plain<T: Trial>(judge: &Judge<T>, cases: &[T::Case]) -> Result<Vec<Attempt>, CommandError> {
    let mut attempts: Vec<Attempt> = Vec::new();
    for case in cases {
        attempts.extend(judge.attempt(case, &|| false)?);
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
fn is_reading(attempts: &[Attempt]) -> bool {
    let knows = |attempt: &Attempt| (0..attempt.accepted.len()).any(|part| attempt.prints(part));
    attempts
        .iter()
        .any(|attempt| attempt.verdict == Verdict::Pass || attempt.got() != attempts[0].got())
        || attempts.iter().all(knows)
}

/// Advice for a solver that prints right answers where they are not looked for.
fn misplaced_answers<T: Trial>(judge: &Judge<T>, attempts: &[Attempt]) -> Option<String> {
    let always = |holds: &dyn Fn(&Attempt) -> bool| attempts.iter().all(holds);
    let printed: Vec<usize> =
        (0..T::PARTS.len()).filter(|&part| always(&|attempt| attempt.prints(part))).collect();
    let is_read = |part: usize| {
        always(&|a| a.answers.iter().any(|answer| answer.part == part && answer.is_right))
    };
    let numbers = |attempt: &Attempt| answers::integers(&attempt.run.stdout);

    if let [part] = printed[..]
        && judge.parts != [part]
        && always(&|a| numbers(a).last().is_some_and(|&last| a.accepts(part, last)))
        // One of two answers that is right, and in its place, leaves the other simply wrong.
        && !(is_read(part) && always(&|a| numbers(a).len() == judge.parts.len()))
    {
        let part = part + 1;
        return Some(format!(
            "the solver prints the right answer to part {part} only. If that is all it solves, use \
             --part {part}; otherwise pick out its answers with --pattern."
        ));
    }
    let (first, asked) =
        (&attempts[0], printed.into_iter().filter(|part| judge.parts.contains(part)));
    asked.clone().any(|part| !is_read(part) || always(&|a| a.verdict == Verdict::NoAnswer)).then(|| {
        let on_stdout = asked.clone().all(|part| numbers(first).into_iter().any(|number| first.accepts(part, number)));
        let place = if on_stdout { "not as its last numbers, in order" } else { "on standard error" };
        let text = format!("{}\n{}", first.run.stdout, first.run.stderr);
        let example = pattern_for(&text, asked.map(|part| first.accepted[part][0]));
        let one_part = if judge.parts.len() > 1 { " If it solves one part, use --part as well." } else { "" };
        format!("the solver prints right answers, but {place}. Pick them out with --pattern, such as --pattern '{example}'.{one_part}")
    })
}

/// Advice for a solver that never sees the game.
fn unread_input<T: Trial>(judge: &Judge<T>, attempts: &[Attempt]) -> Option<String> {
    let (first, route) = (&attempts[0], judge.launcher.route());
    let has_answers = first.got().iter().any(Option::is_some) && first.verdict != Verdict::Crash;
    if has_answers && !is_reading(attempts) {
        return attempts.iter().any(|attempt| attempt.accepted != first.accepted).then(|| {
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
