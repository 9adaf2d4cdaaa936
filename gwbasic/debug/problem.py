"""How the debugger refuses."""

from gwbasic.errors import BasicError


class Problem(Exception):
    """A request that cannot be met. The message is for the user, and the program is unharmed."""

    @classmethod
    def of(cls, error: BasicError) -> "Problem":
        return cls(f"{error}: {error.detail}" if error.detail else str(error))


def encoded(text: str) -> bytes:
    """What the user typed, as BASIC text."""
    try:
        return text.encode("cp437")
    except UnicodeEncodeError as error:
        raise Problem(f"{text[error.start]!r} is not a character of code page 437") from None
