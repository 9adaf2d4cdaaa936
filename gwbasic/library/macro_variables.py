"""The variables that one DRAW statement names, which it need look up only once."""

from typing import Any, Final, final

from gwbasic.compiler.references import References
from gwbasic.devices.macro import MacroVariables
from gwbasic.numbers.kinds import Kind
from gwbasic.runtime.machine import Machine
from gwbasic.runtime.places import Variable
from gwbasic.runtime.segment import write_back_numbers
from gwbasic.support.marks import compilable
from gwbasic.syntax.nodes import Name
from gwbasic.syntax.parser import parse_expression


@final
class KnownVariables(MacroVariables):
    """It must last no longer than the statement's typed tree, as DEFINT and edits outdate both."""

    __slots__ = ("_machine", "_general", "_named", "_pointed")

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._general = References(machine)
        self._named: Final[dict[bytes, tuple[Kind, Variable]]] = {}
        #: With its offset at the time, since after a CLEAR it may lie elsewhere.
        self._pointed: Final[dict[bytes, tuple[Kind, Variable, int | None]]] = {}

    @compilable
    def variable(self, name: bytes, /) -> tuple[Kind, Any]:
        if (known := self._named.get(name)) is None:
            return self._learn_name(name)
        write_back_numbers()
        return known[0], known[1].value

    @compilable
    def pointer(self, pointer: bytes, /) -> tuple[Kind, Any]:
        known = self._pointed.get(pointer)
        if known is None or known[1].offset != known[2]:
            return self._learn_pointer(pointer)
        write_back_numbers()
        return known[0], known[1].value

    def _learn_name(self, name: bytes) -> tuple[Kind, Any]:
        if b"(" not in name and isinstance(node := parse_expression(name, partial=True), Name):
            variable = self._machine.variables.scalar(node.text)
            self._named[name] = variable.kind, variable
        return self._general.variable(name)

    def _learn_pointer(self, pointer: bytes) -> tuple[Kind, Any]:
        place = self._machine.segment.scalar_at(int.from_bytes(pointer[1:], "little"))
        if place is not None and place.kind == pointer[0]:
            self._pointed[pointer] = place.kind, place, place.offset
        return self._general.pointer(pointer)
