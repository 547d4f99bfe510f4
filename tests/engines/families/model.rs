//! Golly's rule families and grids, as their definitions have them. Nothing here uses the library.

use std::collections::{BTreeMap, BTreeSet};

/// The cells whose state is not 0, by row and column.
pub(super) type States = BTreeMap<(i64, i64), u8>;

/// The states around a cell: NW, N, NE, W, the cell itself, E, SW, S, SE.
type Block = [u8; 9];

const MOORE: &[usize] = &[0, 1, 2, 3, 5, 6, 7, 8];
const HEXAGONAL: &[usize] = &[0, 1, 3, 5, 7, 8];
const VON_NEUMANN: &[usize] = &[1, 3, 5, 7];

/// A xorshift generator.
pub(super) struct Dice(u64);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        Self((seed + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 20) as usize % bound
    }

    pub(super) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn counts(&mut self, counts: std::ops::RangeInclusive<usize>) -> Vec<usize> {
        counts.filter(|_| self.below(5) < 2).collect()
    }
}

pub(super) struct Family {
    /// The rule without its grid, and any rule file.
    pub(super) name: String,
    pub(super) file: String,
    pub(super) states: usize,
    /// For cells as they truly are.
    next: Box<dyn Fn(Block) -> u8>,
}

fn digits(counts: &[usize]) -> String {
    counts.iter().map(usize::to_string).collect()
}

impl Family {
    fn new(name: String, states: usize, next: impl Fn(Block) -> u8 + 'static) -> Self {
        Self { name, file: String::new(), states, next: Box::new(next) }
    }

    /// A birth list, a survival list, the letter of their neighbourhood, and their rule for live cells.
    fn lists(
        dice: &mut Dice,
        least_birth: usize,
    ) -> (String, String, &'static str, impl Fn([bool; 9]) -> bool + use<>) {
        let (letter, places) = dice.pick(&[("", MOORE), ("H", HEXAGONAL), ("V", VON_NEUMANN)]);
        let mut birth = dice.counts(1..=places.len());
        birth.extend((least_birth == 0).then_some(0));
        let survival = dice.counts(0..=places.len());
        let (birth_text, survival_text) = (digits(&birth), digits(&survival));
        let lives = move |alive: [bool; 9]| {
            let count = places.iter().filter(|&&place| alive[place]).count();
            if alive[4] { &survival } else { &birth }.contains(&count)
        };
        (birth_text, survival_text, letter, lives)
    }

    pub(super) fn with_lists(dice: &mut Dice) -> Self {
        let least_birth = dice.below(2);
        let (birth, survival, letter, lives) = Self::lists(dice, least_birth);
        Self::new(format!("B{birth}/S{survival}{letter}"), 2, move |block| {
            lives(block.map(|state| state == 1)).into()
        })
    }

    pub(super) fn map(dice: &mut Dice) -> Self {
        const BASE_64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        let order: &[usize] =
            dice.pick(&[&[0, 1, 2, 3, 4, 5, 6, 7, 8][..], &[7, 8, 3, 4, 5, 0, 1], &[1, 3, 4, 5, 7]]);
        let sixes: Vec<usize> = (0..(1usize << order.len()).div_ceil(6)).map(|_| dice.below(64)).collect();
        let text: String = sixes.iter().map(|&six| char::from(BASE_64[six])).collect();
        Self::new(format!("MAP{text}"), 2, move |block| {
            let bit = order.iter().fold(0, |number, &place| 2 * number + usize::from(block[place]));
            (sixes[bit / 6] >> (5 - bit % 6) & 1) as u8
        })
    }

    pub(super) fn wolfram(dice: &mut Dice) -> Self {
        let number = 2 * dice.below(128) as u8;
        Self::new(format!("W{number}"), 2, move |block| {
            block[4] | number >> (4 * block[0] + 2 * block[1] + block[2]) & 1
        })
    }

    pub(super) fn generations(dice: &mut Dice) -> Self {
        let (birth, survival, letter, lives) = Self::lists(dice, 1);
        let states = dice.pick(&[3, 4, 7, 17, 70, 256]);
        Self::new(format!("{survival}/{birth}/{states}{letter}"), states, move |block| match block[4] {
            0 | 1 if lives(block.map(|state| state == 1)) => 1,
            0 => 0,
            state => ((usize::from(state) + 1) % states) as u8,
        })
    }

    pub(super) fn marked(dice: &mut Dice) -> Self {
        let (birth, survival, letter, lives) = Self::lists(dice, 1);
        let places =
            [("", MOORE), ("H", HEXAGONAL), ("V", VON_NEUMANN)].into_iter().find(|pair| pair.0 == letter);
        let (suffix, states) = dice.pick(&[("History", 7), ("Super", 26)]);
        Self::new(format!("B{birth}/S{survival}{letter}{suffix}"), states, move |block| {
            let around = places.unwrap().1.iter().map(|&place| block[place]).collect();
            marked(block[4], lives(block.map(|state| state % 2 == 1)), &around)
        })
    }

    /// A table with one bound variable, `a`, and one that takes any state.
    pub(super) fn table(dice: &mut Dice) -> Self {
        let states = dice.pick(&[2, 3, 5, 12, 40]);
        let (shape, ring): (_, &[usize]) = dice.pick(&[
            ("Moore", &[1, 2, 5, 8, 7, 6, 3, 0][..]),
            ("vonNeumann", &[1, 5, 7, 3]),
            ("hexagonal", &[1, 5, 8, 7, 3, 0]),
        ]);
        let turns = if dice.below(2) == 0 { 1 } else { ring.len() };
        let symmetry = if turns == 1 { "none".into() } else { format!("rotate{turns}") };
        let values = [states as u8 - 1, 1];
        let all: Vec<String> = (0..states).map(|state| state.to_string()).collect();
        let mut file =
            format!("@RULE Dice\n@TABLE\nn_states:{states}\nneighborhood:{shape}\nsymmetries:{symmetry}\n");
        file += &format!("var a={{{},1}}\n", values[0]);
        (0..ring.len()).for_each(|place| file += &format!("var any{place}={{{}}}\n", all.join(",")));

        // `None` is any state, and `Some(None)` is `a`. The last entry is the new state.
        let mut lines: Vec<Vec<Option<Option<u8>>>> = Vec::new();
        for _ in 0..12 {
            let mut line = vec![None; ring.len() + 2];
            for entry in [0, 1 + dice.below(ring.len()), ring.len() + 1] {
                line[entry] = Some((dice.below(3) > 0).then(|| dice.below(states.min(4)) as u8));
            }
            line[1 + dice.below(ring.len())] = Some(None);
            let spell = |(place, entry): (usize, &Option<Option<u8>>)| match entry {
                None => format!("any{}", place - 1),
                Some(state) => state.map_or("a".into(), |state| state.to_string()),
            };
            file += &(line.iter().enumerate().map(spell).collect::<Vec<_>>().join(",") + "\n");
            lines.push(line);
        }
        let next = move |block: Block| {
            for (line, value) in lines.iter().flat_map(|line| values.map(|value| (line, value))) {
                let fits = |entry: usize, state: u8| {
                    line[entry].is_none_or(|wanted| wanted.unwrap_or(value) == state)
                };
                let fits_turned = |turn| {
                    (0..ring.len()).all(|index| fits(1 + index, block[ring[(index + turn) % ring.len()]]))
                };
                if fits(0, block[4]) && (0..turns).any(fits_turned) {
                    return line[ring.len() + 1].unwrap().unwrap_or(value);
                }
            }
            block[4]
        };
        Self { file, ..Self::new("Dice".into(), states, next) }
    }

    /// The stored cells after the step from `generation`.
    pub(super) fn step(&self, stored: &States, generation: u64, grid: &Grid) -> States {
        let after = |background: u8| (self.next)([background; 9]);
        let background = match (after(0), after(1)) {
            (1, 1) => 1,
            (1, _) => (generation % 2) as u8,
            _ => 0,
        };
        let near = |&(y, x): &(i64, i64)| (0..9).map(move |place| (y + place / 3 - 1, x + place % 3 - 1));
        let candidates: BTreeSet<(i64, i64)> =
            grid.cells().unwrap_or_else(|| stored.keys().flat_map(near).collect());
        let next = |cell: (i64, i64)| {
            let state_at =
                |place| grid.seen_at(place).and_then(|cell| stored.get(&cell).copied()).unwrap_or(0);
            let block: Vec<u8> = near(&cell).map(|place| state_at(place) ^ background).collect();
            (cell, (self.next)(block.try_into().unwrap()) ^ after(background))
        };
        candidates.into_iter().map(next).filter(|&(_, state)| state != 0).collect()
    }
}

/// History and Super.
fn marked(state: u8, lives: bool, around: &BTreeSet<u8>) -> u8 {
    let parents: Vec<u8> = around.iter().copied().filter(|state| state % 2 == 1).collect();
    let is_beside = |states: &[u8]| states.iter().any(|state| around.contains(state));
    let dead = [(1, 2), (3, 4), (5, 4), (7, 8), (9, 10), (11, 12)].into_iter().find(|pair| pair.0 == state);
    match (state, &parents[..]) {
        (6, _) => 6,
        (7 | 8 | 13..=25, _) if is_beside(&[6]) => 0,
        _ if state % 2 == 1 && (is_beside(&[6]) || !lives) => dead.map_or(0, |pair| pair.1),
        _ if state % 2 == 1 => state,
        (4, _) if lives => 3,
        (8, _) if lives => 7,
        (_, &[parent @ 9..=25] | &[3, parent @ 13..=25] | &[7, parent @ (9 | 11)]) if lives => parent,
        _ if lives && parents.iter().all(|&parent| parent == 7 || parent >= 13) => 13,
        _ if lives => 1,
        (14, _) => 0,
        (16, _) if is_beside(&[14]) || !parents.is_empty() => 14,
        (24, _) if is_beside(&[14, 18]) || !parents.is_empty() => 18,
        (18, _) if is_beside(&[22]) => 22,
        (20, _) if is_beside(&[18]) => 18,
        (22, _) if is_beside(&[20]) => 20,
        _ => state,
    }
}

/// A grid of `width` × `height`, or with the suffix "" the whole plane.
pub(super) struct Grid {
    pub(super) suffix: String,
    kind: usize,
    pub(super) width: i64,
    pub(super) height: i64,
    shift: i64,
}

impl Grid {
    pub(super) const KINDS: usize = 11;

    pub(super) fn new(kind: usize, dice: &mut Dice) -> Self {
        let w = dice.pick(&[1, 2, 5, 12, 13, 30, 31, 62, 63, 70]);
        let h = if kind == 10 { w.min(31) } else { dice.pick(&[1, 2, 7, 12, 25]) };
        let (w, s) = (if kind == 10 { h } else { w }, dice.below(41) as i64 - 20);
        let suffixes = [
            String::new(),
            format!(":P{w},{h}"),
            format!(":T{w},{h}"),
            format!(":T{w}{s:+},{h}"),
            format!(":T{w},{h}{s:+}"),
            format!(":K{w}*,{h}"),
            format!(":K{w}*+1,{h}"),
            format!(":K{w},{h}*"),
            format!(":K{w},{h}*+1"),
            format!(":C{w},{h}"),
            format!(":S{h}"),
        ];
        let (width, height) = if kind == 0 { (12, 12) } else { (w, h) };
        Self { suffix: suffixes[kind].clone(), kind, width, height, shift: s }
    }

    /// The cells of its rectangle, which on the whole plane is only where a soup starts.
    pub(super) fn rectangle(&self) -> impl Iterator<Item = (i64, i64)> {
        (0..self.height)
            .flat_map(move |y| (0..self.width).map(move |x| (y - self.height / 2, x - self.width / 2)))
    }

    fn cells(&self) -> Option<BTreeSet<(i64, i64)>> {
        (self.kind > 0).then(|| self.rectangle().collect())
    }

    fn seen_at(&self, place: (i64, i64)) -> Option<(i64, i64)> {
        let (w, h, s) = (self.width, self.height, self.shift);
        let (x, y) = (place.1 + w / 2, place.0 + h / 2);
        let (is_beside, is_above_or_below) = (x < 0 || x == w, y < 0 || y == h);
        let (x, y) = match self.kind {
            _ if self.kind == 0 || !(is_beside || is_above_or_below) => return Some(place),
            1 => return None,
            3 if is_above_or_below => (if y < 0 { x - s } else { x + s }, y),
            4 if is_beside => (x, if x < 0 { y - s } else { y + s }),
            6 if is_above_or_below && w % 2 == 0 => (w - 2 - x, y),
            5 | 6 if is_above_or_below => (w - 1 - x, y),
            8 if is_beside && h % 2 == 0 => (x, h - 2 - y),
            7 | 8 if is_beside => (x, h - 1 - y),
            9 => (if is_above_or_below { w - 1 - x } else { x }, if is_beside { h - 1 - y } else { y }),
            10 if is_beside && is_above_or_below => (x.clamp(0, w - 1), y.clamp(0, h - 1)),
            10 if is_above_or_below => (y.clamp(0, h - 1), x),
            10 => (y, x.clamp(0, w - 1)),
            _ => (x, y),
        };
        Some((y.rem_euclid(h) - h / 2, x.rem_euclid(w) - w / 2))
    }
}
