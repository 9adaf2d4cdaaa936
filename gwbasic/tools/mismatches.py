"""Finds each Type mismatch that a statement cannot avoid, by building its typed tree."""

from collections.abc import Iterator
from functools import cache
from string import ascii_uppercase

from gwbasic.compiler.compiler import Compiler, TypedStatement
from gwbasic.errors import Error, message
from gwbasic.program.layout import FIRST, Layout, Statement
from gwbasic.program.memo import per_statement
from gwbasic.program.mentions import Signs, letter_signs, mentions
from gwbasic.runtime.machine import Machine
from gwbasic.session.session import Session
from gwbasic.syntax import nodes

#: Where in the line's tokenised bytes, and the message.
Mismatch = tuple[int, int, str]
_CURES = "; is a $, STR$ or VAL missing?"


def type_mismatches(layout: Layout) -> Iterator[tuple[int, Mismatch]]:
    """With the pc of each.

    Which DEFSTR has run by then is not known, so a statement must be wrong by those above it, by
    all of them, and by each that gives one of its letters another type.
    """
    given = Signs(layout.stored).given
    strings = [
        {c for c, signs in given.items() if test(s == "$" for s in signs)} for test in (any, all)
    ]
    suppositions = set(map(_signs, strings))
    definitions: dict[str, list[nodes.DefFn]] = {}
    for statement in layout.definitions:
        if isinstance(node := statement.node, nodes.DefFn):
            definitions.setdefault(node.function.text, []).append(node)
    so_far: set[str] = set()
    signs = _signs(so_far)
    for pc, statement in enumerate(layout.stored, FIRST):
        if changed := letter_signs(statement):
            so_far = so_far - changed.keys() | {c for c, sign in changed.items() if sign == "$"}
            signs = _signs(so_far)
        called = (m.name.text for m in mentions(statement) if m.is_function) if definitions else ()
        known = tuple(found[0] for name in called if len(found := definitions.get(name, [])) == 1)
        found_here = _mismatches(statement, signs, known)
        if found_here and all(_mismatches(statement, other, known) for other in suppositions):
            yield from ((pc, mismatch) for mismatch in found_here)


def _signs(strings: set[str]) -> str:
    return "".join("$" if letter in strings else "!" for letter in ascii_uppercase)


@cache
def _machine() -> Machine:
    return Session(engine="tree").machine


@per_statement
def _mismatches(
    statement: Statement, signs: str, definitions: tuple[nodes.DefFn, ...]
) -> list[Mismatch]:
    root, mistake = statement.parsed
    if mistake:
        return []
    machine = _machine()
    machine.program.replace([statement.line])
    machine.clear()
    machine.variables.signs = signs
    compiler = Compiler(machine, FIRST + statement.line.pieces.index(statement.piece))
    compiler.allocate = lambda variable: None
    action = compiler.statement(root)
    # A run types a function's body and arguments only when it calls the function.
    parameters = {node.function.text: node.parameters for node in definitions}
    for node in nodes.walk(root):
        if isinstance(node, nodes.DefFn):
            compiler.as_kind(node.body, compiler.kind_of(node.function))
        elif isinstance(node, nodes.UserCall):
            names = parameters.get(node.function.text, ())
            for name, value in zip(names, node.arguments, strict=False):
                compiler.as_kind(value, compiler.kind_of(name))
    faults = TypedStatement(action, compiler.expressions, []).faults()
    # Where a call has too few arguments, the kinds of the others mean nothing.
    if any(fail.error == Error.SYNTAX_ERROR for fail, _ in faults):
        return []
    faults = [(fail, source) for fail, source in faults if fail.error == Error.TYPE_MISMATCH]
    found: dict[int, Mismatch] = {}
    # One that is the statement's own, as of a FOR with a string, is the cause of the others.
    for fail, source in [fault for fault in faults if fault[1] is None] or faults:
        start, end = statement.span_of(source)
        text = ": ".join(filter(None, (message(fail.error), fail.detail))) + _CURES * bool(source)
        # One mismatch leaves a value of the wrong kind for what is around it.
        if not any(start <= inner < end for inner in found):
            found[start] = start, end, text
    return list(found.values())
