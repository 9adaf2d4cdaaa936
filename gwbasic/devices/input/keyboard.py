"""The keyboard: its buffer, function key macros, and the keys that ON KEY catches."""

import time
from collections import deque
from collections.abc import Callable
from typing import Any, final

from gwbasic.devices.host import Host
from gwbasic.devices.input.keys import ALT, BREAK, CAPS_LOCK, CTRL, IDLE, LOCKS, SHIFT, Key
from gwbasic.devices.journal import Journal
from gwbasic.devices.progress import Progress, Wait
from gwbasic.errors import Break
from gwbasic.support.marks import compilable

DEFAULT_MACROS = (
    b"LIST ",
    b"RUN\r",
    b'LOAD"',
    b'SAVE"',
    b"CONT\r",
    b',"LPT1:"\r',
    b"TRON\r",
    b"TROFF\r",
    b"KEY ",
    b"SCREEN 0,0,0\r",
)
_F1 = 59
#: The scan codes of Up, Left, Right and Down, whose traps follow those of the function keys.
_ARROWS = (72, 75, 77, 80)
_LAST_TRAP = 20
_BREAK_SCAN = 70
_RELEASED = 0x80
_NO_KEYS: tuple[Key, ...] = ()
#: How long a key counts as held when the front end cannot tell of its release.
_TAP_SECONDS = 0.1


@final
class Keyboard:
    """Scripted keys, then typed ones. Each is delivered only when the program asks.

    `script`, `typed`, `break_requested` and `shift_state` are the world outside, which the program
    sees only through the journal. The rest is state of the machine.
    """

    __slots__ = (
        *("host", "journal", "progress", "script", "typed", "break_requested", "on_break"),
        *("ended", "_taken", "shift_state", "remap", "free_looks", "_scan_code", "_release_time"),
        *("macros", "watched", "caught", "on_caught", "_user_traps", "_forced_locks"),
        "_delivered",
    )

    def __init__(self, host: Host, journal: Journal, progress: Progress) -> None:
        self.host = host
        self.journal = journal
        self.progress = progress
        self.script: deque[Key] = deque()
        self.typed: deque[Key] = deque()
        self.break_requested = False
        #: If set, the Break key calls this, and does not reach the program.
        self.on_break: Callable[[], None] | None = None
        #: Whether the host has said that no more keys will come.
        self.ended = False
        #: While the journal records: each scripted key, with the reading that took it.
        self._taken: list[tuple[int, Key]] = []
        #: For the front end to set: the modifiers that are held and the locks that are on.
        self.shift_state = 0
        #: For the front end to set: changes a typed key at the moment when it is delivered.
        self.remap: Callable[[Key], Key] = lambda key: key
        #: For the front end to set: of so many looks that find no key, it need not hear.
        self.free_looks = 0
        self._scan_code = 0
        self._release_time: float | None = None

        self.macros: list[bytes] = list(DEFAULT_MACROS)
        #: Numbers of the key traps that take their keys out of the buffer, and that have done so.
        self.watched: set[int] = set()
        self.caught: set[int] = set()
        self.on_caught: Callable[[], None] = lambda: None
        self._user_traps: dict[int, bytes] = {}
        self._forced_locks = 0
        self._delivered: deque[Key] = deque()

    def push(self, key: Key) -> None:
        """A key from the front end. Break jumps the queue, unless the program traps it."""
        if self._scan_code != key.scan or self._release_time is not None:
            self._scan_code, self._release_time = key.scan, time.perf_counter() + _TAP_SECONDS
        if key == BREAK and not self._trap_for(key):
            self.typed.clear()
            self.break_requested = True
        elif self._forced_locks & CAPS_LOCK and len(key.text) == 1:
            self.typed.append(key._replace(text=key.text.upper()))
        else:
            self.typed.append(key)

    def hold(self, scan: int, down: bool) -> None:
        """For a front end that knows when keys go down and up. Call it before `push`."""
        self._scan_code, self._release_time = scan if down else scan | _RELEASED, None

    def take_break(self) -> bool:
        """Whether Break has been pressed since this was last asked. It bypasses the journal."""
        requested, self.break_requested = self.break_requested, False
        if requested and self.on_break:
            self.on_break()
            return False
        return requested

    @property
    def scripted(self) -> bool:
        """Whether any scripted key is still to come."""
        return bool(self._delivered) or any(key != IDLE for key in self.script)

    def poll(self) -> Key | None:
        """The next key, if there is one. Raises Break."""
        if not self._delivered:
            self._deliver(self.journal.read(self._poll, "keys"))
        return self._delivered.popleft() if self._delivered else None

    @compilable
    def next_text(self) -> bytes:
        """INKEY$."""
        key = None if self._looks_freely(IDLE, "keys") else self.poll()
        return b"" if key is None else key.text

    @compilable
    def _looks_freely(self, nothing: object, channel: str) -> bool:
        """Takes one of the free looks, if it is sure to find `nothing`."""
        is_quiet = not (self._delivered or self.script or self.typed or self.break_requested)
        if self.free_looks and is_quiet and self.journal.asks_world():
            self.free_looks -= 1
            self.journal.note(nothing, channel)
            return True
        return False

    def wait(self) -> Key:
        """The next key, or the same again in a statement that is resumed. Raises Break and Wait."""
        return self.progress.once(self.next_key)

    def next_key(self, expand: bool = True) -> Key:
        """The same for a caller that keeps what it has read. Only BASIC expands function keys."""
        while not self._delivered:
            self._deliver(self.journal.read(self._wait, "keys"), expand)
        return self._delivered.popleft()

    def at_end(self) -> bool:
        """Whether no key will ever come. Raises Wait until that is known."""
        if self.scripted or self.typed or self.break_requested:
            return False
        if not self.ended:
            raise Wait
        return True

    def give_back(self) -> None:
        """Put back the scripted keys that were taken from the journal's next reading on."""
        while self._taken and self._taken[-1][0] >= self.journal.position:
            self.script.appendleft(self._taken.pop()[1])

    def end_offer_at_last_key(self) -> None:
        """Looks that found nothing keep keys in step. After the last key, they only hold up."""
        if not self.script:
            self.journal.offered.trim("keys", IDLE)

    def _next_scripted(self) -> Key:
        if self.journal.inspecting:
            return self.script[0]
        if self.journal.recording:
            self._taken.append((self.journal.position, self.script[0]))
        return self.script.popleft()

    def _take(self) -> Key | None:
        if self.break_requested and self.take_break():
            return BREAK
        if self.script:
            return self._next_scripted()
        return self.remap(self.typed.popleft()) if self.typed else None

    def _poll(self) -> Key:
        if not self.script and not self.typed:
            self.host.idle()
        return self._take() or IDLE

    def _wait(self) -> Key:
        while not self.journal.inspecting and (key := self._take()):
            if key != IDLE:
                return key
        raise Wait

    def _deliver(self, key: Key, expand: bool = True) -> None:
        if key == IDLE:
            return
        if trap := self._trap_for(key):
            self.caught.add(trap)
            if not self.journal.inspecting:
                self.on_caught()
            return
        if key == BREAK:
            raise Break
        if expand:
            self.insert(key)
        else:
            self._delivered.append(key)

    def insert(self, key: Key) -> None:
        """Put a key in the buffer, or the text that a function key stands for."""
        number = key.text[1] - _F1 if len(key.text) == 2 else -1
        if 0 <= number < len(DEFAULT_MACROS) and self.macros[number]:
            self._delivered.extend(Key(bytes((byte,))) for byte in self.macros[number])
        else:
            self._delivered.append(key)

    def set_function_keys(self, count: int) -> None:
        self.macros[:] = (self.macros + [b""] * count)[:count]

    def _is_user_trap(self, number: int) -> bool:
        return len(self.macros) + len(_ARROWS) < number <= _LAST_TRAP

    def _fixed_trap(self, scan: int) -> int:
        if scan in _ARROWS:
            return len(self.macros) + 1 + _ARROWS.index(scan)
        return scan - _F1 + 1 if 0 <= scan - _F1 < len(DEFAULT_MACROS) else 0

    def define_trap(self, number: int, definition: bytes) -> None:
        """KEY 15 to 20: a mask of modifiers, then a scan code. Other numbers are ignored."""
        if self._is_user_trap(number):
            self._user_traps = self._user_traps | {number: definition}

    def _trap_for(self, key: Key) -> int:
        """The number of the watched trap that takes a key, or 0."""
        if not self.watched or not key.scan:
            return 0
        if (number := self._fixed_trap(key.scan)) in self.watched:
            return number
        # Locks are left out of the comparison: a listing cannot know how today's are set.
        for number, (mask, scan) in sorted(self._user_traps.items()):
            modifiers = mask & (CTRL | ALT) | (SHIFT if mask & SHIFT else 0)
            same_key = scan == key.scan or (scan == _BREAK_SCAN and key == BREAK)
            if number in self.watched and same_key and modifiers == key.modifiers:
                return number
        return 0

    def catch(self, ready: set[int]) -> None:
        """Move a key that a trap takes from the buffer to `caught`.

        A scripted key waits until it is first in line and its trap is `ready`, so none is lost.
        """
        self._deliver(self.journal.read(lambda: self._take_trapped(ready), "keys"))

    def _take_trapped(self, ready: set[int]) -> Key:
        if self.script and self._trap_for(self.script[0]) in ready:
            return self._next_scripted()
        for key in self.typed:
            if self._trap_for(meant := self.remap(key)):
                self.typed.remove(key)
                return meant
        if not self.script and not self.typed and any(map(self.steers, ready)):
            self.host.idle()
        return IDLE

    def steers(self, trap: int) -> bool:
        """Whether a trap is a game's way to read keys, and so to be paced like INKEY$.

        Traps on function keys or Ctrl+Break are no reason to slow a program down.
        """
        if self._is_user_trap(trap):
            return trap in self._user_traps and not self._user_traps[trap][0] & (CTRL | ALT)
        return trap > len(self.macros)

    @compilable
    def buffered(self) -> tuple[Key, ...]:
        """The keys that wait, as the BIOS would hold them. A script shows only its next one."""
        return _NO_KEYS if self._looks_freely(_NO_KEYS, "buffer") else self._buffered()

    def _buffered(self) -> tuple[Key, ...]:
        return (*self._delivered, *self.journal.read(self._peek, "buffer"))

    def _peek(self) -> tuple[Key, ...]:
        if not self.script:
            if not self.typed and not self.journal.inspecting:
                self.host.idle()
            return tuple(map(self.remap, self.typed))
        if self.script[0] == IDLE:
            self._next_scripted()
            return ()
        return (self.script[0],)

    @compilable
    def refill(self, keys: list[Key]) -> None:
        """Replace the keys that wait. Scripted ones stay, as they have not been pressed yet."""
        if self._delivered or self.typed or not self.journal.asks_world():
            self._drop_keys()
        else:
            self.journal.note(None, "")
        for key in keys:
            self.insert(key)

    def _drop_keys(self) -> None:
        self.journal.read(self.typed.clear)
        self._delivered.clear()

    @compilable
    def read_scan_code(self) -> int:
        """What the keyboard last sent: a key's scan code, plus 128 once it is released."""
        if self._release_time is None and self._looks_freely((self._scan_code, IDLE), "port"):
            return self._scan_code
        return self._read_port()

    def _read_port(self) -> int:
        scan, key = self.journal.read(self._look_at_port, "port")
        self._deliver(key)
        return scan

    def _look_at_port(self) -> tuple[int, Key]:
        if self.script:
            key = self._next_scripted()
            self._scan_code, self._release_time = key.scan or self._scan_code | _RELEASED, 0
            return self._scan_code, key
        if not self.journal.inspecting:
            self.host.idle()
        if self._release_time is not None and time.perf_counter() > self._release_time:
            self.hold(self._scan_code, down=False)
        return self._scan_code, IDLE

    @compilable
    def read_shift_state(self) -> int:
        """The BIOS's shift byte."""
        if not self.journal.asks_world():
            return self._given_shift_state() | self._forced_locks
        self.journal.note(state := self.shift_state, "shift")
        return state | self._forced_locks

    def _given_shift_state(self) -> int:
        return self.journal.read(lambda: self.shift_state, "shift")

    @compilable
    def force_locks(self, state: int) -> None:
        """Turn on locks, as a POKE to the shift byte does. Caps Lock affects typed keys."""
        self._forced_locks = state & LOCKS

    def save(self) -> object:
        traps = frozenset(self.watched), frozenset(self.caught), self._user_traps
        return tuple(self.macros), tuple(self._delivered), self._forced_locks, traps

    def restore(self, state: Any) -> None:
        self.macros[:], delivered, self._forced_locks, (watched, caught, self._user_traps) = state
        self._delivered = deque(delivered)
        self.watched, self.caught = set(watched), set(caught)
