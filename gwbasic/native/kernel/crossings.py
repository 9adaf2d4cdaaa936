"""The ways between Python and a region. Whenever Python runs, the machine's state is true."""

from gwbasic.native.abi import ECHO_SIZE, Context, SideExit
from gwbasic.native.cpython import REPEAT_COUNT, TUPLE_ITEMS, WORD, slot
from gwbasic.native.kernel import frames, mirror, objects
from gwbasic.native.kernel.boxes import box_bytes, int_of, store_int
from gwbasic.native.kernel.primitives import (
    address,
    call_function,
    call_method,
    clear_error,
    context,
    error_matches,
    fallible,
    field,
    local_words,
    move_bytes,
    new_int,
    peek,
    poke,
    rarely,
    set_field,
    start_of,
    view,
)
from gwbasic.native.kernel.references import release, replace, retain, tidy
from gwbasic.numbers.kinds import NumberFault
from gwbasic.runtime.control import Control

_TICKS, _RAISED_AT = slot(Control, "ticks"), slot(Control, "raised_at")


def enter(bound: int, variables: int) -> tuple[int, int]:
    """The pc to start at, or 0 if native code is running already, and how much may be run.

    `bound` is a tuple of a pc and the tree-walker's step there. `variables` is the mirror.
    """
    if field(Context.MIRROR):
        return 0, 0
    set_field(Context.MIRROR, variables)
    set_field(Context.INTERRUPTED, 0)
    mirror.pull()
    frames.pull()
    ticks = peek(field(Context.CONTROL) + _TICKS)
    replace(context() + Context.TICKS, retain(ticks))
    # The machine's loop has counted this statement already.
    allowed = peek(ticks + REPEAT_COUNT) + 1
    set_field(Context.ALLOWED, allowed)
    set_field(Context.LEFT_AT_CALL, allowed)
    set_field(Context.EXECUTED, field(Context.EXECUTED) + allowed)
    return int_of(peek(bound + TUPLE_ITEMS)), allowed


def left_at(left: int, why: int) -> int:
    """How many statements the slice has left, given the region's own count."""
    if why & SideExit.INTERRUPTED:
        return field(Context.LEFT)
    return left + (why & ~SideExit.REFUSED) // SideExit.UNDONE


def leave(bound: int, left: int, why: int) -> int:
    """The result of the step. If native code could not so much as begin, the tree-walker does."""
    pc, error = why & SideExit.PC, 0
    if why < 0:
        return call_function(peek(bound + TUPLE_ITEMS + WORD), 0, 0, 0)
    left = left_at(left, why)
    if why & SideExit.RAISED:
        error = retain(objects.catch())
    else:
        clear_error()
    has_begun = left < field(Context.ALLOWED)
    set_field(Context.EXECUTED, field(Context.EXECUTED) - left)
    set_field(Context.LEFT, left - (not has_begun))
    try:
        _publish()
    except BaseException as failure:
        error = error or retain(address(failure))
    set_field(Context.MIRROR, 0)
    replace(context() + Context.LISTENER, 0)
    tidy()
    if error:
        store_int(field(Context.CONTROL) + _RAISED_AT, pc)
        objects.throw(error)
        release(error)
        return 0
    return new_int(pc) if has_begun else call_function(peek(bound + TUPLE_ITEMS + WORD), 0, 0, 0)


@fallible
def _publish() -> None:
    mirror.push()
    frames.push()
    poke(field(Context.TICKS) + REPEAT_COUNT, field(Context.LEFT))
    _flush_echo()


@fallible
def call(callee: int, arguments: int, count: int, is_method: bool) -> int:
    """As `objects.call`, for what may look at the machine or change it."""
    left = field(Context.LEFT)
    _publish()
    if is_method:
        given = call_method(callee, arguments, count, 0)
    else:
        given = call_function(callee, arguments, count, 0)
    frames.pull()
    now = peek(field(Context.TICKS) + REPEAT_COUNT)
    if mirror.pull() or now != left:
        set_field(Context.INTERRUPTED, 1)
        set_field(Context.ATTENTION, 1)
    uncounted = left - now + (left != field(Context.LEFT_AT_CALL))
    set_field(Context.EXECUTED, field(Context.EXECUTED) - uncounted)
    set_field(Context.LEFT, now)
    set_field(Context.LEFT_AT_CALL, now)
    return objects.result(given)


@rarely
@fallible
def recover(warn: int) -> int:
    """If a NumberFault is being raised, what `warn` makes of it."""
    if not error_matches(address(NumberFault)):
        raise
    argument = local_words(1)
    poke(argument, objects.catch())
    return call(warn, argument, 1, False)


@fallible
def tell(listener: object, text: bytes) -> None:
    """Text is gathered until Python next runs, which is the first that anyone could tell."""
    used = field(Context.ECHO_USED)
    if address(listener) != field(Context.LISTENER) or used + len(text) > ECHO_SIZE:
        _flush_echo()
        replace(context() + Context.LISTENER, retain(address(listener)))
        used = 0
    if len(text) > ECHO_SIZE:
        _hand_over(text)
    else:
        move_bytes(context() + Context.ECHO + used, start_of(text), len(text))
        set_field(Context.ECHO_USED, used + len(text))


@fallible
def _flush_echo() -> None:
    if used := field(Context.ECHO_USED):
        set_field(Context.ECHO_USED, 0)
        _hand_over(view(context() + Context.ECHO, used, 0))


@fallible
def _hand_over(text: bytes) -> None:
    argument = local_words(1)
    poke(argument, box_bytes(text))
    objects.call(field(Context.LISTENER), argument, 1, False)
