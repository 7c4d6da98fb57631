//! Many solvers on the same games: each is tested, and then the right ones are timed.

pub mod entry;
pub mod ranking;
pub mod roster;
pub mod timing;

use std::num::NonZeroUsize;

use entry::{Entry, Tested};
use roster::{Listed, UsualOptions};
use timing::Scale;

use crate::output::Progress;
use crate::runner::Refusal;
use crate::stress::puzzle::Puzzle;
use crate::stress::{Event, Phase, StressTest};
use crate::text::printable;

/// Nothing that goes wrong with one solver reaches beyond its entry.
pub fn run<P: Puzzle>(
    solvers: Vec<Listed>,
    usual_options: UsualOptions,
    test: &StressTest<P>,
    scales: &[Scale<P::Game>],
    jobs: NonZeroUsize,
    progress: &Progress,
) -> Vec<Entry<P::Game>> {
    let (mut entries, count) = (Vec::new(), solvers.len());
    for (number, solver) in (1..).zip(solvers) {
        let short: String = printable(&solver.name).chars().take(16).collect();
        let announce = |phase| progress.set_phase(&format!("{number}/{count} {short}: {phase}"));
        progress.restart("games", test.len());
        announce("setting up");
        let watch = |event: Event<P::Game>| match event {
            // A part that is tested on alone starts from the first game again.
            Event::Entering(Phase::Testing) if !test.keep_going => {
                progress.restart("games", test.len());
                announce(Phase::Testing.name());
            }
            Event::Entering(phase) => announce(phase.name()),
            Event::LeftOut | Event::Passed(..) | Event::Failed(_) => progress.bar.inc(1),
            Event::Failing(_) | Event::Revised(_) | Event::Disturbed { .. } => {}
        };
        let options = solver.options(usual_options).map_err(Refusal::from);
        let tested = options.and_then(|options| Tested::new(options, test, jobs, watch));
        entries.push(Entry { listed: solver, tested, timings: Vec::new() });
    }

    // From here on the bar is drawn only when it changes, so that nothing of dauber's runs beside a solver.
    progress.bar.disable_steady_tick();
    for scale in scales {
        let programs: Vec<_> = entries.iter().filter_map(Entry::right_program).collect();
        progress.restart("solvers", programs.len() as u64);
        progress.set_phase(&format!("timing {}", scale.title().to_lowercase()));
        let timings =
            timing::time(&programs, &scale.game, |done| progress.bar.set_position(done as u64));
        let right = entries.iter_mut().filter(|entry| entry.right_program().is_some());
        right.zip(timings).for_each(|(entry, timing)| entry.timings.push(timing));
    }
    entries
}
