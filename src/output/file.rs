//! Where a report goes, without ever costing the user an earlier report or an input.

use std::fs::{self, File, TryLockError};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::interrupt::uninterrupted;
use crate::batch::file_id::{FileId, OwnFiles};
use crate::batch::input::name_of;
use crate::output::error::CommandError;

/// A write of up to this many bytes to a pipe arrives whole or not at all.
const ATOMIC_BYTES: usize = 4096;

pub struct Output {
    name: String,
    target: Target,
    is_terminal: bool,
}

enum Target {
    /// Standard output, a device or a pipe.
    Stream(Box<dyn Write>),
    /// A file that takes the place of `path` when it is complete.
    Staged {
        file: File,
        partial: PathBuf,
        path: PathBuf,
    },
    Done,
}

/// What an output must not replace.
pub struct Inputs<'a> {
    pub named: &'a [PathBuf],
    /// Whether some other file, which exists, may be one.
    pub include: &'a dyn Fn(&Path) -> bool,
}

impl Inputs<'_> {
    pub const NONE: Inputs<'static> = Inputs { named: &[], include: &|_| false };

    fn name(&self, id: &FileId) -> Option<&PathBuf> {
        self.named.iter().find(|input| FileId::of(input).as_ref() == Some(id))
    }
}

impl Output {
    /// Opens `path`, or else standard output.
    pub fn open(path: Option<&Path>, inputs: &Inputs) -> Result<Self, CommandError> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            return Self::standard(inputs);
        };
        let name = name_of(path);
        let failed = |error| CommandError::writing(&name, error);
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(fs::Metadata::is_dir)
            || name.ends_with(std::path::is_separator)
        {
            return Err(CommandError::Usage(format!(
                "cannot write {name}: it is a folder; name a file in it"
            )));
        }
        let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"]
            .iter()
            .any(|&at| path.starts_with(at));
        if is_descriptor || existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            let file = File::options().append(true).open(path).map_err(failed)?;
            return Ok(Self {
                name,
                is_terminal: file.is_terminal(),
                target: Target::Stream(Box::new(file)),
            });
        }

        // A link to a report stays a link.
        let path = if path.is_symlink() {
            fs::canonicalize(path).map_err(failed)?
        } else {
            path.to_owned()
        };
        let mut partial = path.clone().into_os_string();
        partial.push(".partial");
        let partial = PathBuf::from(partial);
        let is_input = |path: &Path| {
            FileId::of(path).is_some_and(|id| inputs.name(&id).is_some() || (inputs.include)(path))
        };
        if let Some(input) = [&path, &partial].into_iter().find(|path| is_input(path)) {
            return Err(CommandError::Usage(format!(
                "{} is an input, and would be replaced; choose another output",
                name_of(input)
            )));
        }
        if partial.is_symlink() {
            fs::remove_file(&partial).map_err(failed)?;
        }
        let file = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(&partial)
            .map_err(failed)?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(CommandError::Usage(format!(
                "{name} is already being written; choose another output"
            )));
        }
        file.set_len(0).map_err(failed)?;
        if let Some(earlier) = existing {
            // Some file systems have no permissions to keep.
            let _ = file.set_permissions(earlier.permissions());
        }
        Ok(Self { name, is_terminal: false, target: Target::Staged { file, partial, path } })
    }

    fn standard(inputs: &Inputs) -> Result<Self, CommandError> {
        // A file that the shell has just emptied, as in `solve * > report.csv`, has nothing to lose.
        let input = FileId::of_stream(io::stdout()).and_then(|id| inputs.name(&id));
        if let Some(input) =
            input.filter(|input| fs::metadata(input).is_ok_and(|file| file.len() > 0))
        {
            return Err(CommandError::Usage(format!(
                "{} is both an input and the output; choose another output",
                name_of(input)
            )));
        }
        let target = Target::Stream(Box::new(io::stdout()));
        Ok(Self {
            name: "standard output".to_owned(),
            target,
            is_terminal: io::stdout().is_terminal(),
        })
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// The files that this run writes, and so must not read.
    pub fn own_files(&self) -> OwnFiles {
        let mut ids = vec![FileId::of_stream(io::stdout()), FileId::of_stream(io::stderr())];
        let mut names = Vec::new();
        if let Target::Staged { partial, path, .. } = &self.target {
            ids.extend([FileId::of(partial), FileId::of(path)]);
            names.extend(
                [partial, path].iter().filter_map(|path| path.file_name()).map(ToOwned::to_owned),
            );
        }
        OwnFiles { ids: ids.into_iter().flatten().collect(), names }
    }

    /// Writes whole lines. An interruption never cuts one short.
    pub fn write(&mut self, mut lines: &[u8]) -> Result<(), CommandError> {
        while !lines.is_empty() {
            let (writer, most): (&mut dyn Write, _) = match &mut self.target {
                Target::Stream(stream) => (stream, ATOMIC_BYTES),
                Target::Staged { file, .. } => (file, usize::MAX),
                Target::Done => unreachable!("finishing takes the output"),
            };
            let len = memchr::memrchr(b'\n', &lines[..lines.len().min(most)])
                .map_or(lines.len(), |end| end + 1);
            let written =
                uninterrupted(|| writer.write_all(&lines[..len]).and_then(|()| writer.flush()));
            written.map_err(|error| CommandError::writing(&self.name, error))?;
            lines = &lines[len..];
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<(), CommandError> {
        if let Target::Staged { file, partial, path } = &self.target {
            // Some file systems tell of a full disk only now.
            let synced = file
                .sync_data()
                .or_else(|e| if e.kind() == io::ErrorKind::InvalidInput { Ok(()) } else { Err(e) });
            let renamed = synced.and_then(|()| uninterrupted(|| fs::rename(partial, path)));
            renamed.map_err(|error| CommandError::writing(&self.name, error))?;
        }
        self.target = Target::Done;
        Ok(())
    }
}

impl Drop for Output {
    /// After a failure the partial file may end inside a row, and it takes up a full disk.
    fn drop(&mut self) {
        if let Target::Staged { partial, .. } = &self.target {
            let _ = fs::remove_file(partial);
        }
    }
}
