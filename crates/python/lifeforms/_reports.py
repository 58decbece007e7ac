"""What the analyses give. The fields are named as in the command line's JSON."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from ._world import World

ObjectKind: TypeAlias = Literal["still life", "oscillator", "spaceship", "gun", "rake", "puffer"]


class Rect(NamedTuple):
    """A rectangle of cells, from its top left one. x grows rightward, and y downward."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Tally:
    """How many there are of one object."""

    count: int
    name: str | None
    """In English, if it is well known."""
    apgcode: str | None
    """Catagolue's code, which `read` takes. A huge object has none."""
    kind: ObjectKind
    period: int


def tallies(rows: list[dict[str, Any]]) -> tuple[Tally, ...]:
    return tuple(Tally(**row) for row in rows)


@dataclass(frozen=True)
class Identity:
    """What a world is, taken as one object. A field that does not apply is None."""

    kind: ObjectKind | Literal["empty", "not periodic", "unknown"]
    name: str | None
    apgcode: str | None
    period: int | None
    dx: int | None
    """How far it moves rightward in one period."""
    dy: int | None
    """How far it moves downward in one period."""
    speed: str | None
    """Such as "c/4"."""
    lifespan: int | None
    """The generation at which it settles or dies out."""
    output: tuple[Tally, ...]
    """What a gun, a rake or a puffer makes in one period."""
    copies: int
    """More than 1 for like puffers that go different ways."""
    min_rule: str | None
    """The least isotropic rule in which it has the same cells at every generation."""
    max_rule: str | None
    """The greatest such rule."""


@dataclass(frozen=True)
class Forecast:
    """How a world ends."""

    ending: Literal["empty", "repeats", "dies out", "settles", "emits", "breaks down", "unknown"]
    """A gun, a rake or a puffer "emits", or "breaks down" if its output comes back to it."""
    generation: int | None
    """When it ends so, on the world's own count. For "unknown", how far it was run."""
    period: int | None
    """That of what repeats or emits, or of what stays behind when it settles."""
    escaping: tuple[Tally, ...]
    """The ships that leave, or what is emitted in one period."""


@dataclass(frozen=True)
class Census:
    """The objects that a world settles into."""

    objects: tuple[Tally, ...]
    """The commonest first, with any ships that have left."""
    settled: bool
    """If not, the objects are those that there were when the count was made."""
    generation: int
    """When the count was made."""
    other_cells: int
    """How many cells were in no object."""


@dataclass(frozen=True)
class Past:
    """What running a world backwards has found."""

    ancestor: World | None
    """A world whose cells become the target's in `depth` generations."""
    depth: int
    garden_of_eden: bool
    """Whether it is proved that nothing can become the target."""
    no_past: bool
    """Whether it is proved that nothing on the target's own grid can."""


@dataclass(frozen=True)
class Check:
    """An answer's first wrong board, or its last if all are right. It is true if it `matches`."""

    matches: bool
    causes: tuple[str, ...]
    """The mistakes in the likeliest explanation, such as "in-place" or "edges"."""
    rule_used: str | None
    """The rule that the program follows, unless nothing explains its answer."""
    generation: int
    right: World
    """What the board should be."""
    missing: World
    """The cells that it lacks, at the columns and rows of its array if it was one."""
    extra: World
    """The cells that it should not have."""
    explanation: str
    """All of this in words, for the program's author."""

    def __bool__(self) -> bool:
        return self.matches


@dataclass(frozen=True)
class Growth:
    """Soups that never settled, and grew in one way."""

    count: int
    kind: Literal["gun", "rake", "puffer", "explosion", "unknown"]
    name: str | None
    period: int | None
    samples: tuple[World, ...]
    """The first few such soups."""
