//! The tally behind a command's closing line and its exit code.

use crate::game::Status;
use crate::text::counted;

/// How many inputs came to what.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    statuses: [u64; Status::ALL.len()],
    /// Games that were held against known answers.
    pub compared: u64,
    pub tied: u64,
    /// Games that were solved, but are probably damaged.
    pub doubted: u64,
}

impl Counts {
    pub fn of(&self, status: Status) -> u64 {
        self.statuses[status as usize]
    }

    pub fn total(&self) -> u64 {
        self.statuses.iter().sum()
    }

    pub fn has_failures(&self) -> bool {
        Status::ALL.into_iter().any(|status| status.is_failure() && self.of(status) > 0)
    }

    pub fn count(&mut self, status: Status) {
        self.statuses[status as usize] += 1;
    }

    pub fn add(&mut self, other: &Self) {
        self.statuses.iter_mut().zip(other.statuses).for_each(|(count, more)| *count += more);
        self.compared += other.compared;
        self.tied += other.tied;
        self.doubted += other.doubted;
    }

    /// `3 inputs: 2 ok, 1 skipped`.
    pub fn summary(&self, noun: &str) -> String {
        let present = Status::ALL.into_iter().filter(|&status| self.of(status) > 0);
        let parts: Vec<_> =
            present.map(|status| format!("{} {}", self.of(status), status.name())).collect();
        format!(
            "{}{}{}",
            counted(self.total(), noun),
            if parts.is_empty() { "" } else { ": " },
            parts.join(", ")
        )
    }
}
