"""The blocks of memory that Python, the kernel and a region's code share: offsets of words."""

from gwbasic.native.cpython import WORD

POOL_SIZE, ARENA_SIZE, ECHO_SIZE = 256 * WORD, 1 << 14, 1 << 16


def _words(count: int) -> range:
    return range(0, count * WORD, WORD)


class Context:
    """One for a machine. Every compiled function is given its address."""

    # Python objects. KNOWN is a list of the frames that the native stack stands for.
    CONTROL, STACK, KNOWN, TICKS, OVERFLOW, LISTENER = _words(6)
    # Addresses of the native stack's first, last and highest possible records.
    BOTTOM, TOP, CEILING = _words(9)[6:]
    # The mirror of the region that is running, or 0.
    MIRROR = 9 * WORD
    # Statements that the slice may still run: after the current one, as the region was entered,
    # and at the last call into Python.
    LEFT, ALLOWED, LEFT_AT_CALL = _words(13)[10:]
    # After the current statement: whether to empty the pool, and whether to leave the region.
    ATTENTION, INTERRUPTED = _words(15)[13:]
    # How many statements have been run with no help from Python.
    EXECUTED = 15 * WORD
    # The bytes in use of three buffers. The pool has references and the arena has strings, both of
    # which last until the statement ends. The echo is text that LISTENER has yet to hear.
    POOL_USED, ARENA_USED, ECHO_USED, POOL = _words(20)[16:]
    ARENA = POOL + POOL_SIZE
    ECHO = ARENA + ARENA_SIZE
    SIZE = ECHO + ECHO_SIZE


class MirrorRow:
    """A variable's VALUE as a region keeps it. A row whose SLOT is 0 ends the mirror.

    SEEN is the object that was last in the variable's slot, and SYNCED is that object's value.
    """

    VALUE, SYNCED, SLOT, SEEN, IS_FLOAT, SIZE = _words(6)


class Record:
    """A frame on the native stack. FRESH is 0 once it has a Frame, and until then its type."""

    KIND, OPENER, CLOSER, COUNTER, LIMIT, STEP, RESUME, FRESH, SIZE = _words(9)
    OF_FLOATS, OF_INTS = 1, 2


class SideExit:
    """Why a region stopped, as one word: the pc to go on at, and these fields."""

    PC = (1 << 32) - 1
    #: So many statements of the last block were counted, but have not run.
    UNDONE = 1 << 32
    #: Python may have changed the slice, so `Context.LEFT` is what is left of it.
    INTERRUPTED = 1 << 60
    #: The statement at the pc has raised an exception.
    RAISED = 1 << 61
    #: Any exception is the one that the tree-walker would raise for the statement at the pc.
    REFUSED = 1 << 62


#: A block runs only if the slice has as many statements left as its guard says.
CLOSED = 1 << 62
