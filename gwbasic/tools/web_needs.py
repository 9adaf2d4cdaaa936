"""What a listing needs from outside itself: files, and what only a host has."""

import re
from collections.abc import Iterator

from gwbasic.program.declarations import Effect
from gwbasic.program.effects import effects_of
from gwbasic.program.layout import Layout, Statement
from gwbasic.syntax import nodes
from gwbasic.syntax.lines import Line

#: What loads a program or a picture gives its name the extension BAS.
_LOADS = Effect.PROGRAM | Effect.SCREEN
#: The texts of such a statement are for a reader.
_SAYS = Effect.TEXT | Effect.INPUT | Effect.FILES
_SERIAL_PORT = re.compile(rb" *COM[12]:", re.I)
_MOST_LINES = 5


def command_words(text: bytes) -> list[bytes]:
    """Those of a DOS command, any of which may name a file."""
    return re.findall(rb"[^\s<>|+]+", text)


class Needs:
    def __init__(self, lines: list[Line]) -> None:
        layout = Layout(tuple(lines))
        self._effects = {each: effects_of(each) for each in layout.stored}
        self._on_disk = [each for each, effects in self._effects.items() if effects & Effect.DISK]
        has_defstr = any(each.head == "DEFSTR" for each in self._effects)
        self._indirect = [each for each in self._on_disk if _has_variable(each, has_defstr)]

    def names(self) -> Iterator[tuple[bytes, bool]]:
        """What may be a file's name, each with whether BAS may be its extension."""
        for statement in self._on_disk:
            for text in _texts(statement):
                is_command = self._effects[statement] & Effect.INPUT
                for name in command_words(text) if is_command else [text]:
                    yield name, bool(self._effects[statement] & _LOADS)
        if self._indirect:
            loads = any(self._effects[statement] & _LOADS for statement in self._indirect)
            for statement, effects in self._effects.items():
                if not effects & (_SAYS | Effect.DISK):
                    yield from ((text, loads) for text in _texts(statement))

    def warnings(self) -> Iterator[str]:
        """Each follows the listing's name."""
        code = [each for each, effects in self._effects.items() if effects & Effect.MACHINE_CODE]
        serial = [each for each in self._effects if any(map(_SERIAL_PORT.match, _texts(each)))]
        for statements, warning in (
            (code, "calls machine code in {}; a page can call only the mouse driver"),
            (serial, "names a serial port in {}; a page has none"),
            (self._indirect, "works out a file's name in {}; --mount C=FOLDER includes them all"),
        ):
            if numbers := list(dict.fromkeys(str(each.line.number) for each in statements)):
                more = ["..."] * (len(numbers) > _MOST_LINES)
                yield warning.format(", ".join(numbers[:_MOST_LINES] + more))


def _has_variable(statement: Statement, of_any_kind: bool) -> bool:
    names = nodes.find(nodes.Name, statement.node)
    return any(of_any_kind or name.text.endswith("$") for name in names)


def _texts(statement: Statement) -> list[bytes]:
    if statement.head == "DATA":
        items = b",".join(statement.piece.values("TEXT"))
        return [item.strip(b' "') for item in items.split(b",")]
    return [string.value for string in statement.piece.values("STRING")]
