//! Any bytes are a proof, or fail at some line.
#![no_main]

#[path = "../../../src/checker.rs"]
mod checker;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drop(checker::check(bytes)));
