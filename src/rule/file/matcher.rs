//! Making a diagram of a table's transitions.
//!
//! The cells of a neighbourhood are read one by one, the centre first. What matters on the way is the list of the
//! transitions that still fit, in their order, each with only its *rest*: the sets of states that it wants of the cells
//! to come, and its new state. So that list is a node of the diagram, and at the end its first entry decides.
//!
//! Equal rests are stored once. That merges many lists, and lets `permute` do without its 40,320 orders: there a cell may
//! take any of the sets that are left.

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use crate::rule::diagram::Diagram;

/// The most transitions that a table may expand to.
pub(super) const MOST_TRANSITIONS: usize = 200_000;

/// The same for its rests, of which `permute` makes up to 256 for one transition.
const MOST_RESTS: usize = 1 << 21;

/// Limits on the memory and the time for making a diagram: the entries of all the lists that are made, and the tests of
/// a state against a set.
const MOST_ENTRIES: usize = 1 << 24;
const MOST_TESTS: usize = 1 << 27;

/// The number of a set of states. The set of just one state has that state's number.
pub(super) type SetId = u32;

/// A bit for each state.
type Set = [u64; 4];

type RestId = u32;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Wanted {
    /// The transition fits, and gives this state.
    Nothing(u8),
    /// The next cell must be in the set.
    Next(SetId, RestId),
    /// The coming cells must be in these sets, in any order. They are sorted.
    AnyOrder(Vec<SetId>, u8),
}

#[derive(Debug)]
struct Rest {
    /// For each set that the next cell may be in, the rest that is then left.
    ways: Vec<(SetId, RestId)>,
    outcome: u8,
    /// Whether it fits whatever comes, so that no later transition can matter.
    is_certain: bool,
}

#[derive(Debug)]
pub(super) struct Matcher {
    states: usize,
    sets: Vec<Set>,
    set_ids: HashMap<Set, SetId, FxBuildHasher>,
    /// The set of all states.
    everything: SetId,
    rests: Vec<Rest>,
    rest_ids: HashMap<Wanted, RestId, FxBuildHasher>,
    transitions: Vec<RestId>,
}

impl Matcher {
    pub(super) fn new(states: usize) -> Self {
        let mut matcher = Self {
            states,
            sets: Vec::new(),
            set_ids: HashMap::default(),
            everything: 0,
            rests: Vec::new(),
            rest_ids: HashMap::default(),
            transitions: Vec::new(),
        };
        let all: Vec<u8> = (0..=u8::MAX).take(states).collect();
        for &state in &all {
            matcher.set_of(&[state]);
        }
        matcher.everything = matcher.set_of(&all);
        matcher
    }

    pub(super) fn set_of(&mut self, states: &[u8]) -> SetId {
        let mut set = Set::default();
        for &state in states {
            set[usize::from(state / 64)] |= 1 << (state % 64);
        }
        *self.set_ids.entry(set).or_insert_with(|| {
            self.sets.push(set);
            self.sets.len() as SetId - 1
        })
    }

    pub(super) fn has_room_for(&self, transitions: usize) -> bool {
        self.transitions.len().saturating_add(transitions) <= MOST_TRANSITIONS
            && self.rests.len() <= MOST_RESTS
    }

    pub(super) fn len(&self) -> usize {
        self.transitions.len()
    }

    pub(super) fn states(&self) -> usize {
        self.states
    }

    /// About the bytes that it holds.
    pub(super) fn memory(&self) -> usize {
        self.rests.len() * 2 * (size_of::<Rest>() + size_of::<Wanted>())
    }

    fn has(&self, set: SetId, state: u8) -> bool {
        self.sets[set as usize][usize::from(state / 64)] >> (state % 64) & 1 != 0
    }

    /// Each cell, by its number in the order of reading, with each state that `transition` may allow there.
    pub(super) fn allowed_by(&self, transition: usize) -> impl Iterator<Item = (usize, usize)> {
        let ways_of = |rest: RestId| Some(&self.rests[rest as usize].ways).filter(|ways| !ways.is_empty());
        let centre = ways_of(self.transitions[transition]);
        // In any order, every neighbour may take what the first may.
        let first_neighbour = centre.and_then(|ways| ways_of(ways[0].1)).filter(|ways| ways.len() > 1);
        let cells = std::iter::successors(centre, move |ways| ways_of(ways[0].1)).enumerate();
        cells.flat_map(move |(cell, own_ways)| {
            let ways = first_neighbour.filter(|_| cell > 0).unwrap_or(own_ways);
            let is_allowed = move |&state: &usize| ways.iter().any(|&(set, _)| self.has(set, state as u8));
            (0..self.states).filter(is_allowed).map(move |state| (cell, state))
        })
    }

    /// The new state that `transition` gives, if it fits cells with these `states`.
    pub(super) fn outcome_of(&self, transition: usize, states: &[u8]) -> Option<u8> {
        let rest = self.transitions[transition];
        self.fits(rest, states).then(|| self.rests[rest as usize].outcome)
    }

    fn fits(&self, rest: RestId, states: &[u8]) -> bool {
        let Some((&state, later_states)) = states.split_first() else { return true };
        self.rests[rest as usize]
            .ways
            .iter()
            .any(|&(set, later)| self.has(set, state) && self.fits(later, later_states))
    }

    /// Adds a transition, which counts only where no earlier one fits.
    pub(super) fn add(&mut self, centre: SetId, mut ring: Vec<SetId>, is_in_any_order: bool, outcome: u8) {
        let after_centre = if is_in_any_order {
            ring.sort_unstable();
            self.rest(Wanted::AnyOrder(ring, outcome))
        } else {
            let end = self.rest(Wanted::Nothing(outcome));
            ring.into_iter().rev().fold(end, |later, set| self.rest(Wanted::Next(set, later)))
        };
        let transition = self.rest(Wanted::Next(centre, after_centre));
        self.transitions.push(transition);
    }

    fn rest(&mut self, wanted: Wanted) -> RestId {
        if let Some(&id) = self.rest_ids.get(&wanted) {
            return id;
        }
        let (ways, outcome) = match wanted {
            Wanted::Nothing(outcome) => (Vec::new(), outcome),
            Wanted::Next(set, later) => (vec![(set, later)], self.rests[later as usize].outcome),
            Wanted::AnyOrder(ref sets, outcome) => (self.ways_in_any_order(sets, outcome), outcome),
        };
        let is_sure_way =
            |&(set, later): &(SetId, RestId)| set == self.everything && self.rests[later as usize].is_certain;
        let is_certain = ways.iter().all(is_sure_way);
        self.rests.push(Rest { ways, outcome, is_certain });
        let id = self.rests.len() as RestId - 1;
        self.rest_ids.insert(wanted, id);
        id
    }

    fn ways_in_any_order(&mut self, sets: &[SetId], outcome: u8) -> Vec<(SetId, RestId)> {
        let first_of_each_kind =
            (0..sets.len()).filter(|&index| index == 0 || sets[index - 1] != sets[index]);
        let way = |index: usize| {
            let others = [&sets[..index], &sets[index + 1..]].concat();
            (sets[index], self.rest(Wanted::AnyOrder(others, outcome)))
        };
        first_of_each_kind.map(way).collect()
    }

    /// `None` if it would pass a limit. `order` has the places of the centre and the ring.
    pub(super) fn diagram(&mut self, order: &[usize]) -> Option<Diagram> {
        // Where no transition fits, a cell stays as it is.
        for state in 0..self.states {
            self.add(state as SetId, vec![self.everything; order.len() - 1], false, state as u8);
        }
        let mut reader =
            Reader { matcher: self, last_lists: vec![0; self.rests.len()], lists: 0, entries: 0, tests: 0 };
        let read = |fitting: &Vec<RestId>, _, state| reader.still_fitting(fitting, state);
        Diagram::new(self.states, order, self.transitions.clone(), read, |fitting| {
            self.rests[fitting[0] as usize].outcome
        })
    }
}

/// Makes the lists, and keeps count of what that takes.
struct Reader<'a> {
    matcher: &'a Matcher,
    /// For each rest, the number of the last list that it was put in.
    last_lists: Vec<usize>,
    lists: usize,
    entries: usize,
    tests: usize,
}

impl Reader<'_> {
    /// What is left of the `fitting` rests after a cell in this `state`. `None` past a limit.
    fn still_fitting(&mut self, fitting: &[RestId], state: u8) -> Option<Vec<RestId>> {
        let rests = &self.matcher.rests;
        self.lists += 1;
        let mut list: Vec<RestId> = Vec::new();
        for &(set, later) in fitting.iter().flat_map(|&rest| &rests[rest as usize].ways) {
            self.tests += 1;
            let fits = self.matcher.has(set, state);
            if fits && std::mem::replace(&mut self.last_lists[later as usize], self.lists) != self.lists {
                list.push(later);
                if rests[later as usize].is_certain {
                    break;
                }
            }
        }
        // The last rest is certain. Those just before it that give the same state make no difference.
        while let [.., before, last] = list[..]
            && rests[before as usize].outcome == rests[last as usize].outcome
        {
            list.remove(list.len() - 2);
        }
        self.entries += list.len();
        (self.entries <= MOST_ENTRIES && self.tests <= MOST_TESTS).then_some(list)
    }
}
