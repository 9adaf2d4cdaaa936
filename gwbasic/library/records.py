"""Random files."""

from collections.abc import Callable

from gwbasic.compiler.compiler import Compiler
from gwbasic.compiler.registry import BYTE, STRING, statement, statement_builder
from gwbasic.compiler.tree import (
    Action,
    Apply,
    Fail,
    Value,
    in_turn,
    integer,
)
from gwbasic.devices.files.base import BufferedFile, File
from gwbasic.devices.files.records import LAST_RECORD
from gwbasic.errors import BasicError, Error
from gwbasic.library.channels import open_file
from gwbasic.library.graphics_points import point
from gwbasic.library.reading import STRING_PLACE
from gwbasic.numbers.kinds import Kind
from gwbasic.program.declarations import Effect
from gwbasic.runtime.fields import Fields
from gwbasic.runtime.places import Place
from gwbasic.runtime.variables import Variables
from gwbasic.support.marks import compilable
from gwbasic.syntax.nodes import Clause, Expression, Fault, Number


@compilable
def _random(file: File) -> BufferedFile:
    if not isinstance(file, BufferedFile):
        raise BasicError(Error.BAD_FILE_MODE, "this is not a random file")
    return file


@compilable
def _record(number: float) -> int:
    # A fraction is dropped here, not rounded.
    if not 1 <= number < LAST_RECORD + 1:
        raise BasicError(Error.BAD_RECORD_NUMBER)
    return int(number)


def _record_number(compiler: Compiler, node: Expression) -> Value:
    return integer(Apply(_record, compiler.single(node)), LAST_RECORD)


@statement_builder(
    "field",
    "FIELD #file, length AS variable$, ...",
    effects=Effect.FILES | Effect.SETS | Effect.ADDRESSES,
)
def field(compiler: Compiler, node: Clause) -> Action:
    """Lays string variables over a random file's record, one after another."""
    cursor, fields = _Cursor(), compiler.variables.fields
    begin = Apply(_begin, cursor, open_file().build(compiler, node.args[0]))
    parts = [
        (BYTE.build(compiler, part.args[0]), STRING_PLACE.build(compiler, part.args[1]))
        for part in node.args[1] or ()
    ]
    return in_turn(begin, *(Apply(_lay, fields, cursor, *part) for part in parts))


class _Cursor:
    """The file of one FIELD statement, and where its next variable goes."""

    __slots__ = ("file", "start")
    file: BufferedFile
    start: int


@compilable
def _begin(cursor: _Cursor, file: File) -> None:
    cursor.file, cursor.start = _random(file), 0


@compilable
def _lay(fields: Fields, cursor: _Cursor, length: int, place: Place) -> None:
    file = cursor.file
    if cursor.start + length > file.record_length:
        raise BasicError(Error.FIELD_OVERFLOW, f"a record has {file.record_length} bytes")
    fields.bind(place, file.number, file.buffer, cursor.start, length)
    cursor.start += length


def _transfer(
    compiler: Compiler, node: Clause, move: Callable[[Fields, BufferedFile, int], None]
) -> Action:
    if [x.value for x in compiler.layout.statements[compiler.pc].piece.lexemes[1:2]] == ["("]:
        # A bracket starts a point, never a file number.
        return point(compiler, Clause("point", (Fault(Error.SYNTAX_ERROR, node.args[0]),) * 2))
    file = open_file(if_closed=Error.BAD_FILE_MODE).build(compiler, node.args[0])
    random = Value(Kind.STRING, Apply(_random, file))
    if node.args[1] is None and compiler.junk:
        return Fail(Error.SYNTAX_ERROR, random)
    record = 0 if node.args[1] is None else _record_number(compiler, node.args[1])
    return Apply(move, compiler.variables.fields, random, record)


@compilable
def _get(fields: Fields, file: BufferedFile, record: int) -> None:
    file.get(record)
    fields.refresh(file.number)


@compilable
def _put(fields: Fields, file: BufferedFile, record: int) -> None:
    file.put(record)


@statement_builder("get_record", "GET #file [, record]", effects=Effect.FILES)
def get_record(compiler: Compiler, node: Clause) -> Action:
    """Reads a record, or the next one, into the variables of FIELD; from a port, so many bytes."""
    # Only a port makes it wait. To declare that would keep GET 1,RND*N from native code.
    compiler.may_wait |= bool(compiler.machine.devices.files.serial)
    return _transfer(compiler, node, _get)


@statement_builder("put_record", "PUT #file [, record]", effects=Effect.FILES)
def put_record(compiler: Compiler, node: Clause) -> Action:
    """Writes the variables of FIELD as a record, or as the next one; to a port, so many bytes."""
    return _transfer(compiler, node, _put)


@statement("lset", "LSET variable$ = text$", STRING_PLACE, STRING, effects=Effect.SETS, cost=0.26)
@compilable
def lset(variables: Variables, place: Place, text: bytes) -> None:
    """Fills a string without changing its length or its FIELD, with any spaces on the right."""
    if length := len(place.text()):
        variables.overwrite(place, text[:length].ljust(length))


@statement("rset", "RSET variable$ = text$", STRING_PLACE, STRING, effects=Effect.SETS, cost=0.26)
@compilable
def rset(variables: Variables, place: Place, text: bytes) -> None:
    """As LSET, with the spaces on the left."""
    lset(variables, place, text.rjust(len(place.text())))


def _locking(
    compiler: Compiler, node: Clause, change: Callable[[File, range | None], None]
) -> Action:
    file = open_file().build(compiler, node.args[0])
    bounds = node.args[1].args if node.args[1] else ()
    if compiler.junk and len(bounds) < 2:
        return Fail(Error.SYNTAX_ERROR, file)
    getters = [_record_number(compiler, end or Number(Kind.INTEGER, 1)).get for end in bounds]

    def run() -> None:
        found, records = file.get(), [get() for get in getters]
        if records and records[0] > records[-1]:
            raise BasicError(Error.BAD_RECORD_NUMBER)
        if found.path:
            change(found, found.span(records[0], records[-1]) if records else None)

    return run


@statement_builder("lock", "LOCK #file [, record | [first] TO last]", effects=Effect.FILES)
def lock(compiler: Compiler, node: Clause) -> Action:
    """Denies records, or the whole file, to the other numbers under which it is open."""
    return _locking(compiler, node, compiler.machine.devices.files.sharing.lock)


@statement_builder("unlock", "UNLOCK #file [, record | [first] TO last]", effects=Effect.FILES)
def unlock(compiler: Compiler, node: Clause) -> Action:
    """Lifts a LOCK of exactly the same records."""
    return _locking(compiler, node, compiler.machine.devices.files.sharing.unlock)
