//! Ctrl-C and the other signals that end a run: finish the write in hand, undo what must not
//! outlive the run, and exit.
//!
//! A thread of its own does this, so it is prompt even while every other thread waits for input.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::thread;

use crate::parallel::lock;

type Undo = Box<dyn FnOnce() + Send>;

static IS_SIGNALLED: AtomicBool = AtomicBool::new(false);
static HAS_LAST_WORD: AtomicBool = AtomicBool::new(false);
static IS_STOPPING: AtomicBool = AtomicBool::new(false);
static BUSY_THREADS: AtomicUsize = AtomicUsize::new(0);
static UNDOS: Mutex<BTreeMap<u64, Undo>> = Mutex::new(BTreeMap::new());

/// Runs a short `step` to its end, or never starts it if the run has been interrupted.
pub fn uninterrupted<R>(step: impl FnOnce() -> R) -> R {
    BUSY_THREADS.fetch_add(1, SeqCst);
    let result = (!IS_STOPPING.load(SeqCst)).then(step);
    BUSY_THREADS.fetch_sub(1, SeqCst);
    result.unwrap_or_else(|| {
        loop {
            thread::park();
        }
    })
}

/// While it lives, an interruption runs its action.
pub struct OnInterrupt(u64);

impl OnInterrupt {
    pub fn new(undo: impl FnOnce() + Send + 'static) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let key = NEXT.fetch_add(1, SeqCst);
        lock(&UNDOS).insert(key, Box::new(undo));
        Self(key)
    }
}

impl Drop for OnInterrupt {
    fn drop(&mut self) {
        lock(&UNDOS).remove(&self.0);
    }
}

/// While it lives, an interruption waits a moment for its holder to write what it has.
pub struct LastWord(());

impl LastWord {
    pub fn ask() -> Self {
        HAS_LAST_WORD.store(true, SeqCst);
        Self(())
    }

    pub fn is_due(&self) -> bool {
        IS_SIGNALLED.load(SeqCst)
    }

    /// Lets the interruption go ahead.
    pub fn give_way(&self) -> ! {
        HAS_LAST_WORD.store(false, SeqCst);
        loop {
            thread::park();
        }
    }
}

impl Drop for LastWord {
    fn drop(&mut self) {
        HAS_LAST_WORD.store(false, SeqCst);
    }
}

/// Starts listening for each signal that would end the run. The caller may have chosen to ignore
/// some, as `nohup` does.
#[cfg(unix)]
pub fn listen() -> std::io::Result<()> {
    use std::io::IsTerminal;
    use std::time::{Duration, Instant};

    use signal_hook::consts::signal::*;

    /// A write to a pipe that nobody reads would be waited for without end.
    const PATIENCE: Duration = Duration::from_millis(300);
    const LAST_WORD: Duration = Duration::from_secs(5);

    let mut fatal = vec![
        SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGABRT, SIGALRM, SIGPROF, SIGSYS,
        SIGTRAP, SIGVTALRM, SIGXCPU, SIGXFSZ,
    ];
    #[cfg(target_os = "linux")]
    fatal.extend((libc::SIGRTMIN()..=libc::SIGRTMAX()).chain([SIGIO, libc::SIGPWR]));
    fatal.retain(|&signal| has_default_action(signal));
    let mut signals = signal_hook::iterator::Signals::new(fatal)?;
    let is_interactive = std::io::stderr().is_terminal();
    thread::Builder::new().spawn(move || {
        // Once caught, a file size limit is an error from `write`, like a full disk.
        let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) else { return };
        let wait_while = |patience, is_busy: fn() -> bool| {
            let start = Instant::now();
            while is_busy() && start.elapsed() < patience {
                thread::sleep(Duration::from_millis(1));
            }
        };
        IS_SIGNALLED.store(true, SeqCst);
        wait_while(LAST_WORD, || HAS_LAST_WORD.load(SeqCst));
        IS_STOPPING.store(true, SeqCst);
        wait_while(PATIENCE, || BUSY_THREADS.load(SeqCst) > 0);
        let undos = std::mem::take(&mut *lock(&UNDOS));
        undos.into_values().rev().for_each(|undo| undo());
        // A shell leaves its loop only if the child dies of the signal. Programs are promised a code.
        if is_interactive {
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
        std::process::exit(128 + signal);
    })?;
    Ok(())
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "only `sigaction` tells how a signal is handled")]
pub fn has_default_action(signal: libc::c_int) -> bool {
    // SAFETY: All zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_DFL
    }
}

#[cfg(not(unix))]
pub fn listen() -> std::io::Result<()> {
    Ok(())
}
