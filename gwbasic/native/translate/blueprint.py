"""A region, translated. It holds no address, so it serves any variables that have its names."""

from enum import Enum, auto
from typing import Any, NamedTuple

from gwbasic.syntax.nodes import DefFn


class Role(Enum):
    """What some words of a region's state are for. A key is a role and what it applies to."""

    NUMBER = auto()  # The value of the variable with this name.
    VARIABLE = auto()  # The address of that variable.
    LITERAL = auto()  # The address of these bytes.
    ARRAY = auto()  # A Table for this name and number of subscripts.
    SEED = auto()
    SURFACE = auto()
    TERMINAL = auto()


Key = tuple[Role, Any]


class Needs:
    """What must hold before a statement's gate is opened."""

    def __init__(self) -> None:
        #: The variable that building the statement would give memory to.
        self.target: str | None = None
        #: A variable that must have been assigned.
        self.assigned: str | None = None
        #: The definitions that were put in line.
        self.functions: dict[str, DefFn] = {}
        #: Whether it knows nothing of FIELD, but would have to.
        self.no_fields = False
        #: Roughly how many operations the tree-walker takes for it.
        self.effort = 1


class Blueprint(NamedTuple):
    ir: str
    #: The size of the state, and where everything is in it.
    size: int
    offsets: dict[Key, int]
    #: The statements that were translated.
    statements: dict[int, Needs]
