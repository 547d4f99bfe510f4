//! Writing long numbers. The program compiles this file too, because it is not part of the public API.

/// A number with its digits in threes: `1,713`.
pub(crate) fn grouped(number: impl Into<u128>) -> String {
    match number.into() {
        small @ ..1000 => small.to_string(),
        large => format!("{},{:03}", grouped(large / 1000), large % 1000),
    }
}
