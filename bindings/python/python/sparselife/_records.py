"""The plain values that the compiled module returns."""

from collections import Counter
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple

from ._native import Pattern, draw


class Rect(NamedTuple):
    """A rectangle of cells: its top-left cell, and its numbers of columns and rows."""

    x: int
    y: int
    width: int
    height: int


class Flight(NamedTuple):
    """Where and when a ship flies. `aim` puts a ship or a gun on a flight.

    Attributes:
        direction: "n", "ne", "e" and so on, with "n" upwards; or "DX:DY".
        lane: The least of y*dx - x*dy over the cells of all its phases.
        timing: The first generation in which a cell has x*dx + y*dy >= 0.
        variant: Tells apart ships that share the rest, such as mirror images. It is 0 for a glider.
    """

    direction: str
    lane: int
    timing: int
    variant: int = 0

    def delayed(self, generations: int) -> "Flight":
        """The flight of a ship that is so many generations behind."""
        return self._replace(timing=self.timing + generations)


class Placement(NamedTuple):
    """For `Pattern.placed`: how far to advance, how to turn about (0, 0), and then how far to move."""

    generations: int
    orientation: str
    shift: tuple[int, int]


class Match(NamedTuple):
    """One place at which an object is: advanced by `phase`, turned to `orientation`, moved to `bounds`."""

    bounds: Rect
    orientation: str
    phase: int


class Sample(NamedTuple):
    """One generation of a `Series`."""

    generation: int
    population: int
    bounds: Rect | None


def _repr_without_blanks(record: Any) -> str:
    """A dataclass's usual `repr`, without the fields that do not apply."""
    values = {entry.name: getattr(record, entry.name) for entry in fields(record)}
    shown = [f"{name}={value!r}" for name, value in values.items() if value not in (None, ())]
    return f"{type(record).__name__}({', '.join(shown)})"


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """Where and when a bounded run parts from the unbounded one. Generations count from the start of both.

    Attributes:
        board: The cells of the bounded run's board.
        generations: How many generations were compared.
        first_escape: The first generation at which the unbounded run has a live cell outside the board.
        first_difference: The first generation at which the two runs differ inside the board.
        smallest_board: The least board on which the bounded run would have been exact.
        differing_cells: The cells of the board that are alive in just one run at the first difference.
        bounded: The bounded run at the first difference, or else at the last generation.
        unbounded: The whole of the unbounded run at that generation.
    """

    board: Rect
    generations: int
    first_escape: int | None
    first_difference: int | None
    smallest_board: Rect | None
    differing_cells: Pattern = field(repr=False)
    bounded: Pattern = field(repr=False)
    unbounded: Pattern = field(repr=False)

    def _repr_png_(self) -> bytes:
        return draw(self).to_bytes("png")


@dataclass(frozen=True, kw_only=True)
class Oscillation:
    """What changes in an oscillator.

    Attributes:
        heat: The number of cells that are born or die in a generation, on average.
        volatility: The rotor's share of all the cells that are ever alive, from 0 to 1.
        rotor: The cells that are alive in some phases and dead in others.
        stator: The cells that are alive in every phase.
    """

    heat: float
    volatility: float
    rotor: Pattern = field(repr=False)
    stator: Pattern = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Stream:
    """Equal ships that leave a gun along one path, at equal intervals.

    Attributes:
        name, apgcode, period, displacement, speed: Those of the ship, as in `Identity`.
        interval: The generations from one ship to the next.
        ship: One ship, just after it has left the gun. The gun has these cells in `ship.generation`.
        flight: The lane and timing of that ship.
    """

    name: str | None
    apgcode: str
    period: int
    displacement: tuple[int, int]
    speed: str
    interval: int
    ship: Pattern = field(repr=False)
    flight: Flight | None = None


@dataclass(frozen=True, kw_only=True)
class Identity:
    """What a pattern is. Whatever does not apply to its kind is None. Generations count from the pattern.

    Attributes:
        kind: "still-life", "oscillator", "spaceship", "gun", "linear-growth", "settles", "dies" or "unknown".
        name: The common name, if the catalog has it.
        apgcode: The canonical apgcode of a still life, oscillator or spaceship.
        period: The least period, which is 1 for a still life.
        displacement: How far it moves in a period, to the right and down.
        speed: That in the usual notation, such as "c/4 diagonal".
        lifespan: The generation in which it has settled or died.
        census: What is left then, by apgcode; or the objects of a periodic pattern that has several.
        emitted: What a gun, puffer or rake gives off in one period, by apgcode.
        rate: The cells that a growing pattern gains in a generation, on average.
        mechanism: Where a gun is: outside this rectangle there are only the ships that it has emitted.
        mechanism_population: The live cells of a gun without those ships.
        streams: The streams of a gun. There are none for any other kind.
        oscillation: The heat, volatility, rotor and stator of an oscillator.
        flight: The lane and timing of a spaceship.
        rule: The rule that the pattern was run under.
        generation: 0 for a periodic pattern, or the lifespan, or else the last generation that was looked at.
        population: The number of live cells in that generation.
        bounds: The least rectangle that holds them.
    """

    kind: str
    name: str | None
    apgcode: str | None
    period: int | None
    displacement: tuple[int, int] | None
    speed: str | None
    lifespan: int | None
    census: Counter[str] | None = field(hash=False)
    emitted: Counter[str] | None = field(hash=False)
    rate: float | None
    mechanism: Rect | None
    mechanism_population: int | None
    streams: tuple[Stream, ...]
    oscillation: Oscillation | None
    flight: Flight | None = None
    rule: str
    generation: int
    population: int
    bounds: Rect | None

    __repr__ = _repr_without_blanks


@dataclass(frozen=True, kw_only=True)
class Object:
    """One still life, oscillator or spaceship in a pattern, or a group of cells that is none of those.

    Attributes:
        kind: "still-life", "oscillator", "spaceship", or "unknown" for cells that are still active.
        name, apgcode, period, displacement, speed, oscillation, flight: As in `Identity`.
        orientation, phase: How the pattern of its name, or else of its apgcode, is turned and advanced.
        bounds: The least rectangle that holds its live cells.
        pattern: Those cells, where they are.
    """

    kind: str
    name: str | None
    apgcode: str | None
    bounds: Rect
    period: int | None
    displacement: tuple[int, int] | None
    speed: str | None
    oscillation: Oscillation | None
    orientation: str | None = None
    phase: int | None = None
    flight: Flight | None = None
    pattern: Pattern

    __repr__ = _repr_without_blanks


@dataclass(frozen=True, kw_only=True)
class Collision:
    """One way in which a ship hits a target.

    Attributes:
        pattern: The target where it was given, and the ship on its way there. It is named after the outcome.
        flight: That of the ship.
        contact: The last generation in which the two have had no effect on each other.
        settling_time: The generations from then until it has settled or died.
        is_target_unharmed: Whether the target ends up as if nothing had hit it, as an eater does.
        outcome: What becomes of the pattern.
    """

    pattern: Pattern
    flight: Flight
    contact: int
    settling_time: int | None
    is_target_unharmed: bool
    outcome: Identity = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class LongLived:
    """A soup that takes long to settle: its seed, and the generations that it takes."""

    seed: str
    lifespan: int


@dataclass(frozen=True, kw_only=True)
class Growing:
    """A soup that grows for ever: its seed, "gun" or "linear-growth", and the period of its growth."""

    seed: str
    kind: str
    period: int


@dataclass(frozen=True, kw_only=True)
class Measurement:
    """One finished run of a benchmark. `population` and `memory`, in bytes, are those at its end."""

    pattern: str
    engine: str
    generations: int
    population: int
    seconds: float
    memory: int


@dataclass(frozen=True, kw_only=True)
class Overtaking:
    """On runs of `generations` or more, `engine` is faster than those `overtaken`. It was slower before."""

    pattern: str
    engine: str
    overtaken: tuple[str, ...]
    generations: int


@dataclass(frozen=True, kw_only=True)
class BenchReport:
    """The results of `bench`. A notebook shows them as a chart.

    Attributes:
        measurements: The finished runs: by pattern, then by generations, then by engine.
        overtakings: Where one engine becomes faster than others.
        stops: For each run that was not finished, a sentence that says why.
        disagreements: A sentence for each run whose cells differed. Any at all means a fault in an engine.
    """

    measurements: tuple[Measurement, ...]
    overtakings: tuple[Overtaking, ...]
    stops: tuple[str, ...]
    disagreements: tuple[str, ...]
    _csv: str
    _svg: str
    _png: bytes | None = None
    _tables: tuple[str, str, str] = ("", "", "")

    def table(self, form: Literal["text", "markdown", "csv"] = "text") -> str:
        """One table with a row for each pattern: its period, firing interval, size, stream and times."""
        tables = dict(zip(["text", "markdown", "csv"], self._tables, strict=True))
        if form not in tables:
            raise ValueError(f"unknown form {form!r}; expected one of {', '.join(tables)}")
        return tables[form]

    def to_png(self) -> bytes:
        """The chart as a PNG file."""
        if self._png is None:
            raise ValueError("this chart has no PNG, which is at most 16,384 pixels high; use to_svg")
        return self._png

    def to_csv(self) -> str:
        """The measurements as CSV, with a header."""
        return self._csv

    def to_svg(self) -> str:
        """A chart of the times, as SVG."""
        return self._svg

    def __repr__(self) -> str:
        return (
            f"<BenchReport: measurements {len(self.measurements)}, disagreements {len(self.disagreements)}>"
        )

    def _repr_svg_(self) -> str:
        return self._svg
