//! Runs the solver on a game, and gives a verdict.

use regex::Regex;

use super::answers;
use super::launcher::Launcher;
use super::process::Run;
use crate::batch::Stop;
use crate::game::Trial;
use crate::text::{counted, printable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Pass,
    Wrong,
    NoAnswer,
    Crash,
    Timeout,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["pass", "wrong", "no_answer", "crash", "timeout"][self as usize]
    }
}

pub struct Judge<'a, T> {
    pub trial: &'a T,
    pub launcher: &'a Launcher,
    pub pattern: Option<&'a Regex>,
    /// The answers that the solver is asked for, counted from 0.
    pub parts: Vec<usize>,
}

/// How the solver did on one game.
pub struct Attempt {
    pub verdict: Verdict,
    pub answers: Vec<Answer>,
    /// The right values of every part, asked for or not.
    pub accepted: Vec<Vec<u128>>,
    pub run: Run,
}

pub struct Answer {
    pub part: usize,
    pub expected: u128,
    pub got: Option<i128>,
    pub is_right: bool,
}

impl<T: Trial> Judge<'_, T> {
    /// `None` for a game that no solver should be judged on.
    pub fn attempt(
        &self,
        case: &T::Case,
        is_unwanted: &dyn Fn() -> bool,
    ) -> Result<Option<Attempt>, Stop> {
        let Some(accepted) = self.trial.accepted(case) else { return Ok(None) };
        let run = self.launcher.run(&T::text(case), is_unwanted)?;
        let [likely, other] =
            answers::readings(&run, self.pattern).map(|numbers| self.match_up(&numbers, &accepted));
        let right = |answers: &[Answer]| answers.iter().filter(|answer| answer.is_right).count();
        let answers = if right(&other) > right(&likely) { other } else { likely };
        let verdict = match run.status {
            None => Verdict::Timeout,
            Some(status) if !status.success() => Verdict::Crash,
            _ if answers.iter().any(|answer| answer.got.is_none()) => Verdict::NoAnswer,
            _ if right(&answers) < answers.len() => Verdict::Wrong,
            _ => Verdict::Pass,
        };
        Ok(Some(Attempt { verdict, answers, accepted, run }))
    }

    /// The last numbers are the answers, unless a pattern has picked out one for every part.
    fn match_up(&self, numbers: &[i128], accepted: &[Vec<u128>]) -> Vec<Answer> {
        let last = &numbers[numbers.len().saturating_sub(self.parts.len())..];
        let has_every_part = self.pattern.is_some() && numbers.len() == accepted.len();
        let answer = |(position, &part): (usize, &usize)| {
            let got = if has_every_part { numbers.get(part) } else { last.get(position) }.copied();
            let right = accepted[part].iter().copied().find(|&right| got == right.try_into().ok());
            Answer {
                part,
                expected: right.unwrap_or(accepted[part][0]),
                got,
                is_right: right.is_some(),
            }
        };
        self.parts.iter().enumerate().map(answer).collect()
    }
}

impl Attempt {
    pub fn wrong(&self) -> impl Iterator<Item = &Answer> {
        self.answers.iter().filter(|answer| !answer.is_right)
    }

    pub fn got(&self) -> Vec<Option<i128>> {
        self.answers.iter().map(|answer| answer.got).collect()
    }

    /// What went wrong, in a line.
    pub fn message(&self) -> String {
        let part = |answer: &Answer| {
            if self.accepted.len() > 1 {
                format!("part {}: ", answer.part + 1)
            } else {
                String::new()
            }
        };
        match (self.verdict, self.run.status) {
            (Verdict::Pass, _) => String::new(),
            (Verdict::Wrong, _) => {
                let line = |answer: &Answer| {
                    format!(
                        "{}expected {}, got {}",
                        part(answer),
                        answer.expected,
                        answer.got.unwrap_or(0)
                    )
                };
                self.wrong().map(line).collect::<Vec<_>>().join("; ")
            }
            (Verdict::NoAnswer, _) => {
                format!(
                    "printed {} of {}",
                    self.got().into_iter().flatten().count(),
                    counted(self.answers.len(), "answer")
                )
            }
            (_, Some(status)) if self.wrong().next().is_none() => {
                format!("{status}, after printing the right answers")
            }
            (_, Some(status)) => [status.to_string()]
                .into_iter()
                .chain(last_lines(&self.run.stderr, 1))
                .collect::<Vec<_>>()
                .join(": "),
            (_, None) => "still running when its time was up; --timeout gives it longer".to_owned(),
        }
    }

    /// The end of what it printed on each stream, indented.
    pub fn output(&self) -> String {
        const LINES: usize = 12;
        let stream = |name: &str, text: &str| match last_lines(text, LINES) {
            lines if lines.is_empty() => String::new(),
            lines => format!("Its {name}:\n    {}\n", lines.join("\n    ")),
        };
        let both = stream("output", &self.run.stdout) + &stream("error output", &self.run.stderr);
        if both.is_empty() { "It printed nothing.\n".to_owned() } else { both }
    }
}

/// The last lines that are not blank, cut short and safe to print.
fn last_lines(text: &str, count: usize) -> Vec<String> {
    const LONGEST: usize = 200;
    let text = answers::plain(text).replace('\t', "    ");
    let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let short = |line: &&str| {
        printable(&line.trim_end().chars().take(LONGEST).collect::<String>()).into_owned()
    };
    lines[lines.len().saturating_sub(count)..].iter().map(short).collect()
}
