"""Snapshots of the machine, kept within a limit of memory."""

from bisect import bisect_right
from collections import Counter
from operator import attrgetter
from sys import getsizeof
from typing import Any, NamedTuple

from gwbasic.runtime.machine import Machine

#: The most memory that snapshots and the journal take together.
CAPACITY = 128 << 20
#: Snapshots are thinned out rather than let history reach back less far than this.
REACH = 1_000_000
#: The most that a reading takes in the journal: two pointers, and a float or a pair.
_READING_SIZE = 72
#: Bytes of this size, such as a screen page, are shared between snapshots and counted once.
_SHARED_SIZE = 1000
_LONG_LIST = 64
_MOMENT = attrgetter("moment")


class Snapshot(NamedTuple):
    #: How many statements had been run.
    moment: int
    state: object
    position: int
    own_size: int
    #: The size of each shared part, by its identity.
    shared: dict[int, int]


class History:
    def __init__(self, machine: Machine) -> None:
        self.capacity = CAPACITY
        #: The moments at which the user changed the state, in order. No replay leads to those
        #: states, so their snapshots are never thinned out.
        self.edits: list[int] = []
        self._machine = machine
        self._snapshots: list[Snapshot] = []
        self._sharers: Counter[int] = Counter()
        self._size = 0

    @property
    def size(self) -> int:
        return self._size + _READING_SIZE * len(self._machine.devices.journal)

    @property
    def floor(self) -> int:
        """The earliest moment that can be reached."""
        return self._snapshots[0].moment

    def before(self, moment: int) -> Snapshot:
        """The last snapshot from this moment or earlier."""
        return self._snapshots[bisect_right(self._snapshots, moment, key=_MOMENT) - 1]

    def next_edit(self, moment: int) -> int | None:
        index = bisect_right(self.edits, moment)
        return self.edits[index] if index < len(self.edits) else None

    def add(self) -> bool:
        """Keep the present state. True if the oldest history had to make room for it."""
        machine, snapshots = self._machine, self._snapshots
        now = machine.control.executed
        index = bisect_right(snapshots, now, key=_MOMENT)
        if index and snapshots[index - 1].moment == now:
            return False
        state, position = machine.save(), machine.devices.journal.position
        shared: dict[int, int] = {}
        size = _weigh(state, shared)
        snapshots.insert(index, Snapshot(now, state, position, size, shared))
        self._size += size + sum(shared[p] for p in shared if p not in self._sharers)
        self._sharers.update(shared.keys())
        floor = self.floor
        while self.size > self.capacity and self._make_room(now):
            pass
        return self.floor != floor

    def forget_from(self, moment: int) -> None:
        """Drop all that is known of this moment and later ones."""
        while self._snapshots and self._snapshots[-1].moment >= moment:
            self._remove(-1)

    def _make_room(self, now: int) -> bool:
        moments = list(map(_MOMENT, self._snapshots))
        may_shorten = len(moments) > 1 and moments[1] <= now
        if not may_shorten or moments[-1] - moments[1] < REACH:
            kept = {now, *self.edits}
            inner = [i for i in range(1, len(moments) - 1) if moments[i] not in kept]
            if inner:
                self._remove(min(inner, key=lambda i: moments[i + 1] - moments[i - 1]))
                return True
        if may_shorten:
            self._remove(0)
            self._machine.devices.journal.forget_before(self._snapshots[0].position)
        return may_shorten

    def _remove(self, index: int) -> None:
        snapshot = self._snapshots.pop(index)
        if snapshot.moment in self.edits:
            self.edits.remove(snapshot.moment)
        self._size -= snapshot.own_size
        for part, size in snapshot.shared.items():
            self._sharers[part] -= 1
            if not self._sharers[part]:
                del self._sharers[part]
                self._size -= size


def _weigh(part: Any, shared: dict[int, int]) -> int:
    """The bytes that a snapshot takes, or somewhat more. What it may share goes into `shared`."""
    kind, size = type(part), getsizeof(part)
    if kind is bytes and size > _SHARED_SIZE:
        shared[id(part)] = size
        return 0
    if kind is dict:
        part = list(part.values())
    elif kind is not list and kind is not tuple:
        return size
    if len(part) > _LONG_LIST and isinstance(part[0], bytes):  # An array of strings.
        return size + sum(map(len, part)) + getsizeof(b"") * len(part)
    if len(part) > _LONG_LIST and isinstance(part[0], int):  # Memory that has been poked.
        return size + getsizeof(1 << 20) * len(part)
    return size + sum(_weigh(item, shared) for item in part)
