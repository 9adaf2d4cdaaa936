"""An 8086 that sees the emulated megabyte and ports. This is the only use of unicorn."""

import re
from collections.abc import Iterator
from typing import Any, Protocol

from unicorn import unicorn_const as uc
from unicorn import x86_const as x86
from unicorn.unicorn_py3.unicorn import Uc, UcError

from gwbasic.devices.memory import bios
from gwbasic.devices.memory.bus import DATA_ALIAS, Bus
from gwbasic.errors import BasicError, Error

_PAGE, _SEGMENT, _MEGABYTE = 0x1000, 0x10000, 0x100000
#: Pages are compared in parts of this size, to find where a closer look is needed.
_BLOCK = 0x100
_VIDEO = range(0xA0000, 0xC0000)
_DATA = range(16 * DATA_ALIAS, 16 * DATA_ALIAS + _SEGMENT)
#: The longest number has 8 bytes. It must be written back whole, or it may pass through zero.
_CHANGED = re.compile(rb"[^\0](?:\0{0,7}[^\0])*")
_CONTEXT = ("ax", "bx", "cx", "dx", "si", "di", "bp", "sp", "cs", "ds", "es", "ss", "ip", "flags")
_REGISTERS = {
    name: getattr(x86, f"UC_X86_REG_{name.upper()}")
    for name in (*_CONTEXT, *(letter + half for letter in "abcd" for half in "lh"))
}
#: Room for translated code. Left alone, unicorn takes a gigabyte.
_CODE_BUFFER = 16 << 20
CARRY, ZERO = 0x01, 0x40


class Data(Protocol):
    """BASIC's own 64 KB."""

    def read(self, offset: int, count: int) -> bytes: ...
    def write(self, offset: int, data: bytes) -> None: ...


class _Register:
    def __set_name__(self, owner: type, name: str) -> None:
        self._number = _REGISTERS[name]

    def __get__(self, processor: "Processor", owner: type) -> int:
        return int(processor.engine.reg_read(self._number))

    def __set__(self, processor: "Processor", value: int) -> None:
        processor.engine.reg_write(self._number, value & 0xFFFF)


def _changes(old: bytes, new: bytes) -> Iterator[slice]:
    if old != new:
        starts = range(0, len(old), _BLOCK)
        blocks = [at for at in starts if old[at : at + _BLOCK] != new[at : at + _BLOCK]]
        first, end = blocks[0], blocks[-1] + _BLOCK
        difference = int.from_bytes(old[first:end]) ^ int.from_bytes(new[first:end])
        for match in _CHANGED.finditer(difference.to_bytes(end - first)):
            yield slice(first + match.start(), first + match.end())


class Processor:
    """It works on a copy of the pages that routines have touched, between `load` and `store`.

    Video memory and the BIOS's data are not copied, since to read or write them has effects.
    """

    ax, bx, cx, dx, si, di, bp, sp = (_Register() for _ in range(8))
    al, ah, bl, bh, cl, ch, dl, dh = (_Register() for _ in range(8))
    cs, ds, es, ss, ip, flags = (_Register() for _ in range(6))

    def __init__(self, bus: Bus, data: Data) -> None:
        self._bus, self._data = bus, data
        self.engine: Any = Uc(uc.UC_ARCH_X86, uc.UC_MODE_16)
        #: What each page held when it was last loaded or stored, by its address.
        self._pages: dict[int, bytes] = {}
        self._interrupt: int | None = None
        #: How often the last run has reached a device, which takes far longer than an instruction.
        self.accesses = 0
        engine, area = self.engine, bios.DATA_AREA
        engine.ctl_set_tcg_buffer_size(_CODE_BUFFER)
        engine.mmio_map(_VIDEO.start, len(_VIDEO), self._read_video, None, self._write_video, None)
        engine.hook_add(uc.UC_HOOK_MEM_UNMAPPED, self._on_fault)
        engine.hook_add(uc.UC_HOOK_INTR, self._on_interrupt)
        engine.hook_add(uc.UC_HOOK_INSN, self._read_port, aux1=x86.UC_X86_INS_IN)
        engine.hook_add(uc.UC_HOOK_INSN, self._write_port, aux1=x86.UC_X86_INS_OUT)
        engine.hook_add(uc.UC_HOOK_MEM_READ, self._read_bios, None, area.start, area.stop - 1)
        engine.hook_add(uc.UC_HOOK_MEM_WRITE, self._write_bios, None, area.start, area.stop - 1)
        self.context = (0,) * len(_CONTEXT)
        self._at_rest = engine.context_save()

    def clear_registers(self) -> None:
        self.engine.context_restore(self._at_rest)

    @property
    def context(self) -> tuple[int, ...]:
        return tuple(getattr(self, name) for name in _CONTEXT)

    @context.setter
    def context(self, values: tuple[int, ...]) -> None:
        for name, value in zip(_CONTEXT, values, strict=True):
            setattr(self, name, value)

    @property
    def place(self) -> str:
        return f"{self.cs:04X}:{self.ip:04X}"

    def set_flag(self, flag: int, on: bool) -> None:
        self.flags = self.flags & ~flag | flag * on

    def run(self, until: int, instructions: int) -> int | None:
        """Run until an address, for at most so long, or up to an interrupt, which is returned."""
        self._interrupt, self.accesses = None, 0
        try:
            self.engine.emu_start(16 * self.cs + self.ip, until, count=instructions)
        except UcError as error:
            cause = "an instruction that the processor does not have"
            if error.errno == uc.UC_ERR_FETCH_PROT:
                cause = "a routine of the ROM, which is not there"
            elif error.errno != uc.UC_ERR_INSN_INVALID:
                cause = "an address beyond the memory"
            detail = f"the machine code came to {cause}, at {self.place}"
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL, detail) from None
        return self._interrupt

    def load(self) -> None:
        """Take in what BASIC has changed."""
        for start, old in self._pages.items():
            new = self._pages[start] = self._fetch(start)
            for part in _changes(old, new):
                self._put(start + part.start, new[part])

    def store(self) -> None:
        """Hand back what the machine code has changed."""
        # From the top down, so that a string's text is there before its descriptor.
        for start, old in sorted(self._pages.items(), reverse=True):
            new = bytes(self.engine.mem_read(start, _PAGE))
            new = self._pages[start] = new if start else _without_bios(new)
            for part in reversed([*_changes(old, new)]):
                if start in _DATA:
                    self._data.write(start - _DATA.start + part.start, new[part])
                else:
                    self._bus.write(start + part.start, new[part])

    def read(self, segment: int, offset: int, count: int) -> bytes:
        return b"".join(
            self._bus.read(at, size) if live else self.engine.mem_read(at, size)
            for at, size, live in self._pieces(segment, offset, count)
        )

    def write(self, segment: int, offset: int, data: bytes) -> None:
        for at, size, live in self._pieces(segment, offset, len(data)):
            (self._bus.write if live else self._put)(at, data[:size])
            data = data[size:]

    def word(self, segment: int, offset: int) -> int:
        return int.from_bytes(self.read(segment, offset, 2), "little")

    def push(self, *words: int) -> None:
        self.sp -= 2 * len(words)
        self.write(self.ss, self.sp, b"".join(word.to_bytes(2, "little") for word in words[::-1]))

    def _pieces(self, segment: int, offset: int, count: int) -> Iterator[tuple[int, int, bool]]:
        """Addresses and sizes within one page each, and whether the bus itself must be asked."""
        while count:
            offset %= _SEGMENT
            at = (16 * segment + offset) % _MEGABYTE
            size = min(count, _SEGMENT - offset, _PAGE - at % _PAGE)
            if at not in _VIDEO:
                self._map(at)
            yield at, size, at in _VIDEO or at in bios.DATA_AREA or at in bios.ROM
            offset, count = offset + size, count - size

    def _put(self, address: int, data: bytes) -> None:
        self.engine.mem_write(address, data)
        # Unicorn would go on running its translation of what lay there.
        self.engine.ctl_remove_cache(address, address + len(data))

    def _fetch(self, start: int) -> bytes:
        if start in _DATA:
            return self._data.read(start - _DATA.start, _PAGE)
        if start == 0:
            area = bios.DATA_AREA
            rest = self._bus.read(area.stop, _PAGE - area.stop)
            return self._bus.read(0, area.start) + bytes(len(area)) + rest
        return self._bus.read(start, _PAGE)

    def _map(self, address: int) -> None:
        if (start := address & -_PAGE) not in self._pages:
            is_code = start < bios.ROM.start
            self.engine.mem_map(start, _PAGE, uc.UC_PROT_ALL & ~(0 if is_code else uc.UC_PROT_EXEC))
            self._pages[start] = self._fetch(start)
            self.engine.mem_write(start, self._pages[start])

    def _on_fault(self, engine: Any, access: int, address: int, size: int, *_: object) -> bool:
        if address >= _MEGABYTE + _SEGMENT:
            return False
        self._map(address)
        return True

    def _on_interrupt(self, engine: Any, number: int, _: object) -> None:
        self._interrupt = number
        engine.emu_stop()

    def _read_video(self, engine: Any, offset: int, size: int, _: object) -> int:
        self.accesses += 1
        return int.from_bytes(self._bus.read(_VIDEO.start + offset, size), "little")

    def _write_video(self, engine: Any, offset: int, size: int, value: int, _: object) -> None:
        self.accesses += 1
        self._bus.write(_VIDEO.start + offset, value.to_bytes(8, "little")[:size])

    def _read_bios(self, engine: Any, access: int, address: int, size: int, *_: object) -> None:
        self.accesses += 1
        self._map(0)
        engine.mem_write(address, self._bus.read(address, min(size, bios.DATA_AREA.stop - address)))

    def _write_bios(
        self, _: Any, access: int, address: int, size: int, value: int, __: Any
    ) -> None:
        self._bus.write(address, value.to_bytes(8, "little", signed=True)[:size])

    def _read_port(self, engine: Any, port: int, size: int, _: object) -> int:
        self.accesses += 1
        return sum(self._bus.ports.read(port + at) << 8 * at for at in range(size))

    def _write_port(self, engine: Any, port: int, size: int, value: int, _: object) -> None:
        self.accesses += 1
        for at in range(size):
            self._bus.ports.write(port + at, value >> 8 * at & 255)


def _without_bios(page: bytes) -> bytes:
    area = bios.DATA_AREA
    return page[: area.start] + bytes(len(area)) + page[area.stop :]
