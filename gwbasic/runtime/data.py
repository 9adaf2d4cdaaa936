"""The items of the program's DATA statements, and READ's place among them."""

from bisect import bisect_left
from typing import Any, final

from gwbasic.errors import BasicError, Error
from gwbasic.numbers.conversions import Warn
from gwbasic.numbers.kinds import Kind, NumberFault
from gwbasic.program.layout import FIRST, Layout, Program
from gwbasic.runtime.items import scan_item
from gwbasic.runtime.stops import ErrorElsewhere


@final
class DataItem:
    """An item, and what it has been read as. Scanning it again would give the same."""

    __slots__ = ("pc", "position", "kinds", "integer", "single", "double", "string", "address")

    def __init__(self, pc: int, position: int) -> None:
        self.pc, self.position = pc, position
        #: A bit for each kind that it has been read as.
        self.kinds = 0
        self.integer = 0
        self.single = 0.0
        self.double = 0
        self.string = b""
        #: Where the string lies in the program's text, or 0.
        self.address = 0


@final
class DataReader:
    """A READ that fails leaves `next` where it was, so its items are counted from there."""

    __slots__ = ("_program", "_warn", "_layout", "found", "next", "restored", "fault")

    def __init__(self, program: Program, warn: Warn) -> None:
        self._program, self._warn = program, warn
        self._layout: Layout | None = None
        #: The items, once any has been asked for.
        self.found: list[DataItem] = []
        self.reset()

    def reset(self) -> None:
        if self._layout is not self._program.laid_out:
            self._layout = None
            self.found.clear()
        self.next: int = 0
        #: Where the last RESTORE put `next`.
        self.restored: int = 0
        #: What to raise once the last item has been assigned.
        self.fault: BasicError | None = None

    def first_from(self, pc: int) -> int:
        """The value of `next` for RESTORE to a statement."""
        return bisect_left(self._all(), pc, key=lambda item: item.pc)

    def items(self) -> list[tuple[int, bytes]]:
        """The line number and the text of each."""
        statements, found = self._program.layout.statements, []
        for item in self._all():
            statement = statements[item.pc]
            text = statement.piece.lexemes[1].value
            found.append((statement.line.number, self._scan_text(text, item.position)[0]))
        return found

    def _scan_text(self, text: bytes, position: int) -> tuple[bytes, int, int]:
        return scan_item(text, position, Kind.STRING, self._warn)

    def _all(self) -> list[DataItem]:
        if self._layout is None:
            self._layout = layout = self._program.layout
            for pc in range(FIRST, layout.end):
                statement = layout.statements[pc]
                if statement.head == "DATA" and not statement.piece.joined:
                    text, position = statement.piece.lexemes[1].value, 0
                    while position <= len(text):
                        self.found.append(DataItem(pc, position))
                        position = self._scan_text(text, position)[2] + 1
        return self.found

    def scan(self, index: int, kind: Kind) -> Any:
        if index >= len(self._all()):
            raise BasicError(Error.OUT_OF_DATA)
        item, layout = self.found[index], self._program.layout
        statement = layout.statements[item.pc]
        lexeme, faults = statement.piece.lexemes[1], []

        def warn(fault: NumberFault) -> Any:
            faults.append(fault)
            return self._warn(fault)

        value, start, end = scan_item(lexeme.value, item.position, kind, warn)
        if kind is Kind.STRING:
            value = value[:255]
            item.address = self._program.address(statement.line, lexeme.start + start)
        if lexeme.value[end : end + 1] not in b",":
            wanted = "string" if kind is Kind.STRING else "number"
            text = lexeme.value[item.position :].partition(b",")[0].strip().decode("cp437")
            detail = f"READ needs a {wanted}, not {text}"
            self.fault = ErrorElsewhere(Error.SYNTAX_ERROR, item.pc, detail)
        elif not faults:
            setattr(item, kind.name.lower(), value)
            item.kinds |= 1 << kind
        return value

    def take_fault(self) -> BasicError | None:
        fault, self.fault = self.fault, None
        return fault

    def save(self) -> tuple[int, int]:
        return self.next, self.restored

    def restore(self, state: tuple[int, int]) -> None:
        self.reset()
        self.next, self.restored = state
