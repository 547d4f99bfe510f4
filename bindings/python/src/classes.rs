//! The classes that other modules take as arguments. Their methods are in `pattern`, `universe` and `board`.

use pyo3::prelude::*;
use sparselife::bounded::Board;
use sparselife::{Engine, Pattern, Universe};

use crate::turns::Turns;

/// A finite set of live cells, with a rule, a generation, a name, an author and comments. It never changes.
///
/// `source` is whatever the command line takes as PATTERN: a file, a name from `catalog()`, an apgcode, a
/// text such as "bo$2bo$3o!", "random:200x100" or "soup:SEED". It may also be nested lists or an array of 0
/// and 1, whose first cell is at (0, 0), or a `Universe`. `rule` takes the place of the source's own. A rule's
/// file is looked for in the folder `rules`, and beside the pattern's.
///
/// x grows to the right and y downward. `|`, `&`, `-`, `^`, `in` and iteration are those of a set of (x, y).
/// `==` looks only at the cells, their positions and their states. `str` gives RLE, or macrocell if that would be vast.
#[pyclass(name = "Pattern", module = "sparselife", frozen)]
pub(crate) struct PyPattern(pub(crate) Pattern);

/// Life on an infinite board: live cells that can be advanced, read and edited.
///
/// It starts as `pattern`, which is anything that `Pattern` takes, under its rule or else `rule`; `rules` is as for
/// `Pattern`. `engine` is "auto", "hashset", "tiles" or "hashlife", and changes only the speed. By default
/// `threads` is one for each core, and `max_memory`, in bytes, is half of the machine's.
///
/// Two universes are equal if their cells, generations and rules are. Threads that share one take turns.
#[pyclass(name = "Universe", module = "sparselife", frozen)]
pub(crate) struct PyUniverse {
    pub(crate) universe: Turns<Universe>,
    // The options that it was made with, for pickling.
    pub(crate) engine: Engine,
    pub(crate) threads: Option<u64>,
    pub(crate) max_memory: Option<u64>,
}

impl PyUniverse {
    /// Calls `work` when it is this thread's turn, without the GIL.
    pub(crate) fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Universe) -> T + Send,
    ) -> PyResult<T> {
        self.universe.take(py, |universe| Ok(py.detach(|| work(universe))))
    }
}

/// An m×n board, with a bit for each cell. It is far quicker than an array for many generations.
///
/// `source` is nested lists, an array, or anything else that `Pattern` takes. A pattern that has no edges needs a
/// `rect`, as (x, y, width, height), and is cropped to that. `edges` is "dead" or "torus"; by default those of the
/// rule's grid, or dead. Threads that share a board take turns.
#[pyclass(name = "Board", module = "sparselife", frozen)]
pub(crate) struct PyBoard(pub(crate) Turns<Board>);

impl PyBoard {
    /// As [`PyUniverse::with`].
    pub(crate) fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Board) -> T + Send,
    ) -> PyResult<T> {
        self.0.take(py, |board| Ok(py.detach(|| work(board))))
    }
}
