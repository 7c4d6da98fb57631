//! Before a solver is blamed, checks on a few plain games that it gets them and is being understood.

use super::answers::integers;
use super::judge::{Attempt, Judge, Verdict};
use crate::batch::Stop;
use crate::game::Trial;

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

pub const OTHER_ROUTES: &str = "If it opens a fixed path, name that with --input-name; if it takes a path, put {} in the command; leave both out for standard input.";

/// How the solver does on plain games.
pub struct Baseline {
    pub passes_some: bool,
}

pub fn check<T: Trial>(judge: &Judge<T>) -> Result<Baseline, Stop> {
    let mut attempts = Vec::new();
    for case in (0..GAMES).filter_map(|number| judge.trial.plain(number, None)) {
        let Some(attempt) = judge.attempt(&case, &|| false)? else { continue };
        if matches!(attempt.verdict, Verdict::Pass | Verdict::Timeout) && attempts.is_empty()
            || attempt.verdict == Verdict::Pass
        {
            return Ok(Baseline { passes_some: attempt.verdict == Verdict::Pass });
        }
        attempts.push(attempt);
    }
    match misunderstanding(judge, &attempts) {
        Some(advice) => Err(Stop::Failed(format!("{advice}\n{}", attempts[0].output().trim_end()))),
        None => Ok(Baseline { passes_some: false }),
    }
}

fn misunderstanding<T: Trial>(judge: &Judge<T>, attempts: &[Attempt]) -> Option<String> {
    let first = attempts.first().filter(|_| attempts.len() > 1)?;
    let always = |holds: &dyn Fn(&Attempt) -> bool| attempts.iter().all(holds);
    let route = judge.launcher.route();

    let has = |text: &str, right: &[u128]| {
        integers(text).into_iter().any(|n| n.try_into().is_ok_and(|n| right.contains(&n)))
    };
    let prints = |part: usize| {
        always(&|a| has(&a.run.stdout, &a.accepted[part]) || has(&a.run.stderr, &a.accepted[part]))
    };
    let is_read = |part: usize| {
        always(&|a| a.answers.iter().any(|answer| answer.part == part && answer.is_right))
    };
    let printed: Vec<usize> = (0..T::PARTS.len()).filter(|&part| prints(part)).collect();
    let is_misplaced = printed
        .iter()
        .any(|&part| !is_read(part) && (judge.parts.contains(&part) || printed.len() == 1));
    let is_short = always(&|a| a.verdict == Verdict::NoAnswer) && !printed.is_empty();
    if is_misplaced || is_short {
        let on_stderr = printed.iter().any(|&part| !has(&first.run.stdout, &first.accepted[part]));
        let place = if on_stderr {
            "on standard error"
        } else {
            "not as the last numbers it prints, in order"
        };
        let pattern = r"--pattern, such as --pattern 'answer: (\d+)'";
        return Some(match printed[..] {
            [part] if T::PARTS.len() > 1 => {
                let part = part + 1;
                format!(
                    "the solver prints the right answer to part {part} only. If that is all it solves, add --part {part}; otherwise pick out its answers with {pattern}."
                )
            }
            _ => format!(
                "the solver prints the right answers, but {place}. Pick them out with {pattern}."
            ),
        });
    }

    let has_answers = first.got().iter().any(Option::is_some) && first.verdict != Verdict::Crash;
    if has_answers
        && always(&|a| a.got() == first.got())
        && !always(&|a| a.accepted == first.accepted)
    {
        return Some(format!(
            "the solver gives the same answers for every game, so it may not be reading the one it gets {route}. {OTHER_ROUTES} If these numbers are not its answers, use --pattern."
        ));
    }
    let complains = |a: &Attempt| {
        let text = format!("{}{}", a.run.stdout, a.run.stderr).to_lowercase();
        a.verdict != Verdict::Wrong
            && printed.is_empty()
            && COMPLAINTS.iter().any(|words| text.contains(words))
    };
    always(&complains).then(|| {
        format!(
            "the solver misses a file or an argument when it gets the game {route}. {OTHER_ROUTES}"
        )
    })
}
