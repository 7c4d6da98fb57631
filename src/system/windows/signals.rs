//! The keys that end a run.

pub fn listen(_: fn()) -> std::io::Result<()> {
    Ok(())
}
