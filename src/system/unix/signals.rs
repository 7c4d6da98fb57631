//! The signals that end a run.

use std::io::{self, IsTerminal};
use std::thread;

use signal_hook::consts::signal::*;

/// At any signal that would end the process, has a thread `clear_up` first. The caller may have chosen
/// to ignore some, as `nohup` does.
pub fn listen(clear_up: fn()) -> io::Result<()> {
    let mut fatal = vec![
        SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGABRT, SIGALRM, SIGPROF, SIGSYS,
        SIGTRAP, SIGVTALRM, SIGXCPU, SIGXFSZ,
    ];
    #[cfg(target_os = "linux")]
    fatal.extend((libc::SIGRTMIN()..=libc::SIGRTMAX()).chain([SIGIO, libc::SIGPWR]));
    fatal.retain(|&signal| has_default_action(signal));
    let mut signals = signal_hook::iterator::Signals::new(fatal)?;
    let is_interactive = io::stderr().is_terminal();
    thread::Builder::new().spawn(move || {
        // Once caught, a file size limit is an error from `write`, like a full disk.
        let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) else { return };
        clear_up();
        // A shell leaves its loop only if the child dies of the signal. Programs are promised a code.
        if is_interactive {
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
        std::process::exit(128 + signal);
    })?;
    Ok(())
}

#[expect(unsafe_code, reason = "only `sigaction` tells how a signal is handled")]
pub(super) fn has_default_action(signal: libc::c_int) -> bool {
    // SAFETY: All zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_DFL
    }
}
