"""Date and time."""

import re
from datetime import time

from gwbasic.compiler.registry import STRING, function, statement
from gwbasic.devices.computer import Devices
from gwbasic.errors import BasicError, Error
from gwbasic.numbers.kinds import Kind
from gwbasic.program.declarations import Effect
from gwbasic.support.marks import compilable

# An empty field is 0, and whatever follows the last possible one is ignored.
_DATE = rb"(?s)(\d*)[-/](\d*)[-/](\d*).*"
_TIME = rb"(?s)(?!\Z)(\d*)(?:[:.](\d*)(?:[:.](\d*)(?:[:.](\d*).*)?)?)?"


def _fields(pattern: bytes, text: bytes) -> list[int]:
    if not (match := re.fullmatch(pattern, text)):
        raise ValueError
    return [int(field or 0) for field in match.groups()]


@function("TIMER", "TIMER", Kind.SINGLE, effects=Effect.CLOCK, cost=2.1)
@compilable
def timer(devices: Devices) -> float:
    """The seconds since midnight. It moves 18.2 times a second."""
    return devices.clock.shown()[0]


@function("DATE$", "DATE$", Kind.STRING, effects=Effect.CLOCK, cost=0.49)
@compilable
def date_(devices: Devices) -> bytes:
    """The date, as mm-dd-yyyy."""
    return devices.clock.shown()[2]


@function("TIME$", "TIME$", Kind.STRING, effects=Effect.CLOCK, cost=1.8)
@compilable
def time_(devices: Devices) -> bytes:
    """The time, as hh:mm:ss."""
    return devices.clock.shown()[1]


@statement("set_date", 'DATE$ = "mm-dd-yyyy"', STRING, effects=Effect.CLOCK)
def set_date(devices: Devices, text: bytes) -> None:
    """Sets the program's date, from 1980 to 2099. The host's date stays as it is."""
    try:
        month, day, year = _fields(_DATE, text)
        if year < 100:
            year += 2000 if year < 78 else 1900
        if not 1980 <= year <= 2099:
            raise ValueError
        devices.clock.set(devices.clock.now().replace(year, month, day))
    except (ValueError, OverflowError):
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL, "a date is like 12-31-1987") from None


@statement("set_time", 'TIME$ = "hh[:mm[:ss]]"', STRING, effects=Effect.CLOCK)
def set_time(devices: Devices, text: bytes) -> None:
    """Sets the program's time, and so TIMER. The host's time stays as it is."""
    try:
        hour, minute, second, hundredths = _fields(_TIME, text)
        devices.clock.set_time_of_day(time(hour, minute, second, hundredths * 10_000))
    except (ValueError, OverflowError):
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL, "a time is like 23:59:00") from None
