"""The devices' short cuts do what their rules do."""

import random
from pathlib import Path

import pytest
from basic import run

from gwbasic.devices import macro
from gwbasic.devices.files import items
from gwbasic.devices.files.sequential import InputFile
from gwbasic.devices.graphics import circles, lines, sprites
from gwbasic.devices.graphics.canvas import Canvas
from gwbasic.devices.video.grid import Grid
from gwbasic.errors import BasicError

MODES = [*(("pc", n) for n in (0, 1, 2, 7, 9)), *(("tandy", n) for n in (3, 4, 5, 6))]


def devices_in(mode, model="pc"):
    result = run(f"{'CLEAR,,,32768:' * (model != 'pc')}SCREEN {mode}", model=model)
    assert result.status == 0
    return result.machine.devices


def attempt(function, *arguments):
    try:
        return function(*arguments)
    except BasicError as error:
        return error.number


def draw_line(devices, rng):
    reach = rng.choice([20, 200, 700])
    lines.line(devices.canvas, *(rng.randint(-9, reach) for _ in range(4)))


def draw_box(devices, rng):
    x, width = rng.choice([(0, 999), (rng.randint(0, 300), rng.choice([0, 3, 80]))])
    lines.filled_box(devices.canvas, x, rng.randint(0, 210), x + width, rng.randint(0, 210))


def draw_circle(devices, rng):
    canvas, radius = devices.canvas, rng.randint(0, rng.choice([4, 40, 40, 400]))
    canvas.x, canvas.y = rng.randint(-20, 340), rng.randint(-20, 220)
    shape = circles.ellipse(canvas, radius, rng.choice([None, rng.uniform(-1, 3)]))
    ends = [circles.arc_end(radius, rng.randint(-50, 50) / 8) for _ in range(2)]
    circles.circle(canvas, shape, *rng.choice([ends, (circles.START, circles.END)]))


def put_image(devices, rng):
    image = bytes((rng.randint(2, 60), 0, rng.randint(1, 9), 0)) + rng.randbytes(300)
    place = rng.randint(0, 330), rng.randint(0, 200)
    attempt(sprites.put, devices.canvas, *place, image, rng.randrange(5))


def move_image(devices, rng):
    put_image(devices, rng)
    x, y = rng.randint(9, 150), rng.randint(9, 140)
    image = sprites.get(devices.canvas, (x, y), (x + rng.randrange(40), y + rng.randrange(9)), 999)
    sprites.put(devices.canvas, rng.randint(9, 150), rng.randint(9, 140), image, rng.randrange(5))
    sprites._sprites.clear()


def put_text(devices, rng):
    devices.display.foreground = rng.randrange(devices.display.mode.colours)
    text = rng.randbytes(rng.randrange(9))
    devices.console.grid.put(rng.randint(1, 25), rng.randint(1, 32), text)


@pytest.mark.parametrize("mode", ["1", "2:VIEW(9,9)-(200,150)", "9"])
@pytest.mark.parametrize(
    ("owner", "name", "draw"),
    [
        (lines, "_trace_quickly", draw_line),
        (Canvas, "_fill_quickly", draw_box),
        (circles, "_trace_quickly", draw_circle),
        (sprites, "_blend_quickly", put_image),
        (sprites, "pack_quickly", move_image),
        (sprites, "unpack_quickly", move_image),
        (Grid, "_draw", put_text),
    ],
)
def test_drawing(monkeypatch, mode, owner, name, draw):
    quick, plain, shortcut = devices_in(mode), devices_in(mode), getattr(owner, name)
    for seed in range(100):
        for devices, way in ((quick, shortcut), (plain, shortcut.rule)):
            monkeypatch.setattr(owner, name, way)
            devices.canvas.use(seed % 4)
            draw(devices, random.Random(seed))
        assert quick.display.active.pixels == plain.display.active.pixels, seed
        assert seed != 99 or any(plain.display.active.pixels)


@pytest.mark.parametrize(("model", "mode"), MODES)
def test_a_byte_of_memory(model, mode):
    quick, plain, rng = devices_in(mode, model), devices_in(mode, model), random.Random(mode)
    starts = 0x500, 0x50000, 0x9FFF0, 0xA0000, 0xA8000, 0xB0000, *[0xB8000, 0xBA000, 0xBC000] * 2
    starts += 0x78, 0x410, 0x447, 0x483, 0xC0500, 0xFC000, 0xFFFF8
    addresses = [start + rng.randrange(rng.choice([9, 9000])) for start in starts * 9]
    for _ in range(600):
        planes, address, byte = rng.randrange(16), rng.choice(addresses), rng.randrange(256)
        for video in (quick.bus.video, plain.bus.video):
            video.write_planes, video.read_plane = planes if mode > 6 else 15, byte % 4 * (mode > 6)
        quick.bus.poke(address, byte)
        plain.bus.write(address, bytes((byte,)))
        for at in (address, rng.choice(addresses)):
            assert quick.bus.peek(at) == plain.bus.read(at, 1)[0], hex(at)
    assert quick.display.save() == plain.display.save()
    assert quick.bus.save() == plain.bus.save()


def test_items_of_a_file():
    rng = random.Random(1)
    pieces = b"12", b"ab", b",", b",", b'"', b" ", b"\r\n", b"\r\n", b"\r", b"\n", b"\0", b"x" * 127
    for _ in range(1500):
        data = b"".join(rng.choices(pieces, k=12))
        quick, plain = InputFile(Path(), data), InputFile(Path(), data)
        while not (quick.at_end() & plain.at_end()):
            read = rng.choice([items.read_line, items.read_string, items.read_number])
            assert attempt(read, quick) == attempt(read.rule, plain), data
            assert quick.location() == plain.location(), data


def test_numbers_in_a_macro(monkeypatch):
    def scanned(text):
        scanner = macro.Macro(text, None, None)
        return attempt(scanner.number, 4), scanner.take(), scanner.take()

    rng = random.Random(1)
    texts = [bytes(rng.choices(b"0011599  \t;;U+", k=rng.randrange(8))) for _ in range(3000)]
    quick = [*map(scanned, texts)]
    monkeypatch.setattr(macro, "_plain_number", lambda text, position: None)
    assert [text for text, found in zip(texts, quick, strict=True) if scanned(text) != found] == []


@pytest.mark.parametrize("setup", ["0", "0:VIEW PRINT 3 TO 6", "1"])
def test_text_that_fits_in_its_row(setup):
    quick, plain, rng = devices_in(setup), devices_in(setup), random.Random(1)
    for _ in range(600):
        text = rng.choice([b"\r", b"\x1e", b"\x1d"] + [b"%d" % 7 ** rng.randrange(50)] * 9)
        quick.console.write(text)
        plain.console.show(text)
        assert (quick.console.row, quick.console.column) == (
            plain.console.row,
            plain.console.column,
        )
    assert quick.display.save() == plain.display.save()
    assert quick.console.save() == plain.console.save()
