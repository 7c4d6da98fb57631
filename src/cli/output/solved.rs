//! The results of a batch as rows.

use super::error;
use super::rows::Rows;
use crate::batch::inputs::name_of;
use crate::batch::{Block, Comparison, Solved};
use crate::fault::Fault;
use crate::game::{Row, Status};

pub struct SolvedRows {
    pub rows: Rows,
    /// Whether a game's rows are its items, so that it has one of its own only when it fails.
    pub is_itemised: bool,
}

impl<Outcome: Row> Block<Outcome> for SolvedRows {
    fn push(&mut self, Solved { path, status, outcome, comparison }: Solved<Outcome>) {
        let name = name_of(&path);
        let is_compared = !matches!(comparison, Comparison::NotMade | Comparison::NothingKnown);
        self.rows.counts.compared += u64::from(is_compared);
        match outcome {
            Ok(game) => self.push_game(&name, status, &game, &comparison),
            Err(fault) if comparison == Comparison::NotAGame => {
                let cause = format!("it has known answers, but is {}", error::message(&fault));
                self.rows.push_fault(&name, status, &Fault::invalid(cause));
            }
            Err(fault) => self.rows.push_fault(&name, status, &fault),
        }
    }

    fn push_item(&mut self, input: &str, item: &dyn Row) {
        self.rows.push_plain(input, item);
    }

    fn bytes(&self) -> usize {
        self.rows.bytes()
    }
}

impl SolvedRows {
    fn push_game(&mut self, name: &str, status: Status, game: &dyn Row, comparison: &Comparison) {
        self.rows.counts.count(status);
        let mut remarks = match comparison {
            Comparison::Differs(differences) => {
                differences.iter().map(ToString::to_string).collect()
            }
            Comparison::NothingKnown => vec!["no known answer".to_owned()],
            _ => Vec::new(),
        };
        self.rows.errors.extend(game.doubt().map(|doubt| error::warning(doubt, name)));
        self.rows.counts.doubted += u64::from(game.doubt().is_some());
        if status.is_failure() {
            self.rows.errors.push(format!("{name}: {}", remarks.join("; ")));
        }
        if !self.is_itemised || status.is_failure() {
            remarks.extend(game.note());
            let values = (!self.is_itemised).then_some(game);
            self.rows.push_row(name, status, values, &remarks.join("; "));
        }
    }
}
