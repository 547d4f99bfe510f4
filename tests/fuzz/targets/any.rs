//! Decoding and detection, and whichever parser they lead to.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| sparselife_fuzz::check_file(b"", data));
