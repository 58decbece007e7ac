"""The one class that holds cells."""

from __future__ import annotations

import math
import os
from collections.abc import Callable
from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _arrays, _native
from ._arguments import (
    LIMIT,
    Area,
    Edges,
    Path,
    rectangle,
    seed_or_any,
    thread_count,
    warn,
    whole,
    wraps,
)
from ._picture import Palette, Picture, drawn
from ._reports import Census, Forecast, Identity, Past, Rect, tallies

_EMPTY_PLANE = _native.World()
_TEXT_FORMATS = ("rle", "cells", "lif", "mc", "csv")


def game_of(rule: Path | World, given: _native.World = _EMPTY_PLANE) -> _native.World:
    """A world in a rule, and on that rule's grid or else the grid of `given`."""
    return rule._inner if isinstance(rule, World) else _native.game(os.fspath(rule), given)


class World:
    """Cells with their rule, grid and generation. It never changes, and a copy costs nothing.

    `a | b` lays b over a. `a & b` keeps a's cells where b has any, `a - b` where it has none, and
    `a ^ b` keeps those that only one of them has.

    Worlds are equal if they have the same future: the same cells in the same places, under one rule
    on one grid. So the generation counts only in a rule that changes with it.

    Args:
        cells: Rows of states, as booleans or as whole numbers of any type. In the infinite plane,
            `cells[y, x]` is the cell (x, y). On a grid, they are centred on (0, 0) as it is.
        rule: A game's name, a rule or a rule file, perhaps with a grid as in "B3/S23:T100,100".
            Another world gives its own rule and grid.
        edges: Makes a world just as large as the array, in place of the infinite plane.
        generation: Where the count of generations begins.
    """

    __slots__ = ("_inner",)
    _inner: _native.World

    def __init__(
        self,
        cells: ArrayLike | None = None,
        rule: Path | World = "Life",
        *,
        edges: Edges | None = None,
        generation: SupportsIndex = 0,
    ) -> None:
        if isinstance(cells, World):
            raise TypeError("cells is a world already; its replace() gives it another rule")
        cells = np.zeros((0, 0)) if cells is None else cells
        native = _arrays.world_of_array(game_of(rule), cells, wraps(edges))
        self._inner = native.at_generation(whole("generation", generation))

    @staticmethod
    def from_cells(cells: ArrayLike, rule: Path | World = "Life") -> World:
        """A world from rows of (x, y) or of (x, y, state), however far apart they lie."""
        return World._of(_arrays.world_of_list(game_of(rule), cells).at_generation(0))

    @staticmethod
    def _of(native: _native.World) -> World:
        world = World.__new__(World)
        world._inner = native
        return world

    @property
    def rule(self) -> str:
        """The rule as Golly writes it, with any grid after a colon."""
        return self._inner.rule

    @property
    def generation(self) -> int:
        """How many generations have passed."""
        return self._inner.generation

    @property
    def population(self) -> int:
        """How many cells are not in state 0. History's marks on dead cells do not count."""
        return self._inner.population

    @property
    def bounds(self) -> Rect | None:
        """The smallest rectangle around the cells, unless there are none."""
        bounds = self._inner.bounds
        return None if bounds is None else Rect(*bounds)

    @property
    def grid(self) -> Rect | None:
        """All of a bounded world, or None if it is endless in any direction."""
        grid = self._inner.grid
        return None if grid is None else Rect(*grid)

    @property
    def name(self) -> str:
        """What its file calls it."""
        return self._inner.notes[0]

    @property
    def author(self) -> str:
        """Whom its file credits."""
        return self._inner.notes[1]

    @property
    def comments(self) -> str:
        """What else its file says of it."""
        return self._inner.notes[2]

    def state(self, x: SupportsIndex, y: SupportsIndex) -> int:
        """The state of one cell, which is 0 if it is dead or outside the world."""
        return self._inner.state(whole("x", x, -LIMIT, LIMIT), whole("y", y, -LIMIT, LIMIT))

    def to_array(self, area: Area | None = None) -> NDArray[np.uint8]:
        """The states in (x, y, width, height), as a new array of rows.

        With no area it is the whole `grid`, or else the `bounds`, as `numpy.asarray` gives it.
        More than 2**30 cells are refused with a ValueError.
        """
        whole_world = self._inner.grid or self._inner.bounds or (0, 0, 0, 0)
        return _arrays.array_of(self._inner, whole_world if area is None else rectangle(area))

    def cells(self) -> NDArray[np.int64]:
        """A row of (x, y, state) for each cell that is not in state 0, in reading order."""
        return _arrays.list_of(self._inner)

    def advance(
        self,
        generations: SupportsIndex = 1,
        *,
        threads: SupportsIndex | None = None,
        memory_mb: SupportsIndex = _native.DEFAULT_MEMORY_MB,
    ) -> World:
        """The world so many generations later, by whichever engine is faster.

        A large world uses every core unless `threads` says otherwise. One that outgrows `memory_mb`
        raises MemoryError.
        """
        count = whole("generations", generations)
        memory = whole("memory_mb", memory_mb, 1, 2**32 - 1)
        return World._of(self._inner.advance(count, thread_count(threads), memory))

    def move(self, dx: SupportsIndex, dy: SupportsIndex) -> World:
        """The cells moved rightward and downward.

        They wrap round a plain torus. Any that would leave another world raise ValueError.
        """
        dx, dy = whole("dx", dx, -2 * LIMIT, 2 * LIMIT), whole("dy", dy, -2 * LIMIT, 2 * LIMIT)
        return World._of(self._inner.translate(dx, dy))

    def turn(self, times: SupportsIndex = 1) -> World:
        """The cells turned clockwise about the middle of the `grid`, or else of the `bounds`.

        Squares turn by a quarter each time, and hexagons and triangles by a sixth.
        """
        # Twelve turns are whole circles of either kind.
        turns = whole("times", times, -LIMIT, LIMIT)
        return World._of(self._inner.turn(int(math.copysign(abs(turns) % 12, turns))))

    def flip_left_right(self) -> World:
        """The mirror image, about the same middle as `turn` has."""
        return World._of(self._inner.flip_left_right())

    def flip_top_bottom(self) -> World:
        """The image upside down, about the same middle as `turn` has."""
        return World._of(self._inner.flip_top_bottom())

    def crop(self, area: Area) -> World:
        """Only the cells within (x, y, width, height), where they are."""
        return World._of(self._inner.crop(rectangle(area)))

    def replace(
        self,
        *,
        rule: Path | World | None = None,
        generation: SupportsIndex | None = None,
        name: str | None = None,
        author: str | None = None,
        comments: str | None = None,
    ) -> World:
        """The same cells with something else changed.

        A rule that names no grid keeps this one, and "Life:P0,0" names the infinite plane.
        Cells that the new rule or grid could not hold raise ValueError.
        """
        native = self._inner.with_notes(
            self.name if name is None else name,
            self.author if author is None else author,
            self.comments if comments is None else comments,
        )
        if rule is not None:
            native = native.with_game(game_of(rule, native))
        if generation is not None:
            native = native.at_generation(whole("generation", generation))
        return World._of(native)

    def identify(self) -> Identity:
        """What the world is, taken as one object: its kind, motion, name and range of rules."""
        report = _native.identify(self._inner)
        return Identity(output=tallies(report.pop("output")), **report)

    def forecast(self) -> Forecast:
        """How the world ends, and exactly when. It looks up to 50,000 generations ahead."""
        report = _native.forecast(self._inner)
        return Forecast(escaping=tallies(report.pop("escaping")), **report)

    def census(self) -> Census:
        """Runs the world until it settles, and counts the objects that are left."""
        report = _native.census(self._inner)
        return Census(objects=tallies(report.pop("objects")), **report)

    def reverse(
        self,
        depth: SupportsIndex | None = None,
        *,
        seconds: float = 10,
        seed: SupportsIndex | None = None,
    ) -> Past:
        """Runs it backwards: looks for cells that turn into these, of up to 100 by 100.

        The search ends on getting `depth` generations back, or after so many `seconds`. The same
        `seed` makes the same attempts on the same machine.
        """
        if not 0 < seconds < math.inf:
            raise ValueError(f"seconds must be a finite number above 0, not {seconds!r}")
        depth = None if depth is None else whole("depth", depth, 1, 2**32 - 1)
        report = _native.reverse(self._inner, seconds, depth, seed_or_any(seed))
        ancestor = report.pop("ancestor")
        return Past(None if ancestor is None else World._of(ancestor), **report)

    def to_text(self, format: Literal["rle", "cells", "lif", "mc", "csv"] = "rle") -> str:
        """The text of a pattern file. What the format cannot hold gives a `LifeformsWarning`."""
        if format not in _TEXT_FORMATS:
            raise ValueError(f"format must be one of {', '.join(_TEXT_FORMATS)}, not {format!r}")
        text, messages = _native.write(self._inner, f"world.{format}")
        warn(messages)
        return text

    def save(self, path: Path) -> None:
        """Replaces a file, all at once, in the format that its name asks for.

        That is one of `to_text`'s, perhaps with .gz, or else .png, .svg or .gif.
        """
        warn(_native.save(self._inner, path))

    def picture(
        self,
        format: Literal["png", "svg"] = "png",
        *,
        cell: SupportsIndex | None = None,
        palette: Palette = "ocean",
        dark: bool = False,
        grid_lines: bool = True,
    ) -> Picture:
        """A picture of the cells, each `cell` pixels wide or else of a readable size."""
        if format not in ("png", "svg"):
            raise ValueError(f"format must be 'png' or 'svg', not {format!r}")
        picture, messages = drawn(self._inner, format, cell, palette, dark, grid_lines)
        warn(messages)
        return picture

    def animate(
        self,
        frames: SupportsIndex | None = None,
        *,
        speed: SupportsIndex | None = None,
        cell: SupportsIndex | None = None,
        palette: Palette = "ocean",
        dark: bool = False,
        grid_lines: bool = True,
    ) -> Picture:
        """A GIF of so many generations, or else of one period, at `speed` of them a second."""
        look = (cell, palette, dark, grid_lines)
        picture, messages = drawn(self._inner, "gif", *look, frames, speed)
        warn(messages)
        return picture

    def _repr_png_(self) -> bytes:
        return drawn(self._inner, "png")[0].data

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        facts = f"generation {self.generation}, population {self.population}"
        return f"<World{name} in {self.rule}, {facts}>"

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a world holds no array, so it cannot give one without a copy")
        return np.asarray(self.to_array(), dtype)

    def __or__(self, other: World) -> World:
        if not isinstance(other, World):
            return NotImplemented
        return World._of(self._inner.overlaid(other._inner))

    def __and__(self, other: World) -> World:
        if not isinstance(other, World):
            return NotImplemented
        return World._of(self._inner.within(other._inner))

    def __sub__(self, other: World) -> World:
        if not isinstance(other, World):
            return NotImplemented
        return World._of(self._inner.without(other._inner))

    def __xor__(self, other: World) -> World:
        if not isinstance(other, World):
            return NotImplemented
        return (self - other) | (other - self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, World):
            return NotImplemented
        return self._inner.equals(other._inner)

    def __hash__(self) -> int:
        return self._inner.hash()

    def __copy__(self) -> World:
        return self

    def __deepcopy__(self, memo: object) -> World:
        return self

    def __reduce__(self) -> tuple[Callable[..., World], tuple[str, ...]]:
        # Macrocell holds everything, and stays small for a vast pattern.
        text, _ = _native.write(self._inner.with_notes("", "", ""), "world.mc")
        return _unpickle, (text, *self._inner.notes)


def _unpickle(text: str, name: str, author: str, comments: str) -> World:
    return World._of(_native.unpickle(text.encode()).with_notes(name, author, comments))
