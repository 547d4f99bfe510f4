//! The states of History and Super rules. They mark cells for the eye, and the odd ones are alive.
//!
//! History's seven states are the first of Super's 26, and behave alike. The marks have no effect on which cells
//! live, except for the [`BOUNDARY`].

pub(super) const HISTORY_STATES: u16 = 7;
pub(super) const SUPER_STATES: u16 = 26;

/// A cell of this state never changes, and kills its neighbours. No other cell ever takes it.
pub(crate) const BOUNDARY: u8 = 6;

/// A set of states, with a bit for each.
pub(super) type States = u32;

const fn set<const N: usize>(states: [u8; N]) -> States {
    let mut bits = 0;
    let mut index = 0;
    while index < N {
        bits |= 1 << states[index];
        index += 1;
    }
    bits
}

const LIVE: States = set([1, 3, 5, 7, 9, 11]) | TRAILLESS;

/// The live states that leave no mark when they die.
const TRAILLESS: States = set([13, 15, 17, 19, 21, 23, 25]);

/// The dead states that have an effect on their neighbours.
const SIGNALS: States = set([BOUNDARY, 14, 18, 20, 22]);

/// `states` and one more. A state that neither rule has is left out.
pub(super) fn with(states: States, state: u8) -> States {
    states | 1u32.checked_shl(state.into()).unwrap_or(0)
}

/// What a cell becomes, given whether the plain rule makes it alive, and the states `around` it.
pub(super) fn next_state(state: u8, is_alive_next: bool, around: States) -> u8 {
    let is_beside = |states: States| around & states != 0;
    let is_beside_boundary = is_beside(set([BOUNDARY]));
    match state {
        BOUNDARY => BOUNDARY,
        7 | 8 | 13.. if is_beside_boundary => 0,
        _ if state % 2 == 1 && is_alive_next && !is_beside_boundary => state,
        _ if state % 2 == 1 => after_death(state),

        4 | 8 if is_alive_next => state - 1,
        _ if is_alive_next => born_of(around & LIVE),

        14 => 0,
        16 if is_beside(set([14]) | LIVE) => 14,
        24 if is_beside(set([14, 18]) | LIVE) => 18,
        18 if is_beside(set([22])) => 22,
        20 if is_beside(set([18])) => 18,
        22 if is_beside(set([20])) => 20,
        _ => state,
    }
}

fn after_death(state: u8) -> u8 {
    match state {
        5 => 4,
        13.. => 0,
        _ => state + 1,
    }
}

/// The state of a cell that is born of live neighbours in the states `parents`.
fn born_of(parents: States) -> u8 {
    let highest = parents.checked_ilog2().unwrap_or(0) as u8;
    let others = parents & !set([highest]);
    match highest {
        9.. if others == 0 => highest,
        13.. if others == set([3]) => highest,
        9 | 11 if others == set([7]) => highest,
        7.. if parents & !(set([7]) | TRAILLESS) == 0 => 13,
        _ => 1,
    }
}

/// One of the few sets that have the same effect as `around`, whatever states are added to both.
pub(super) fn simplified(around: States) -> States {
    let parents = around & LIVE;
    let parents = match born_of(parents) {
        _ if parents.count_ones() <= 1 => parents,
        1 => set([1]),
        13 if parents & set([3]) == 0 => set([13, 15]),
        _ => parents,
    };
    parents | around & SIGNALS
}
