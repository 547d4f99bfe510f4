//! The texts of the patterns that are built in. [`catalog`](crate::catalog) offers them to users.

use crate::{Error, Result};

pub(crate) struct Entry {
    /// What a user types.
    pub(crate) name: &'static str,
    /// What it is called in the middle of a sentence.
    pub(crate) title: &'static str,
    /// Empty unless it is a still life, oscillator or spaceship.
    pub(crate) apgcode: &'static str,
    /// Empty where the discoverer is not known.
    pub(crate) author: &'static str,
    pub(crate) comment: &'static str,
    pub(crate) rle: &'static str,
}

impl Entry {
    /// The entry that has `name` as its name or its title.
    pub(crate) fn called(name: &str) -> Result<&'static Entry> {
        let is_called = |entry: &&Entry| is_same_name(name, entry.name) || is_same_name(name, entry.title);
        let names = ENTRIES.iter().map(|entry| entry.name);
        ENTRIES.iter().find(is_called).ok_or_else(|| Error::unknown_name("pattern", name, names))
    }

    /// The pattern as a file of RLE, with its labels.
    pub(crate) fn text(&self) -> String {
        let Self { title, author, comment, rle, .. } = self;
        let (initial, rest) = title.split_at(1);
        format!("#N {}{rest}\n#O {author}\n#C {comment}\n{rle}", initial.to_ascii_uppercase())
    }
}

fn is_same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|byte| !b" -_".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}

const fn still_life(
    name: &'static str,
    title: &'static str,
    apgcode: &'static str,
    rle: &'static str,
) -> Entry {
    Entry { name, title, apgcode, author: "", comment: "Never changes.", rle }
}

pub(crate) const ENTRIES: &[Entry] = &[
    still_life("block", "block", "xs4_33", "2o$2o!"),
    still_life("tub", "tub", "xs4_252", "bo$obo$bo!"),
    still_life("boat", "boat", "xs5_253", "2o$obo$bo!"),
    Entry { author: "John Conway", ..still_life("beehive", "beehive", "xs6_696", "b2o$o2bo$b2o!") },
    still_life("ship", "ship", "xs6_356", "2o$obo$b2o!"),
    still_life("barge", "barge", "xs6_25a4", "bo$obo$bobo$2bo!"),
    still_life("aircraft-carrier", "aircraft carrier", "xs6_39c", "2o$o2bo$2b2o!"),
    still_life("snake", "snake", "xs6_bd", "2obo$ob2o!"),
    still_life("loaf", "loaf", "xs7_2596", "b2o$o2bo$bobo$2bo!"),
    still_life("long-boat", "long boat", "xs7_25ac", "bo$obo$bobo$2b2o!"),
    Entry {
        author: "Bill Gosper",
        comment: "Destroys a glider that hits its head, and mends itself.",
        ..still_life("eater", "eater 1", "xs7_178c", "2o$obo$2bo$2b2o!")
    },
    still_life("long-snake", "long snake", "xs7_3lo", "2o$obobo$3b2o!"),
    still_life("pond", "pond", "xs8_6996", "b2o$o2bo$o2bo$b2o!"),
    still_life("mango", "mango", "xs8_69ic", "b2o$o2bo$bo2bo$2b2o!"),
    still_life("long-barge", "long barge", "xs8_25ak8", "bo$obo$bobo$2bobo$3bo!"),
    still_life("long-ship", "long ship", "xs8_35ac", "2o$obo$bobo$2b2o!"),
    still_life("shillelagh", "shillelagh", "xs8_3pm", "2o$o2b2o$b2obo!"),
    still_life("tub-with-tail", "tub with tail", "xs8_178k8", "bo$obo$bobo$3bo$3b2o!"),
    still_life("canoe", "canoe", "xs8_312ko", "3b2o$4bo$3bo$obo$2o!"),
    still_life("hat", "hat", "xs9_4aar", "2bo$bobo$bobo$2ob2o!"),
    still_life("integral-sign", "integral sign", "xs9_31ego", "3b2o$2bobo$2bo$obo$2o!"),
    still_life("boat-tie", "boat-tie", "xs10_g8o652z01", "bo$obo$b2o$3b2o$3bobo$4bo!"),
    still_life("boat-ship-tie", "boat-ship-tie", "xs11_g8o652z11", "2o$obo$b2o$3b2o$3bobo$4bo!"),
    still_life("ship-tie", "ship-tie", "xs12_g8o653z11", "2o$obo$b2o$3b2o$3bobo$4b2o!"),
    still_life("half-bakery", "half-bakery", "xs14_g88m952z121", "5bo$4bobo$3bo2bo$2bob2o$bobo$o2bo$b2o!"),
    still_life("paperclip", "paperclip", "xs14_69bqic", "2b2o$bo2bo$bob2o$2obo$o2bo$b2o!"),
    Entry {
        name: "blinker",
        title: "blinker",
        apgcode: "xp2_7",
        author: "John Conway",
        comment: "Oscillates with period 2.",
        rle: "3o!",
    },
    Entry {
        name: "toad",
        title: "toad",
        apgcode: "xp2_7e",
        author: "Simon Norton",
        comment: "Oscillates with period 2.",
        rle: "b3o$3o!",
    },
    Entry {
        name: "beacon",
        title: "beacon",
        apgcode: "xp2_318c",
        author: "John Conway",
        comment: "Oscillates with period 2.",
        rle: "2o$o$3bo$2b2o!",
    },
    Entry {
        name: "clock",
        title: "clock",
        apgcode: "xp2_2a54",
        author: "Simon Norton",
        comment: "Oscillates with period 2.",
        rle: "2bo$obo$bobo$bo!",
    },
    Entry {
        name: "pulsar",
        title: "pulsar",
        apgcode: "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
        author: "John Conway",
        comment: "Oscillates with period 3.",
        rle: "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$\
              2b3o3b3o!",
    },
    Entry {
        name: "pentadecathlon",
        title: "pentadecathlon",
        apgcode: "xp15_4r4z4r4",
        author: "John Conway",
        comment: "Oscillates with period 15.",
        rle: "2bo4bo$2ob4ob2o$2bo4bo!",
    },
    Entry {
        name: "glider",
        title: "glider",
        apgcode: "xq4_153",
        author: "Richard K. Guy",
        comment: "Moves one cell diagonally every 4 generations.",
        rle: "bo$2bo$3o!",
    },
    Entry {
        name: "lwss",
        title: "lightweight spaceship",
        apgcode: "xq4_6frc",
        author: "John Conway",
        comment: "Moves two cells to the left every 4 generations.",
        rle: "bo2bo$o$o3bo$4o!",
    },
    Entry {
        name: "mwss",
        title: "middleweight spaceship",
        apgcode: "xq4_27dee6",
        author: "John Conway",
        comment: "Moves two cells to the left every 4 generations.",
        rle: "3bo$bo3bo$o$o4bo$5o!",
    },
    Entry {
        name: "hwss",
        title: "heavyweight spaceship",
        apgcode: "xq4_27deee6",
        author: "John Conway",
        comment: "Moves two cells to the left every 4 generations.",
        rle: "3b2o$bo4bo$o$o5bo$6o!",
    },
    Entry {
        name: "r-pentomino",
        title: "R-pentomino",
        apgcode: "",
        author: "John Conway",
        comment: "Settles at generation 1,103.",
        rle: "b2o$2o$bo!",
    },
    Entry {
        name: "acorn",
        title: "acorn",
        apgcode: "",
        author: "Charles Corderman",
        comment: "Settles at generation 5,206.",
        rle: "bo$3bo$2o2b3o!",
    },
    Entry {
        name: "diehard",
        title: "die hard",
        apgcode: "",
        author: "",
        comment: "Vanishes at generation 130.",
        rle: "6bo$2o$bo3b3o!",
    },
    Entry {
        name: "gosper-gun",
        title: "Gosper glider gun",
        apgcode: "",
        author: "Bill Gosper",
        comment: "A glider gun of period 30.",
        rle: "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$\
              11bo3bo$12b2o!",
    },
    Entry {
        name: "simkin-gun",
        title: "Simkin glider gun",
        apgcode: "",
        author: "Michael Simkin",
        comment: "A glider gun of period 120.",
        rle: "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$\
              23bo!",
    },
    Entry {
        name: "p46-gun",
        title: "new gun 1",
        apgcode: "",
        author: "Bill Gosper",
        comment: "A glider gun of period 46.",
        rle: "25b2o5b2o$25b2o5b2o12$27b2ob2o$26bo5bo2$25bo7bo$25bo2bobo2bo$25b3o3b3o5$17bo$2o15b2o$\
              2o16b2o$13b2o2b2o4$13b2o2b2o$2o16b2o7b2o$2o15b2o8b2o$17bo!",
    },
    Entry {
        name: "p22-gun",
        title: "period-22 glider gun",
        apgcode: "",
        author: "David Eppstein",
        comment: "A glider gun of period 22.",
        rle: "18b2o$19bo7bo$19bobo14b2o$20b2o12b2o2bo$24b3o7b2ob2o$24b2ob2o7b3o$24bo2b2o12b2o$25b2o14bobo$\
              35bo7bo$43b2o2$2o23bo$bo21bobo$bobo13b3o4b2o$2b2o3bo8bo3bo$6bob2o6bo4bo$5bo4bo6b2obo9bo$\
              6bo3bo8bo3b2o6bo$7b3o13bobo3b3o$25bo$25b2o!",
    },
    Entry {
        name: "p60-gun",
        title: "period-60 glider gun",
        apgcode: "",
        author: "Bill Gosper",
        comment: "A glider gun of period 60.",
        rle: "27bo$27b4o$11bo16b4o$10bobo5b2o8bo2bo5b2o$3b2o3b2o3bo14b4o5b2o$3b2o3b2o3bo4bobob2o3b4o$\
              8b2o3bo5b2o3bo2bo$10bobo10bo$11bo8bo2bo2$26bobo$28bo$24bo$26bo$25bo2$11b2o$11b2o4bo$\
              2o6b2o6b5ob2o$2o5b3o5bo2b2o4bo$8b2o5b2o8bo12bo$11b2o4bo7bo10bobo$11b2o12bo11b2o$24bo8b2o$\
              22b2o9bobo$35bo$35b2o!",
    },
    Entry {
        name: "p144-gun",
        title: "new gun 2",
        apgcode: "",
        author: "Bill Gosper",
        comment: "A glider gun of period 144.",
        rle: "23b2o24b2o$23b2o24b2o$41b2o$40bo2bo$41b2o2$36b3o$36bobo$9b2o25b3o$9b2o25b2o$8bo2bo23b3o$\
              8bo2bob2o20bobo$8bo4b2o20b3o$10b2ob2o$31b2o$21b2o7bo2bo$21b2o8b2o$49b2o$49b2o2$4b2o18bo$\
              2o4b4o10b2o2b2ob3o$2o2b2ob3o10b2o4b4o$4bo19b2o!",
    },
    Entry {
        name: "bi-gun",
        title: "bi-gun",
        apgcode: "",
        author: "Bill Gosper",
        comment: "A gun of period 46 with two streams of gliders.",
        rle: "11bo$10b2o$9b2o$10b2o2b2o$38bo$38b2o8b2o$39b2o7b2o$10b2o2b2o18b2o2b2o$2o7b2o$2o8b2o$11bo$\
              34b2o2b2o$39b2o$38b2o$38bo!",
    },
    Entry {
        name: "mwss-gun",
        title: "period-44 MWSS gun",
        apgcode: "",
        author: "Dietrich Leithner",
        comment: "A gun of period 44 that emits middleweight spaceships.",
        rle: "8bo$2b2o3bo2bo2b3o4bo$2bo2b2obobobo4bobobo2b2o$17bo7bo$3bobo7b2o5b2obo$4bo18b2o3$9b2o$9b2o2$\
              29b2o$29bo$27bobo$15bo11b2o$2o12b3o$2o11bo3bo13b2o$13b2ob2o13bo$46bo$45bobo$45bobo$44b2ob2o$\
              13b2ob2o30bo$2o11bo3bo26b2obo$2o12b3o14b2o11b2obobo$15bo7b3o4bo2bo14b2o$24bo6b3o$24b2o6bo$\
              26bo$24bobo$9b2o13bobo$9b2o$30b2o$30bo$4bo18b2o6b3o$3bobo7b2o5b2obo9bo$17bo7bo$\
              2bo2b2obobobo4bobobo2b2o$2b2o3bo2bo2b3o4bo$8bo!",
    },
];
