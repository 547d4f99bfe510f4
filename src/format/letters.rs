//! States as letters: `A` to `X` are 1 to 24, and a small letter before them adds a multiple of 24.

const LETTERS: u8 = 24;

/// The small letter that adds 24, in RLE and in MCell's files. The nine after it add more.
pub(super) const RLE_PREFIX: u8 = b'p';
pub(super) const MCELL_PREFIX: u8 = b'a';

/// The state that `text` starts with, and the length of its symbol.
pub(super) fn read(text: &[u8], first_prefix: u8) -> Option<(u32, usize)> {
    let of_capital = |letter: u8| u32::from(letter - b'A') + 1;
    match *text {
        [b'.', ..] => Some((0, 1)),
        [capital @ b'A'..=b'X', ..] => Some((of_capital(capital), 1)),
        [prefix, capital @ b'A'..=b'X', ..] if (first_prefix..first_prefix + 10).contains(&prefix) => {
            Some((u32::from(LETTERS) * u32::from(prefix - first_prefix + 1) + of_capital(capital), 2))
        }
        _ => None,
    }
}

/// The prefix in RLE, if any, and the last letter of `state`.
pub(super) fn spell(state: u8) -> (Option<u8>, u8) {
    let Some(index) = state.checked_sub(1) else { return (None, b'.') };
    ((index / LETTERS).checked_sub(1).map(|prefix| RLE_PREFIX + prefix), b'A' + index % LETTERS)
}
