"""Lines for the user on stderr."""

import contextlib
import re
import sys

# Control characters, and the stand-ins for bytes of a file name that are not UTF-8.
_UNSAFE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\ud800-\udfff]")


def harmless(text: str) -> str:
    """One line, with whatever could drive a terminal spelled out."""
    return _UNSAFE.sub(lambda match: f"\\x{ord(match[0]) & 255:02x}", text)


def report(text: str) -> None:
    """Write some lines as they are. A closed stderr is no reason to fail."""
    if sys.stderr is None:
        return
    with contextlib.suppress(OSError, ValueError):
        sys.stderr.write("".join(harmless(line) + "\n" for line in text.rstrip("\n").split("\n")))
        sys.stderr.flush()


def tell(text: str) -> None:
    """Write one line in the command's name."""
    report(f"gwbasic: {harmless(text)}")


def tell_of_kept(*copies: object) -> None:
    for path in copies:
        tell(f"the unsaved program is kept in {path}")
