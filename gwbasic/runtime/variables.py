"""Variables by name, and the room that they take in GW-BASIC's 64 KB."""

from collections.abc import Callable, Iterator
from typing import Any, Final, final

from gwbasic.errors import BasicError, Error
from gwbasic.numbers.kinds import Kind
from gwbasic.runtime.arrays import Array, header_size
from gwbasic.runtime.fields import Fields
from gwbasic.runtime.places import KINDS, Item, Place, Variable
from gwbasic.runtime.strings import END, StringSpace
from gwbasic.support.marks import compilable
from gwbasic.syntax.nodes import DefFn

_DEFAULT_SIGNS = "!" * 26
_UNDIMENSIONED_TOP = 10


@final
class UserFunction:
    """What DEF FN has made of a name."""

    __slots__ = ("name", "definition")

    def __init__(self, name: str) -> None:
        self.name = name
        self.definition: DefFn | None = None


@final
class Variables:
    """The object for a name lasts as long as this does, so that code can hold on to it."""

    __slots__ = (
        "start",
        "strings",
        "fields",
        "scalars",
        "arrays",
        "functions",
        "dimensioned",
        "signs",
        "base",
        "scalar_bytes",
        "array_bytes",
    )

    def __init__(self, start: Callable[[], int]) -> None:
        #: The address at which variables begin, just after the program.
        self.start = start
        self.strings: Final[StringSpace] = StringSpace(self.end, self.string_places)
        self.fields: Final[Fields] = Fields()
        self.scalars: dict[str, Variable] = {}
        self.arrays: dict[str, Array] = {}
        self.functions: dict[str, UserFunction] = {}
        #: The arrays that exist, in the order in which they lie in memory.
        self.dimensioned: list[Array] = []
        self.clear()

    def clear(self) -> None:
        for variable in self.scalars.values():
            variable.clear()
        for function in self.functions.values():
            function.definition = None
        while self.dimensioned:
            self.dimensioned.pop().shape(0, ())
        #: The type sign of names that start with each letter.
        self.signs = _DEFAULT_SIGNS
        #: None until OPTION BASE is given.
        self.base: int | None = None
        self.scalar_bytes = self.array_bytes = 0
        self.strings.clear()
        self.fields.clear()

    def end(self) -> int:
        return self.start() + self.scalar_bytes + self.array_bytes

    def full_name(self, name: str) -> str:
        return name if name[-1] in KINDS else name + self.signs[ord(name[0]) - ord("A")]

    def scalar(self, name: str) -> Variable:
        name = self.full_name(name)
        if name not in self.scalars:
            self.scalars[name] = Variable(name)
        return self.scalars[name]

    def function(self, name: str) -> UserFunction:
        name = self.full_name(name)
        return self.functions.setdefault(name, UserFunction(name))

    def allocated(self) -> list[Variable]:
        """The variables that have room, in the order in which they lie in memory."""
        found = (variable for variable in self.scalars.values() if variable.offset is not None)
        return sorted(found, key=lambda variable: variable.offset or 0)

    def assigned(self) -> list[Variable]:
        """The variables that have been given a value, less the names of functions."""
        return [v for v in self.allocated() if not v.name.startswith("FN")]

    def allocate(self, variable: Variable) -> None:
        """Give a variable its room. A function's name, kept with FN before it, takes some too."""
        if variable.offset is None:
            header = header_size(variable.name.removeprefix("FN"))
            self.strings.make_room(header + variable.kind, Error.OUT_OF_MEMORY)
            variable.offset = self.scalar_bytes + header
            self.scalar_bytes += header + variable.kind

    def array(self, name: str) -> Array:
        name = self.full_name(name)
        if name not in self.arrays:
            self.arrays[name] = Array(name, KINDS[name[-1]])
        return self.arrays[name]

    def dimension(self, array: Array, tops: list[int]) -> None:
        if array.sizes:
            raise BasicError(Error.DUPLICATE_DEFINITION, f"there is already {array.dimensions}")
        base = self.base or 0
        if min(tops) < base:
            raise BasicError(Error.SUBSCRIPT_OUT_OF_RANGE)
        sizes = tuple(top + 1 - base for top in tops)
        self.strings.make_room(array.memory_size(sizes), Error.OUT_OF_MEMORY)
        array.shape(base, sizes)
        self.add_array(array)

    def add_array(self, array: Array) -> None:
        self.strings.safe_floor = END
        self.dimensioned.append(array)
        self.array_bytes += array.size

    def erase(self, array: Array) -> None:
        if not array.sizes:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL, f"there is no array {array.name}")
        self.dimensioned.remove(array)
        self.array_bytes -= array.size
        self.fields.forget(array)
        array.shape(0, ())

    def offset(self, array: Array, subscripts: list[int]) -> int:
        """Where an element is. An array that is used before any DIM gets subscripts up to 10."""
        if not array.sizes:
            self.dimension(array, [_UNDIMENSIONED_TOP] * len(subscripts))
        return array.offset(subscripts)

    def assign(self, place: Place, value: Any) -> None:
        """Store a value that is of the place's own kind."""
        if place.kind is Kind.STRING:
            self.strings.assign(place, value)
        else:
            place.put(value)

    @compilable
    def overwrite(self, place: Place, text: bytes) -> None:
        """Change a string where it lies, keeping its length, as LSET and MID$ do."""
        address = place.address
        if address >= END:
            self.fields.overwrite(address, text)
        elif self.strings.holds(address):
            place.store(text, address)
        else:
            self.strings.assign(place, text)

    def string_places(self) -> Iterator[Place]:
        yield from (v for v in self.scalars.values() if v.kind is Kind.STRING)
        for array in self.dimensioned:
            if array.kind is Kind.STRING:
                yield from (Item(array, i) for i, text in enumerate(array.data) if text)

    def save(self) -> object:
        return (
            [(v, v.value, v.offset, v.address) for v in self.scalars.values()],
            [(array, array.save()) for array in self.dimensioned],
            (
                [(f, f.definition) for f in self.functions.values()],
                self.signs,
                self.base,
                self.scalar_bytes,
            ),
            (self.strings.save(), self.fields.save()),
        )

    def restore(self, state: Any) -> None:
        scalars, arrays, rest, (strings, fields) = state
        self.clear()
        for variable, value, offset, address in scalars:
            variable.value, variable.offset, variable.address = value, offset, address
        for array, contents in arrays:
            array.restore(contents)
            self.add_array(array)
        functions, self.signs, self.base, self.scalar_bytes = rest
        for function, definition in functions:
            function.definition = definition
        self.strings.restore(strings)
        self.fields.restore(fields)
