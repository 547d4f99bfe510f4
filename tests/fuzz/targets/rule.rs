//! The rule parser.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| sparselife_fuzz::check_rule(text));
