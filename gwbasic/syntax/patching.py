"""Changes some lines of a program file, and leaves all its other bytes as they are."""

from codecs import BOM_UTF8
from collections.abc import Iterable
from contextlib import suppress

from gwbasic.errors import LoadError
from gwbasic.support.codepages import KEPT_UTF8, US, CodePage
from gwbasic.syntax import formats
from gwbasic.syntax.encoding import as_utf8, to_code_page, wide_encoding
from gwbasic.syntax.lines import Line, differences, merged
from gwbasic.syntax.rows import ROW
from gwbasic.syntax.source import Source, read_source


def read_whole(name: str, data: bytes, page: CodePage) -> Source:
    """As a program is read to be run, with its lines in this code page. Raises LoadError."""
    source = read_source(name, data, forgiving=True)
    if source.codepage not in (None, page):
        source = read_source(name, data, forgiving=True, codepage=page)
    source.require_whole()
    return source._replace(lines=source.lines[: source.taken])


def lines_of(source: Source) -> list[Line]:
    """The program that a file becomes."""
    return merged((), source.lines) if source.is_text else source.lines


def patched(name: str, data: bytes, changes: Iterable[Line], page: CodePage = US) -> bytes:
    """The file with these lines taken as if typed. Raises LoadError."""
    source = read_whole(name, data, page)
    wanted = merged(lines_of(source), changes)
    if not source.is_text:
        return formats.rewrite(data, wanted)
    changed = differences(lines_of(source), wanted)
    wide = wide_encoding(data)
    for reading, encoding in _spellings(data, page):
        with suppress(UnicodeError, LoadError):
            texts = {line: (line.written or line.text).replace(b"\n", b"\n\r") for line in changed}
            if encoding:
                texts = {line: reading.decode(t).encode(encoding) for line, t in texts.items()}
            result = _with_rows(data.decode(wide).encode() if wide else data, source, texts)
            result = result.decode().encode(wide) if wide else result
            # An encoding is only ever guessed, and a new accent can sway the guess.
            if not differences(lines_of(read_whole(name, result, page)), wanted):
                return result
    raise LoadError(f"{name}: the changed lines cannot be written so that they read back the same")


def _spellings(data: bytes, page: CodePage) -> list[tuple[CodePage, str]]:
    """Ways to read a new line and to encode it for this file. Without an encoding, it stays."""
    text = data.partition(b"\x1a")[0]
    # A remark that its page cannot hold is kept as UTF-8.
    unicode, plain = [(page, "utf-8")], [(page, "")]
    if wide_encoding(data) or (not text.isascii() and as_utf8(text) is not None):
        return [(KEPT_UTF8, "utf-8"), *unicode]
    if not text.isascii():
        return plain if to_code_page(data)[0] == text else [(page, "cp1252")]
    return plain + unicode if b"\r\n" in data or text != data else unicode + plain


def _with_rows(data: bytes, source: Source, texts: dict[Line, bytes]) -> bytes:
    mark = BOM_UTF8 * data.startswith(BOM_UTF8)
    text, end_mark, tail = data.removeprefix(mark).partition(b"\x1a")
    # The text and the line end of each row. Row 0 stands for the place before the first.
    rows = [(b"", b""), *(match.groups() for match in ROW.finditer(text))]
    usual = next((end for _, end in rows if end not in (b"", b"\n\r")), b"\r\n")
    usual = b"\r\n" if b"\r\n" in text else usual
    last_row = {row.number: row.last for row in source.rows}
    added: dict[int, list[bytes]] = {}
    for change, new in texts.items():
        # Of two lines with one number, the later one counts.
        own = [line.row for line in source.lines if line.number == change.number]
        for first in own if change.is_blank else own[-1:]:
            span, end = range(first, last_row[first] + 1), rows[last_row[first]][1]
            rows[first : span.stop] = [(b"", b"")] * len(span)
            if not change.is_blank:
                rows[first] = new, end
        if not own:
            above = [(x.number, last_row[x.row]) for x in source.lines if x.number < change.number]
            start = source.lines[0].row - 1 if source.lines else 0
            added.setdefault(max(above)[1] if above else start, []).append(new)
    parts = [mark]
    for number, (row, end) in enumerate(rows):
        news = added.get(number, [])
        parts += (row, end or usual * bool(row and news), *(new + usual for new in news))
    return b"".join(parts) + end_mark + tail
