//! What lies beside an input, in its folder or in its archive.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use super::names::{is_code, is_example};
use super::{Content, GLANCE_BYTES};
use crate::batch::inputs::Input;
use crate::batch::inputs::archive::{Archive, key};

pub struct Neighbours<'a>(Option<&'a Archive>);

impl<'a> Neighbours<'a> {
    pub fn of(input: &'a Input) -> Self {
        Self(input.archive.as_deref())
    }

    pub fn has(&self, path: &Path) -> bool {
        self.0.map_or_else(|| path.exists(), |archive| games(archive).contains_key(&key(path)))
    }

    pub fn has_game_at(&self, path: &Path) -> bool {
        match self.0 {
            Some(archive) => !is_code(path) && games(archive).get(&key(path)) == Some(&true),
            None => {
                !is_code(path)
                    && Content::of_file(path, GLANCE_BYTES).is_some_and(Content::is_much_of_a_game)
            }
        }
    }

    /// Whether a folder has a game that is not named like the example.
    pub fn has_real_game_in(&self, folder: &Path) -> bool {
        if let Some(archive) = self.0 {
            return games(archive).contains_key(&key(&folder.join(REAL_GAME)));
        }
        let paths = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
        paths.map(|entry| entry.path()).any(|path| !is_example(&path) && self.has_game_at(&path))
    }
}

/// A name that no member has, under which a folder is noted as having a real game.
const REAL_GAME: &str = "\0";

fn games(archive: &Archive) -> &HashMap<u64, bool> {
    archive.games.get_or_init(|| {
        let mut games = HashMap::new();
        for (path, start) in archive.revisit(GLANCE_BYTES as u64, |_| true) {
            let is_game = Content::of(&start).is_much_of_a_game();
            games.insert(key(&path), is_game);
            if is_game && !is_example(&path) && !is_code(&path) {
                games.insert(key(&path.with_file_name(REAL_GAME)), false);
            }
        }
        games
    })
}
