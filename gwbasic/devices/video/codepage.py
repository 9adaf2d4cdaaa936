"""Code page 437 as the screen shows it, where control codes too have a glyph."""

#: The Unicode character for each of the 256 codes.
GLYPHS = (
    " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"
    + bytes(range(32, 127)).decode("ascii")
    + "⌂"
    + bytes(range(128, 256)).decode("cp437")
)

#: The code for each of those characters. A space is 32, not 0.
CODES = {glyph: code for code, glyph in enumerate(GLYPHS)}


def to_unicode(codes: bytes | bytearray) -> str:
    """What these codes look like on the screen."""
    return codes.decode("latin-1").translate(GLYPHS)


def from_unicode(text: str) -> bytes:
    """The codes that show this text, with `?` for a character that has none."""
    return bytes(CODES.get(character, ord("?")) for character in text)
