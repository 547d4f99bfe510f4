//! The apgcode parser.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| sparselife_fuzz::check_file(b"xs4_", data));
