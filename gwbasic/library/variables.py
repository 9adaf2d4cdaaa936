"""Variables, arrays and user functions."""

from functools import partial
from typing import Any

from gwbasic.compiler.compiler import Compiler
from gwbasic.compiler.registry import (
    NODE,
    statement,
    statement_builder,
)
from gwbasic.compiler.tree import (
    NOTHING,
    Action,
    Apply,
    Fail,
    Formula,
    Value,
    in_turn,
    integer,
    simple,
)
from gwbasic.devices.models import Feature
from gwbasic.devices.video.modes import MOST_SHARED_MEMORY, TEXT_80
from gwbasic.errors import BasicError, Error
from gwbasic.library.conversions import unpacking_assignment
from gwbasic.library.features import where_offered
from gwbasic.numbers.conversions import HIGHEST
from gwbasic.numbers.kinds import Kind
from gwbasic.program.declarations import Effect, Flow
from gwbasic.runtime.machine import Machine
from gwbasic.runtime.places import Variable
from gwbasic.runtime.strings import MEMORY_SIZE
from gwbasic.runtime.variables import Variables
from gwbasic.syntax import nodes

_SMALLEST_STACK = 160


@statement_builder(nodes.Let, "[LET] variable = expression", cost=0.54)
def let(compiler: Compiler, node: nodes.Let) -> Action:
    """Assigns a value. A name ends in % for an integer, ! a single, # a double or $ a string."""
    return unpacking_assignment(compiler, node) or compiler.assignment(node.target, node.value)


@statement_builder("swap", "SWAP variable, variable", effects=Effect.SETS, cost=0)
def swap(compiler: Compiler, node: nodes.Clause) -> Action:
    """Exchanges two values of the same type. The second variable must have been assigned."""
    one, other = node.args
    kind = compiler.kind_of(one)
    first, second = _find(compiler, one, allocate=True), _find(compiler, other, allocate=False)
    if kind is not compiler.kind_of(other) or nodes.Fault in map(type, node.args):
        return Fail(Error.TYPE_MISMATCH, first, second)
    variables, lines = compiler.variables, ["one = {first}", "other = {second}"]
    parts: dict[str, Any] = {"first": first, "second": second, "fields": variables.fields}
    if isinstance(other, nodes.Name):
        parts["unassigned"] = partial(_unassigned, variables, compiler.scalar(other))
        lines.append("if other.offset is None: unassigned()")
    if kind is Kind.STRING:
        return Formula("\n".join((*lines, "fields.swap(one, other)")), **parts)
    # Both engines read a number best by name, from its variable or its array.
    slots = []
    for name, target in (("one", one), ("other", other)):
        if isinstance(target, nodes.Name):
            parts[f"{name}_home"], slot = compiler.scalar(target), "value"
        else:
            parts[f"{name}_home"], slot = variables.array(target.array.text), f"data[{name}]"
        slots.append(f"{name}_home.{slot}")
    return Formula("\n".join((*lines, "{0}, {1} = {1}, {0}".format(*slots))), **parts)


def _find(compiler: Compiler, target: nodes.Target, *, allocate: bool) -> Value:
    """A Place, or for a number in an array just its offset."""
    if isinstance(target, nodes.Element) and compiler.kind_of(target) is not Kind.STRING:
        return integer(compiler.element(target, "return k"))
    return compiler.place(target, allocate=allocate)


def _unassigned(variables: Variables, variable: Variable) -> None:
    variables.allocate(variable)
    raise BasicError(Error.ILLEGAL_FUNCTION_CALL, f"{variable.name} has never been assigned")


@statement_builder("dim", "DIM array(top, ...), ...", effects=Effect.NAMES, cost=0.53)
def dim(compiler: Compiler, node: nodes.Clause) -> Action:
    """Makes arrays with these highest subscripts. One that is used without DIM goes up to 10."""
    variables = compiler.variables

    def one(target: nodes.Target) -> Action:
        if not isinstance(target, nodes.Element):
            return compiler.place(target).get
        array = variables.array(target.array.text)
        tops = [compiler.integer(top, 0, HIGHEST).get for top in target.subscripts]
        return lambda: variables.dimension(array, [top() for top in tops])

    return in_turn(*map(one, node.args[0]))


@statement("erase", "ERASE array, ...", NODE, effects=Effect.NAMES | Effect.ARRAY, cost=0.53)
def erase(machine: Machine, names: tuple[nodes.Name | nodes.Fault, ...]) -> None:
    """Removes arrays, so that they can be dimensioned again."""
    for name in names:
        if isinstance(name, nodes.Fault):
            raise BasicError(name.error)
        machine.variables.erase(machine.variables.array(name.text))


@statement("option_base", "OPTION BASE 0|1", NODE)
def option_base(machine: Machine, base: nodes.Number | nodes.Fault) -> None:
    """Sets the lowest subscript of all arrays. It must come before there are any."""
    variables = machine.variables
    if base not in (nodes.Number(Kind.INTEGER, 0), nodes.Number(Kind.INTEGER, 1)):
        raise BasicError(Error.SYNTAX_ERROR)
    lowest = int(base == nodes.Number(Kind.INTEGER, 1))
    if (variables.base is not None or variables.dimensioned) and lowest != (variables.base or 0):
        raise BasicError(Error.DUPLICATE_DEFINITION)
    variables.base = lowest


def _deftype(word: str, sign: str, plural: str) -> None:
    def define(machine: Machine, ranges: tuple[nodes.Clause, ...]) -> None:
        variables = machine.variables
        for letters in ranges:
            first, last = letters.args[0], letters.args[1] or letters.args[0]
            if isinstance(last, nodes.Fault) or first.text[0] > last.text[0]:
                raise BasicError(Error.SYNTAX_ERROR)
            low, high = (ord(name.text[0]) - ord("A") for name in (first, last))
            signs = variables.signs[:low] + sign * (high + 1 - low) + variables.signs[high + 1 :]
            if signs != variables.signs:
                variables.signs = signs
                machine.code.reset()
            if len(first.text) > 1 or len(last.text) > 1:
                raise BasicError(Error.SYNTAX_ERROR)

    define.__doc__ = f"Makes names that start with these letters, and have no type sign, {plural}."
    syntax = f"{word} letter[-letter], ..."
    statement(word.lower(), syntax, NODE, effects=Effect.NAMES, sign=sign)(define)


_deftype("DEFINT", "%", "integers")
_deftype("DEFSNG", "!", "singles")
_deftype("DEFDBL", "#", "doubles")
_deftype("DEFSTR", "$", "strings")


@statement_builder(
    nodes.DefFn, "DEF FNname[(parameter, ...)] = expression", flow=Flow.NEXT | Flow.UNREAD
)
def def_fn(compiler: Compiler, node: nodes.DefFn) -> Action:
    """Defines a function of one expression. A mistake in it shows only when it is called."""
    if compiler.pc > compiler.layout.end:
        return Fail(Error.ILLEGAL_DIRECT)
    variables = compiler.variables
    function = variables.function(node.function.text)

    def define() -> None:
        variables.allocate(variables.scalar("FN" + function.name))
        function.definition = node
        for parameter in node.parameters:
            if isinstance(parameter, nodes.Fault):
                raise BasicError(Error.SYNTAX_ERROR)
            variables.allocate(compiler.scalar(parameter))

    return define


@statement_builder("clear", "CLEAR [, [memory] [, [stack] [, video memory]]]", effects=Effect.DISK)
def clear(compiler: Compiler, node: nodes.Clause) -> Action:
    """Forgets all variables, loops and traps, and closes all files. It can set memory sizes.

    Video memory is for a Tandy or a PCjr, where SCREEN 5 and 6 take 32768 bytes a page.
    """
    (ignored, sizes), last = node.args, compiler.layout.statements[compiler.pc].piece.lexemes[-1]
    first = simple(Kind.INTEGER, 0) if ignored is None else compiler.integer(ignored, 0, HIGHEST)
    memory, stack = (
        simple(Kind.SINGLE, None) if size is None else compiler.address(size)
        for size in (sizes.args[:2] if sizes else (None, None))
    )
    mistaken = Fail(Error.SYNTAX_ERROR, first, memory, stack)
    if compiler.junk or (sizes and sizes.args[-1] is None and last.value == ","):
        return mistaken
    video = compiler.single(sizes.args[2]) if sizes and sizes.args[2:] else NOTHING
    action = in_turn(first, Apply(_clear, compiler.machine, memory, stack, video))
    if video is NOTHING:
        return action
    return where_offered(compiler, Feature.VIDEO_MEMORY, action, mistaken)


def _clear(machine: Machine, memory: int | None, stack: int | None, video: float | None) -> None:
    if 0 in (memory, stack) or (video is not None and video < TEXT_80.page_size):
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    strings = machine.variables.strings
    memory, stack = memory or strings.memory_size, stack or strings.stack_size
    if (
        memory > MEMORY_SIZE
        or (video or 0) > MOST_SHARED_MEMORY
        or stack < _SMALLEST_STACK
        or memory - stack < machine.variables.start()
    ):
        raise BasicError(Error.OUT_OF_MEMORY)
    machine.devices.files.close_all()
    if video and (adapter := machine.devices.display.adapter).shared_memory:
        machine.devices.console.set_adapter(adapter, round(video))
    strings.memory_size, strings.stack_size = memory, stack
    machine.clear()
