"""The variables and functions that a statement names, and what it does with each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from gwbasic.program.declarations import FUNCTIONS, Effect
from gwbasic.program.effects import builtin_of
from gwbasic.program.layout import Statement
from gwbasic.program.memo import per_statement
from gwbasic.syntax import nodes
from gwbasic.syntax.nodes import Name, find, walk

SIGNS = "%!#$"


class Role(Enum):
    READ = auto()
    #: It is set, or may be.
    SET = auto()
    #: As in DIM, ERASE and NEXT.
    NAMED = auto()


class Mention(NamedTuple):
    name: Name
    role: Role
    is_array: bool = False
    is_function: bool = False
    #: Of the DEF FN that it stands in.
    is_parameter: bool = False


@per_statement
def mentions(statement: Statement) -> tuple[Mention, ...]:
    """In written order. Before a mistake nothing is sure, so any name there may be set."""
    root, mistake = statement.parsed
    builtin = builtin_of(root)
    if builtin and builtin.sign:
        return ()
    effects = builtin.effects if builtin else Effect.NONE
    parts, names, elements = list(walk(root)), find(Name, root), find(nodes.Element, root)
    arrays = {element.array for element in elements}
    functions = {part.function for part in parts if isinstance(part, nodes.UserCall | nodes.DefFn)}
    inner = {name for element in elements for name in find(Name, element.subscripts)}
    outer = [name for name in names if name not in inner and name not in functions]
    parameters: list[Name] = []
    targets: list[object] = [*outer] if mistake else []
    if effects & Effect.SETS:
        # Before an equals sign, only the first is set: MID$(A$,I)=B$.
        targets += list(_alone(root))[: 1 if "=" in statement.words else None]
    for part in parts:
        if isinstance(part, nodes.Let | nodes.For | nodes.DefFn):
            targets.append(part[0])
        if isinstance(part, nodes.DefFn):
            parameters = find(Name, part.parameters)
        elif isinstance(part, nodes.Call) and FUNCTIONS[part.function].effects & Effect.SETS:
            targets += part.arguments
        elif isinstance(part, nodes.Clause) and part.rule == "common_item" and part.args[1]:
            arrays.add(part.args[0])
    if Effect.ARRAY | Effect.NAMES in effects:
        arrays.update(outer)
    elif effects & Effect.ARRAY:
        arrays.update(outer[-1:])
        targets += outer[-1:]
    are_set = {*parameters, *(t.array if isinstance(t, nodes.Element) else t for t in targets)}
    named = outer if effects & Effect.NAMES else []
    local = {name.text for name in parameters}
    return tuple(
        Mention(
            name,
            Role.SET if name in are_set else Role.NAMED if name in named else Role.READ,
            name in arrays,
            name in functions,
            name.text in local and name not in arrays | functions,
        )
        for name in names
    )


def _alone(node: object) -> Iterator[object]:
    """The variables and elements that are no part of a larger expression, nor a file's number."""
    if isinstance(node, Name | nodes.Element):
        yield node
    elif isinstance(node, nodes.Clause) and node.rule != "file":
        yield from _alone(node.args)
    elif type(node) is tuple:
        for part in node:
            yield from _alone(part)


@per_statement
def letter_signs(statement: Statement) -> dict[str, str]:
    """The letters that a DEFINT or one of its kin gives a type, and its sign."""
    builtin = builtin_of(statement.node)
    if not builtin or not builtin.sign:
        return {}
    found: list[str] = []
    for part in find(nodes.Clause, statement.node):
        if part.rule == "letters":
            ends = [ord(name.text[0]) for name in find(Name, part.args)]
            found += map(chr, range(ends[0], ends[-1] + 1)) if ends else ()
    return dict.fromkeys(found, builtin.sign)


class Signs:
    """The types that a program's DEFINT and its kin give to names without a sign."""

    def __init__(self, statements: Iterable[Statement]) -> None:
        #: By first letter, in the order of the text.
        self.given: dict[str, list[str]] = defaultdict(list)
        for statement in statements:
            for letter, sign in letter_signs(statement).items():
                self.given[letter].append(sign)

    def possible(self, text: str) -> list[str]:
        """Each full name that a name may stand for. The last is the likeliest."""
        if text[-1] in SIGNS:
            return [text]
        return [text + sign for sign in ("!", *self.given.get(text[0], ()))]

    def full_name(self, text: str) -> str:
        return self.possible(text)[-1]
