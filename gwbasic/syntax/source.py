"""Reads a program file of any form into lines, and says where the reading is in doubt."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gwbasic.errors import BasicError, Error, LoadError, RejectedListing, message
from gwbasic.support.codepages import CodePage
from gwbasic.syntax import formats
from gwbasic.syntax.encoding import to_code_page
from gwbasic.syntax.extraction import Extraction
from gwbasic.syntax.lines import Line
from gwbasic.syntax.rows import NUMBERED, Row, split_rows
from gwbasic.syntax.shapes import label
from gwbasic.syntax.tokeniser import BLANKS, MAX_LINE_LENGTH, MAX_LINE_NUMBER

MAX_FILE_SIZE = 4_000_000
MAX_STORED_LINE = 4096
_MOST_NOTICES = 5

# How the files of BSAVE and of QuickBASIC start.
_SAVED = (b"\xfc", b"\xfd")
_BINARY = re.compile(rb"[\0-\x06]")


class Stopped(NamedTuple):
    """Where and why GW-BASIC would stop loading a text file."""

    row: int
    error: int
    cause: str

    @property
    def text(self) -> str:
        return f"{message(self.error)}: {self.cause}"


class Source(NamedTuple):
    """The lines of a file in its own order, as far as they could be read."""

    name: str
    lines: list[Line]
    is_text: bool
    #: What follows the last line of a tokenised file.
    slack: bytes = b""
    #: The rows at which the reading is in doubt, and why.
    doubts: Sequence[tuple[int, str]] = ()
    stops: Sequence[Stopped] = ()
    #: The text of each line, whether or not it could be read; and the text around them.
    rows: Sequence[Row] = ()
    skipped: Sequence[Row] = ()
    #: The code page of the lines, if it was given or the file shows it.
    codepage: CodePage | None = None
    #: Where the host has the file, if that is known.
    path: Path | None = None
    #: How many of the lines LOAD would take, if it would stop at a bare line number.
    taken: int | None = None

    @property
    def stopped(self) -> Stopped | None:
        return self.stops[0] if self.stops else None

    @property
    def notices(self) -> list[str]:
        """The first few doubts, as lines for the user."""
        return [f"{self.name}:{row}: {text}" for row, text in self.doubts[:_MOST_NOTICES]]

    def require_whole(self) -> None:
        if self.stopped:
            row, error, cause = self.stopped
            raise RejectedListing(f"{message(error)}: {self.name}:{row}: {cause}")

    def with_rows(self, rows: list[Row]) -> "Source":
        """The same file with other text in its lines."""
        own = {row.number for row in self.rows}
        doubts = [doubt for doubt in self.doubts if doubt[0] not in own]
        stops = [stop for stop in self.stops if stop.row not in own]
        return _with_lines(self._replace(doubts=doubts, stops=stops), rows, False, True)


def read_source(
    name: str,
    data: bytes,
    merging: bool = False,
    forgiving: bool = False,
    codepage: CodePage | None = None,
) -> Source:
    """As LOAD reads it, or if `forgiving`, as its author meant it.

    Raises LoadError for what is no program at all.
    """
    if len(data) > MAX_FILE_SIZE:
        raise LoadError(f"{name}: a program may have at most {MAX_FILE_SIZE:,} bytes")
    if formats.format_of(data) != formats.TEXT:
        lines, slack = formats.read_binary(data)
        if any(len(line.code) > MAX_STORED_LINE for line in lines):
            raise LoadError(f"{name}: damaged: a line has more than {MAX_STORED_LINE:,} bytes")
        return Source(name, lines, False, slack, codepage=codepage)
    doubts: list[tuple[int, str]] = []
    try:
        text, codepage = to_code_page(data, codepage, lambda *doubt: doubts.append(doubt))
    except LoadError as error:
        raise LoadError(f"{name}: {error}") from None
    source = Source(name, [], True, doubts=doubts, codepage=codepage)
    is_binary = len(_BINARY.findall(text, 0, 1000)) > 20 or text[:1] in _SAVED
    if is_binary and not NUMBERED.match(text):
        cause = "this is not a GW-BASIC program, but some other binary file"
        return source._replace(stops=[Stopped(1, Error.DIRECT_STATEMENT_IN_FILE, cause)])
    rows = [row for row in split_rows(text) if row.text.strip(BLANKS)]
    if not forgiving:
        return _with_lines(source, rows, merging, forgiving)
    found = Extraction(rows)
    stops = [Stopped(row, Error.DIRECT_STATEMENT_IN_FILE, cause) for row, cause in found.unclear]
    doubts += found.notices
    source = source._replace(stops=stops, skipped=found.skipped)
    return _with_lines(source, found.lines, merging, forgiving)


def _with_lines(source: Source, rows: list[Row], merging: bool, forgiving: bool) -> Source:
    """Only a `forgiving` reading goes on after a stop, to find the other faults."""
    lines: list[Line] = []
    doubts, stops = list(source.doubts), list(source.stops)
    numbers: set[int] = set()
    taken = None
    for row in rows:
        line = _line(row, forgiving)
        if isinstance(line, Line) and line.is_blank and not (merging or line.number in numbers):
            cause = f"a bare {line.number} deletes a line that is not there"
            if forgiving and source.skipped:
                doubts.append((row.number, cause + "; it is skipped, like the other text"))
                continue
            cause += ", so LOAD ends here; remove it, or add REM"
            if forgiving:
                doubts.append((row.number, f"{message(Error.UNDEFINED_LINE_NUMBER)}: {cause}"))
                taken = len(lines) if taken is None else taken
                continue
            line = Stopped(row.number, Error.UNDEFINED_LINE_NUMBER, cause)
        if isinstance(line, Stopped):
            stops.append(line)
            if not forgiving:
                break
            continue
        doubts += ((row.number, cause) for cause in _doubts(line, lines[-1:]))
        numbers.add(line.number)
        lines.append(line)
    return source._replace(lines=lines, doubts=doubts, stops=sorted(stops), rows=rows, taken=taken)


def _line(row: Row, forgiving: bool) -> Line | Stopped:
    text = row.text.rstrip(BLANKS) if len(row.text) > MAX_LINE_LENGTH else row.text
    if not NUMBERED.match(text):
        cause = "no line number; the gwbasic command can tell more, with --check"
        if found := label(text):
            cause = f"the line number is likely {found[0]}, misread; --repair mends that"
        return Stopped(row.number, Error.DIRECT_STATEMENT_IN_FILE, cause)
    if len(text) <= (MAX_STORED_LINE if forgiving else MAX_LINE_LENGTH):
        try:
            line = Line.from_text(text, row.number)
        except BasicError as error:
            return Stopped(row.number, error.number, "a hexadecimal or octal number here is faulty")
        if min(len(text), len(line.code)) <= MAX_LINE_LENGTH:
            return line
    cause = f"the line has {len(text):,} characters, and {MAX_LINE_LENGTH} is the most"
    return Stopped(row.number, Error.LINE_BUFFER_OVERFLOW, cause)


def _doubts(line: Line, above: list[Line]) -> Iterator[str]:
    numbered = NUMBERED.match(line.written)
    if len(line.written) > MAX_LINE_LENGTH:
        yield f"the line has {len(line.written)} characters, too many for LOAD, but its tokens fit"
    if numbered and int(numbered[1]) > MAX_LINE_NUMBER:
        yield f"line numbers end at {MAX_LINE_NUMBER}, so this is read as {line.number}"
    elif above and line.number < above[0].number:
        first = line.pieces[0].lexemes[0]
        is_sign = first.type == "WORD" and not first.value[:1].isalpha()
        if is_sign or first.type in ("NUMBER", "STRING"):
            yield "this may be the rest of a wrapped line, not a new one"
