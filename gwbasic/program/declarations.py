"""What each statement and function declares about itself. The library fills the tables."""

from collections.abc import Callable
from enum import Flag, auto
from typing import Any, NamedTuple


class Effect(Flag):
    """What a builtin reads or writes, beyond its arguments."""

    NONE = 0
    #: Text that a plain stream can show, or decoration that it can do without.
    TEXT = auto()
    #: Pixels, or cells at a chosen place.
    SCREEN = auto()
    #: It looks at the keys, the pen or the joystick without waiting.
    KEYS = auto()
    #: It takes keys, which nothing else then gets.
    INPUT = auto()
    #: It may have to wait, and is then run again.
    WAITS = auto()
    #: It moves RND's sequence on.
    RANDOM = auto()
    #: It looks at a port, or at memory that stands for a device.
    PORTS = auto()
    #: It may change any device, through a port or memory.
    POKES = auto()
    SOUND = auto()
    CLOCK = auto()
    #: Data passes through an open file, or to the printer.
    FILES = auto()
    #: It opens or closes files, or looks at the disk or changes it.
    DISK = auto()
    #: It can tell where strings lie in memory.
    ADDRESSES = auto()
    #: It can tell that an error was trapped, and which.
    ERRORS = auto()
    #: It may set each variable that it names outside a subscript.
    SETS = auto()
    #: It names variables, or letters, without reading them.
    NAMES = auto()
    #: Its last name, or with NAMES each, is an array without brackets. It may set the one.
    ARRAY = auto()
    #: It removes or replaces the program, or leaves it for the prompt.
    PROGRAM = auto()
    #: It runs 8086 code.
    MACHINE_CODE = auto()
    #: It goes on with more lines, from another file.
    MERGES = auto()
    #: Its string may name variables, which it then reads.
    MACRO = auto()


class Flow(Flag):
    """Where control may go from a statement."""

    NOWHERE = 0
    NEXT = auto()
    #: To a line that it names, now or when an event comes.
    LINE = auto()
    #: Past the rest of its line, or to its ELSE.
    SKIP = auto()
    #: To the statement after its partner: the other end of its loop.
    LOOP = auto()
    #: Out of an error handler, perhaps to where the error was.
    RESUME = auto()
    #: It needs the line that it names, but does not go there.
    MENTION = auto()
    #: Line 0 stands for no line.
    ZERO_IS_NONE = auto()
    #: It is of use, or put in as a guard, even where control never comes.
    PASSIVE = auto()
    #: Control passes over its text, so a mistake there stops nothing yet.
    UNREAD = auto()
    TRAP = NEXT | LINE | ZERO_IS_NONE


class Builtin(NamedTuple):
    #: Given the compiler and the AST's node, returns the typed tree's.
    build: Callable[[Any, Any], Any]
    #: One form a line. Empty for what is only a part of another builtin.
    syntax: str
    help: str
    module: str
    #: For a function, the fewest and the most arguments.
    arity: tuple[int, int] = (0, 0)
    #: Junk after a statement is a Syntax error once it has run, or for a strict one, before.
    strict: bool = False
    flow: Flow = Flow.NEXT
    effects: Effect = Effect.NONE
    #: More effects, and a test of the AST's node for whether it has them.
    sometimes: tuple[Effect, Callable[[Any], bool]] = (Effect.NONE, bool)
    #: The type sign that it gives to the letters that it names.
    sign: str = ""
    #: Its milliseconds on a 4.77 MHz PC, without its operands and its work on the screen. They are
    #: fitted by benchmarks/pc_prices.py. The default is that of a typical builtin.
    cost: float = 0.5


#: By grammar rule, or by the type of a node that has its own.
STATEMENTS: dict[str | type, Builtin] = {}
FUNCTIONS: dict[str, Builtin] = {}
