"""Breakpoints and watchpoints."""

import re
from bisect import bisect_right
from typing import Any

from gwbasic.compiler.closures import Closure
from gwbasic.debug.evaluate import Evaluator, parse, split_items
from gwbasic.debug.problem import Problem
from gwbasic.debug.values import literal
from gwbasic.devices.video.display import Display, Page
from gwbasic.errors import BasicError
from gwbasic.numbers.kinds import Kind
from gwbasic.runtime.arrays import ZERO
from gwbasic.runtime.machine import Machine
from gwbasic.syntax import nodes

_PLACE = re.compile(r"(pixel|cell)\b\s*(.*)", re.I)
_HITS = re.compile(r"([<>]=?|==?|%|)([0-9]{1,12})")
_ENDLESS = 1 << 62


class Trigger:
    """Stops the program if its condition holds, at those of such hits that `stops_at` names."""

    def __init__(self, condition: str = "", stops_at: str = "") -> None:
        """Raises Problem."""
        self.condition = condition
        self.stops_at = "".join(stops_at.split())
        self._wanted = _hit_numbers(self.stops_at or "1")
        # Moments rather than a count, so that the count too goes back with time.
        self._hits: list[int] = []

    def is_due(self, moment: int) -> bool:
        """Going backwards, it may meet a hit that was never counted."""
        return max(1, self.hits(moment)) in self._wanted

    def hits(self, moment: int) -> int:
        return bisect_right(self._hits, moment)

    def note_hit(self, moment: int) -> None:
        index = self.hits(moment)
        if not index or self._hits[index - 1] != moment:
            self._hits.insert(index, moment)

    def forget_after(self, moment: int) -> None:
        del self._hits[self.hits(moment) :]

    @property
    def terms(self) -> str:
        hits = f" hits {self.stops_at}" if self.stops_at else ""
        return hits + (f" if {self.condition}" if self.condition else "")


def _hit_numbers(text: str) -> range:
    if not (match := _HITS.fullmatch(text)) or (match[1] == "%" and not int(match[2])):
        raise Problem("A hit count is 5 or >=5 (from the fifth on), ==5, >5, <5, <=5 or %5")
    number = int(match[2])
    return {
        "==": range(number, number + 1),
        "=": range(number, number + 1),
        ">": range(number + 1, _ENDLESS),
        "<": range(number),
        "<=": range(number + 1),
        "%": range(0, _ENDLESS, number or 1),
    }.get(match[1], range(number, _ENDLESS))


class Breakpoint(Trigger):
    """Stops before a line."""

    def __init__(self, line: int, condition: str = "", stops_at: str = "") -> None:
        super().__init__(condition, stops_at)
        self.line = line

    def __str__(self) -> str:
        return f"{self.line}{self.terms}"


class Watch:
    """An expression whose changes stop the program. Where it has no value yet, it is zero."""

    def __init__(self, name: str, evaluator: Evaluator) -> None:
        self.name = name
        self.trigger = Trigger()
        self._evaluator = evaluator

    def reader(self) -> Closure:
        """A closure for the value, good until the machine's code is reset."""
        value = self._evaluator.build(self.name)
        get, zero = value.get, ZERO[value.kind]

        def read() -> Any:
            try:
                return get()
            except (BasicError, Problem):
                return zero

        return get if value.pure else read

    def shown(self) -> str:
        """The present value."""
        return self.show(self.reader()())

    def show(self, value: Any) -> str:
        kind = Kind.STRING if isinstance(value, bytes) else self._evaluator.build(self.name).kind
        kind = Kind.SINGLE if kind is Kind.STRING and value == 0 else kind
        return literal(kind, value, self._evaluator.codepage)


class _ScreenWatch(Watch):
    """A place on the page that was in view when it was set."""

    def __init__(self, name: str, display: Display, across: int, down: int) -> None:
        self.name, self.trigger = name, Trigger()
        self._display = display
        self._number, self._across, self._down = display.visible_number, across, down

    def _page(self) -> Page | None:
        pages = self._display.pages
        return pages[self._number] if self._number < len(pages) else None


class _Pixel(_ScreenWatch):
    def reader(self) -> Closure:
        return self._read

    def _read(self) -> int:
        page, mode, x, y = self._page(), self._display.mode, self._across, self._down
        if page is None or mode.is_text or x >= mode.width or y >= mode.height:
            return 0
        return page.pixels[y * mode.width + x]

    def show(self, value: Any) -> str:
        return str(value)


class _Character(_ScreenWatch):
    def reader(self) -> Closure:
        return self._read

    def _read(self) -> tuple[int, int]:
        page, mode = self._page(), self._display.mode
        if page is None or self._across >= mode.columns or self._down >= mode.rows:
            return ord(" "), 7
        at = self._down * mode.columns + self._across
        return page.chars[at], page.attrs[at]

    def show(self, value: Any) -> str:
        character, attribute = value
        glyph = self._display.codepage.glyphs[character]
        return f'"{glyph}" in colour {attribute & 15},{attribute >> 4}'


def make_watch(text: str, machine: Machine, evaluator: Evaluator) -> Watch:
    """From `pixel X,Y`, `cell ROW,COLUMN` or an expression. Subscripts are fixed now."""
    text = text.strip()
    if place := _PLACE.fullmatch(text):
        return _screen_watch(place[1].lower(), place[2], machine.devices.display, evaluator)
    node = parse(text)
    evaluator.check(text)
    text = text.upper() if '"' not in text else text
    head, _, rest = text.replace("[", "(").partition("(")
    is_point = isinstance(node, nodes.Call) and node.function == "POINT"
    if (isinstance(node, nodes.Element) or is_point) and head:
        values = (evaluator.literal(item) for item, _ in split_items(rest[:-1]))
        text = f"{head.strip()}({','.join(values)})"
    if isinstance(node, nodes.Element) and machine.variables.array(node.array.text).sizes:
        evaluator.value(text)
    if isinstance(node, nodes.Name) and is_only_array(machine, node.text):
        raise Problem(f"{text} is an array: name one element, as in {text}(1)")
    return Watch(text, evaluator)


def _screen_watch(what: str, text: str, display: Display, evaluator: Evaluator) -> Watch:
    items = split_items(text[1:-1] if text[:1] + text[-1:] == "()" else text)
    if len(items) != 2:
        raise Problem("Name a pixel as `pixel X,Y` and a character as `cell ROW,COLUMN`")
    for item, _ in items:
        parse(item)
    first, second = (evaluator.value(f"CINT({item})")[1] for item, _ in items)
    name = f"{what} {first},{second}"
    # The program may not have chosen its SCREEN yet, so these are the limits of the largest.
    if what == "pixel" and 0 <= first < 640 and 0 <= second < 350:
        return _Pixel(name, display, first, second)
    if what == "cell" and 1 <= first <= 25 and 1 <= second <= 80:
        return _Character(name, display, second - 1, first - 1)
    raise Problem(f"The {name} is off the screen")


def is_only_array(machine: Machine, name: str) -> bool:
    variables = machine.variables
    return bool(variables.array(name).sizes) and variables.scalar(name).offset is None
