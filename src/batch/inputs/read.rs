//! Reads the small files of a job, with as few system calls and as little waiting as can be.

use std::fs::File;
use std::io::{self, Read};
use std::time::{Duration, Instant};

use super::walk::Input;
use crate::text::fill;

/// A small file comes from memory in a few microseconds. One that takes this long came from a disk.
const SLOW: Duration = Duration::from_micros(60);

/// A read that a disk error cuts short ends with a whole sector.
const SECTOR: usize = 512;

#[derive(Default)]
pub struct JobReader {
    has_asked_ahead: bool,
}

impl JobReader {
    /// Reads a file until `buffer` is full. If that had to wait for the disk, the disk is asked
    /// for all the `later` files at once, since it serves many requests as quickly as one.
    pub fn read(&mut self, input: &Input, later: &[Input], buffer: &mut [u8]) -> io::Result<usize> {
        let start = Instant::now();
        let len = read(input, buffer);
        if !self.has_asked_ahead && start.elapsed() > SLOW {
            self.has_asked_ahead = true;
            later.iter().for_each(|input| ask_for(input, buffer.len()));
        }
        len
    }
}

fn read(input: &Input, buffer: &mut [u8]) -> io::Result<usize> {
    let mut file = File::open(&input.path)?;
    let len = match file.read(buffer) {
        Err(error) if error.kind() == io::ErrorKind::Interrupted => 0,
        read => read?,
    };
    // The read that only finds the end costs up to a quarter of reading a small file.
    if input.is_read_at_once && !len.is_multiple_of(SECTOR) {
        return Ok(len);
    }
    Ok(len + fill(&mut file, &mut buffer[len..])?)
}

/// Starts a file on its way into memory. It is opened again later, so that few are open at a time.
#[cfg(target_os = "linux")]
fn ask_for(input: &Input, len: usize) {
    use rustix::fs::{Advice, fadvise};

    use super::walk::Origin;
    if let (Origin::Named | Origin::Walked, Ok(len)) = (&input.origin, (len as u64).try_into())
        && let Ok(file) = File::open(&input.path)
    {
        let _ = fadvise(file, 0, Some(len), Advice::WillNeed);
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for(_: &Input, _: usize) {}
