//! What the name of a file suggests that it is.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use crate::text::{is_among, regex};

/// The extensions, besides a number, that people give to inputs.
const INPUT_EXTENSIONS: &str = "csv dat data in inp input text tsv txt";

pub fn has_input_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| {
        let is_number = extension.as_encoded_bytes().iter().all(u8::is_ascii_digit);
        is_number || is_among(INPUT_EXTENSIONS, extension)
    })
}

/// False if the extension shows that a file is something else.
pub fn may_be_input(path: &Path) -> bool {
    path.extension().is_none() || has_input_extension(path)
}

/// Whether the last name of a path is one that people give to the puzzle's example.
pub fn is_example(path: &Path) -> bool {
    static EXAMPLE: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i)test|[sx]ample|demo|small|^(?:input)?ex$"));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut words = name.split(|c: char| !c.is_alphabetic());
    words.any(|word| {
        EXAMPLE.is_match(word) && !is_among("contest fastest greatest latest shortest", word)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_example_is_known_by_a_word_of_its_name() {
        let examples =
            |names: &str| names.split(' ').filter(|name| is_example(name.as_ref())).count();
        assert_eq!(examples("test.txt day4_ex.txt ex1 inputSample.in 04.small mytest a/demo"), 7);
        assert_eq!(examples("input.txt latest.txt index.txt hex4 tests/day4.txt"), 0);
    }
}
