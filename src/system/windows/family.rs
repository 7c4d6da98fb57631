//! Here only the process that dauber started is known.

use std::process::{Child, ChildStderr, ChildStdout, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{io, thread};

pub fn prepare() -> io::Result<()> {
    Ok(())
}

pub struct Group {
    pub started: Instant,
    child: Child,
}

impl Group {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        Ok(Self { started: Instant::now(), child: command.spawn()? })
    }

    pub fn pipes(&mut self) -> (Option<ChildStdout>, Option<ChildStderr>) {
        (self.child.stdout.take(), self.child.stderr.take())
    }

    pub fn end(&mut self, within: Duration) -> Option<Instant> {
        thread::sleep(within / 10);
        (!matches!(self.child.try_wait(), Ok(None))).then(Instant::now)
    }

    pub fn killer(&self) -> impl FnOnce() + Send + use<> {
        || {}
    }

    pub fn finish(mut self) -> io::Result<ExitStatus> {
        let _ = self.child.kill();
        self.child.wait()
    }
}

pub fn end_strays() {}
