"""From the host's text, and a terminal's escape sequences, to PC keys."""

import re

from gwbasic.devices.input.keys import Key, character_key, character_keys, named_key
from gwbasic.support.codepages import US, CodePage

_LOOKALIKES = str.maketrans("‘’“”–—−\u00a0", "''\"\"--- ", "\ufeff")
_SEQUENCE = re.compile(
    r"\x1b\[\[(?P<console>[A-E])"
    r"|\x1b[\[O](?P<numbers>[0-?]*)(?P<final>[@-Z^-~$])"
    r"|(?P<partial>\x1b(?:\[\[|[\[O][0-?]*)?\Z)"
    r"|\x1b(?P<alt>[0-9a-zA-Z=-])"
    r"|.",
    re.S,
)
_FINALS = dict(
    zip("ABCDHFPQRSM", "up down right left home end f1 f2 f3 f4 enter".split(), strict=True)  # noqa: SIM905
)
_NUMBERED = {1: "home", 2: "ins", 3: "del", 4: "end", 5: "pgup", 6: "pgdn", 7: "home", 8: "end"} | {
    n: f"f{i}" for i, n in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)
}


def text_keys(text: str, page: CodePage = US) -> list[Key]:
    """The keys that type a text. A character that the page lacks becomes a question mark."""
    keys = []
    for character in text.replace("\r\n", "\n").translate(_LOOKALIKES):
        try:
            keys += character_keys(character, page)
        except ValueError:
            keys.append(character_key("?"))
    return keys


def key_named(name: str) -> Key | None:
    """The key by the name that `--keys` has for it, if the PC has one."""
    try:
        return named_key(name)
    except ValueError:
        return None


def modified(name: str, ctrl: object, alt: object, shift: object) -> str:
    """A key's name with the one modifier that counts."""
    return ("ctrl+" if ctrl else "alt+" if alt else "shift+" if shift else "") + name


def terminal_keys(name: str, page: CodePage = US) -> list[Key]:
    """The keys that type a character, or a name, that `TerminalKeys` has given."""
    if len(name) == 1:
        return text_keys(name, page)
    return [key] if (key := key_named(name)) else []


class TerminalKeys:
    """Decodes what a terminal sends. A sequence may arrive in pieces."""

    def __init__(self) -> None:
        #: The start of a sequence, or the Esc key: only what follows, or a silence, can tell.
        self.pending = ""

    def feed(self, text: str) -> list[str]:
        """The keys' names. An empty text says that nothing followed what is pending."""
        pending, self.pending = self.pending, ""
        if not text:
            return list(pending)
        names = []
        for match in _SEQUENCE.finditer(pending + text):
            if match["partial"]:
                self.pending = match[0]
            elif match["console"]:
                names.append(f"f{ord(match['console']) - 64}")
            elif match["final"]:
                names.append(_sequence_name(match["numbers"], match["final"]))
            elif match["alt"]:
                names.append("alt+" + match["alt"].lower())
            else:
                names.append("\b" if match[0] == "\x7f" else match[0])
        return [name for name in names if name]


def _sequence_name(parameters: str, final: str) -> str:
    if final == "Z":
        return "shift+tab"
    numbers = [int(part[:4]) if part.isdigit() else 1 for part in f"{parameters};".split(";")]
    name = _NUMBERED.get(numbers[0], "") if final == "~" else _FINALS.get(final, "")
    held = numbers[1] - 1
    return name and modified(name, held & 4, held & 2, held & 1)
