//! The numbers that arguments are written in. Each function here is a `value_parser`.

use std::time::Duration;

use sparselife::{Cell, Rect, digits};

/// N: `1000000`, `1e6` or `2^20`.
pub(crate) fn count(text: &str) -> Result<u64, String> {
    digits::parse_count(text).map_err(|error| error.to_string())
}

/// SIZE: `65536`, `64M` or `1.5G`.
pub(crate) fn size(text: &str) -> Result<u64, String> {
    digits::parse_size(text).map_err(|error| error.to_string())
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
    digits::parse_coordinate(text).map_err(|error| error.to_string())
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
