"""LIFE.BAS, played through its keyboard and held to the rules of Life."""

from collections import Counter
from itertools import product

import pytest
from basic import CLOCK

from gwbasic import Interpreter, Stop

PATTERNS = {
    "block": ("## ##", 1),
    "beehive": (".##. #..# .##.", 1),
    "loaf": (".##. #..# .#.# ..#.", 1),
    "boat": ("##. #.# .#.", 1),
    "blinker": ("###", 2),
    "toad": (".### ###.", 2),
    "beacon": ("##.. ##.. ..## ..##", 2),
    "glider": (".#. ..# ###", None),
    "pentadecathlon": ("..#....#.. ##.####.## ..#....#..", 15),
}
BOARD = set(product(range(101, 121), range(51, 71)))
# The line after the one that prints the generation's number.
SHOWN = 320


def following(cells):
    around = Counter(
        (x + dx, y + dy) for x, y in cells for dx, dy in product((-1, 0, 1), repeat=2) if dx or dy
    )
    return {cell for cell, n in around.items() if n == 3 or (n == 2 and cell in cells)} & BOARD


def drawing(cells):
    keys, (x, y) = "2{Enter}", (110, 60)
    for to_x, to_y in sorted(cells):
        keys += "S" * (to_x - x) + "A" * (x - to_x) + "Z" * (to_y - y) + "W" * (y - to_y) + " "
        x, y = to_x, to_y
    return keys + "{Esc}"


def generations(life, count):
    for number in range(1, count + 1):
        assert life.run(until_line=SHOWN) is Stop.PAUSED
        screen = life.screen()
        assert f"GENERATION: {number}" in screen.text
        yield {cell for cell in BOARD if screen.pixel(*cell) == 15}


@pytest.mark.parametrize("name", PATTERNS)
def test_a_drawn_pattern_obeys_the_rules(name):
    picture, period = PATTERNS[name]
    rows = enumerate(picture.split())
    cells = {(106 + x, 59 + y) for y, row in rows for x, mark in enumerate(row) if mark == "#"}
    boards = list(generations(Interpreter.from_file("LIFE", drawing(cells)), (period or 4) + 2))
    assert boards[0] == cells
    assert boards[1:] == [following(board) for board in boards[:-1]]
    if period:
        assert boards[period] == cells and cells not in boards[1:period]
    else:
        assert boards[4] == {(x + 1, y + 1) for x, y in cells}


def test_a_random_start_obeys_the_rules():
    life = Interpreter.from_file("LIFE", "1{Enter}100{Enter}", clock=CLOCK)
    life.run(until_line=130)
    start = {cell for cell in BOARD if life.screen().pixel(*cell) == 15}
    boards = [start, *generations(life, 12)]
    assert 70 < len(start) <= 100
    assert boards[1:] == [following(board) for board in boards[:-1]]
    life.type("{Esc}")
    assert life.run() is Stop.ENDED


def test_its_accents_show():
    life = Interpreter.from_file("LIFE")
    assert life.run() is Stop.WAITING
    assert "aléatoires" in life.screen().text
