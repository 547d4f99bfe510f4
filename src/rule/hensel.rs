//! Alan Hensel's letters for the shapes that a given number of neighbours can take.
//!
//! A *ring* is the eight neighbours as bits, clockwise from north. A quarter turn rotates it by
//! two bits, and a reflection reverses it.
//!
//! ```text
//!   7 0 1
//!   6 . 2
//!   5 4 3
//! ```

const N: u8 = 1 << 0;
const NE: u8 = 1 << 1;
const E: u8 = 1 << 2;
const SE: u8 = 1 << 3;
const S: u8 = 1 << 4;
const SW: u8 = 1 << 5;
const W: u8 = 1 << 6;
const NW: u8 = 1 << 7;

/// For 0 to 4 neighbours, the letters in alphabetical order. Each has one of the rings that it stands for; the others
/// are that ring's [`images`].
const SHAPES: [&[(char, u8)]; 5] = [
    &[],
    &[('c', NE), ('e', N)],
    &[('a', N | NE), ('c', NE | SE), ('e', N | E), ('i', N | S), ('k', N | SE), ('n', NE | SW)],
    &[
        ('a', N | NE | E),
        ('c', NE | SE | SW),
        ('e', N | E | S),
        ('i', N | NE | NW),
        ('j', N | NE | W),
        ('k', N | E | SW),
        ('n', N | NE | SE),
        ('q', N | NE | SW),
        ('r', N | NE | S),
        ('y', N | SE | SW),
    ],
    &[
        ('a', N | NE | E | SE),
        ('c', NE | SE | SW | NW),
        ('e', N | E | S | W),
        ('i', N | NE | SE | S),
        ('j', N | NE | S | W),
        ('k', N | NE | SE | W),
        ('n', N | NE | SE | NW),
        ('q', N | NE | E | SW),
        ('r', N | NE | E | S),
        ('t', N | NE | S | NW),
        ('w', N | NE | SW | W),
        ('y', N | NE | SE | SW),
        ('z', N | NE | S | SW),
    ],
];

/// The letters under `count` neighbours, each with one of its rings. Above 4, a letter names the
/// shape of the dead neighbours.
pub(super) fn shapes(count: u32) -> impl Iterator<Item = (char, u8)> {
    let shapes = SHAPES[count.min(8 - count) as usize].iter();
    shapes.map(move |&(letter, ring)| (letter, if count > 4 { !ring } else { ring }))
}

/// What [`shapes`] gives for 1 to 7 neighbours, as one constant list. The kernel compiles a test for each ring.
pub(crate) const LETTER_RINGS: [u8; 49] = {
    let mut rings = [0; 49];
    let mut count = 1;
    let mut letter = 0;
    let mut index = 0;
    while index < rings.len() {
        let shapes = SHAPES[if count > 4 { 8 - count } else { count }];
        rings[index] = if count > 4 { !shapes[letter].1 } else { shapes[letter].1 };
        index += 1;
        letter += 1;
        if letter == shapes.len() {
            count += 1;
            letter = 0;
        }
    }
    rings
};

/// The rotations and reflections of `ring`. Some may be equal.
pub(crate) const fn images(ring: u8) -> [u8; 8] {
    // Reversing takes north to bit 7, so it is rotated back to bit 0.
    let mirrored = ring.reverse_bits().rotate_left(1);
    let mut images = [0; 8];
    let mut turns = 0;
    while turns < 4 {
        images[turns] = ring.rotate_left(2 * turns as u32);
        images[turns + 4] = mirrored.rotate_left(2 * turns as u32);
        turns += 1;
    }
    images
}

/// The neighbourhood of a dead cell inside `ring`, as the rule's table numbers it.
pub(crate) fn neighbourhood(ring: u8) -> usize {
    /// For each bit of a ring, the bit of a neighbourhood that is the same cell.
    const PLACES: [usize; 8] = [1, 2, 5, 8, 7, 6, 3, 0];
    (0..8).map(|bit| usize::from(ring >> bit & 1) << PLACES[bit]).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ring_of_one_to_seven_has_exactly_one_letter() {
        for ring in 1..u8::MAX {
            let letters = shapes(ring.count_ones()).filter(|&(_, shape)| images(shape).contains(&ring));
            assert_eq!(letters.count(), 1, "{ring:08b}");
        }
    }
}
