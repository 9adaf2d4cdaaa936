"""How INPUT# and LINE INPUT# find the next item of a file.

Only CR ends a line. An LF joins two lines, and takes with it a CR that follows.
"""

from collections.abc import Callable

from gwbasic.devices.files.base import File
from gwbasic.errors import BasicError, Error
from gwbasic.support.marks import compilable, shortcut_for

_LONGEST = 255

_PLAIN_LINE = rb"([^\r\n\0]{0,254})\r\n"
_PLAIN_STRING = rb' *+(?:"([^"\0]{0,254})"|(?!")([^,\r\n\0]{0,254}+)(?<! ))(?:,|\r\n)'
_PLAIN_NUMBER = rb" *+([^ ,\r\n\0]{0,254}) *+(?:,|\r\n)"


@compilable
def scan_line(file: File) -> bytes:
    """The text up to the end of the line."""
    return _unquoted(file, _first(file, b""), ends=b"", joint=b"\n\r")


@compilable
def scan_string(file: File) -> bytes:
    """The text in quotes, or else up to a comma or the end of the line."""
    byte = _first(file, b" ")
    if byte != b'"':
        return _unquoted(file, byte, ends=b",", joint=b"").rstrip(b" ")
    text = b""
    while len(text) < _LONGEST and (byte := file.next_byte()):
        if byte == b'"':
            _skip_separator(file)
            break
        if byte != b"\0":
            text += byte + file.plain_bytes(b'"', _LONGEST - len(text) - 1)
    return text


@compilable
def scan_numeral(file: File) -> bytes:
    """The text up to a space, a comma or the end of the line."""
    return _unquoted(file, _first(file, b" "), ends=b", ", joint=b"\n")


def _quickly(rule: Callable[[File], bytes], common: bytes) -> Callable[[File], bytes]:
    """With a pattern for the common cases, which the rule would read alike."""

    @shortcut_for(rule)
    def read(file: File) -> bytes:
        text = file.take(common)
        return rule(file) if text is None else text

    return read


read_line = _quickly(scan_line, _PLAIN_LINE)
read_string = _quickly(scan_string, _PLAIN_STRING)
read_number = _quickly(scan_numeral, _PLAIN_NUMBER)


@compilable
def _first(file: File, blank: bytes) -> bytes:
    while byte := file.next_byte():
        if byte != blank:
            return byte
    raise BasicError(Error.INPUT_PAST_END)


@compilable
def _unquoted(file: File, byte: bytes, ends: bytes, joint: bytes) -> bytes:
    """Read from `byte` up to one of `ends`. Of an LF and its CR, those in `joint` are kept."""
    text = previous = b""
    while byte:
        if byte == b"\n" or (previous == b"\n" and byte == b"\r"):
            text += byte if byte in joint else b""
        elif byte == b"\r":
            file.skip_line_feed()
            break
        elif byte in ends:
            if byte == b" ":
                _skip_separator(file)
            break
        elif byte != b"\0":
            text += byte + file.plain_bytes(ends, _LONGEST - len(text) - 1)
        if len(text) == _LONGEST:
            break
        previous, byte = byte, file.next_byte()
    return text


@compilable
def _skip_separator(file: File) -> None:
    """Pass spaces, and then one comma or end of line."""
    while (byte := file.next_byte()) == b" ":
        pass
    if byte == b"\r":
        file.skip_line_feed()
    elif byte not in (b",", b""):
        file.back_up()
