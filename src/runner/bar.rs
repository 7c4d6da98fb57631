//! The progress bar of a stress test. It counts games, and runs while a failure is looked into.

use crate::output::Progress;
use crate::stress::event::Event;

pub struct TestBar<'a> {
    progress: &'a Progress,
    /// What comes before the name of the work, such as that of the solver.
    title: String,
    games: u64,
    settled: u64,
    work: &'static str,
}

impl<'a> TestBar<'a> {
    pub fn new(progress: &'a Progress, title: String, games: u64) -> Self {
        let mut bar = Self { progress, title, games, settled: 0, work: "" };
        bar.count("testing", "games", 0, games);
        bar
    }

    pub fn show<G>(&mut self, event: &Event<G>) {
        match event {
            Event::Analysing(step) => {
                self.count(step.work, "runs at most", step.runs, step.most_runs)
            }
            Event::LeftOut | Event::Passed(_) | Event::Failed(_) => {
                self.settled += 1;
                self.count("testing", "games", self.settled, self.games);
            }
            Event::Failing(_) | Event::Disturbed { .. } => {}
        }
    }

    fn count(&mut self, work: &'static str, things: &str, done: u64, total: u64) {
        if work != self.work {
            self.work = work;
            self.progress.restart(things, total);
            self.progress.set_phase(&format!("{}{work}", self.title));
        }
        self.progress.bar.set_position(done);
    }
}
