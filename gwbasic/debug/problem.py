"""How the debugger refuses."""

from gwbasic.errors import BasicError, Error
from gwbasic.support.codepages import US, CodePage
from gwbasic.syntax.lines import Line
from gwbasic.syntax.tokeniser import MAX_LINE_LENGTH

_TO_PICTURES = {code: ord(US.glyphs[code]) for code in (*range(1, 32), 127)}
_FROM_PICTURES = {picture: code for code, picture in _TO_PICTURES.items()}


class Problem(Exception):
    """A request that cannot be met. The message is for the user, and the program is unharmed."""

    @classmethod
    def of(cls, error: Exception) -> "Problem":
        detail = error.detail if isinstance(error, BasicError) else ""
        return cls(f"{error}: {detail}" if detail else str(error))


def encoded(text: str, page: CodePage) -> bytes:
    """What the user typed, as BASIC text. A control code may be given as its picture."""
    try:
        return page.encode(text if page.holds(text) else text.translate(_FROM_PICTURES))
    except UnicodeEncodeError as error:
        raise Problem(
            f"{text[error.start]!r} is not a character of code page {page.number}"
        ) from None


def typed_line(text: str, page: CodePage) -> Line:
    """A line that the user typed, with or without a number."""
    try:
        if len(text) > MAX_LINE_LENGTH:
            raise BasicError(Error.LINE_BUFFER_OVERFLOW)
        return Line.from_text(encoded(text, page))
    except BasicError as error:
        raise Problem.of(error) from None


def typed(text: bytes, page: CodePage) -> str:
    """What to type for BASIC text."""
    return page.decode(text).translate(_TO_PICTURES)
