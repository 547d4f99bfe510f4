//! The parser of rule files.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| sparselife_fuzz::check_rule_file(&format!("@RULE Fuzz\n{text}")));
