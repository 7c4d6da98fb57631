//! Answers that the user's `--pattern` picks out. Every capture is an answer.

use regex::Regex;

use super::Unclear;
use super::candidate::Shown;
use super::choice::Demand;
use super::printed::{FEW, Notation, Printed, last_integer};
use crate::game::Part;
use crate::runner::referee::Referee;
use crate::runner::transcript::plain;
use crate::runner::words::NamedPart;
use crate::stress::puzzle::RightAnswers;
use crate::stress::solver::Output;

const LABELLED: Notation = Notation { joins_groups: false, has_labels: true };

pub struct Pattern {
    regex: Regex,
    /// The parts that the captures take turns to answer.
    turns: Vec<Part>,
    /// The answers to the puzzle's example, if it prints those too.
    example: Vec<i128>,
}

impl Pattern {
    /// The pattern, and the parts to test with it.
    pub fn learn(
        referee: &dyn Referee,
        regex: Regex,
        shown: &[Shown],
        demand: &Demand,
    ) -> Result<(Self, Vec<Part>), Unclear> {
        let mut pattern = Self { regex, turns: referee.parts().to_vec(), example: Vec::new() };
        let mut example = referee.example_answers();
        example.retain(|answer| {
            shown.iter().all(|shown| pattern.captures(shown.output).contains(answer))
        });
        if pattern.captures(shown[0].output).len() > example.len() {
            pattern.example = example;
        }

        let captured: Vec<Vec<i128>> =
            shown.iter().map(|shown| pattern.captures(shown.output)).collect();
        let most = captured.iter().map(Vec::len).max().unwrap_or(0);
        if most > FEW {
            return Err(Unclear::PatternMatchesMany(most));
        }
        // Whether some capture with an even index, or one with an odd index, is a part's right answer.
        let is_in_turn = |part: Part, turn: usize| {
            shown.iter().zip(&captured).any(|(shown, numbers)| {
                numbers.iter().skip(turn).step_by(2).any(|&got| shown.game.right.accepts(part, got))
            })
        };
        let is_captured = |part: Part| is_in_turn(part, 0) || is_in_turn(part, 1);
        let found: Vec<Part> =
            referee.parts().iter().copied().filter(|&part| is_captured(part)).collect();
        let meant = match (demand.parts.as_deref(), demand.named) {
            (Some(&[part]), _) => Some(part),
            (None, Some(NamedPart::Surely(part))) if referee.parts().contains(&part) => Some(part),
            _ => None,
        };
        let has_label = |part| Printed::of(shown[0].output, LABELLED).labels.contains(&part);
        match (meant, &found[..]) {
            _ if referee.parts().len() == 1 || found.len() == 2 => {}
            (Some(part), _) if most <= 1 => pattern.turns = vec![part],
            (None, &[part]) if most == 1 && demand.parts.is_none() => pattern.turns = vec![part],
            // A second capture is the answer to the other part, if that has a label.
            (Some(part), _) if is_captured(part) && !(most == 2 && has_label(part.other())) => {
                pattern.turns = vec![part];
            }
            _ => {}
        }

        let parts = demand.parts.clone().unwrap_or_else(|| pattern.turns.clone());
        for &part in &parts {
            let prints_it = |shown: &Shown| {
                Printed::of(shown.output, Notation::default())
                    .values()
                    .any(|value| shown.game.right.accepts(part, value))
            };
            if !is_captured(part) && shown.len() > 1 && shown.iter().all(prints_it) {
                return Err(Unclear::PatternMisses(part));
            }
        }
        Ok((pattern, parts))
    }

    /// A wrong answer to a part if there is one, or else a right one.
    pub fn answer(&self, output: &Output, part: Part, right: &RightAnswers) -> Option<i128> {
        let captures = self.captures(output);
        let in_turn =
            captures.iter().zip(self.turns.iter().cycle()).filter(|(_, turn)| **turn == part);
        let mut answers = in_turn.map(|(&answer, _)| answer);
        answers.clone().find(|&answer| !right.accepts(part, answer)).or_else(|| answers.next())
    }

    /// The number in each capture group of each match, or in each match if there is no group.
    /// Standard error counts only if standard output lacks some part.
    fn captures(&self, output: &Output) -> Vec<i128> {
        let mut numbers = Vec::new();
        for text in [&output.stdout, &output.stderr] {
            if numbers.len() >= self.turns.len() {
                break;
            }
            for found in self.regex.captures_iter(&plain(text)) {
                let groups = found.iter().skip(usize::from(found.len() > 1)).flatten();
                numbers.extend(groups.filter_map(|group| last_integer(group.as_str())));
            }
        }
        for answer in &self.example {
            if let Some(position) = numbers.iter().position(|number| number == answer) {
                numbers.remove(position);
            }
        }
        numbers
    }
}
