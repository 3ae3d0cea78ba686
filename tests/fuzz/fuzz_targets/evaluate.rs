//! Any program ends within its budget, without a panic.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Text under `parse` cannot touch files.
    let _ = cgt_fuzz::run("parse(args[0])", &[text], cgt_lang::Style::default());
});
