"""Writes a listing again with its misreadings mended, its rows joined and its prose left out."""

from collections.abc import Sequence
from typing import NamedTuple

from gwbasic.program.mending import mended
from gwbasic.support.codepages import US, CodePage
from gwbasic.syntax import formats
from gwbasic.syntax.encoding import to_code_page
from gwbasic.syntax.lines import Line
from gwbasic.syntax.rows import ROW, Row
from gwbasic.syntax.source import read_source
from gwbasic.tools.review import Review


class Repair(NamedTuple):
    data: bytes
    #: The row and column of each change, and what it is.
    changes: list[tuple[int, int, str]]


def repair(name: str, data: bytes, codepage: CodePage | None = None) -> Repair:
    """A file that needs nothing comes back byte for byte. Raises LoadError."""
    source = read_source(name, data, forgiving=True, codepage=codepage)
    shown = (source.codepage or US).to_text
    review = Review(source)
    cures = review.cures if review.needs_repair else {}
    changes = [
        (*row.place(cure.start), f"{shown(row.text[cure.start : cure.end])} -> {cure.meant}")
        for row, found in cures.items()
        for cure in found
    ]
    texts = {row: mended(row.text, found) for row, found in cures.items()}
    if not source.is_text:
        new = {row.number: Line.from_text(text) for row, text in texts.items()}
        lines = [new.get(row, line) for row, line in enumerate(source.lines, 1)]
        return Repair(formats.write(lines, formats.format_of(data)) if new else data, changes)
    for row in source.rows:
        for offset, number, _ in row.joins:
            if row.text[offset - 1 : offset] != b"\n":
                changes.append((number, 0, "joined to the row above"))
                texts.setdefault(row, row.text)
    changes += ((row.number, 0, f"left out: {shown(row.text)}") for row in source.skipped)
    if not changes:
        return Repair(data, [])
    return Repair(_rewritten(data, texts, source.skipped, codepage), sorted(changes))


def _rewritten(
    data: bytes, texts: dict[Row, bytes], skipped: Sequence[Row], given: CodePage | None
) -> bytes:
    """Other rows and the line ends stay. What was not in a DOS page becomes UTF-8."""
    text, page = to_code_page(data, given)
    rows = dict(enumerate((match.groups() for match in ROW.finditer(text)), 1))
    for row in (*texts, *skipped):
        end = rows[row.last][1]
        for number in range(row.number, row.last + 1):
            del rows[number]
        if row in texts:
            rows[row.number] = texts[row].replace(b"\n", b"\n\r"), end
    result = b"".join(b"".join(rows[number]) for number in sorted(rows))
    if data.startswith(text):
        return result + data[len(text) :]
    return (page or US).decode(result).encode()
