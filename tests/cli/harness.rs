//! Runs dauber in a folder of its own, and shows everything when a check fails.

use std::collections::HashMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
#[cfg(unix)]
use std::sync::LazyLock;

use tempfile::TempDir;

pub const BINGO: &str = include_str!("../../data/bingo/example.txt");
pub const CARDS: &str = include_str!("../../data/cards/example.txt");
/// Under emulation, a script that starts the binary stands in for it.
pub const DAUBER: &str = match option_env!("DAUBER_EMULATED") {
    Some(script) => script,
    None => env!("CARGO_BIN_EXE_dauber"),
};

/// A solver that shares no code with dauber.
#[cfg(unix)]
pub static SOLVER: LazyLock<PathBuf> = LazyLock::new(|| {
    let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bingo-solver");
    // Test processes may run side by side, so each builds its own and moves that into place.
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let source = Folder::in_project("tests/solvers/bingo.rs").path;
    assert!(
        Command::new("rustc")
            .args(["--edition=2024", "-O", "--out-dir"])
            .arg(scratch.path())
            .arg(source)
            .status()
            .unwrap()
            .success()
    );
    fs::rename(scratch.path().join("bingo"), &binary).unwrap();
    binary
});

pub type Row = HashMap<String, String>;

pub struct Folder {
    pub path: PathBuf,
    _temporary: Option<TempDir>,
}

impl Folder {
    pub fn new() -> Self {
        let temporary = tempfile::tempdir().unwrap();
        Self { path: temporary.path().to_owned(), _temporary: Some(temporary) }
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self::new();
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn in_project(path: &str) -> Self {
        Self { path: Path::new(env!("CARGO_MANIFEST_DIR")).join(path), _temporary: None }
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.path.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        let text = fs::read_to_string(self.path.join(name));
        with_slashes(text.unwrap_or_else(|error| panic!("{name}: {error}")))
    }

    pub fn has(&self, name: &str) -> bool {
        self.path.join(name).exists()
    }

    /// `dauber` with the words of `line`.
    pub fn command(&self, line: &str) -> Command {
        #[cfg(unix)]
        heed_signals();
        let mut command = Command::new(DAUBER);
        command.args(line.split_whitespace()).current_dir(&self.path).env_remove("DAUBER_SIMD");
        // Solvers that are meant to crash would spend most of their time on a backtrace.
        command.env_remove("RUST_BACKTRACE");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        self.command(line).output().unwrap().into()
    }

    pub fn pipe(&self, line: &str, input: impl AsRef<[u8]> + Send) -> Ran {
        let mut child = self.command(line).stdin(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        std::thread::scope(|scope| {
            // dauber may refuse its input before the end of it.
            scope.spawn(move || drop(stdin.write_all(input.as_ref())));
            child.wait_with_output().unwrap().into()
        })
    }

    /// A line of `sh`, in which `$DAUBER` is the binary.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Ran {
        self.shell_command(line).output().unwrap().into()
    }

    #[cfg(unix)]
    pub fn shell_command(&self, line: &str) -> Command {
        heed_signals();
        let mut command = Command::new("sh");
        command.args(["-c", line]).env("DAUBER", DAUBER).current_dir(&self.path);
        command
    }
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| with_slashes(String::from_utf8(bytes).expect("output is UTF-8"));
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.stderr.contains(words), "no {words:?} on standard error:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, words: &str) -> Self {
        assert!(self.stdout.contains(words), "no {words:?} on standard output:\n{}", self.stdout);
        self
    }

    pub fn rows(&self) -> Vec<Row> {
        rows(&self.stdout)
    }

    pub fn column(&self, name: &str) -> Vec<String> {
        self.rows().into_iter().map(|row| row[name].clone()).collect()
    }

    /// Checks the rows, in every column that `expected` has.
    #[track_caller]
    pub fn gives(self, expected: &str) -> Self {
        let mut found = self.rows();
        let expected = rows(expected);
        found.iter_mut().for_each(|row| row.retain(|column, _| expected[0].contains_key(column)));
        assert_eq!(found, expected);
        self
    }
}

/// Paths as the tests expect them on every system. JSON doubles a backslash, and has other uses for one.
pub fn with_slashes(text: String) -> String {
    if !cfg!(windows) {
        return text;
    }
    let is_json = text.starts_with('{') || text.starts_with("[\n{");
    text.replace(if is_json { r"\\" } else { r"\" }, "/")
}

pub fn rows(csv: &str) -> Vec<Row> {
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let header = reader.headers().unwrap().clone();
    let row = |record: csv::StringRecord| {
        header.iter().map(String::from).zip(record.iter().map(String::from)).collect()
    };
    reader.records().map(Result::unwrap).map(row).collect()
}

/// A report of `solve` as `simulate` would write it, which is without its last column.
pub fn without_cause(csv: &str) -> String {
    assert!(csv.lines().next().unwrap().ends_with(",cause"), "{csv}");
    csv.lines().map(|line| format!("{}\n", line.rsplit_once(',').unwrap().0)).collect()
}

/// A report without its header.
pub fn body(csv: &str) -> &str {
    csv.split_once('\n').unwrap().1
}

/// Waits for something that another process is about to do.
#[track_caller]
pub fn eventually(mut is_done: impl FnMut() -> bool) {
    for _ in 0..6000 {
        if is_done() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("it never happened");
}

#[cfg(unix)]
pub fn signal(name: &str, process: u32) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {process}")])
            .status()
            .unwrap()
            .success()
    );
}

/// Tests that run in the background or under `nohup` would pass on ignored signals to dauber.
#[cfg(unix)]
fn heed_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT};
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        for signal in [SIGHUP, SIGINT, SIGQUIT] {
            let always = std::sync::Arc::new(true.into());
            signal_hook::flag::register_conditional_default(signal, always).unwrap();
        }
    });
}

/// A terminal of 80 columns: what appears on it, and the end that a program is given.
#[cfg(unix)]
pub fn terminal() -> (fs::File, fs::File) {
    use rustix::{pty, termios};
    let screen = pty::openpt(pty::OpenptFlags::RDWR | pty::OpenptFlags::NOCTTY).unwrap();
    pty::grantpt(&screen).and_then(|()| pty::unlockpt(&screen)).unwrap();
    let size = termios::Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
    termios::tcsetwinsize(&screen, size).unwrap();
    let name = pty::ptsname(&screen, Vec::new()).unwrap().into_string().unwrap();
    (screen.into(), fs::File::options().write(true).open(name).unwrap())
}

/// Checks that every process in the file `pids` ends.
#[cfg(unix)]
pub fn assert_none_is_left(folder: &Folder) {
    for process in folder.read("pids").split_whitespace() {
        // A zombie is dead, though in a container nobody may collect it.
        let is_zombie = || {
            fs::read_to_string(format!("/proc/{process}/stat"))
                .is_ok_and(|stat| stat.contains(") Z "))
        };
        eventually(|| folder.shell(&format!("kill -0 {process}")).code != Some(0) || is_zombie());
    }
}

pub fn is_full() -> bool {
    std::env::var_os("DAUBER_TESTS").is_some_and(|extent| extent == "full")
}

/// All of some slow cases in a full run, and otherwise one in every `step`.
pub fn sampled<T>(step: usize, cases: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
    cases.into_iter().step_by(if is_full() { 1 } else { step })
}
