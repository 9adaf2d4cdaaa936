"""A line of the listing, in parts to be coloured."""

import re
from functools import lru_cache

from gwbasic.syntax import lister
from gwbasic.syntax.lines import Line

LABEL, KEYWORD, NUMBER = "label", "keyword", "number"
STRING, REMARK, PLAIN = "string", "remark", "plain"

_NUMBER = re.compile(rb"[0-9&]|\.[0-9]")


@lru_cache(maxsize=1024)
def coloured(line: Line) -> tuple[tuple[str, bytes], ...]:
    """The kind and text of each part. Together they are `line.text`."""
    parts = [(LABEL, line.text[: line.column(0)])]
    rest = ""
    for position, text in lister.parts(line.code):
        is_word = text[:1].isalpha() and line.code[position : position + 1] not in (text[:1], b"")
        if rest:
            kind, rest = rest, ""
        elif text == b"'" or (is_word and text == b"REM"):
            kind = rest = REMARK
        elif is_word:
            kind, rest = KEYWORD, STRING if text == b"DATA" else ""
        else:
            kind = STRING if text[:1] == b'"' else NUMBER if _NUMBER.match(text) else PLAIN
        parts.append((kind, text))
    return tuple(parts)
