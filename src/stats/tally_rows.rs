//! Tallies as rows. Games are counted in rounds, so that Ctrl-C can keep those that are done.

use std::num::NonZeroUsize;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use rayon::prelude::*;

use super::tally::{Exact, Occurrences, Tally};
use crate::game::{Column, GameGenerator, Value, Values};
use crate::output::{CommandError, Counts, Format, Output, Progress, Rows, Sink, error};
use crate::parallel::Workers;
use crate::series::{GameName, Series};
use crate::system::interrupt::ShutdownHook;

/// From this column on, each says what was played, as the flag of its name does.
pub const FIRST_SETTING: usize = 4;

pub const COLUMNS: [Column; 18] = [
    Column::text("metric").brief(),
    Column::number("value").brief(),
    Column::number("count").brief(),
    Column::text("example").brief(),
    Column::text("game"),
    Column::text("profile"),
    Column::number("seed"),
    Column::number("boards"),
    Column::number("size"),
    Column::number("numbers"),
    Column::number("players"),
    Column::number("hand"),
    Column::number("decks"),
    Column::text("pickup_turns"),
    Column::text("per_board"),
    Column::number("start"),
    Column::number("games"),
    Column::text("shard"),
];

/// What follows a metric's name in the rows of what is known exactly, where its values are rounded.
pub const EXACT: [&str; 4] = ["_min", "_max", "_sum", "_sum_of_squares"];

/// A thread's share of a round has this [`GameGenerator::cost`], and takes about a tenth of a second.
const ROUND_COST: u64 = 1 << 26;
const COST_OF_BOARD_ROWS: u64 = 4;
const MOST_GAMES_PER_ROUND: u64 = 1 << 18;

/// Blocks this small share out evenly, and each fits the memory that the one before gave back.
const BLOCK_ROWS: usize = 512;

/// Some consecutive rows of one metric.
enum Piece<'a> {
    Words(Vec<(&'a str, Occurrences)>),
    Numbers { values: &'a [(u128, u64)], examples: &'a [u64] },
    Exact(&'a Exact),
}

/// One combination of a sweep.
pub struct Combination<'a, G> {
    pub game: GameName,
    pub generator: &'a G,
    pub series: &'a Series,
}

pub fn write<'a, G: GameGenerator + 'a>(
    sweep: impl Iterator<Item = Combination<'a, G>>,
    workers: &Workers,
    output: Output,
    format: Format,
    progress: &Progress,
) -> Result<Counts, CommandError> {
    let (mut sink, mut counts) =
        (Sink::new(output, format, &COLUMNS, progress)?, Counts::default());
    let last_word = ShutdownHook::ask();
    for combination in sweep {
        // The scope waits for the workers, who may be busy with a long game when the run is
        // interrupted. So the rows are written inside it, and then by a spare thread.
        thread::scope(|scope| {
            let (finished, rounds) = mpsc::sync_channel(0);
            scope.spawn(|| {
                combination.rounds(workers).try_for_each(move |round| finished.send(round).ok())
            });
            let tally = combination.add_up(&rounds, &last_word, progress)?;
            let spare = last_word.is_due().then(|| Workers::new(NonZeroUsize::MIN)).transpose()?;
            combination.write(&tally, spare.as_ref().unwrap_or(workers), format, &mut sink)?;
            if last_word.is_due() {
                sink.show_table()?;
                last_word.give_way();
            }
            for (status, seen) in tally.seen_statuses() {
                counts.statuses[status as usize] += seen.count;
            }
            if let Some((index, fault)) = tally.fault() {
                progress.error(&error::in_file(fault, &combination.generator.name(index)));
            }
            Ok::<_, CommandError>(())
        })?;
    }
    drop(last_word);
    sink.finish().map(|()| counts)
}

impl<G: GameGenerator> Combination<'_, G> {
    fn rounds(&self, workers: &Workers) -> impl Iterator<Item = Tally> {
        let weight = if self.generator.layout().is_per_board { COST_OF_BOARD_ROWS } else { 1 };
        let each = (ROUND_COST / weight / self.generator.cost()).max(1);
        let (len, all) =
            ((each * workers.count() as u64).min(MOST_GAMES_PER_ROUND), &self.series.indices);
        let round = move |start: u64| start..start.saturating_add(len).min(all.end);
        let starts = all.clone().step_by(len as usize);
        starts.map(move |start| workers.install(|| Tally::of(self.generator, round(start))))
    }

    /// Merges rounds as they come, until there are no more or the run is interrupted.
    fn add_up(
        &self,
        rounds: &Receiver<Tally>,
        last_word: &ShutdownHook,
        progress: &Progress,
    ) -> Result<Tally, CommandError> {
        let start = self.series.indices.start;
        let mut tally = Tally::of(self.generator, start..start);
        while !last_word.is_due() {
            match rounds.recv_timeout(Duration::from_millis(20)) {
                Ok(round) => {
                    progress.add_rows(round.indices().end - round.indices().start);
                    tally = tally.merge(round)?;
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        Ok(tally)
    }

    fn write(
        &self,
        tally: &Tally,
        workers: &Workers,
        format: Format,
        sink: &mut Sink,
    ) -> Result<(), CommandError> {
        let sort = |&Column { name, .. }: &Column| (name, tally.metric_with_examples(name));
        let columns: Vec<_> =
            workers.install(|| self.generator.layout().columns.par_iter().map(sort).collect());
        let mut pieces = Vec::new();
        for &(name, ref numbers) in &columns {
            let Some((metric, examples)) = numbers else {
                pieces.push((name, Piece::Words(tally.seen_words(name).collect())));
                continue;
            };
            let blocks = metric.values().chunks(BLOCK_ROWS).zip(examples.chunks(BLOCK_ROWS));
            pieces.extend(
                blocks.map(|(values, examples)| (name, Piece::Numbers { values, examples })),
            );
            let exact = metric.exact.as_ref().filter(|_| metric.is_rounded());
            pieces.extend(exact.map(|exact| (name, Piece::Exact(exact))));
        }
        // The statuses come last, so that a tally that has been cut does not add up.
        let statuses = tally.seen_statuses().map(|(status, seen)| (status.name(), seen));
        pieces.push(("status", Piece::Words(statuses.collect())));

        let shard = self.series.shard.map(|shard| shard.to_string());
        let (settings, mut pieces) = (self.settings(tally, shard.as_deref()), pieces.into_iter());
        let encode =
            |_: &mut (), (name, piece)| self.rows_of(name, piece, tally, &settings, format);
        workers.map_in_order(|_| pieces.next(), encode, |rows| sink.add(rows))
    }

    fn rows_of(
        &self,
        name: &str,
        piece: Piece,
        tally: &Tally,
        settings: &[Value],
        format: Format,
    ) -> Rows<'static> {
        let mut rows = Rows::new(&COLUMNS, format);
        let mut push = |metric: &str, value: Value, count: Option<u64>, example: Option<u64>| {
            let example = example.map(|index| self.generator.name(index));
            let mut values = Values::new();
            values.extend([metric.into(), value, count.into(), example.as_deref().into()]);
            values.extend(settings.iter().copied());
            rows.push(&values);
        };
        match piece {
            Piece::Words(words) => {
                for (word, seen) in words {
                    push(name, word.into(), Some(seen.count), Some(seen.first));
                }
            }
            Piece::Numbers { values, examples } => {
                for (&(value, count), &example) in values.iter().zip(examples) {
                    push(name, value.into(), Some(count), Some(example));
                }
            }
            Piece::Exact(exact) => {
                let [min, max, sum, squares] = EXACT.map(|end| format!("{name}{end}"));
                push(&min, exact.min.into(), None, tally.example(name, exact.min));
                push(&max, exact.max.into(), None, tally.example(name, exact.max));
                push(&sum, exact.sum.to_string().as_str().into(), None, None);
                push(&squares, exact.squares.to_string().as_str().into(), None, None);
            }
        }
        rows
    }

    fn settings<'a>(&self, tally: &Tally, shard: Option<&'a str>) -> Vec<Value<'a>> {
        let (series, is_bingo, indices) =
            (self.series, self.game == GameName::Bingo, tally.indices());
        let value = |column: &Column| match column.name {
            "game" => self.game.name().into(),
            "profile" => is_bingo.then(|| series.profile_or_random().name()).into(),
            "seed" => series.seed.into(),
            "pickup_turns" => (!is_bingo).then(|| series.reading_name()).into(),
            "per_board" => self.generator.layout().is_per_board.then_some("yes").into(),
            "start" => indices.start.into(),
            "games" => (indices.end - indices.start).into(),
            "shard" => shard.into(),
            name => self.game.settings().contains(&name).then(|| series.setting(name)).into(),
        };
        COLUMNS[FIRST_SETTING..].iter().map(value).collect()
    }
}
