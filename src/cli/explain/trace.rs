//! A rejected answer, traced for someone who has no more than that.

use super::failure::Tell;
use crate::cli::output::Paragraph;
use crate::game::Part;
use crate::stress::Form;
use crate::stress::puzzle::RightAnswers;
use crate::stress::trace::Trace;
use crate::text::listed;

const MOST_PAIRS: usize = 3;

/// What in a file's form may trip a solver, if anything.
pub fn form_note(form: Form) -> Option<Paragraph> {
    let habits = match (form.has_bom, form.has_crlf) {
        (true, true) => "a byte-order mark (BOM) and Windows line ends (CRLF)",
        (true, false) => "a byte-order mark (BOM)",
        (false, true) => "Windows line ends (CRLF)",
        (false, false) => return None,
    };
    Some(Paragraph::Prose(format!("\nNote: the file has {habits}, which some solvers trip on.\n")))
}

pub struct Traces<'a, P: Tell> {
    pub puzzle: &'a P,
    pub game: &'a P::Game,
    pub right: &'a RightAnswers,
    /// The parts that the answers may be meant for.
    pub parts: &'a [Part],
}

impl<P: Tell> Traces<'_, P> {
    /// Tells each trace. `command` is the start of one that would test the solver.
    pub fn tell(&self, traces: &[Trace], mut command: Vec<String>) -> Vec<Paragraph> {
        let each = |trace| ["\n".into()].into_iter().chain(self.one(trace));
        let mut story: Vec<_> = traces.iter().flat_map(each).skip(1).collect();
        if !traces.iter().all(|trace| self.is_right(trace)) {
            let advice = "\nOne number is weak evidence, and may fit by chance. To settle it, test the solver:\n";
            command.push("-- YOUR COMMAND".to_owned());
            story.extend([advice.into(), Paragraph::Command { label: "  ", words: command }]);
        }
        story
    }

    fn is_right(&self, trace: &Trace) -> bool {
        trace.right_for.iter().any(|part| self.parts.contains(part))
    }

    fn one(&self, trace: &Trace) -> Vec<Paragraph> {
        let Trace { answer, right_for, mistakes, is_cut_short } = trace;
        let to = |parts: &[Part]| {
            if P::PARTS.len() > 1 { format!(" to {}", listed(parts, "and")) } else { String::new() }
        };
        let mut text = match self.is_right(trace) {
            true => format!("{answer} is the right answer{}.\n", to(right_for)),
            false => {
                let side = |&part: &Part| {
                    let side =
                        if *answer > self.right.usual(part) as i128 { "high" } else { "low" };
                    if P::PARTS.len() > 1 {
                        format!("too {side} for {part}")
                    } else {
                        format!("too {side}")
                    }
                };
                let sides: Vec<_> = self.parts.iter().map(side).collect();
                let other = if right_for.is_empty() {
                    String::new()
                } else {
                    format!(" It is the right answer{}.", to(right_for))
                };
                format!("{answer} is {}.{other}\n", listed(&sides, "and"))
            }
        };
        if self.is_right(trace)
            && mistakes.first().is_none_or(|(found, _)| found.mistakes.len() > 1)
        {
            return vec![text.into()];
        }
        let are_pairs = mistakes.first().is_some_and(|(found, _)| found.mistakes.len() > 1);
        text += match (mistakes.is_empty(), are_pairs) {
            (true, _) => "No known mistake gives it.\n",
            (_, true) => {
                "No one mistake gives it. These pairs do, as some pair does for many a number:\n"
            }
            _ if self.is_right(trace) => {
                "If it was meant for the other part, these mistakes give it:\n"
            }
            _ => "These mistakes give it, the likeliest first:\n",
        };
        for (found, parts) in mistakes.iter().take(if are_pairs { MOST_PAIRS } else { usize::MAX })
        {
            let part = if P::PARTS.len() > 1 {
                format!("{}: ", listed(parts, "and"))
            } else {
                String::new()
            };
            text += &format!("  {part}{found}\n");
        }
        if *is_cut_short {
            text += "The search was cut short by its time limit.\n";
        }
        let score =
            u128::try_from(*answer).ok().filter(|&score| score > 0 && !self.is_right(trace));
        let moments = score.into_iter().flat_map(|score| self.puzzle.moments(self.game, score));
        [text.into()].into_iter().chain(moments).collect()
    }
}
