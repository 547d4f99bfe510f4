"""Conway's Game of Life on an infinite board: exact, fast, and checked against the bounded m×n board.

A `Pattern` is a set of live cells, and a `Universe` sets it in motion. x grows to the right and y downward.

>>> import sparselife as life
>>> universe = life.Universe("gosper-gun")
>>> universe.advance(10**18)
>>> universe.population
166666666666666713

`game_of_life` steps an array in place, `compare` tells when its edges begin to matter, and `check` tests a
solution of your own. `identify` and `objects` say what a pattern is, and `search` counts what random soups
leave. `combine`, `aim`, `find` and `collide` build with patterns. `draw` and `animate` make pictures,
and `bench` times the engines.
"""

from . import _native
from ._check import Counterexample, check
from ._native import (
    Animation,
    Board,
    Findings,
    Found,
    Pattern,
    Picture,
    Series,
    Universe,
    aim,
    animate,
    bench,
    catagolue_address,
    catalog,
    collide,
    combine,
    compare,
    draw,
    find,
    gallery,
    game_of_life,
    identify,
    objects,
)
from ._records import (
    BenchReport,
    Collision,
    Comparison,
    Flight,
    Growing,
    Identity,
    LongLived,
    Match,
    Measurement,
    Object,
    Oscillation,
    Overtaking,
    Placement,
    Rect,
    Sample,
    Stream,
)
from ._search import search, search_patterns

__version__ = _native.VERSION

__all__ = [
    "Animation",
    "BenchReport",
    "Board",
    "Collision",
    "Comparison",
    "Counterexample",
    "Findings",
    "Flight",
    "Found",
    "Growing",
    "Identity",
    "LongLived",
    "Match",
    "Measurement",
    "Object",
    "Oscillation",
    "Overtaking",
    "Pattern",
    "Picture",
    "Placement",
    "Rect",
    "Sample",
    "Series",
    "Stream",
    "Universe",
    "aim",
    "animate",
    "bench",
    "catagolue_address",
    "catalog",
    "check",
    "collide",
    "combine",
    "compare",
    "draw",
    "find",
    "gallery",
    "game_of_life",
    "identify",
    "objects",
    "search",
    "search_patterns",
]
