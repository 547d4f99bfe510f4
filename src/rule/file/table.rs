//! The `@TABLE` section: a list of transitions, of which the first that fits decides.
//!
//! ```text
//!   n_states:3
//!   neighborhood:vonNeumann
//!   symmetries:rotate4
//!   var a={1,2}
//!   0,a,0,0,0,a        the centre, the ring of neighbours from north, and the new state
//! ```
//!
//! A variable that comes twice in a line is *bound*: it has one value throughout. Such a line is expanded into one
//! transition for each value, and each of those into one for each symmetry. The [`Matcher`] makes a diagram of them.

use std::collections::BTreeMap;

use super::lines::{Line, Section};
use super::matcher::{MOST_TRANSITIONS, Matcher, SetId};
use super::sieve::Sieve;
use super::{Decider, Definition};
use crate::Result;
use crate::error::quoted;
use crate::rule::symmetry::Moves;
use crate::rule::{MIDDLE, Neighbourhood};

/// A kind of neighbourhood, as a table names it.
struct Shape {
    name: &'static str,
    neighbourhood: Neighbourhood,
    /// The places of the neighbours, in the order in which a transition gives them.
    ring: &'static [usize],
    symmetries: &'static [&'static str],
}

const SHAPES: [Shape; 4] = [
    Shape {
        name: "Moore",
        neighbourhood: Neighbourhood::Moore,
        ring: &[1, 2, 5, 8, 7, 6, 3, 0],
        symmetries: &[
            "none",
            "permute",
            "rotate4",
            "rotate8",
            "rotate4reflect",
            "rotate8reflect",
            "reflect_horizontal",
        ],
    },
    Shape {
        name: "vonNeumann",
        neighbourhood: Neighbourhood::VonNeumann,
        ring: &[1, 5, 7, 3],
        symmetries: &["none", "permute", "rotate4", "rotate4reflect", "reflect_horizontal"],
    },
    Shape {
        name: "hexagonal",
        neighbourhood: Neighbourhood::Hexagonal,
        ring: &[1, 5, 8, 7, 3, 0],
        symmetries: &["none", "permute", "rotate2", "rotate3", "rotate6", "rotate6reflect"],
    },
    Shape {
        name: "oneDimensional",
        neighbourhood: Neighbourhood::VonNeumann,
        ring: &[3, 5],
        symmetries: &["none", "permute", "reflect"],
    },
];

/// The orders in which a transition's neighbours may be given.
#[derive(Clone, Debug, Default)]
pub(super) struct Symmetry {
    ring: &'static [usize],
    /// Each says, for each neighbour in the ring, which of the given ones it takes.
    orders: Vec<Vec<usize>>,
    allows_any_order: bool,
}

impl Symmetry {
    /// `name` must be one of the shape's.
    fn called(name: &str, ring: &'static [usize]) -> Self {
        let length = ring.len();
        let turns = name.strip_prefix("rotate").and_then(|rest| rest[..1].parse().ok()).unwrap_or(1);
        let turned = (0..turns)
            .map(|turn| (0..length).map(|index| (index + turn * length / turns) % length).collect());
        let mut orders: Vec<Vec<usize>> = turned.collect();
        if name.contains("reflect") {
            // Most rings start on the mirror, at north. A ring of two starts beside it.
            let opposite = |index: usize| if length == 2 { 1 - index } else { (length - index) % length };
            let mirrored = |order: &Vec<usize>| (0..length).map(|index| order[opposite(index)]).collect();
            orders.extend(orders.iter().map(mirrored).collect::<Vec<_>>());
        }
        Self { ring, orders, allows_any_order: name == "permute" }
    }

    /// Whether the neighbours may make these `moves`.
    pub(super) fn includes(&self, moves: Moves) -> bool {
        let index_of = |place: &usize| self.ring.iter().position(|&other| other == moves[*place]);
        let Some(order) = self.ring.iter().map(index_of).collect::<Option<Vec<usize>>>() else {
            return false;
        };
        self.allows_any_order || self.orders.contains(&order)
    }
}

/// What the lines so far have said.
struct Table<'a> {
    states: usize,
    shape: &'static Shape,
    symmetry: Symmetry,
    /// Whether all transitions have had this symmetry.
    is_symmetry_shared: bool,
    /// The values of each, in their order.
    variables: BTreeMap<&'a str, Variable>,
    matcher: Matcher,
}

struct Variable {
    values: Vec<u8>,
    set: SetId,
}

pub(super) fn read(section: &Section<'_>) -> Result<Definition> {
    let is_setting = |line: &&Line<'_>| line.text.contains(':');
    let (settings, lines) = section.lines.split_at(section.lines.iter().take_while(is_setting).count());
    let mut table = Table::new(section.heading, settings)?;
    for &line in lines {
        if let Some(name) = line.value_of("symmetries") {
            table.symmetry = symmetry(line, name, table.shape)?;
            table.is_symmetry_shared = false;
        } else if line.words().next().is_some_and(|word| word.eq_ignore_ascii_case("var")) {
            table.read_variable(line)?;
        } else if line.text.contains(':') {
            return Err(line.error("this setting must come before the variables and the transitions"));
        } else {
            table.read_transition(line)?;
        }
    }
    let order: Vec<usize> = [MIDDLE].iter().chain(table.shape.ring).copied().collect();
    let decider = match table.matcher.diagram(&order) {
        Some(diagram) => Decider::Diagram(diagram),
        None => Decider::Sieve(Sieve::new(table.matcher, order)),
    };
    Ok(Definition {
        decider,
        neighbourhood: table.shape.neighbourhood,
        symmetry: if table.is_symmetry_shared { table.symmetry } else { Symmetry::default() },
    })
}

fn symmetry(line: Line<'_>, name: &str, shape: &'static Shape) -> Result<Symmetry> {
    match shape.symmetries.iter().find(|known| known.eq_ignore_ascii_case(name)) {
        Some(known) => Ok(Symmetry::called(known, shape.ring)),
        None => {
            Err(line
                .error_at(name, format!("expected one of the symmetries {}", shape.symmetries.join(", "))))
        }
    }
}

impl<'a> Table<'a> {
    fn new(heading: Line<'_>, settings: &[Line<'_>]) -> Result<Self> {
        const NAMES: [&str; 3] = ["n_states", "neighborhood", "symmetries"];
        if let Some(line) =
            settings.iter().find(|line| NAMES.iter().all(|name| line.value_of(name).is_none()))
        {
            return Err(line.error(format!("expected one of the settings {}", NAMES.join(", "))));
        }
        let [states, shape, symmetry_name] = NAMES.map(|name| {
            let found = settings.iter().rev().find_map(|&line| Some((line, line.value_of(name)?)));
            found.ok_or_else(|| heading.error(format!("expected \"{name}:\" at the start of the table")))
        });
        let (line, value) = states?;
        let states = line.number_of_states(value)?;
        let (line, value) = shape?;
        let Some(shape) = SHAPES.iter().find(|shape| shape.name.eq_ignore_ascii_case(value)) else {
            return Err(line.error_at(value, "expected Moore, vonNeumann, hexagonal or oneDimensional"));
        };
        let (line, value) = symmetry_name?;
        Ok(Self {
            states,
            shape,
            symmetry: symmetry(line, value, shape)?,
            is_symmetry_shared: true,
            variables: BTreeMap::new(),
            matcher: Matcher::new(states),
        })
    }

    fn read_variable(&mut self, line: Line<'a>) -> Result<()> {
        let is_gap = |symbol: char| "={},".contains(symbol) || symbol.is_whitespace();
        let mut words = line.text.split(is_gap).filter(|word| !word.is_empty()).skip(1);
        let name = words.next();
        let mut values = Vec::new();
        for word in words {
            // Only the first place of a value matters, and repeats could make a list endless.
            let more: Vec<u8> =
                self.values_of(word, line)?.into_iter().filter(|new| !values.contains(new)).collect();
            values.extend(more);
        }
        let Some(name) = name.filter(|_| line.text.contains('=') && !values.is_empty()) else {
            return Err(line.error("expected a variable with its states, as in \"var a={0,1}\""));
        };
        self.variables.insert(name, Variable { set: self.matcher.set_of(&values), values });
        Ok(())
    }

    fn values_of(&self, word: &str, line: Line<'_>) -> Result<Vec<u8>> {
        match self.variables.get(word) {
            Some(variable) => Ok(variable.values.clone()),
            None => Ok(vec![self.state(word, line)?]),
        }
    }

    fn state(&self, word: &str, line: Line<'_>) -> Result<u8> {
        let state = word.parse().ok().filter(|&state| usize::from(state) < self.states);
        state.ok_or_else(|| {
            let expected =
                format!("a state from 0 to {}, or a variable that is defined above", self.states - 1);
            line.error_at(word, format!("unexpected {}; expected {expected}", quoted(word)))
        })
    }

    /// The centre, the neighbours and the new state of a transition.
    fn entries(&self, line: Line<'a>) -> Result<Vec<&'a str>> {
        let count = self.shape.ring.len() + 2;
        let mut entries: Vec<&str> = line.words().take(count).collect();
        let first = entries[0];
        let is_packed = self.states <= 10
            && first.len() >= count
            && first.bytes().all(|byte| byte.is_ascii_digit())
            && !self.variables.contains_key(first);
        if is_packed {
            entries = (0..count).map(|index| &first[index..=index]).collect();
        }
        if entries.len() < count {
            let expected = format!("the centre, {} neighbours and the new state", count - 2);
            return Err(
                line.error(format!("expected {count} entries ({expected}), but found {}", entries.len()))
            );
        }
        Ok(entries)
    }

    fn read_transition(&mut self, line: Line<'a>) -> Result<()> {
        let entries = self.entries(line)?;
        let (&output, inputs) = entries.split_last().expect("a transition has entries");
        let values = |name: &str| &self.variables[name].values;
        let is_variable = |name: &&str| self.variables.contains_key(name);
        if is_variable(&output) && !inputs.contains(&output) && values(output).len() > 1 {
            let message =
                format!("the new state {} has several values, but is none of the inputs", quoted(output));
            return Err(line.error_at(output, message));
        }
        let is_bound =
            |name: &&str| *name == output || inputs.iter().filter(|&input| input == name).count() > 1;
        let mut bound: Vec<&str> = entries.iter().copied().filter(is_variable).filter(is_bound).collect();
        bound.sort_unstable();
        bound.dedup();

        let choices = bound.iter().fold(1, |product: usize, name| product.saturating_mul(values(name).len()));
        for choice in 0..choices {
            if !self.matcher.has_room_for((choices - choice).saturating_mul(self.symmetry.orders.len())) {
                return Err(line.too_large(format!(
                    "with this line, the bound variables and the symmetries expand the table past its limit of \
                     {MOST_TRANSITIONS} transitions, or fewer under permute"
                )));
            }
            let sets = self.sets_for(&entries, &bound, choice, line)?;
            let (&output, inputs) = sets.split_last().expect("a transition has entries");
            for order in &self.symmetry.orders {
                let ring = order.iter().map(|&index| inputs[1 + index]).collect();
                self.matcher.add(inputs[0], ring, self.symmetry.allows_any_order, output as u8);
            }
        }
        Ok(())
    }

    /// The set of states for each of `entries`, in the way to give the `bound` variables values that has the number
    /// `choice`. The first of them changes fastest.
    fn sets_for(
        &self,
        entries: &[&str],
        bound: &[&str],
        mut choice: usize,
        line: Line<'_>,
    ) -> Result<Vec<SetId>> {
        let mut chosen = Vec::new();
        for name in bound {
            let values = &self.variables[name].values;
            chosen.push(values[choice % values.len()]);
            choice /= values.len();
        }
        let set_for =
            |entry: &&str| match (bound.iter().position(|name| name == entry), self.variables.get(entry)) {
                (Some(index), _) => Ok(chosen[index].into()),
                (None, Some(variable)) => Ok(variable.set),
                (None, None) => self.state(entry, line).map(SetId::from),
            };
        entries.iter().map(set_for).collect()
    }
}
