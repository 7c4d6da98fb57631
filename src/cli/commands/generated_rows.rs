//! Generates a range of games in parallel, as rows and perhaps as files.

use std::fs::File;
use std::ops::{ControlFlow, Range};
use std::path::Path;

use crate::batch::inputs::name_of;
use crate::cli::output::error::{self, CommandError};
use crate::cli::output::rows::Rows;
use crate::cli::output::sink::Sink;
use crate::cli::output::staged::StagedFile;
use crate::fault::Fault;
use crate::game::{GameGenerator, Row, Scored, Status};
use crate::parallel::Workers;

/// A batch of this [`GameGenerator::cost`] takes a millisecond or two.
const BATCH_COST: u64 = 1 << 20;
const MOST_GAMES_PER_BATCH: u64 = 2048;

/// The rows of a game's boards are passed on when they reach this size.
const BLOCK_BYTES: usize = 1 << 20;

/// Plays the games at `indices`, and writes them into `folder` if there is one.
pub fn run<G: GameGenerator>(
    generator: &G,
    mut indices: Range<u64>,
    folder: Option<&Path>,
    workers: &Workers,
    sink: &mut Sink,
) -> Result<(), CommandError> {
    let is_itemised = generator.layout().is_itemised;
    if is_itemised && generator.cost() > BATCH_COST {
        return stream_items(generator, indices, sink);
    }
    let (start, most) = (indices.start, (BATCH_COST / generator.cost()).min(MOST_GAMES_PER_BATCH));
    let next = |_: &mut G::Scratch| {
        let size = workers.job_size(indices.start - start, most).min(indices.end - indices.start);
        indices.start += size;
        (size > 0).then_some(indices.start - size..indices.start)
    };
    let schema = sink.schema();
    let play = |scratch: &mut G::Scratch, batch: Range<u64>| {
        let mut rows = schema.rows();
        for index in batch {
            let name = generator.name(index);
            let items = &mut |item: &dyn Row| {
                rows.push_plain(&name, item);
                ControlFlow::Continue(())
            };
            let played = match folder {
                Some(folder) => Ok(write_whole(&folder.join(&name), |file| {
                    generator.play(index, scratch, Some(file), items)
                })?),
                None => generator.play(index, scratch, None, items),
            };
            push_game(&mut rows, &name, played, is_itemised);
        }
        Ok(rows)
    };
    workers.map_in_order(next, play, |rows: Result<Rows, CommandError>| sink.add(rows?))
}

/// Plays games one at a time, since each has too many rows to be held.
fn stream_items<G: GameGenerator>(
    generator: &G,
    indices: Range<u64>,
    sink: &mut Sink,
) -> Result<(), CommandError> {
    let (schema, scratch) = (sink.schema(), &mut G::Scratch::default());
    for index in indices {
        let (name, mut rows, mut added) = (generator.name(index), schema.rows(), Ok(()));
        let played = generator.play(index, scratch, None, &mut |item| {
            rows.push_plain(&name, item);
            if rows.bytes() > BLOCK_BYTES {
                added = sink.add(std::mem::replace(&mut rows, schema.rows()));
            }
            if added.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        added?;
        push_game(&mut rows, &name, played, true);
        sink.add(rows)?;
    }
    Ok(())
}

fn push_game(rows: &mut Rows, name: &str, played: Result<impl Scored, Fault>, is_itemised: bool) {
    match played {
        Ok(game) => {
            if !is_itemised {
                rows.push_plain(name, &game);
            }
            rows.counts.count(game.status());
            rows.counts.tied += u64::from(game.is_tied());
        }
        Err(fault) => rows.push_fault(name, Status::Error, &fault),
    }
}

/// A game cut off between two boards would pass for a whole one, so it is hidden until it is done.
fn write_whole<T>(
    path: &Path,
    write: impl FnOnce(&mut File) -> Result<T, Fault>,
) -> Result<T, CommandError> {
    let failed = |error| CommandError::writing(&name_of(path), error);
    let mut staged = StagedFile::hidden(path).map_err(failed)?;
    let done = write(&mut staged.file)
        .map_err(|fault| CommandError::Usage(error::in_file(&fault, &name_of(path))))?;
    staged.replace().map_err(failed)?;
    Ok(done)
}
