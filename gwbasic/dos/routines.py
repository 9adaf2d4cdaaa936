"""Runs a routine of machine code to its return, and serves its interrupts."""

from collections.abc import Callable

from gwbasic.devices.computer import Devices
from gwbasic.devices.memory import resident
from gwbasic.devices.memory.bus import DATA_ALIAS, DATA_SEGMENT
from gwbasic.devices.progress import Wait
from gwbasic.dos.processor import Data, Processor
from gwbasic.dos.services import bios, files, kernel, video  # noqa: F401  (fill the table)
from gwbasic.dos.services.table import serve
from gwbasic.errors import BasicError, Error

#: After this many instructions a routine gives the front end its turn, and this much time passes.
_SLICE, _SLICE_SECONDS = 200_000, 0.004
#: The instructions that run at one go, and those that reaching a device counts as.
_BURST, _ACCESS_COST = 1000, 400
_RETURN = 16 * resident.SEGMENT + resident.RETURN
_INTERRUPTS_ON, _TRACE = 0x200, 0x100
_INT_SIZE = 2


class Routines:
    def __init__(self, devices: Devices, data: Data) -> None:
        self._devices, self._data = devices, data
        self._processor = Processor(devices.bus, data)

    def call(self, offset: int, stack: int, prepare: Callable[[Processor], None]) -> None:
        """A far call into the segment of DEF SEG. `prepare` sets the arguments.

        Raises Wait, after which the same call goes on where it was.
        """
        devices, cpu = self._devices, self._processor
        cpu.load()
        suspended, devices.dos = devices.dos.suspended, devices.dos._replace(suspended=())
        try:
            if suspended and devices.progress.resumed:
                cpu.context = suspended
            else:
                self._enter(offset, stack, prepare)
            self._run()
        except Wait:
            devices.dos = devices.dos._replace(suspended=cpu.context)
            raise
        except BasicError:
            # It may have left the processor in any state.
            self._processor = Processor(devices.bus, self._data)
            raise
        finally:
            cpu.store()

    def _enter(self, offset: int, stack: int, prepare: Callable[[Processor], None]) -> None:
        cpu, segment = self._processor, self._devices.bus.segment
        cpu.clear_registers()
        cpu.ds = cpu.es = cpu.ss = DATA_ALIAS
        cpu.cs, cpu.ip = DATA_ALIAS if segment == DATA_SEGMENT else segment, offset
        cpu.sp, cpu.flags = stack, _INTERRUPTS_ON
        if not any(cpu.read(cpu.cs, offset, 8)):
            raise BasicError(
                Error.ILLEGAL_FUNCTION_CALL,
                f"there is no machine code at {segment:04X}:{offset:04X}",
            )
        prepare(cpu)
        # GW-BASIC gets there by a far return, and routines read their own address from its traces.
        cpu.push(resident.SEGMENT, resident.RETURN, cpu.cs, offset)
        cpu.sp += 4

    def _run(self) -> None:
        cpu, left = self._processor, _SLICE
        while left > 0:
            number = cpu.run(_RETURN, _BURST)
            left -= _BURST + _ACCESS_COST * cpu.accesses
            if number is not None:
                self._interrupt(number)
            elif 16 * cpu.cs + cpu.ip == _RETURN:
                return
        self._devices.clock.wait(_SLICE_SECONDS)
        self._devices.progress.poll_again()

    def _interrupt(self, number: int) -> None:
        """A handler that the program has installed goes first, and may pass it on."""
        cpu = self._processor
        if number == 0 and not cpu.word(0, 2):
            raise BasicError(
                Error.ILLEGAL_FUNCTION_CALL, f"the machine code divided by zero at {cpu.place}"
            )
        offset, segment = cpu.word(0, 4 * number), cpu.word(0, 4 * number + 2)
        if segment not in (0, resident.SEGMENT) and cpu.cs != resident.SEGMENT:
            cpu.push(cpu.flags, cpu.cs, cpu.ip)
            cpu.cs, cpu.ip, cpu.flags = segment, offset, cpu.flags & ~(_INTERRUPTS_ON | _TRACE)
            return
        try:
            serve(number, cpu, self._devices)
        except Wait:
            cpu.ip -= _INT_SIZE
            raise
