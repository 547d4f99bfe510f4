//! Warnings about valid files that Golly misreads. The limits are those of bgolly 3.3.

use sparselife::Pattern;
use sparselife::format::{Format, Warning};

use crate::written;

const TWO_TO_31: i64 = 1 << 31;

fn warnings(cells: &[(i64, i64)], format: Format) -> Vec<Warning> {
    written(&cells.iter().copied().collect::<Pattern>(), format).1
}

#[test]
fn coordinates_that_golly_wraps_get_a_warning() {
    for format in [Format::Rle, Format::Life106] {
        for cell in [(TWO_TO_31 - 1, TWO_TO_31 - 1), (-TWO_TO_31, 1 - TWO_TO_31)] {
            assert_eq!(warnings(&[cell], format), []);
        }
        for cell in [(TWO_TO_31, 0), (-TWO_TO_31 - 1, 0), (0, -TWO_TO_31), (0, TWO_TO_31 + 1)] {
            assert_eq!(warnings(&[cell], format), [Warning::TooFarForGolly]);
            assert_eq!(warnings(&[cell], Format::Macrocell), []);
        }
    }
}

#[test]
fn counts_beyond_32_bits_get_a_warning() {
    let ends = [(-2_000_000_000, 0), (2_000_000_000, 0)];
    assert_eq!(warnings(&ends, Format::Rle), [Warning::TooFarForGolly]);
    assert_eq!(warnings(&ends, Format::Life106), []);
}

#[test]
fn rows_that_golly_breaks_get_a_warning() {
    assert_eq!(warnings(&[(0, 0), (19_998, 0)], Format::Plaintext), []);
    assert_eq!(warnings(&[(0, 0), (19_999, 0)], Format::Plaintext), [Warning::TooWideForGolly(20_000)]);
}
