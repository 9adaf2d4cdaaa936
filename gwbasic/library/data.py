"""Data in the program."""

from gwbasic.compiler.compiler import Compiler
from gwbasic.compiler.registry import statement_builder
from gwbasic.compiler.tree import (
    Action,
    Formula,
    in_turn,
    integer,
    of_kind,
)
from gwbasic.program.declarations import Effect, Flow
from gwbasic.syntax.nodes import Clause, Fault, LineNumber

_ITEM = """
index = data.next + place
if index < len(data.found) and data.found[index].kinds & bit:
    return data.found[index].%s
return data.scan(index, kind)
"""


@statement_builder("data", "DATA item, ...", flow=Flow.NEXT | Flow.PASSIVE, cost=0.65)
def data(compiler: Compiler, node: Clause) -> Action:
    """Holds numbers and strings for READ. A string with a comma or a colon needs quotes."""
    return in_turn()


@statement_builder("read", "READ variable, ...", effects=Effect.SETS, cost=3)
def read(compiler: Compiler, node: Clause) -> Action:
    """Assigns the next items of the program's DATA statements."""
    reader, lines, items = compiler.machine.data, list[str](), {}
    for place, target in enumerate(node.args[0]):
        kind = compiler.kind_of(target)
        body = _ITEM % kind.name.lower()
        value = of_kind(kind, Formula(body, data=reader, place=place, kind=kind, bit=1 << kind))
        address = Formula("return data.found[data.next + place].address", data=reader, place=place)
        items[f"item{place}"] = compiler.store(target, value, integer(address))
        lines += f"{{item{place}}}", "if data.fault is not None: raise data.take_fault()"
    return Formula("\n".join((*lines, f"data.next += {len(items)}")), data=reader, **items)


@statement_builder("restore", "RESTORE [line]", flow=Flow.NEXT | Flow.MENTION, cost=0.55)
def restore(compiler: Compiler, node: Clause) -> Action:
    """Makes READ start again, at the first DATA or at that line."""
    reader, line = compiler.machine.data, node.args[0]
    # GW-BASIC takes anything that is not a number for line 0.
    start = compiler.jump(LineNumber(0, 0) if isinstance(line, Fault) else line)
    if line and not start.is_constant:
        return in_turn(start)
    first = reader.first_from(start.operand) if line else 0
    return Formula("data.next = data.restored = first", data=reader, first=first)
