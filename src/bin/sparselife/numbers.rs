//! The numbers that arguments are written in. Each function here is a `value_parser`.
//!
//! Whole numbers never pass through floating point, so `1e18` and `2^63` are exact.

use std::time::Duration;

use sparselife::{Cell, Rect};

/// N: `1000000`, `1_000_000`, `1e6`, `2.5e6`, `10^6` or `2^20`.
pub(crate) fn count(text: &str) -> Result<u64, String> {
    let expected = "expected a whole number such as 1000000, 1_000_000, 1e6 or 2^20";
    match Fraction::parse(text).ok_or(expected)? {
        Fraction::TooLarge => Err(format!("too large; the most is {} (2^64 - 1)", u64::MAX)),
        Fraction::Exact { numerator, denominator } if numerator % denominator != 0 => Err(expected.into()),
        Fraction::Exact { numerator, denominator } => Ok((numerator / denominator) as u64),
    }
}

/// SIZE: a number of bytes, or of `K` (2^10), `M` (2^20), `G` (2^30) or `T` (2^40).
pub(crate) fn size(text: &str) -> Result<u64, String> {
    let expected = "expected a size such as 65536, 64M or 1.5G";
    let number = text.trim_end_matches(|symbol: char| symbol.is_ascii_alphabetic());
    let shift = match text[number.len()..].to_ascii_lowercase().as_str() {
        "" | "b" => 0,
        "k" | "kb" | "kib" => 10,
        "m" | "mb" | "mib" => 20,
        "g" | "gb" | "gib" => 30,
        "t" | "tb" | "tib" => 40,
        _ => return Err(expected.into()),
    };
    let bytes = match Fraction::parse(number).ok_or(expected)? {
        Fraction::Exact { numerator, denominator } => {
            numerator.checked_mul(1 << shift).map(|n| n / denominator)
        }
        Fraction::TooLarge => None,
    };
    bytes.and_then(|bytes| bytes.try_into().ok()).ok_or("too large; a size is under 2^64 bytes".into())
}

/// SECONDS: `90` or `0.5`.
pub(crate) fn seconds(text: &str) -> Result<Duration, String> {
    match text.trim().parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        _ => Err("expected a number of seconds such as 90 or 0.5".into()),
    }
}

/// A coordinate: an N with an optional sign.
pub(crate) fn coordinate(text: &str) -> Result<i64, String> {
    let text = text.trim();
    let value = match text.strip_prefix('-') {
        Some(magnitude) => -i128::from(count(magnitude)?),
        None => i128::from(count(text)?),
    };
    i64::try_from(value).map_err(|_| format!("{text} does not fit 64 bits"))
}

/// `X,Y`. Give the argument `allow_hyphen_values`, so that X may be negative.
pub(crate) fn cell(text: &str) -> Result<Cell, String> {
    let (x, y) = text.split_once(',').ok_or("expected X,Y such as 10,-4")?;
    Ok(Cell::new(coordinate(x)?, coordinate(y)?))
}

/// `X,Y,WIDTH,HEIGHT`.
pub(crate) fn rectangle(text: &str) -> Result<Rect, String> {
    let [x, y, width, height] = text.split(',').collect::<Vec<_>>()[..] else {
        return Err("expected X,Y,W,H such as -10,0,40,25".into());
    };
    Ok(Rect::new(coordinate(x)?, coordinate(y)?, count(width)?, count(height)?))
}

/// A number that is not negative.
enum Fraction {
    Exact {
        numerator: u128,
        denominator: u128,
    },
    /// 2^64 or more.
    TooLarge,
}

impl Fraction {
    fn parse(text: &str) -> Option<Self> {
        let text = text.trim().replace('_', "").to_ascii_lowercase();
        if let Some((base, exponent)) = text.split_once('^') {
            return Some(Self::new(power(digits(base)?, digits(exponent)?), 1));
        }
        // `2.5e6` is 25, with its decimal point moved one place to the left and six to the right.
        let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let without_point = digits(&format!("{}{decimals}", whole.strip_prefix('+').unwrap_or(whole)))?;
        let places_left = decimals.len() as u128;
        let places_right = digits(exponent)?;
        let numerator = without_point.saturating_mul(power(10, places_right.saturating_sub(places_left)));
        let denominator = power(10, places_left.saturating_sub(places_right));
        Some(Self::new(numerator, denominator))
    }

    /// The arithmetic saturates, so a numerator of `u128::MAX` stands for anything larger.
    fn new(numerator: u128, denominator: u128) -> Self {
        let is_too_large = numerator == u128::MAX || numerator / denominator > u64::MAX.into();
        if is_too_large { Self::TooLarge } else { Self::Exact { numerator, denominator } }
    }
}

/// The value of decimal digits, or `u128::MAX` if it is more.
fn digits(text: &str) -> Option<u128> {
    let text = text.strip_prefix('+').unwrap_or(text);
    (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| text.parse().unwrap_or(u128::MAX))
}

fn power(base: u128, exponent: u128) -> u128 {
    base.saturating_pow(exponent.try_into().unwrap_or(u32::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_exact_in_every_spelling() {
        for text in ["1000000", "1_000_000", "1e6", "1E+6", "10^6", "0.001e9", "1000000.0"] {
            assert_eq!(count(text), Ok(1_000_000), "{text}");
        }
        assert_eq!(count("2^63"), Ok(1 << 63));
        assert_eq!(count("1.000000000000000001e18"), Ok(1_000_000_000_000_000_001));
        assert_eq!(count("18446744073709551615"), Ok(u64::MAX));
        assert_eq!(count("0e999"), Ok(0));
    }

    #[test]
    fn counts_that_are_not_whole_or_do_not_fit_are_refused() {
        for text in ["", "-1", "1.5", "1e-3", "e6", "1e", "2^", "2^-1", "1,000", "ten", ".", "1.2.3", "1e6^2"]
        {
            assert!(count(text).unwrap_err().starts_with("expected"), "{text}");
        }
        for text in ["2^64", "1e20", "18446744073709551616", "9^99999999999", "1e99999999999"] {
            assert!(count(text).unwrap_err().starts_with("too large"), "{text}");
        }
    }

    #[test]
    fn sizes_are_in_powers_of_two() {
        let sizes = ["512", "1e3", "4k", "64M", "64 MiB", "1.5G", "2TB"].map(|text| size(text).unwrap());
        assert_eq!(sizes, [512, 1000, 4 << 10, 64 << 20, 64 << 20, 3 << 29, 2 << 40]);
        assert!(["", "M", "64Q", "-1M", "2^30T"].iter().all(|text| size(text).is_err()));
    }

    #[test]
    fn cells_may_be_negative_and_far() {
        assert_eq!(cell("-3, 1e12"), Ok(Cell::new(-3, 1_000_000_000_000)));
        assert_eq!(cell("-2^63,0"), Ok(Cell::new(i64::MIN, 0)));
        assert!(["3", "3,4,5", "2^63,0", "--1,0"].iter().all(|text| cell(text).is_err()));
    }

    #[test]
    fn seconds_are_not_negative() {
        assert_eq!(seconds("0.5"), Ok(Duration::from_millis(500)));
        assert!(["-1", "nan", "soon"].iter().all(|text| seconds(text).is_err()));
    }
}
