//! Long numbers as text: writing them as the library's pictures and charts do, and reading them as people type them.

mod parse;

pub use parse::{parse_coordinate, parse_count, parse_size};

/// A number with its digits in threes: `1,713`.
pub fn grouped(number: impl Into<u128>) -> String {
    match number.into() {
        small @ ..1000 => small.to_string(),
        large => format!("{},{:03}", grouped(large / 1000), large % 1000),
    }
}

/// `10^2`, `10^3` and so on, if `number` is one of them; otherwise its [`grouped`] digits.
pub fn power_of_ten_or_grouped(number: u64) -> String {
    match number.checked_ilog10() {
        Some(exponent @ 2..) if number == 10u64.pow(exponent) => format!("10^{exponent}"),
        _ => grouped(number),
    }
}

/// Such as `181.6 µs`, `5.0 ms` or `1.2 s`.
pub fn duration(time: std::time::Duration) -> String {
    match time.as_secs_f64() {
        seconds @ 1.0.. => format!("{seconds:.1} s"),
        seconds @ 0.001.. => format!("{:.1} ms", seconds * 1e3),
        seconds => format!("{:.1} µs", seconds * 1e6),
    }
}
