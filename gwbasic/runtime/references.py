"""Variables that are named at run time, as inside DRAW and PLAY strings."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from gwbasic.errors import BasicError, Error
from gwbasic.numbers.kinds import Kind
from gwbasic.runtime.compiler import Compiler
from gwbasic.syntax.nodes import Binary
from gwbasic.syntax.parser import parse_expression

if TYPE_CHECKING:
    from gwbasic.runtime.machine import Machine


class References:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine

    def variable(self, name: bytes) -> tuple[Kind, Any]:
        node = parse_expression(name, partial=True)
        while isinstance(node, Binary):  # What follows the name is ignored.
            node = node.left
        place = Compiler(self._machine).place(node, allocate=False).get()
        return place.kind, place.value

    def pointer(self, pointer: bytes) -> tuple[Kind, Any]:
        place = self._machine.segment.place(int.from_bytes(pointer[1:], "little"))
        if place is None or place.kind != pointer[0]:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL, "that VARPTR$ points to no variable")
        return place.kind, place.value
