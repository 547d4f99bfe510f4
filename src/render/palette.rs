//! Colours. A drawing names inks, and a [`Palette`] says what each looks like: the theme's colours, and the rule's.

use crate::Rule;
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

    /// The number of inks that a theme has. Those for states follow.
    const COUNT: usize = (Self::FIRST_SHADE + Self::SHADES) as usize;

    const FIRST_SHADE: u8 = 10;
    const SHADES: u8 = 22;

    /// The ink for a pixel with `share` of the population of the fullest one. The square root
    /// spreads out the low densities at which most patterns live.
    pub(super) fn shade(share: f64) -> Ink {
        Ink(Self::FIRST_SHADE + (share.min(1.0).sqrt() * f64::from(Self::SHADES - 1)).round() as u8)
    }
}

/// A state's colour is hard to see if its channels differ from the background's by less than this in all.
const LEAST_CONTRAST: u32 = 96;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Palette {
    /// Red, green and blue for every ink.
    pub(super) colours: Vec<[u8; 3]>,
    /// The ink of each state, if the rule has colours.
    states: Vec<Ink>,
}

impl Palette {
    pub(super) fn new(theme: Theme, rule: &Rule) -> Self {
        let mut palette = Self { colours: theme.colours(), states: Vec::new() };
        if rule.colour(0).or(rule.colour(1)).is_none() {
            return palette;
        }
        let [theme_background, live] = [Ink::BACKGROUND, Ink::LIVE].map(|ink| palette.colour(ink));
        let background = rule.colour(0).unwrap_or(theme_background);
        let opposite =
            if distance(background, [0; 3]) < distance(background, [255; 3]) { [255; 3] } else { [0; 3] };
        if background != theme_background {
            for (ink, share) in [(Ink::BACKGROUND, 0.0), (Ink::GRID, 0.06), (Ink::GLOW, 0.25)] {
                palette.colours[usize::from(ink.0)] = blend(background, opposite, share);
            }
        }
        palette.states.push(Ink::BACKGROUND);
        for state in (1..=u8::MAX).take(usize::from(rule.state_count()) - 1) {
            let colour = rule.colour(state).unwrap_or(live);
            // A rule that gives its own background may hide a state on purpose. On ours, that would be an accident.
            let is_lost = rule.colour(0).is_none() && distance(colour, background) < LEAST_CONTRAST;
            let ink = palette.add(
                if is_lost { blend(colour, opposite, 0.4) } else { colour },
                rule.state_count() - u16::from(state),
            );
            palette.states.push(ink);
        }
        palette
    }

    /// The ink for a state's `colour`, when so many states are `left` to be added, this one included. A GIF has 256 inks,
    /// so of very many states some must share one with the nearest colour.
    fn add(&mut self, colour: [u8; 3], left: u16) -> Ink {
        let own_inks = self.colours.iter().enumerate().skip(Ink::COUNT);
        let nearest = own_inks.map(|(ink, &other)| (distance(colour, other), Ink(ink as u8))).min();
        let room = 256 - self.colours.len();
        match nearest {
            Some((distance, ink)) if distance == 0 || room == 0 || (room < left.into() && distance <= 3) => {
                ink
            }
            _ => {
                self.colours.push(colour);
                Ink((self.colours.len() - 1) as u8)
            }
        }
    }

    pub(super) fn colour(&self, ink: Ink) -> [u8; 3] {
        self.colours[usize::from(ink.0)]
    }

    /// Whether cells are drawn by their states, and not by their number.
    pub(super) fn has_states(&self) -> bool {
        !self.states.is_empty()
    }

    pub(super) fn ink_of(&self, state: u8) -> Ink {
        self.states.get(usize::from(state)).copied().unwrap_or(Ink::LIVE)
    }

    /// The colour of each state of `rule`, from 0 on.
    pub(super) fn state_colours(&self, rule: &Rule) -> Vec<[u8; 3]> {
        let others = (1..=u8::MAX).take(usize::from(rule.state_count()) - 1).map(|state| self.ink_of(state));
        [Ink::BACKGROUND].into_iter().chain(others).map(|ink| self.colour(ink)).collect()
    }
}

fn distance(one: [u8; 3], other: [u8; 3]) -> u32 {
    one.into_iter().zip(other).map(|(one, other)| u32::from(one.abs_diff(other))).sum()
}

impl Theme {
    /// The red, green and blue in which pictures show each state of `rule`, from the background on.
    ///
    /// ```
    /// use sparselife::{Rule, render::Theme};
    ///
    /// assert_eq!(Theme::Light.state_colours(&Rule::LIFE), [[255, 255, 255], [17, 36, 77]]);
    /// ```
    pub fn state_colours(self, rule: &Rule) -> Vec<[u8; 3]> {
        Palette::new(self, rule).state_colours(rule)
    }

    /// Red, green and blue for each of its inks.
    fn colours(self) -> Vec<[u8; 3]> {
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
