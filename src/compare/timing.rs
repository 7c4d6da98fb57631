//! Times the solvers on one game, one run at a time.
//!
//! Each solver first has a run that warms the caches and gives its memory. Then they take turns, so
//! that a slow minute of the machine falls on all of them. Every run's answers are checked.

use std::time::Duration;

use crate::fault::Fault;
use crate::runner::Program;
use crate::stress::form::Form;
use crate::stress::puzzle::Puzzle;
use crate::stress::solver::{Limit, TestGame};
use crate::stress::{Attempt, Verdict};
use crate::text::counted;

/// A solver has been run enough once it has had so many runs and so much time, by any line.
const ENOUGH: [(usize, Duration); 3] =
    [(40, Duration::ZERO), (10, Duration::from_secs(1)), (3, Duration::from_secs(5))];

/// Medians that are closer than this share are not told apart, however steady the runs.
const LEAST_NOISE: f64 = 0.02;

/// A size of game, and the one game of that size on which every solver is timed.
pub struct Scale<G> {
    /// `None` for cards, and where nothing is timed.
    pub boards: Option<u64>,
    pub game: TestGame<G>,
    /// If not, it stands for the test alone.
    pub is_timed: bool,
}

impl<G: ToString> Scale<G> {
    /// Takes the first game of a puzzle that has one clear answer.
    pub fn new(
        puzzle: &impl Puzzle<Game = G>,
        boards: Option<u64>,
        form: Form,
    ) -> Result<Self, Fault> {
        const TRIES: u64 = 200;
        for position in 0..TRIES {
            let (name, game) = puzzle.nth(position)?;
            if let Some(game) = TestGame::new(puzzle, game, form) {
                return Ok(Self { boards, game: TestGame { name, ..game }, is_timed: true });
            }
        }
        Err(Fault::invalid("hardly any game of this shape has one clear answer; try other flags"))
    }
}

impl<G> Scale<G> {
    pub fn leave_untimed(&mut self) {
        self.boards = None;
        self.is_timed = false;
    }

    pub fn title(&self) -> String {
        match self.boards {
            Some(boards) => counted(boards, "board"),
            None if self.is_timed => "One deal".to_owned(),
            None => "Grades".to_owned(),
        }
    }
}

/// How a solver did at one scale.
pub enum Timing {
    Timed(Times),
    Failed(Box<Attempt>),
    /// It could not be run at all this time.
    Stopped(Fault),
    NotWanted,
}

impl Timing {
    pub fn times(&self) -> Option<&Times> {
        if let Self::Timed(times) = self { Some(times) } else { None }
    }
}

pub struct Times {
    /// In milliseconds, the least first.
    runs: Vec<f64>,
    pub peak_kib: Option<u64>,
}

impl Times {
    pub fn runs(&self) -> usize {
        self.runs.len()
    }

    pub fn least(&self) -> f64 {
        self.runs[0]
    }

    pub fn median(&self) -> f64 {
        self.quantile(0.5)
    }

    /// Whether the medians differ by less than the two standard deviations together.
    pub fn is_within_noise_of(&self, other: &Self) -> bool {
        (self.median() - other.median()).abs() <= self.noise() + other.noise()
    }

    /// The standard deviation, from the quartiles, so that one disturbed run does not count.
    fn noise(&self) -> f64 {
        const QUARTILES_IN_DEVIATIONS: f64 = 1.349;
        ((self.quantile(0.75) - self.quantile(0.25)) / QUARTILES_IN_DEVIATIONS)
            .max(self.median() * LEAST_NOISE / 2.0)
    }

    fn quantile(&self, share: f64) -> f64 {
        let position = share * (self.runs.len() - 1) as f64;
        let below = self.runs[position.floor() as usize];
        let above = self.runs[position.ceil() as usize];
        below + (above - below) * position.fract()
    }

    fn add(&mut self, time: Duration) {
        let millis = time.as_secs_f64() * 1e3;
        self.runs.insert(self.runs.partition_point(|&run| run < millis), millis);
    }

    fn is_enough(&self) -> bool {
        let spent = Duration::from_secs_f64(self.runs.iter().sum::<f64>() / 1e3);
        ENOUGH.iter().any(|&(runs, time)| self.runs.len() >= runs && spent >= time)
    }
}

/// A timing for each program. `between_runs` is told how many are done, while none is running.
pub fn time<G>(
    programs: &[&Program],
    game: &TestGame<G>,
    mut between_runs: impl FnMut(usize),
) -> Vec<Timing> {
    let run = |program: &Program| program.launcher.run(&program.route, &game.text, Limit::USUAL);
    let warm_up = |program: &Program| {
        // A game may be compiled in, and the compiler's memory is not the solver's.
        if program.launcher.command.may_build() {
            let _ = run(program);
        }
        let measured = program.launcher.run_for_peak(&program.route, &game.text);
        match measured.map(|(run, peak)| (program.judge(run, &game.right), peak)) {
            Ok((attempt, peak_kib)) if attempt.has_passed() => {
                Timing::Timed(Times { runs: Vec::new(), peak_kib })
            }
            Ok((attempt, _)) => Timing::Failed(attempt.into()),
            Err(fault) => Timing::Stopped(fault),
        }
    };
    let start = |program: &&Program| {
        between_runs(0);
        let timing = warm_up(program);
        // It may need a file of its copy that it was never seen to read.
        if timing.times().is_none() && program.launcher.untrim() {
            warm_up(program)
        } else {
            timing
        }
    };
    let mut timings: Vec<_> = programs.iter().map(start).collect();
    let is_due = |timing: &Timing| matches!(timing, Timing::Timed(times) if !times.is_enough());
    for round in 0.. {
        let mut due: Vec<_> =
            (0..programs.len()).filter(|&index| is_due(&timings[index])).collect();
        if due.is_empty() {
            break;
        }
        // No solver always runs in the wake of the same one.
        if round % 2 == 1 {
            due.reverse();
        }
        for &index in &due {
            between_runs(programs.len() - due.len());
            let attempt = run(programs[index]).map(|run| programs[index].judge(run, &game.right));
            match (attempt, &mut timings[index]) {
                (Ok(attempt), Timing::Timed(times)) if attempt.has_passed() => {
                    times.add(attempt.time())
                }
                // It passed this very game when it was warmed up.
                (Ok(attempt), timing) => {
                    *timing = Timing::Failed(Attempt { verdict: Verdict::Flaky, ..attempt }.into())
                }
                (Err(fault), timing) => *timing = Timing::Stopped(fault),
            }
        }
    }
    timings
}

#[cfg(test)]
mod tests {
    use super::Times;

    #[test]
    fn a_difference_counts_only_beyond_the_spread_of_the_runs() {
        let times = |runs: [f64; 5]| Times { runs: runs.into(), peak_kib: None };
        let steady = times([9.9, 10.0, 10.0, 10.1, 90.0]);
        assert_eq!((steady.least(), steady.median()), (9.9, 10.0));
        assert!(!steady.is_within_noise_of(&times([10.9, 11.0, 11.0, 11.1, 11.2])));
        assert!(steady.is_within_noise_of(&times([9.0, 10.0, 11.0, 12.0, 13.0])));
    }

    #[test]
    fn a_rank_is_shared_only_within_the_noise_of_its_fastest() {
        let all =
            [5.0, 10.0, 10.15, 10.3, 10.45].map(|time| Times { runs: vec![time], peak_kib: None });
        assert_eq!(crate::compare::ranking::ranks(&all.each_ref()), [1, 2, 2, 4, 4]);
    }
}
