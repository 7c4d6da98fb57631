//! Whether a file that is no game is an error, going by the files that are like it in the run.
//!
//! A file's *namesakes* have its name, ignoring digits and case. Its *peers* are its namesakes or,
//! if none of those is a game or something else, the files with its extension. Only nearby files
//! are counted, so a run of any length needs little memory.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::ops::Range;
use std::path::Path;

use super::Class;

/// So many files before a file and after it are counted.
const REACH: usize = 1000;

/// The rows after a file wait until it has its status, so no more than this many are waited for.
/// Only a report with a row for each board comes to that.
const MOST_ROWS_AHEAD: u64 = 200_000;

/// A file that is something else is an error only among at least so many games of its name.
const FEWEST_NAMESAKES: u32 = 3;

/// What the other files of a run need to know of one.
#[derive(Clone, Copy)]
pub struct Peer {
    name: u64,
    extension: u64,
    class: Class,
}

impl Peer {
    pub fn new(path: &Path, class: Class) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let extension = name.rfind('.').filter(|&dot| dot > 0).map_or("", |dot| &name[dot..]);
        Self { name: hash(&name), extension: hash(extension), class }
    }
}

/// FNV-1a of a text without its digits and its case.
fn hash(text: &str) -> u64 {
    let add = |hash: u64, c: char| (hash ^ u64::from(c)).wrapping_mul(0x100_0000_01b3);
    let mut hash = 0xcbf2_9ce4_8422_2325;
    for c in text.chars().filter(|c| !c.is_ascii_digit()) {
        hash = if c.is_ascii() {
            add(hash, c.to_ascii_lowercase())
        } else {
            c.to_lowercase().fold(hash, add)
        };
    }
    hash
}

/// The latest files of a run. A file's *position* is the number of files before it.
#[derive(Default)]
pub struct Peers {
    files: VecDeque<Noted>,
    /// The position of the first of those.
    first: usize,
    /// How many rows of boards the run has had.
    rows: u64,
    /// The positions of the files that are in the counts. It moves only when a status is wanted.
    counted: Range<usize>,
    by_name: HashMap<u64, Count>,
    by_extension: HashMap<u64, Count>,
}

struct Noted {
    peer: Peer,
    /// [`Peers::rows`] at the end of this file.
    rows: u64,
}

#[derive(Clone, Copy, Default)]
struct Count {
    files: u32,
    games: u32,
    others: u32,
}

impl Peers {
    /// Notes rows of the file that comes next.
    pub fn add_rows(&mut self, rows: u64) {
        self.rows += rows;
    }

    /// Notes the next file, and gives its position.
    pub fn add(&mut self, peer: Peer) -> usize {
        self.files.push_back(Noted { peer, rows: self.rows });
        self.len() - 1
    }

    /// How many files the run has had.
    pub fn len(&self) -> usize {
        self.first + self.files.len()
    }

    /// Whether no further file can change the status of one.
    pub fn is_settled(&self, position: usize) -> bool {
        self.len() > position + REACH || self.rows > self.at(position).rows + MOST_ROWS_AHEAD
    }

    /// Whether a file that is unclear, or something else, is an error. Ask in the order of the run.
    pub fn is_error(&mut self, position: usize) -> bool {
        self.count_around(position);
        let peer = self.at(position).peer;
        let namesakes = self.by_name[&peer.name];
        let Class::Unclear { has_input_extension } = peer.class else {
            // The file itself is among the others.
            return namesakes.games >= FEWEST_NAMESAKES && namesakes.games > namesakes.others - 1;
        };
        let peers = if namesakes.games + namesakes.others > 0 {
            namesakes
        } else {
            self.by_extension[&peer.extension]
        };
        let is_alone = peers.files == 1;
        if is_alone { has_input_extension } else { peers.games > peers.others }
    }

    /// Forgets what no file from this position on needs.
    pub fn keep_from(&mut self, position: usize) {
        while self.first + REACH < position {
            let gone = self.files.pop_front().expect("the position is one of the run's");
            if self.counted.contains(&self.first) {
                remove(&mut self.by_name, gone.peer.name, gone.peer.class);
                remove(&mut self.by_extension, gone.peer.extension, gone.peer.class);
            }
            self.first += 1;
        }
        self.counted = self.first..self.counted.end.max(self.first);
    }

    fn count_around(&mut self, position: usize) {
        self.keep_from(position);
        let end = self.len().min(position + REACH + 1);
        let most_rows = self.at(position).rows + MOST_ROWS_AHEAD;
        while self.counted.end < end && self.at(self.counted.end).rows <= most_rows {
            let peer = self.at(self.counted.end).peer;
            self.by_name.entry(peer.name).or_default().add(peer.class);
            self.by_extension.entry(peer.extension).or_default().add(peer.class);
            self.counted.end += 1;
        }
    }

    fn at(&self, position: usize) -> &Noted {
        &self.files[position - self.first]
    }
}

impl Count {
    fn add(&mut self, class: Class) {
        self.files += 1;
        self.games += u32::from(class == Class::Game);
        self.others += u32::from(class == Class::SomethingElse);
    }
}

fn remove(counts: &mut HashMap<u64, Count>, key: u64, class: Class) {
    let Entry::Occupied(mut entry) = counts.entry(key) else { return };
    let count = entry.get_mut();
    count.files -= 1;
    count.games -= u32::from(class == Class::Game);
    count.others -= u32::from(class == Class::SomethingElse);
    if count.files == 0 {
        entry.remove();
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    /// The rule as the manual has it, with every count made afresh.
    fn is_error_naively(run: &[Peer], position: usize) -> bool {
        let file = run[position];
        let near = position.saturating_sub(REACH)..run.len().min(position + REACH + 1);
        let near: Vec<Peer> =
            near.filter(|&other| other != position).map(|other| run[other]).collect();
        let count = |peers: &[Peer], class| peers.iter().filter(|peer| peer.class == class).count();
        let mut peers: Vec<Peer> =
            near.iter().copied().filter(|peer| peer.name == file.name).collect();
        let Class::Unclear { has_input_extension } = file.class else {
            let games = count(&peers, Class::Game);
            return games >= 3 && games > count(&peers, Class::SomethingElse);
        };
        if count(&peers, Class::Game) + count(&peers, Class::SomethingElse) == 0 {
            peers = near.into_iter().filter(|peer| peer.extension == file.extension).collect();
        }
        if peers.is_empty() {
            return has_input_extension;
        }
        count(&peers, Class::Game) > count(&peers, Class::SomethingElse)
    }

    #[test]
    fn the_moving_counts_agree_with_counting_afresh() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let classes =
            [Class::Game, Class::SomethingElse, Class::Unclear { has_input_extension: true }];
        let run: Vec<Peer> = (0..9000)
            .map(|position| {
                let name = random.random_range(0..if position % 2 == 0 { 40 } else { 3000 });
                let is_all_games = (3000..5500).contains(&position);
                let class =
                    if is_all_games { Class::Game } else { classes[random.random_range(0..3)] };
                Peer { name, extension: name % 700, class }
            })
            .collect();

        let mut peers = Peers::default();
        let mut next = 0;
        for peer in &run {
            peers.add(*peer);
            while next < peers.len() && (peers.is_settled(next) || peers.len() == run.len()) {
                if run[next].class != Class::Game {
                    assert_eq!(peers.is_error(next), is_error_naively(&run, next), "{next}");
                }
                next += 1;
                peers.keep_from(next);
            }
            assert!(peers.files.len() <= 2 * REACH + 1);
        }
    }

    #[test]
    fn namesakes_differ_only_in_digits_and_case() {
        let peer = |path: &str| Peer::new(Path::new(path), Class::Game);
        assert_eq!(peer("a/Game_07.TXT").name, peer("b/game_123.txt").name);
        assert_ne!(peer("game_7.txt").name, peer("game_7.out").name);
        assert_eq!(peer("7.txt").extension, peer("ann.Txt").extension);
        assert_eq!(peer("input").extension, peer(".gitkeep").extension);
    }
}
