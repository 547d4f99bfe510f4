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
    Board,
    Found,
    Series,
    aim,
    catagolue_address,
    collide,
    combine,
    find,
    gallery,
    Animation,
    Findings,
    Pattern,
    Picture,
    Universe,
    animate,
    bench,
    catalog,
    compare,
    draw,
    game_of_life,
    identify,
    objects,
)
from ._records import (
    Collision,
    Flight,
    Match,
    Placement,
    Sample,
    BenchReport,
    Comparison,
    Growing,
    Identity,
    LongLived,
    Measurement,
    Object,
    Oscillation,
    Overtaking,
    Rect,
    Stream,
)
from ._search import search, search_patterns

__version__ = _native.VERSION

__all__ = [
    "Board",
    "Found",
    "Series",
    "aim",
    "catagolue_address",
    "collide",
    "combine",
    "find",
    "gallery",
    "Collision",
    "Flight",
    "Match",
    "Placement",
    "Sample",
    "search_patterns",
    "Animation",
    "BenchReport",
    "Comparison",
    "Counterexample",
    "Findings",
    "Growing",
    "Identity",
    "LongLived",
    "Measurement",
    "Object",
    "Oscillation",
    "Overtaking",
    "Pattern",
    "Picture",
    "Rect",
    "Stream",
    "Universe",
    "animate",
    "bench",
    "catalog",
    "check",
    "compare",
    "draw",
    "game_of_life",
    "identify",
    "objects",
    "search",
]
