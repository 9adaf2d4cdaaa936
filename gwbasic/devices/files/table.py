"""The table of open files."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, final

from gwbasic.devices.disks import dosnames
from gwbasic.devices.disks.disk import Disk
from gwbasic.devices.files import ports
from gwbasic.devices.files.base import (
    DEFAULT_RECORD_LENGTH,
    END_MARK,
    READ,
    WRITE,
    File,
    OpenMode,
    OpenRequest,
)
from gwbasic.devices.files.records import RandomFile
from gwbasic.devices.files.sequential import DraftFile, OutputFile, open_input
from gwbasic.devices.files.serial_file import SerialFile
from gwbasic.devices.files.sharing import Sharing
from gwbasic.devices.input.keyboard import Keyboard
from gwbasic.devices.printing.output import Output
from gwbasic.devices.printing.printer import Printer
from gwbasic.devices.serial.card import SerialCard
from gwbasic.devices.serial.settings import parse_settings
from gwbasic.devices.switches import Switches
from gwbasic.devices.video.console import Console
from gwbasic.errors import BasicError, Error
from gwbasic.support.marks import compilable

#: GW-BASIC's own devices, whose names end in a colon, and the modes that each allows.
_DEVICES = {
    "SCRN:": (OpenMode.OUTPUT,),
    "CONS:": (OpenMode.OUTPUT,),
    "KYBD:": (OpenMode.INPUT, OpenMode.RANDOM),
    "LPT1:": (OpenMode.OUTPUT, OpenMode.RANDOM),
    **dict.fromkeys(("LPT2:", "LPT3:", "COM1:", "COM2:", "CAS1:"), tuple(OpenMode)),
}


@lru_cache
def device_in(name: bytes) -> str | None:
    """The device that a file name stands for: BASIC's with its colon, or DOS's without."""
    text = name.decode("cp437").upper().strip(" ")
    if text[:5] in _DEVICES:
        return text[:5]
    stem = text.partition(".")[0]
    return stem if stem in dosnames.RESERVED else None


@final
class Files:
    """Files by number. Each number has a record buffer, which outlasts the file."""

    __slots__ = (
        *("disk", "console", "keyboard", "printer", "sharing", "opened", "_buffers", "_uses"),
        *("serial", "switches"),
    )

    def __init__(self, disk: Disk, console: Console, keyboard: Keyboard, printer: Printer) -> None:
        self.disk = disk
        self.console = console
        self.keyboard = keyboard
        self.printer = printer
        self.sharing = Sharing()
        self.opened: dict[int, File] = {}
        self._buffers: dict[int, bytearray] = {}
        self._uses = 0
        #: The serial cards by name.
        self.serial: dict[str, SerialCard] = {}
        self.switches = Switches()
        disk.before_looking = self._drop_old_texts

    def _drop_old_texts(self) -> None:
        for file in self.opened.values():
            if isinstance(file, OutputFile):
                file.drop_old_text()

    @property
    def changes(self) -> int:
        """A count that rises with every effect on, or read from, the host's files."""
        cards = sum(card.changes for card in self.serial.values())
        return self._uses + self.disk.changes + self.printer.changes + cards

    def buffer(self, number: int) -> bytearray:
        """The record buffer of a file number. It may grow, but is never replaced."""
        return self._buffers.setdefault(number, bytearray(DEFAULT_RECORD_LENGTH))

    @compilable
    def get(self, number: int, direction: int = 0, if_closed: int = Error.BAD_FILE_NUMBER) -> File:
        """The file that is open under a number, which must allow READ or WRITE if that is given."""
        file = self.opened.get(number)
        if file is None:
            raise BasicError(if_closed if number else Error.BAD_FILE_NUMBER)
        if direction & ~file.directions:
            raise BasicError(Error.BAD_FILE_MODE)
        self._uses += file.lasting
        return file

    def open(self, number: int, name: bytes, request: OpenRequest) -> None:
        if request.mode is OpenMode.RANDOM and request.record_length > self.switches.record_length:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL, "the record is longer than /S: allows")
        if not 0 < number <= self.switches.files:
            raise BasicError(Error.BAD_FILE_NUMBER)
        if number in self.opened:
            raise BasicError(Error.FILE_ALREADY_OPEN)
        if device_in(name):
            self.opened[number] = self._open_device(name, request, number)
            return
        writes = request.mode is not OpenMode.INPUT and request.access != READ
        path = self.disk.locate(name, new=request.mode is OpenMode.OUTPUT, to_change=writes)
        if request.mode is OpenMode.APPEND:
            self.disk.require_closed(path)
        for file in self.opened.values():
            if file.path == path and request.mode is OpenMode.INPUT:
                file.flush()
        self.opened[number] = self._open_shared(number, path, request)
        self.disk.in_use.append(path)

    def _open_shared(self, number: int, path: Path, request: OpenRequest) -> File:
        """Open with the access asked for. A random file that names none takes the most it can."""
        if request.access:
            choices = [request.access]
        elif request.mode is OpenMode.RANDOM:
            choices = [READ | WRITE, WRITE, READ]
        else:
            choices = [READ if request.mode is OpenMode.INPUT else WRITE]
        failure = None
        for access in choices:
            if self.sharing.allows(path, access, request.denied):
                try:
                    file = self._open_disk(number, path, request, access)
                except BasicError as error:
                    failure = error
                else:
                    self.sharing.join(file, access, request.denied)
                    return file
        raise failure or BasicError(Error.PERMISSION_DENIED)

    def _open_disk(self, number: int, path: Path, request: OpenRequest, access: int) -> File:
        if request.mode is OpenMode.INPUT:
            return open_input(path, self.console.display.codepage)
        if request.mode is OpenMode.APPEND and request.access == WRITE:
            raise BasicError(Error.PATH_FILE_ACCESS_ERROR, "APPEND must read, to find the end")
        if request.mode is not OpenMode.RANDOM:
            return OutputFile(path, request.mode is OpenMode.APPEND, self.console.display.codepage)
        buffer = self.buffer(number)
        file = RandomFile(path, access, number, buffer, request.record_length, self.sharing)
        buffer[:] = bytes(max(len(buffer), request.record_length))
        return file

    def _open_device(self, name: bytes, request: OpenRequest, number: int = 0) -> File:
        device, mode = device_in(name) or "", request.mode
        if mode not in _DEVICES.get(device, OpenMode):
            raise BasicError(Error.BAD_FILE_MODE)
        self._uses += 1
        match device:
            case "SCRN:":
                return ports.ScreenFile(self.console)
            case _ if device == "KYBD:" or (device, mode) == ("CON", OpenMode.INPUT):
                return ports.KeyboardFile(self.keyboard)
            case "CONS:" | "CON":
                return ports.ConsoleFile(self.console)
            case "LPT1:" | "LPT1" | "PRN":
                return ports.PrinterFile(self.printer, random=mode is OpenMode.RANDOM)
            case "NUL":
                return ports.NullFile()
            case "COM1:" | "COM2:" | "COM1" | "COM2" | "AUX":
                port = "COM1" if device == "AUX" else device[:4]
                return self._open_serial(port, name.partition(b":")[2], number, request)
        raise BasicError(Error.DEVICE_UNAVAILABLE, f"there is no device {device}")

    def _open_serial(self, port: str, options: bytes, number: int, request: OpenRequest) -> File:
        size = self.switches.serial_buffer
        if port not in self.serial or not size:
            cure = f"--serial {port}=DEVICE adds it" if size else "/C:0 turns it off"
            raise BasicError(Error.DEVICE_UNAVAILABLE, f"there is no serial port {port}: ({cure})")
        card, settings = self.serial[port], parse_settings(options)
        card.open(settings, size)
        buffer, progress = self.buffer(number), self.keyboard.progress
        return SerialFile(card, settings.flags, number, buffer, request, progress)

    def close(self, number: int) -> None:
        """Close a file, if one is open under this number."""
        if file := self.opened.pop(number, None):
            self._uses += 1
            if file.path:
                self.disk.in_use.remove(file.path)
            self.sharing.leave(file)
            file.close()

    def close_all(self) -> None:
        """Close every file, and only then raise any error."""
        if self.opened:
            try:
                self.close(min(self.opened))
            finally:
                self.close_all()

    def flush(self) -> None:
        """Hand all that is written to the host, and leave the files open."""
        with ExitStack() as stack:
            stack.callback(self.printer.flush)
            for file in self.opened.values():
                stack.callback(file.flush)

    @contextmanager
    def output_to(self, name: bytes, default_extension: bytes = b"BAS") -> Iterator[Output]:
        """A device or a text file to list to. A file appears whole at the end, or not at all."""
        if device_in(name):
            with closing(self._open_device(name, OpenRequest(OpenMode.OUTPUT))) as file:
                yield file
        else:
            draft = DraftFile()
            yield draft
            self.disk.write(name, bytes(draft.text + END_MARK), default_extension)

    def write_whole(self, name: bytes, data: bytes, ending: bytes = b"") -> None:
        """To a device, or to a file, which also gets the `ending`."""
        if device_in(name):
            with self.output_to(name) as output:
                output.write(data)
        else:
            self.disk.write(name, data + ending)

    def save(self) -> object:
        """What can change while `changes` stands still."""
        buffers = {number: bytes(buffer) for number, buffer in self._buffers.items()}
        return buffers, {file: file.width for file in self.opened.values()}

    def restore(self, state: Any) -> None:
        buffers, widths = state
        for number, data in buffers.items():
            self._buffers[number][: len(data)] = data
        for file, width in widths.items():
            file.width = width
