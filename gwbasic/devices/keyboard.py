"""The keyboard buffer."""

from collections import deque

from gwbasic.devices.host import Host
from gwbasic.devices.journal import Journal
from gwbasic.devices.keys import BREAK, IDLE, Key
from gwbasic.errors import Break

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


class Keyboard:
    """Scripted keys, then typed ones. Each is delivered only when the program asks."""

    def __init__(self, host: Host, journal: Journal) -> None:
        self.host = host
        self.journal = journal
        self.script: deque[Key] = deque()
        self.typed: deque[Key] = deque()
        self.break_requested = False
        self.macros = list(DEFAULT_MACROS)
        self._expansion: deque[Key] = deque()

    def push(self, key: Key) -> None:
        """A key from the front end. Break jumps the queue."""
        if key == BREAK:
            self.typed.clear()
            self.break_requested = True
        else:
            self.typed.append(key)

    @property
    def scripted(self) -> bool:
        """Whether any scripted key is still to come."""
        return bool(self._expansion) or any(key != IDLE for key in self.script)

    def poll(self) -> Key | None:
        """The next key, if there is one. Raises Break."""
        if not self._expansion:
            self._expand(self.journal.read(self._poll))
        return self._expansion.popleft() if self._expansion else None

    def wait(self) -> Key:
        """The next key, however long it takes. Raises Break and EndOfInput."""
        while not self._expansion:
            self._expand(self.journal.read(self._wait))
        return self._expansion.popleft()

    def _take(self) -> Key | None:
        if self.break_requested:
            self.break_requested = False
            return BREAK
        queue = self.script or self.typed
        return queue.popleft() if queue else None

    def _poll(self) -> Key:
        if not self.script and not self.typed:
            self.host.idle()
        return self._take() or IDLE

    def _wait(self) -> Key:
        while (key := self._take()) in (None, IDLE):
            if key is None:
                self.host.wait_for_key()
        assert key is not None
        return key

    def _expand(self, key: Key) -> None:
        if key == BREAK:
            raise Break
        number = key.text[1] - _F1 if len(key.text) == 2 else -1
        if 0 <= number < len(self.macros) and self.macros[number]:
            self._expansion.extend(Key(bytes((byte,))) for byte in self.macros[number])
        elif key != IDLE:
            self._expansion.append(key)

    def save(self) -> object:
        return list(self.macros), tuple(self._expansion)

    def restore(self, state: tuple[list[bytes], tuple[Key, ...]]) -> None:
        self.macros[:] = state[0]
        self._expansion = deque(state[1])
