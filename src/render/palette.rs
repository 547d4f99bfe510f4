//! Colours. A drawing names inks, and the theme says what each looks like.

use crate::names::names;

/// The colours of a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// Bright cells on dark blue.
    #[default]
    Dark,
    /// Dark cells on white, for print.
    Light,
}

names!(Theme, "theme", { Dark: "dark", Light: "light" });

/// A place in the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ink(pub(super) u8);

impl Ink {
    pub(super) const BACKGROUND: Ink = Ink(0);
    pub(super) const GRID: Ink = Ink(1);
    /// Behind text, and between panels.
    pub(super) const BAR: Ink = Ink(2);
    pub(super) const TEXT: Ink = Ink(3);
    pub(super) const FAINT_TEXT: Ink = Ink(4);
    pub(super) const EDGE: Ink = Ink(5);
    pub(super) const DIFFERING: Ink = Ink(6);
    pub(super) const ESCAPED: Ink = Ink(7);
    /// Around lit pixels, where they are few.
    pub(super) const GLOW: Ink = Ink(8);
    /// In a frame of an animation, a pixel that is as it was before.
    pub(super) const UNCHANGED: Ink = Ink(9);
    pub(super) const LIVE: Ink = Ink(Self::FIRST_SHADE + Self::SHADES - 1);

    /// The number of inks.
    pub(super) const COUNT: usize = (Self::FIRST_SHADE + Self::SHADES) as usize;

    const FIRST_SHADE: u8 = 10;
    const SHADES: u8 = 22;

    /// The ink for a pixel with `share` of the population of the fullest one. The square root
    /// spreads out the low densities at which most patterns live.
    pub(super) fn shade(share: f64) -> Ink {
        Ink(Self::FIRST_SHADE + (share.min(1.0).sqrt() * f64::from(Self::SHADES - 1)).round() as u8)
    }
}

impl Theme {
    /// Red, green and blue for every ink.
    pub(super) fn palette(self) -> Vec<[u8; 3]> {
        // In the order of the inks, from `BACKGROUND` to `UNCHANGED`.
        let named: [u32; Ink::FIRST_SHADE as usize] = match self {
            Theme::Dark => {
                [0x0d1424, 0x18223a, 0x1b2640, 0xeef3fb, 0x93a4c4, 0x8f7dff, 0xff4d6d, 0xffb938, 0x1f4a78, 0]
            }
            Theme::Light => {
                [0xffffff, 0xe9edf3, 0xe9edf3, 0x16213a, 0x55647f, 0x6a4fe0, 0xe01e48, 0xd98200, 0xcfe2f7, 0]
            }
        };
        // The shades pass through three colours.
        let [faintest, middle, fullest] = match self {
            Theme::Dark => [0x3572d4, 0x2cc0d4, 0xa4ffe4].map(channels),
            Theme::Light => [0x74ace4, 0x2a69b5, 0x11244d].map(channels),
        };
        let shades = (0..Ink::SHADES).map(|shade| {
            let place = 2.0 * f64::from(shade) / f64::from(Ink::SHADES - 1);
            if place < 1.0 { blend(faintest, middle, place) } else { blend(middle, fullest, place - 1.0) }
        });
        named.into_iter().map(channels).chain(shades).collect()
    }
}

/// The red, green and blue of `0xRRGGBB`.
fn channels(colour: u32) -> [u8; 3] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}

/// The colour that is `share` of the way from `from` to `to`.
fn blend(from: [u8; 3], to: [u8; 3], share: f64) -> [u8; 3] {
    let mix = |from: u8, to: u8| (f64::from(from) * (1.0 - share) + f64::from(to) * share).round() as u8;
    std::array::from_fn(|channel| mix(from[channel], to[channel]))
}
