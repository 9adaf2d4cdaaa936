"""Reads a program file of any form into lines, and says where the reading is in doubt."""

import re
from collections.abc import Iterator

from gwbasic.errors import BasicError, Error, LoadError
from gwbasic.syntax import formats
from gwbasic.syntax.encoding import Warn, to_code_page
from gwbasic.syntax.lines import DIRECT, Line
from gwbasic.syntax.tokeniser import BLANKS, MAX_LINE_LENGTH, MAX_LINE_NUMBER

MAX_FILE_SIZE = 4_000_000

_NUMBERED = re.compile(rb"[ \t]*([0-9]{1,9})")
_ROW = re.compile(rb"([^\r\n]*)(\r+\n|\n\r(?!\n)|\r|\n|\Z)")
_BINARY = re.compile(rb"[\0-\x06]")


class SourceError(BasicError):
    """A text file that GW-BASIC would stop loading at `row`, with `lines` read before it."""

    def __init__(self, number: int, detail: str, row: int, lines: list[Line]) -> None:
        super().__init__(number, detail)
        self.row = row
        self.lines = lines


def read_program(data: bytes, warn: Warn) -> list[Line]:
    """The lines in the file's own order. Raises SourceError, or LoadError if it is no program."""
    if len(data) > MAX_FILE_SIZE:
        raise LoadError(f"a program may have at most {MAX_FILE_SIZE:,} bytes")
    if formats.format_of(data) != formats.TEXT:
        return formats.read_binary(data)
    return read_text(to_code_page(data, warn), warn)


def read_text(data: bytes, warn: Warn) -> list[Line]:
    """The same for text that is in code page 437 already."""
    lines: list[Line] = []
    for row, text in _rows(data):
        text = text.partition(b"\0")[0]
        if not text.strip(BLANKS + b"\f") or (row == 1 and text.startswith(b"#!")):
            continue
        if len(text) > MAX_LINE_LENGTH:
            text = text.rstrip(BLANKS)
        numbered = _NUMBERED.match(text)
        if not numbered:
            raise SourceError(Error.DIRECT_STATEMENT_IN_FILE, _cause(data, lines), row, lines)
        if len(text) > MAX_LINE_LENGTH:
            cause = f"the line has {len(text):,} characters, and {MAX_LINE_LENGTH} is the most"
            raise SourceError(Error.LINE_BUFFER_OVERFLOW, cause, row, lines)
        try:
            line = Line.from_text(text, row)
        except BasicError as error:
            raise SourceError(error.number, "a number here is too large", row, lines) from None
        assert line.number != DIRECT
        if int(numbered[1]) > MAX_LINE_NUMBER:
            warn(row, f"line numbers end at {MAX_LINE_NUMBER}, so this is read as {line.number}")
        elif lines and line.number < lines[-1].number and _looks_wrapped(line):
            warn(row, "this starts with a number, but may be the rest of a wrapped line")
        lines.append(line)
    return lines


def _rows(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Each logical line, with its row in the file.

    Where lines end in CR LF, a line feed alone is GW-BASIC's way to go on in the next row.
    """
    has_returns = b"\r\n" in data
    start, text = 1, b""
    for row, match in enumerate(_ROW.finditer(data), 1):
        text += match[1]
        if has_returns and match[2][:1] == b"\n" and _continues(text, data, match):
            text += b"\n"
        else:
            yield start, text
            start, text = row + 1, b""


def _continues(text: bytes, data: bytes, row: re.Match[bytes]) -> bool:
    own, following = _NUMBERED.match(text), _NUMBERED.match(data, row.end())
    if not own or len(text) > MAX_LINE_LENGTH or row.end() == len(data):
        return False
    # An editor may have left some rows with a line feed for their end.
    return row[2] == b"\n\r" or not following or int(following[1]) <= int(own[1])


def _looks_wrapped(line: Line) -> bool:
    first = line.pieces[0].lexemes[0]
    is_sign = first.type == "WORD" and not first.value[:1].isalpha()
    return line.is_blank or is_sign or first.type in ("NUMBER", "STRING")


def _cause(data: bytes, before: list[Line]) -> str:
    if len(_BINARY.findall(data, 0, 1000)) > 20 or data[:1] in (b"\xfc", b"\xfd"):
        return "this is not a GW-BASIC program, but some other binary file"
    rows = [text for _, text in _rows(data) if text.strip(BLANKS)]
    if 2 * sum(bool(_NUMBERED.match(text)) for text in rows) < len(rows):
        return "most lines have no line number, as in QBasic; GW-BASIC needs one on every line"
    if not before:
        return "text with no line number stands above the program; remove it, or number it as a REM"
    return f"no line number; if this is the rest of line {before[-1].number}, join the two"
