//! Runs the solver on a game, and gives a verdict.

use regex::Regex;

use crate::game::Trial;
use crate::output::error::CommandError;
use crate::program::answers;
use crate::program::launcher::Launcher;
use crate::program::process::Run;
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
    ) -> Result<Option<Attempt>, CommandError> {
        let accepted = self.trial.accepted(case);
        accepted
            .map(|accepted| self.attempt_text(&T::text(case), accepted, is_unwanted))
            .transpose()
    }

    pub fn attempt_text(
        &self,
        game: &[u8],
        accepted: Vec<Vec<u128>>,
        is_unwanted: &dyn Fn() -> bool,
    ) -> Result<Attempt, CommandError> {
        let run = self.launcher.run(game, is_unwanted)?;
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
        Ok(Attempt { verdict, answers, accepted, run })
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

    pub fn accepts(&self, part: usize, number: i128) -> bool {
        number.try_into().is_ok_and(|number| self.accepted[part].contains(&number))
    }

    /// Whether the right answer to a part is anywhere in what it printed.
    pub fn prints(&self, part: usize) -> bool {
        let mut numbers = [&self.run.stdout, &self.run.stderr]
            .into_iter()
            .flat_map(|text| answers::integers(text));
        numbers.any(|number| self.accepts(part, number))
    }

    /// The line of its error output that most likely says why it crashed.
    pub fn last_words(&self) -> Option<String> {
        let is_trace = |line: &String| {
            [" ", "note:", "Node.js", "}", "stack backtrace"]
                .iter()
                .any(|start| line.starts_with(start))
        };
        let lines = lines(&self.run.stderr);
        lines.iter().rfind(|line| !is_trace(line)).or(lines.last()).cloned()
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
                .chain(self.last_words())
                .collect::<Vec<_>>()
                .join(": "),
            (_, None) => "still running when its time was up; --timeout gives it longer".to_owned(),
        }
    }

    /// The start and the end of what it printed on each stream, indented.
    pub fn output(&self) -> String {
        const AT_EACH_END: usize = 7;
        let stream = |name: &str, text: &str| {
            let mut lines = lines(text);
            if lines.len() > 2 * AT_EACH_END + 1 {
                lines.splice(AT_EACH_END..lines.len() - AT_EACH_END, ["…".to_owned()]);
            }
            if lines.is_empty() {
                String::new()
            } else {
                format!("Its {name}:\n    {}\n", lines.join("\n    "))
            }
        };
        let both = stream("output", &self.run.stdout) + &stream("error output", &self.run.stderr);
        if both.is_empty() { "It printed nothing.\n".to_owned() } else { both }
    }
}

/// The lines that are not blank, cut short and safe to print.
fn lines(text: &str) -> Vec<String> {
    const LONGEST: usize = 200;
    let short = |line: &str| {
        printable(&line.trim_end().chars().take(LONGEST).collect::<String>()).into_owned()
    };
    answers::plain(text)
        .replace('\t', "    ")
        .lines()
        .filter(|line| !line.trim().is_empty())
        .map(short)
        .collect()
}
