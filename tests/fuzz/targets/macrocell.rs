//! The macrocell parser.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| sparselife_fuzz::check_file(b"[M2]\n", data));
