//! Every parser, engine and chunk size gives the same result for any bytes.

#![no_main]

#[path = "../../tests/library/agreement.rs"]
mod agreement;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let chunk_bytes = text.iter().map(|&byte| usize::from(byte)).sum::<usize>() % 700 + 1;
    let _ = agreement::agreed(text, chunk_bytes);
});
