"""Finds typing mistakes in a listing without running it."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cache

from gwbasic.errors import Error, message
from gwbasic.program.advice import advise
from gwbasic.program.declarations import FUNCTIONS, Effect, Flow
from gwbasic.program.effects import any_has
from gwbasic.program.flow import flow_of, reachable, references
from gwbasic.program.layout import FIRST, LOOPS, Layout, Statement
from gwbasic.program.memo import per_statement
from gwbasic.program.mentions import Role, mentions
from gwbasic.syntax import nodes
from gwbasic.syntax.lines import Line
from gwbasic.tools.findings import Finding
from gwbasic.tools.mismatches import type_mismatches
from gwbasic.tools.unset import unset_variables

_UNPAIRED = {
    one: Error[f"{one}_WITHOUT_{other}"]
    for ends in LOOPS.items()
    for one, other in (ends, ends[::-1])
}


def check_program(layout: Layout, is_whole: bool = True) -> list[Finding]:
    """Unless it `is_whole`, only each statement by itself is looked at."""
    reached = reachable(layout) if is_whole else range(layout.end)
    # Lines and variables may then come from another file.
    is_alone = not any_has(layout.stored, Effect.MERGES)
    findings, numbers = [], sorted(layout.starts)

    @cache
    def called() -> set[str]:
        found = (m for s in layout.stored for m in mentions(s) if m.is_function)
        return {mention.name.text for mention in found if mention.role is Role.READ}

    def is_read(pc: int) -> bool:
        statement = layout.statements[pc]
        if Flow.UNREAD not in flow_of(statement):
            return pc in reached
        node = statement.node
        return pc in reached and isinstance(node, nodes.DefFn) and node.function.text in called()

    for pc, statement in enumerate(layout.stored, FIRST):
        for at, text, cure in _mistakes(statement):
            findings.append(Finding(statement.line, at, text, is_read(pc), cure))
        if not is_whole:
            continue
        if statement.head in _UNPAIRED:
            findings += (Finding(statement.line, *f, pc in reached) for f in _bad_loop(layout, pc))
        for number, at in references(statement):
            if number not in layout.starts:
                text = _undefined(numbers, number)
                findings.append(Finding(statement.line, at, text, pc in reached and is_alone))
    for pc, (start, end, text) in type_mismatches(layout):
        findings.append(Finding(layout.statements[pc].line, start, text, is_read(pc), end=end))
    if is_whole and is_alone:
        findings += [*unreached_lines(layout, set(reached)), *unset_variables(layout)]
    return findings


def repeated_lines(lines: list[Line]) -> Iterator[Finding]:
    """In a text file, a line that repeats a number silently replaces the earlier one."""
    earlier: dict[int, Line] = {}
    for line in lines:
        old = earlier.get(line.number)
        if old and old.code != line.code:
            yield Finding(line, -1, f"line {line.number} replaces the one on row {old.row}")
        earlier[line.number] = line


@per_statement
def _mistakes(statement: Statement) -> list[tuple[int, str, str]]:
    """Where each is, the message, and the word that likely belongs there."""
    node, mistake = statement.parsed
    lexemes = statement.piece.lexemes
    if mistake:
        text, at, cure = advise(statement)
        text = "; ".join(filter(None, (message(mistake.error), text)))
        return [(at if cure else mistake.at, text, cure)]
    found, error = [], message(Error.SYNTAX_ERROR)
    if isinstance(node, nodes.On) and node.jump is None:
        found.append((lexemes[-1].end, f"{error}: ON needs GOTO or GOSUB", ""))
    for function, arguments in nodes.find(nodes.Call, node):
        builtin = FUNCTIONS[function]
        if not builtin.arity[0] <= len(arguments) <= builtin.arity[1]:
            at = next(lexeme.start for lexeme in lexemes if lexeme.value == function)
            found.append((at, f"{error}: the form is {builtin.syntax}", ""))
    return found


def _undefined(numbers: list[int], number: int) -> str:
    """Most often it was a remark, which the typist left out."""
    index = bisect_right(numbers, number)
    hint = f"; the next line is {numbers[index]}" if index < len(numbers) else ""
    return f"{message(Error.UNDEFINED_LINE_NUMBER)} {number}{hint}"


def _bad_loop(layout: Layout, pc: int) -> Iterator[tuple[int, str]]:
    statement = layout.statements[pc]
    if pc not in layout.partners:
        yield statement.at, message(_UNPAIRED[statement.head])
        return
    opener = layout.statements[layout.partners[pc]]
    match opener.node, statement.node:
        case nodes.For(nodes.Name(counter)), nodes.Next(nodes.Name(named, at)):
            if counter.rstrip("%!") != named.rstrip("%!"):
                cause = f"this closes FOR {counter} of line {opener.line.number}"
                yield at, f"{message(Error.NEXT_WITHOUT_FOR)}: {cause}"


def unreached_lines(layout: Layout, reached: set[int]) -> Iterator[Finding]:
    """One finding for each run of lines."""
    run: list[Statement] = []
    for pc in range(FIRST, layout.end + 1):
        statement = layout.statements[pc]
        if pc in reached or pc == layout.end:
            if run:
                first, last = run[0].line.number, run[-1].line.number
                lines = f"line {first} is" if first == last else f"lines {first} to {last} are"
                yield Finding(run[0].line, run[0].at, f"{lines} never reached")
            run = []
        elif (
            Flow.PASSIVE not in flow_of(statement)
            and layout.starts[statement.line.number] not in reached
        ):
            run.append(statement)
