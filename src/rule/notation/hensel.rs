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

/// One ring for each letter under 0 to 4 neighbours, in alphabetical order.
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

/// The rotations and reflections of `ring`.
pub(super) fn images(ring: u8) -> impl Iterator<Item = u8> {
    let mirrored = ring.reverse_bits().rotate_left(1);
    (0..4).flat_map(move |turns| [ring.rotate_left(2 * turns), mirrored.rotate_left(2 * turns)])
}

/// The neighbourhood of a dead cell inside `ring`, as the rule's table numbers it.
pub(super) fn neighbourhood(ring: u8) -> usize {
    const PLACES: [usize; 8] = [1, 2, 5, 8, 7, 6, 3, 0];
    (0..8).map(|bit| usize::from(ring >> bit & 1) << PLACES[bit]).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ring_of_one_to_seven_has_exactly_one_letter() {
        for ring in 1..u8::MAX {
            let letters = shapes(ring.count_ones()).filter(|&(_, shape)| images(shape).any(|r| r == ring));
            assert_eq!(letters.count(), 1, "{ring:08b}");
        }
    }
}
