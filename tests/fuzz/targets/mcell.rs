//! The parser of MCell's files.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| sparselife_fuzz::check_file(b"#MCell 4.20\n", data));
