"""Event traps: ON KEY, ON TIMER and their kin."""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import partial
from typing import Any, final

from gwbasic.devices.computer import Devices
from gwbasic.runtime.control import Control
from gwbasic.runtime.stack import GOSUB, MAX_DEPTH, Frame, too_deep
from gwbasic.support.marks import compilable

NEVER = 1 << 62
#: Statements between two looks at the devices. It is a count, not a time, so that runs repeat.
#: On the host's clock it grows while nothing happens, up to the length of a slice.
INTERVAL, _LONGEST_INTERVAL = 24, 1 << 20


class EventSource(IntEnum):
    """In order of precedence. An event is its source plus, for KEY, STRIG and COM, a number."""

    COM = 0
    KEY = 32
    PEN = 64
    PLAY = 96
    STRIG = 128
    TIMER = 160


class TrapSwitch(IntEnum):
    ON = 0
    OFF = 1
    STOP = 2


@final
@dataclass(slots=True)
class Trap:
    source: EventSource
    number: int
    #: The first statement of the subroutine, or 0.
    target: int = 0
    #: The seconds of ON TIMER, or the notes of ON PLAY.
    setting: float = 0.0
    on: bool = False
    #: By STOP, or while its subroutine runs. An event is then remembered.
    stopped: bool = False
    pending: bool = False
    #: When the timer next runs out; how often the pen had gone down.
    mark: float = 0.0

    @property
    def armed(self) -> bool:
        return self.on and self.target != 0

    @property
    def may_fire(self) -> bool:
        return self.pending and not self.stopped and self.armed


@final
class Traps:
    """A program with no trap turned on is never polled."""

    __slots__ = ("_control", "_devices", "_traps", "due", "_interval", "_open")

    def __init__(self, control: Control, devices: Devices) -> None:
        self._control, self._devices = control, devices
        self._traps: dict[int, Trap] = {}
        #: The count of statements run at which `poll` is next called.
        self.due = NEVER
        self._interval = INTERVAL
        #: For an interval that `end_interval` may cut short: its start, and its reading.
        self._open: tuple[int, int] | None = None
        devices.keyboard.on_caught = self.look

    def _trap(self, source: EventSource, number: int) -> Trap:
        if source + number not in self._traps:
            self._traps[source + number] = Trap(source, number)
        return self._traps[source + number]

    def define(self, source: EventSource, number: int, target: int, setting: float = 0.0) -> None:
        """ON event GOSUB."""
        trap = self._trap(source, number)
        trap.target, trap.setting = target, float(setting)
        self._start(trap, afresh=source == EventSource.TIMER)

    @compilable
    def switch(self, source: EventSource, number: int, word: TrapSwitch) -> None:
        trap, journal = self._traps.get(source + number), self._devices.journal
        # A record of a run counts on the poll that soon follows each ON.
        must_poll = word == TrapSwitch.ON and (journal.recording or bool(journal.offered))
        if trap is None or not trap.on or trap.pending or word == TrapSwitch.OFF or must_poll:
            self._switch(source, number, word)
        else:
            # Games do this round each move, and it changes nothing that is being watched.
            trap.stopped = word == TrapSwitch.STOP
            if source == EventSource.TIMER and word == TrapSwitch.ON:
                self._wind(trap)

    def _switch(self, source: EventSource, number: int, word: TrapSwitch) -> None:
        trap = self._trap(source, number)
        was_on, trap.stopped = trap.on, word == TrapSwitch.STOP
        if not trap.stopped:
            trap.on = word == TrapSwitch.ON
            trap.pending &= trap.on
            self._start(trap, afresh=trap.on and (not was_on or source == EventSource.TIMER))

    def targets(self) -> dict[int, EventSource]:
        """The first statement of each subroutine, and what leads there."""
        return {trap.target: trap.source for trap in self._traps.values() if trap.target}

    def retarget(self, moved: dict[int, int]) -> None:
        for trap in self._traps.values():
            trap.target = moved.get(trap.target, 0)

    def look(self) -> None:
        """Poll right after this statement, which may have taken long or caught a key."""
        if self.due != NEVER:
            self._poll_in(0)

    def suspend(self) -> None:
        """At the prompt, keys have their usual meanings."""
        self._devices.keyboard.watched = set()
        if self.due != NEVER:
            self.due = 0

    def poll(self) -> None:
        """Between two statements: note what has happened, and perhaps enter a subroutine."""
        control, devices, self._open = self._control, self._devices, None
        armed = [trap for trap in self._traps.values() if trap.armed]
        if not armed or not control.in_program:
            devices.keyboard.watched = set()
            self.due = control.executed + 1 if armed else NEVER
            return
        self._watch_keys()
        if watched := devices.keyboard.watched:
            ready = {
                number for number in watched if not self._traps[EventSource.KEY + number].stopped
            }
            devices.keyboard.catch(set() if control.handler.failed else ready)
        for trap in armed:
            trap.pending |= self._has_happened(trap)
        devices.keyboard.caught.clear()
        waiting = [trap.source + trap.number for trap in armed if trap.may_fire]
        self.due = control.executed + (INTERVAL if waiting else self._quiet_interval())
        if waiting and control.handler.failed:
            self.due = control.executed + 1  # They fire as soon as RESUME has run.
        elif waiting:
            self._fire(min(waiting))

    def _quiet_interval(self) -> int:
        devices = self._devices
        return INTERVAL if devices.clock.fixed else devices.journal.read(self._grow, "polls")

    def _grow(self) -> int:
        keyboard = self._devices.keyboard
        self._open = self._control.executed, self._devices.journal.position
        if keyboard.script or any(map(keyboard.steers, keyboard.watched)):
            return INTERVAL * (1 if keyboard.script else 1 + keyboard.free_looks)
        self._interval = min(2 * self._interval, _LONGEST_INTERVAL)
        return self._interval

    def end_interval(self) -> None:
        """After a slice: the world is about to move on, so look at it soon. A replay does too."""
        if self._open:
            (start, position), self._open = self._open, None
            length = max(self._control.executed - start, INTERVAL)
            if start + length < self.due:
                self.due = start + length
                self._devices.journal.amend(position, length)

    def _has_happened(self, trap: Trap) -> bool:
        devices, source = self._devices, trap.source
        if source == EventSource.KEY:
            return trap.number in devices.keyboard.caught
        if source == EventSource.PLAY:
            return trap.setting in devices.speaker.take_falls()
        if source == EventSource.STRIG:
            return devices.joystick.was_pressed(trap.number)
        if source == EventSource.COM:
            card = devices.files.serial.get(f"COM{trap.number}")
            # While its subroutine runs, that is taking the bytes. Only what it leaves counts.
            return card is not None and not trap.stopped and card.has_news()
        if source == EventSource.PEN:
            before, trap.mark = trap.mark, float(devices.pen.presses())
            return trap.mark != before
        if trap.setting and (late := devices.clock.roughly_elapsed() - trap.mark) >= 0:
            trap.mark += (late // trap.setting + 1) * trap.setting
            return True
        return False

    def _fire(self, event: int) -> None:
        control, trap = self._control, self._traps[event]
        trap.pending, trap.stopped = False, True
        if len(control.stack) > MAX_DEPTH:
            raise too_deep()
        frame = Frame(GOSUB, control.pc, 0, control.pc)
        frame.on_return = partial(self._returned, trap.source, trap.number)
        control.stack.append(frame)
        control.pc = trap.target

    def _returned(self, source: EventSource, number: int) -> None:
        self._trap(source, number).stopped = False
        if any(trap.may_fire for trap in self._traps.values()):
            self._poll_in(0)

    def _start(self, trap: Trap, afresh: bool) -> None:
        """After a change to a trap. `afresh`, what has happened until now does not count."""
        self._interval = INTERVAL
        if afresh and trap.source == EventSource.TIMER:
            self._wind(trap)
        elif afresh:
            self._has_happened(trap)
        self._watch_keys()
        if trap.armed:
            self._poll_in(0 if trap.may_fire else INTERVAL)

    @compilable
    def _wind(self, timer: Trap) -> None:
        timer.mark = self._devices.clock.roughly_elapsed() + timer.setting

    def _watch_keys(self) -> None:
        self._devices.keyboard.watched = {
            trap.number
            for trap in self._traps.values()
            if trap.source == EventSource.KEY and trap.armed
        }

    def _poll_in(self, statements: int) -> None:
        control = self._control
        if control.executed + statements < self.due:
            self.due = control.executed + statements
            control.end_slice()

    def reset(self) -> None:
        self._traps.clear()
        self._watch_keys()
        self._devices.keyboard.caught.clear()
        self.due = NEVER

    def save(self) -> object:
        return self.due, {event: replace(trap) for event, trap in self._traps.items()}

    def restore(self, state: Any) -> None:
        self.due, self._traps = state[0], {event: replace(trap) for event, trap in state[1].items()}
