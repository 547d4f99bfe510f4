//! Boards as people type them, and streams of patterns.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| sparselife_fuzz::check_typed(data));
