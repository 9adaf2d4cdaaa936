"""Errors that ON ERROR traps, in a region that has the handler."""

from gwbasic.errors import BasicError
from gwbasic.native.abi import Context, SideExit
from gwbasic.native.kernel import crossings, objects
from gwbasic.native.kernel.primitives import (
    address,
    error_matches,
    error_occurred,
    fallible,
    field,
    set_field,
)
from gwbasic.native.kernel.references import tidy
from gwbasic.runtime.machine import Machine
from gwbasic.runtime.stops import ErrorElsewhere


def reconsider(machine: Machine, left: int, why: int) -> tuple[int, bool]:
    """The reason to leave a region, once any error is trapped, and whether to stay after all.

    A region that stays goes on at the reason's pc, with `Context.LEFT` statements left.
    """
    if field(Context.INTERRUPTED):
        return why, False
    if why & (SideExit.RAISED | SideExit.REFUSED):
        try:
            why = _trap(machine, left, why)
        except BaseException as error:
            objects.throw(address(error))
            return why, False
    return why, why & SideExit.INTERRUPTED != 0 and tidy()


@fallible
def _trap(machine: Machine, left: int, why: int) -> int:
    """Catches the exception that is being raised, if there is one and the handler can take it."""
    handler, pc = machine.control.handler, why & SideExit.PC
    if not error_occurred():
        return why
    if not handler.is_ready or error_matches(address(ErrorElsewhere)):
        raise
    try:
        raise
    except BasicError as error:
        # A statement that was refused counts as run.
        set_field(Context.LEFT, crossings.left_at(left, why) - (not why & SideExit.RAISED))
        machine.note_error(error.number, pc, pc, True)
    return handler.target + SideExit.INTERRUPTED
