import pytest

from gwbasic.frontends.keycodes import TerminalKeys, terminal_keys, text_keys


def texts(presses):
    return [key.text for press in presses for key in terminal_keys(press)]


@pytest.mark.parametrize(
    ("sent", "expected"),
    [
        ("aé\r\x7f\x03", [b"a", b"\x82", b"\r", b"\b", b"\x03"]),
        ("\x1b[A\x1bOB\x1b[1;5D\x1b[H\x1b[4~", [b"\0H", b"\0P", b"\0s", b"\0G", b"\0O"]),
        ("\x1bOP\x1b[[B\x1b[21~\x1b[15;2~\x1b[1;3P", [b"\0;", b"\0<", b"\0D", b"\0X", b"\0h"]),
        ("\x1bp\x1b[Z\x1b\x1b[3~", [b"\0\x19", b"\0\x0f", b"\x1b", b"\0S"]),
        ("\x1b[99~\x1b[24~\x1b[?1;2cx", [b"x"]),
    ],
)
def test_sequences_whole_and_in_pieces(sent, expected):
    assert texts(TerminalKeys().feed(sent)) == expected
    keys = TerminalKeys()
    assert texts(press for character in sent for press in keys.feed(character)) == expected


def test_escape_is_a_key_once_nothing_follows():
    keys = TerminalKeys()
    assert keys.feed("\x1b") == []
    assert texts(keys.feed("")) == [b"\x1b"]


def test_pasted_text_is_made_typable():
    assert b"".join(key.text for key in text_keys("\ufeff“a”\u00a0€\r\nb\n")) == b'"a" ?\rb\r'
