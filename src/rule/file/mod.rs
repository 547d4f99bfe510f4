//! Golly's rule files.
//!
//! ```text
//!   @RULE Name      and free text
//!   @TABLE          transitions: see `table`
//!   @TREE           or a decision diagram: see `tree`
//!   @COLORS         `state red green blue`, or two colours for a gradient
//! ```
//!
//! A [`Rule`] is `Copy`, so it cannot own a file. Each different file is therefore [kept](KEPT) until the process ends,
//! and rules point to it. There is a limit on all of them together.

mod folders;
mod lines;
mod matcher;
mod sieve;
mod table;
mod tree;

use std::hash::{Hash, Hasher};
use std::sync::{Mutex, PoisonError};

pub(crate) use folders::RuleSources;
pub(super) use folders::is_file_name;
use hashbrown::HashMap;
use lines::{Line, Section};
use rustc_hash::FxBuildHasher;
use sieve::Sieve;

use super::colours::{Colour, in_gradient};
use super::diagram::Diagram;
use super::notation::{refusal, split_grid};
use super::symmetry::Moves;
use super::{Family, Neighbourhood, Outcomes, Rule};
use crate::error::quoted;
use crate::limits::describe_size;
use crate::{Error, ErrorKind, Result};

pub(crate) const RULE_FILE_START: &str = "@RULE";

/// The most bytes in one file.
pub(crate) const LONGEST_RULE_FILE: usize = 16 << 20;

/// The most bytes that all the files of a process may take, with their diagrams.
const MOST_KEPT_BYTES: usize = 512 << 20;

const WIREWORLD: &str = include_str!("wireworld.rule");

/// Every file that has been read, by its text and by whether that is all there is of it.
static KEPT: Mutex<Kept> = Mutex::new(Kept { files: HashMap::with_hasher(FxBuildHasher), bytes: 0 });

struct Kept {
    files: HashMap<(&'static str, Origin), &'static RuleFile, FxBuildHasher>,
    bytes: usize,
}

/// Whether a rule can be found again by its name alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Origin {
    /// It is built in, or was found in a folder.
    Named,
    /// It was given as text, so a pattern that is saved must take it along.
    Given,
}

#[derive(Debug)]
pub(super) struct RuleFile {
    pub(super) name: String,
    pub(super) decider: Decider,
    /// By state.
    pub(super) colours: Vec<Option<Colour>>,
    neighbourhood: Neighbourhood,
    symmetry: table::Symmetry,
    text: String,
    origin: Origin,
}

/// What a `@TABLE` or a `@TREE` defines.
struct Definition {
    decider: Decider,
    neighbourhood: Neighbourhood,
    symmetry: table::Symmetry,
}

/// What works out new states.
#[derive(Debug)]
pub(super) enum Decider {
    Diagram(Diagram),
    Sieve(Sieve),
}

impl Decider {
    pub(super) fn states(&self) -> usize {
        match self {
            Self::Diagram(diagram) => diagram.states(),
            Self::Sieve(sieve) => sieve.states(),
        }
    }

    pub(super) fn outcome(&self, cells: &[u8; 9]) -> u8 {
        match self {
            Self::Diagram(diagram) => diagram.outcome(cells),
            Self::Sieve(sieve) => sieve.outcome(cells),
        }
    }

    pub(super) fn diagram(&self) -> Option<&Diagram> {
        if let Self::Diagram(diagram) = self { Some(diagram) } else { None }
    }

    fn memory(&self) -> usize {
        match self {
            Self::Diagram(diagram) => diagram.memory(),
            Self::Sieve(sieve) => sieve.memory(),
        }
    }
}

impl RuleFile {
    fn read(text: &str, origin: Origin) -> Result<Self> {
        let sections = lines::sections(text)?;
        let name = name_in(&sections)?;
        let Some(section) = sections.iter().find(|section| defines_rule(section)) else {
            return Err(sections[0].heading.error("the rule file has no @TABLE and no @TREE"));
        };
        let read = if section.title() == "@TABLE" { table::read } else { tree::read };
        let Definition { decider, neighbourhood, symmetry } = read(section)?;
        if decider.outcome(&[0; 9]) != 0 {
            return Err(section.heading.error("empty space must stay empty, but this rule fills it"));
        }
        let mut colours = vec![None; decider.states()];
        for section in sections.iter().filter(|section| section.title() == "@COLORS") {
            section.lines.iter().for_each(|line| read_colours(line, &mut colours));
        }
        Ok(Self { name: name.into(), decider, colours, neighbourhood, symmetry, text: text.into(), origin })
    }

    /// Whether the rule is sure to be the same after the neighbours have made these `moves`.
    pub(super) fn is_alike_after(&self, moves: Moves) -> bool {
        self.symmetry.includes(moves)
            || self.decider.diagram().is_some_and(|diagram| diagram.is_alike_after(moves))
    }
}

fn defines_rule(section: &Section<'_>) -> bool {
    ["@TABLE", "@TREE"].contains(&section.title())
}

fn name_in<'a>(sections: &[Section<'a>]) -> Result<&'a str> {
    let heading = sections[0].heading;
    match heading.words().nth(1) {
        Some(name) if is_file_name(name) => Ok(name),
        Some(name) => {
            Err(heading.error_at(name, format!("{} cannot be the name of a rule file", quoted(name))))
        }
        None => Err(heading.error("expected the rule's name after @RULE")),
    }
}

/// Colours change no cell, so as in Golly, a line that makes no sense is passed over.
fn read_colours(line: &Line<'_>, colours: &mut [Option<Colour>]) {
    let numbers: Vec<u8> = line.words().take(6).map_while(|word| word.parse().ok()).collect();
    let states = colours.len();
    match numbers[..] {
        [red, green, blue, last_red, last_green, last_blue] => {
            for (state, colour) in colours.iter_mut().enumerate().skip(1) {
                *colour =
                    Some(in_gradient([red, green, blue], [last_red, last_green, last_blue], state, states));
            }
        }
        [state, red, green, blue, ..] if usize::from(state) < states => {
            colours[usize::from(state)] = Some([red, green, blue]);
        }
        _ => {}
    }
}

/// The file with this `text`, which is read unless it has been before.
fn keep(text: &str, origin: Origin) -> Result<&'static RuleFile> {
    let lock = || KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let find = |kept: &Kept| {
        let files: &HashMap<(&str, Origin), &'static RuleFile, _> = &kept.files;
        files.get(&(text, origin)).copied()
    };
    if let Some(file) = find(&lock()) {
        return Ok(file);
    }
    // Reading may take a while, so other threads are not kept waiting. One of them may get there first.
    let file = RuleFile::read(text, origin)?;
    let mut kept = lock();
    if let Some(file) = find(&kept) {
        return Ok(file);
    }
    let bytes = kept.bytes + size_of::<RuleFile>() + text.len() + file.decider.memory();
    if bytes > MOST_KEPT_BYTES {
        let limit = describe_size(MOST_KEPT_BYTES as u64);
        let message = format!("the different rule files of one process may take {limit} in all");
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    let file: &'static RuleFile = Box::leak(Box::new(file));
    kept.files.insert((&file.text, origin), file);
    kept.bytes = bytes;
    Ok(file)
}

pub(super) fn wireworld() -> Result<Rule> {
    Rule::from_text(WIREWORLD, Origin::Named)
}

impl Rule {
    fn from_text(text: &str, origin: Origin) -> Result<Rule> {
        let file = keep(&lines::cleaned(text)?, origin)?;
        let lives = |cells: usize| {
            file.decider.outcome(&std::array::from_fn(|place| (cells >> place & 1) as u8)) != 0
        };
        Ok(Rule { family: Family::File(file), ..Rule::plain(Outcomes::from_fn(lives), file.neighbourhood) })
    }

    /// The rule in the text of a `file`. The `heading` may be empty; or else it must have the file's name, and may give
    /// a grid.
    pub(crate) fn from_file_for(heading: &str, file: &str) -> Result<Rule> {
        let rule = Rule::from_text(file, Origin::Given)?;
        let (name, _) = split_grid(heading);
        if !name.is_empty() && name != rule.to_string() {
            return Err(refusal(heading, &format!("the rule file that comes with it is for {rule}")));
        }
        Ok(Rule { grid: Rule::grid_in(heading)?, ..rule })
    }

    /// The text of the rule's file, if it has one that is not built in.
    pub(crate) fn file_text(&self) -> Option<&'static str> {
        let Family::File(file) = self.family else { return None };
        (file.text != WIREWORLD).then_some(&file.text)
    }

    /// The same, if the rule could not be found again by its name: it was given as text, or without its file the name
    /// would be taken for a built-in rule.
    pub(crate) fn given_file_text(&self) -> Option<&'static str> {
        let Family::File(file) = self.family else { return None };
        self.file_text().filter(|_| file.origin == Origin::Given || file.name.parse::<Rule>().is_ok())
    }

    /// The rule's name, for a message that says that it differs from `other`.
    pub(crate) fn name_beside(&self, other: &Rule) -> String {
        let name = self.to_string();
        if name == other.to_string() { format!("{name} from another rule file") } else { name }
    }

    /// The same rule, which a pattern takes along when it is written.
    pub(crate) fn as_given(self) -> Result<Rule> {
        let Some(text) = self.file_text() else { return Ok(self) };
        Ok(Rule { grid: self.grid, ..Rule::from_text(text, Origin::Given)? })
    }
}

/// Two files are equal if they have one name and one text, wherever they came from.
impl PartialEq for RuleFile {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.text == other.text
    }
}

impl Eq for RuleFile {}

impl Hash for RuleFile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}
