"""DOS code pages: which character each byte stands for."""

import codecs
import re
from collections.abc import Callable, Iterator
from functools import cache

#: In the order in which they are tried for a text that several of them hold.
NUMBERS = (437, 850, 858, 852, 866, 737, 857, 775, 860, 861, 863, 865, 862)

#: The screen has a picture for each control code, the same in every page.
PICTURES = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"
_ESCAPED = re.compile("[\udc80-\udcff]")


class CodePage:
    def __init__(self, number: int) -> None:
        self.number = number
        # Page 857 leaves three codes out. They get characters that no other code of it has.
        upper = bytes(range(128, 256)).decode(f"cp{number}", "replace")
        for filler in "€ⁿ∙":
            upper = upper.replace("\ufffd", filler, 1)
        #: The character for each code, with control codes as themselves.
        self.characters = bytes(range(128)).decode() + upper
        #: The same as the screen shows them.
        self.glyphs = PICTURES + self.characters[32:127] + "⌂" + upper
        self._encoding = {ord(character): code for code, character in enumerate(self.characters)}
        self._codes = {glyph: code for code, glyph in enumerate(self.glyphs)}

    def decode(self, data: bytes | bytearray) -> str:
        if data.isascii():
            return data.decode()
        return codecs.charmap_decode(bytes(data), "strict", self.characters)[0]

    def encode(self, text: str, errors: str = "strict") -> bytes:
        return codecs.charmap_encode(text, errors, self._encoding)[0]

    def decoder(self) -> Callable[[bytes], str]:
        """As `decode`, for text that comes in pieces."""
        return self.decode

    def holds(self, text: str) -> bool:
        return all(ord(character) in self._encoding for character in text)

    def unescape(self, text: str) -> str:
        """Reads in this page the bytes that were no UTF-8, as `surrogateescape` left them."""
        return _ESCAPED.sub(lambda match: self.characters[ord(match[0]) & 255], text)

    def to_glyphs(self, codes: bytes | bytearray) -> str:
        """What these codes look like on the screen."""
        return codes.decode("latin-1").translate(self.glyphs)

    def to_text(self, codes: bytes) -> str:
        """A listing's text for the host, with the screen's pictures for control codes."""
        return self.decode(codes).translate(self.glyphs[:128])

    def from_glyphs(self, text: str) -> bytes:
        """The codes that show this text, with `?` for a character that has none."""
        return bytes(self._codes.get(character, ord("?")) for character in text)


class _KeptUtf8(CodePage):
    """UTF-8 goes through to and from the host untouched. The screen shows its single bytes."""

    def decode(self, data: bytes | bytearray) -> str:
        return self.unescape(data.decode("utf-8", "surrogateescape"))

    def encode(self, text: str, errors: str = "strict") -> bytes:
        return text.encode("utf-8", errors)

    def decoder(self) -> Callable[[bytes], str]:
        decode = codecs.getincrementaldecoder("utf-8")("surrogateescape").decode
        return lambda data: self.unescape(decode(data))

    def holds(self, text: str) -> bool:
        return True


@cache
def code_page(number: int) -> CodePage:
    """Raises ValueError."""
    if number not in NUMBERS:
        raise ValueError(f"the code pages are {', '.join(map(str, sorted(NUMBERS)))}")
    return CodePage(number)


def pages() -> Iterator[CodePage]:
    return map(code_page, NUMBERS)


#: The page of the PC's own character ROM.
US = code_page(437)
#: For a listing that no page holds.
KEPT_UTF8 = _KeptUtf8(437)
