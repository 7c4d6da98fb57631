//! Where there are no process groups, only the process that dauber started is known.

use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{io, thread};

pub fn prepare() -> io::Result<()> {
    Ok(())
}

pub struct Group;

impl Group {
    pub fn start(command: &mut Command) -> io::Result<(Child, Self)> {
        Ok((command.spawn()?, Self))
    }

    pub fn end(&self, leader: &mut Child, within: Duration) -> Option<Instant> {
        thread::sleep(within / 10);
        (!matches!(leader.try_wait(), Ok(None))).then(Instant::now)
    }

    pub fn kill(&self) {}
}

pub fn end_strays() {}
