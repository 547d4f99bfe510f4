//! Reading numbers. They never pass through floating point, so `1e18` and `2^63` are exact.

use crate::{Error, ErrorKind, Result};

/// Reads `1000000`, `1_000_000`, `1e6`, `2.5e6`, `10^6` or `2^20`.
///
/// ```
/// assert_eq!(sparselife::digits::parse_count("2.5e6")?, 2_500_000);
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// # Errors
///
/// Unless it is a whole number from 0 to 2^64 − 1.
pub fn parse_count(text: &str) -> Result<u64> {
    match Fraction::parse(text) {
        Some(Fraction::Exact { numerator, denominator }) if numerator % denominator == 0 => {
            Ok((numerator / denominator) as u64)
        }
        Some(Fraction::TooLarge) => Err(invalid(format!("too large; the most is {} (2^64 - 1)", u64::MAX))),
        _ => Err(invalid("expected a whole number such as 1000000, 1_000_000, 1e6 or 2^20")),
    }
}

/// Reads what [`parse_count`] does, or the same after a minus sign.
///
/// ```
/// assert_eq!(sparselife::digits::parse_coordinate("-2^10")?, -1024);
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// # Errors
///
/// Unless it is a whole number that fits `i64`.
pub fn parse_coordinate(text: &str) -> Result<i64> {
    let text = text.trim();
    let value = match text.strip_prefix('-') {
        Some(magnitude) => -i128::from(parse_count(magnitude)?),
        None => i128::from(parse_count(text)?),
    };
    i64::try_from(value).map_err(|_| invalid(format!("{text} does not fit 64 bits")))
}

/// Reads a number of bytes, or of `K` (2^10), `M` (2^20), `G` (2^30) or `T` (2^40).
///
/// ```
/// assert_eq!(sparselife::digits::parse_size("1.5G")?, 3 << 29);
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// # Errors
///
/// Unless it is such a size, of under 2^64 bytes.
pub fn parse_size(text: &str) -> Result<u64> {
    let no_size = || invalid("expected a size such as 65536, 64M or 1.5G");
    let number = text.trim_end_matches(|symbol: char| symbol.is_ascii_alphabetic());
    let shift = match text[number.len()..].to_ascii_lowercase().as_str() {
        "" | "b" => 0,
        "k" | "kb" | "kib" => 10,
        "m" | "mb" | "mib" => 20,
        "g" | "gb" | "gib" => 30,
        "t" | "tb" | "tib" => 40,
        _ => return Err(no_size()),
    };
    let bytes = match Fraction::parse(number).ok_or_else(no_size)? {
        Fraction::Exact { numerator, denominator } => {
            numerator.checked_mul(1 << shift).map(|n| n / denominator)
        }
        Fraction::TooLarge => None,
    };
    bytes
        .and_then(|bytes| bytes.try_into().ok())
        .ok_or_else(|| invalid("too large; a size is under 2^64 bytes"))
}

fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidArgument, message.into())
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
