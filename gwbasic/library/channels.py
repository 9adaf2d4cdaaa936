"""Files."""

from collections.abc import Callable

from gwbasic.compiler.compiler import Compiler
from gwbasic.compiler.registry import (
    BYTE,
    FILE_NUMBER,
    STRING,
    Parameter,
    function,
    function_builder,
    ranged,
    statement,
    statement_builder,
)
from gwbasic.compiler.tree import (
    Action,
    Apply,
    Fail,
    Value,
    failing,
    simple,
)
from gwbasic.devices.computer import Devices
from gwbasic.devices.disks import dosnames
from gwbasic.devices.files import Files
from gwbasic.devices.files.base import (
    DEFAULT_RECORD_LENGTH,
    READ,
    WRITE,
    File,
    OpenMode,
    OpenRequest,
)
from gwbasic.devices.input.keyboard import Keyboard
from gwbasic.errors import BasicError, Error
from gwbasic.numbers import double
from gwbasic.numbers.kinds import Kind, wrap
from gwbasic.program.declarations import Effect
from gwbasic.runtime.machine import Machine
from gwbasic.support.marks import compilable
from gwbasic.syntax.nodes import Clause, Expression, Fault

_MODES = {mode.value: mode for mode in OpenMode}
_RIGHTS = {"READ": READ, "WRITE": WRITE}
#: The ACCESS that each mode may name; anything else is a Syntax error.
_ACCESS = {
    OpenMode.INPUT: (READ,),
    OpenMode.OUTPUT: (WRITE,),
    OpenMode.APPEND: (WRITE, READ | WRITE),
    OpenMode.RANDOM: (READ, WRITE, READ | WRITE),
}


def open_file(direction: int = 0, if_closed: int = Error.BAD_FILE_NUMBER) -> Parameter:
    """A file number, given as the File that is open under it."""

    def build(compiler: Compiler, node: Expression) -> Value:
        if isinstance(node, Clause) and node.rule == "file":
            node = node.args[0]
        if isinstance(node, Fault) and node.after is not None:
            # The file is looked up before a missing comma or bracket is noticed.
            return failing(node.error, build(compiler, node.after))
        files, number = compiler.machine.devices.files, FILE_NUMBER.build(compiler, node)
        return Value(Kind.STRING, Apply(Files.get, files, number, direction, int(if_closed)))

    return Parameter(build)


#: The name of a file or a device that is to be opened.
FILE_NAME = Parameter(
    lambda compiler, node: Value(Kind.STRING, Apply(dosnames.checked, compiler.string(node)))
)


def _rights(clause: Clause | None) -> int | None:
    return None if clause is None else sum(_RIGHTS[word] for word in clause.args)


def _new_number(compiler: Compiler, node: Expression) -> Callable[[], int]:
    get = FILE_NUMBER.build(compiler, node).get

    def checked() -> int:
        if not (number := int(get())):
            raise BasicError(Error.BAD_FILE_NUMBER)
        return number

    return checked


def _record_length(compiler: Compiler, node: Expression | None) -> Callable[[], int]:
    """The last argument of OPEN, after which any junk is an error before the file is touched."""
    default = simple(Kind.INTEGER, DEFAULT_RECORD_LENGTH)
    length = default if node is None else compiler.integer(node, 1)
    return (failing(Error.SYNTAX_ERROR, length) if compiler.junk else length).get


def _open(machine: Machine, number: int, name: bytes, request: OpenRequest) -> None:
    machine.devices.files.open(number, name, request)
    if request.mode is OpenMode.RANDOM:
        machine.variables.fields.refresh(number)


@statement_builder(
    "open",
    "OPEN name$ [FOR INPUT | OUTPUT | APPEND | RANDOM] [ACCESS rights] [SHARED | LOCK rights]"
    " AS #file [LEN=length]\nOPEN mode$, #file, name$ [, length]",
    effects=Effect.DISK,
)
def open_(compiler: Compiler, node: Clause) -> Action:
    """Opens a file, or SCRN:, KYBD:, CONS:, LPT1: or COM1:, under a number from 1 to 255.

    Rights are READ, WRITE or READ WRITE. mode$ is "I", "O", "A" or "R". Without a mode the file
    is random, with records of 128 bytes unless a length is given.
    """
    name_node, mode_clause, access_clause, lock, number_node, length_node = node.args
    name = FILE_NAME.build(compiler, name_node)
    mode = OpenMode[mode_clause.args[1]] if mode_clause else OpenMode.RANDOM
    access = _rights(access_clause)
    if access and access not in _ACCESS[mode]:
        return Fail(Error.SYNTAX_ERROR, name)
    get_name, get_number = name.get, _new_number(compiler, number_node)
    get_length = _record_length(compiler, length_node)

    def run() -> None:
        text, number = get_name(), get_number()
        _open(
            compiler.machine, number, text, OpenRequest(mode, access, _rights(lock), get_length())
        )

    return run


@statement_builder("open_short", "", effects=Effect.DISK)
def open_short(compiler: Compiler, node: Clause) -> Action:
    mode_node, number_node, name_node, length_node = node.args
    letters = compiler.string(mode_node)
    if number_node == Fault(Error.SYNTAX_ERROR):
        # There may have been no comma, so that this is a broken long form and has no mode.
        return Fail(Error.SYNTAX_ERROR, FILE_NAME.build(compiler, mode_node))
    get_letters, get_number = letters.get, _new_number(compiler, number_node)
    get_name = FILE_NAME.build(compiler, name_node).get
    get_length = _record_length(compiler, length_node)

    def run() -> None:
        if not (mode := _MODES.get(get_letters()[:1].upper())):
            raise BasicError(Error.BAD_FILE_MODE, 'the modes are "I", "O", "A" and "R"')
        _open(
            compiler.machine, get_number(), get_name(), OpenRequest(mode, None, None, get_length())
        )

    return run


@statement_builder("close", "CLOSE [#file, ...]", effects=Effect.DISK)
def close(compiler: Compiler, node: Clause) -> Action:
    """Finishes and closes these files, or all."""
    files = compiler.machine.devices.files
    if node.args[0] is None:
        return files.close_all
    numbers = [FILE_NUMBER.build(compiler, number).get for number in node.args[0]]

    def run() -> None:
        for number in numbers:
            files.close(number())

    return run


@statement("reset", "RESET", strict=True, effects=Effect.DISK)
def reset(devices: Devices) -> None:
    """Closes all files."""
    devices.files.close_all()


@function("EOF", "EOF(file)", Kind.INTEGER, BYTE, effects=Effect.FILES | Effect.WAITS)
@compilable
def eof(files: Files, number: int) -> int:
    """True at the end of a file, or after a GET beyond it. EOF(0) is about standard input."""
    return -(files.get(number).at_end() if number else _keys_have_ended(files.keyboard))


def _keys_have_ended(keyboard: Keyboard) -> bool:
    return keyboard.journal.read(keyboard.at_end, "end")


@function("LOC", "LOC(file)", Kind.INTEGER, BYTE, effects=Effect.FILES)
def loc(devices: Devices, number: int) -> int:
    """The last record of a random file that was used; else the position, in 128-byte blocks."""
    return wrap(devices.files.get(number).location())


@function("LOF", "LOF(file)", Kind.DOUBLE, BYTE, effects=Effect.FILES)
def lof(devices: Devices, number: int) -> int:
    """The length of a file in bytes."""
    return double.from_int(devices.files.get(number).length())


_NO_DRIVER = "no device takes control strings"


@statement("ioctl", "IOCTL #file, text$", open_file(), STRING, effects=Effect.FILES)
def ioctl(devices: Devices, file: File, text: bytes) -> None:
    """Sends a control string to a device driver. None takes one: Illegal function call."""
    raise BasicError(Error.ILLEGAL_FUNCTION_CALL, _NO_DRIVER)


@function_builder("IOCTL$", "IOCTL$(#file)", effects=Effect.FILES)
def ioctl_string(compiler: Compiler, file: Expression) -> Value:
    """Reads a control string from a device driver. None has one: Illegal function call."""
    found = open_file().build(compiler, file)
    return failing(Error.ILLEGAL_FUNCTION_CALL, found, kind=Kind.STRING, detail=_NO_DRIVER)


@function("ERDEV", "ERDEV", Kind.INTEGER)
def erdev(devices: Devices) -> int:
    """The code of DOS's last hardware error. There is no such hardware, so it is 0."""
    return 0


@function("ERDEV$", "ERDEV$", Kind.STRING)
def erdev_string(devices: Devices) -> bytes:
    """The device of DOS's last hardware error, which is always empty."""
    return b""


@function("EXTERR", "EXTERR(0 to 3)", Kind.INTEGER, ranged(0, 3))
def exterr(devices: Devices, part: int) -> int:
    """A part of DOS's extended error information, which is always 0."""
    return 0
