//! Famous patterns by name.
//!
//! Each has its top-left corner at (0, 0), in the phase that the LifeWiki shows.
//!
//! ```
//! use sparselife::catalog;
//!
//! let gun = catalog::get("gosper-gun")?;
//! assert_eq!((gun.population(), gun.author()), (36, Some("Bill Gosper")));
//! assert!(catalog::guns().all(|gun| catalog::names().any(|name| name == gun)));
//! # Ok::<(), sparselife::Error>(())
//! ```

use crate::{Error, Pattern, Result};

struct Entry {
    name: &'static str,
    title: &'static str,
    /// Empty where the discoverer is not known.
    author: &'static str,
    comment: &'static str,
    is_gun: bool,
    rle: &'static str,
}

const ENTRIES: [Entry; 10] = [
    Entry {
        name: "glider",
        title: "Glider",
        author: "Richard K. Guy",
        comment: "Moves one cell diagonally every 4 generations.",
        is_gun: false,
        rle: "bo$2bo$3o!",
    },
    Entry {
        name: "lwss",
        title: "Lightweight spaceship",
        author: "John Conway",
        comment: "Moves two cells to the left every 4 generations.",
        is_gun: false,
        rle: "bo2bo$o$o3bo$4o!",
    },
    Entry {
        name: "blinker",
        title: "Blinker",
        author: "John Conway",
        comment: "Oscillates with period 2.",
        is_gun: false,
        rle: "3o!",
    },
    Entry {
        name: "pulsar",
        title: "Pulsar",
        author: "John Conway",
        comment: "Oscillates with period 3.",
        is_gun: false,
        rle: "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$\
              2b3o3b3o!",
    },
    Entry {
        name: "r-pentomino",
        title: "R-pentomino",
        author: "John Conway",
        comment: "Settles at generation 1,103.",
        is_gun: false,
        rle: "b2o$2o$bo!",
    },
    Entry {
        name: "acorn",
        title: "Acorn",
        author: "Charles Corderman",
        comment: "Settles at generation 5,206.",
        is_gun: false,
        rle: "bo$3bo$2o2b3o!",
    },
    Entry {
        name: "diehard",
        title: "Die hard",
        author: "",
        comment: "Vanishes at generation 130.",
        is_gun: false,
        rle: "6bo$2o$bo3b3o!",
    },
    Entry {
        name: "gosper-gun",
        title: "Gosper glider gun",
        author: "Bill Gosper",
        comment: "A glider gun of period 30.",
        is_gun: true,
        rle: "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$\
              12b2o!",
    },
    Entry {
        name: "simkin-gun",
        title: "Simkin glider gun",
        author: "Michael Simkin",
        comment: "A glider gun of period 120.",
        is_gun: true,
        rle: "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$\
              23bo!",
    },
    Entry {
        name: "p46-gun",
        title: "New gun 1",
        author: "Bill Gosper",
        comment: "A glider gun of period 46.",
        is_gun: true,
        rle: "25b2o5b2o$25b2o5b2o12$27b2ob2o$26bo5bo2$25bo7bo$25bo2bobo2bo$25b3o3b3o5$17bo$2o15b2o$2o16b2o$\
              13b2o2b2o4$13b2o2b2o$2o16b2o7b2o$2o15b2o8b2o$17bo!",
    },
];

/// The pattern called `name`, with its title and its discoverer.
///
/// # Errors
///
/// If `name` is none of [`names`]. The error lists them.
pub fn get(name: &str) -> Result<Pattern> {
    let entry = ENTRIES
        .iter()
        .find(|entry| entry.name.eq_ignore_ascii_case(name))
        .ok_or_else(|| Error::unknown_name("pattern", name, names()))?;
    let pattern: Pattern = entry.rle.parse()?;
    Ok(pattern.with_name(entry.title).with_author(entry.author).with_comments([entry.comment]))
}

/// The names of all patterns in the catalog.
pub fn names() -> impl Iterator<Item = &'static str> + Clone {
    ENTRIES.iter().map(|entry| entry.name)
}

/// The names of the glider guns.
pub fn guns() -> impl Iterator<Item = &'static str> + Clone {
    ENTRIES.iter().filter(|entry| entry.is_gun).map(|entry| entry.name)
}
