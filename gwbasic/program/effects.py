"""The declared effects of a statement, and of a whole program."""

from collections.abc import Iterable
from functools import cache

from gwbasic.program.declarations import FUNCTIONS, STATEMENTS, Builtin, Effect
from gwbasic.program.layout import Layout, Statement
from gwbasic.syntax import nodes
from gwbasic.syntax.grammar import END, grammar


def builtin_of(node: object) -> Builtin | None:
    """The declaration of a statement or a call."""
    if isinstance(node, nodes.Trailing):
        node = node.statement
    if isinstance(node, nodes.Call):
        return FUNCTIONS[node.function]
    return STATEMENTS.get(nodes.rule_of(node) or type(node))


def effects_of(statement: Statement) -> Effect:
    """Those of the statement itself, and of the built-in functions that it calls."""
    root = statement.node
    root = root.statement if isinstance(root, nodes.Trailing) else root
    effects = Effect.NONE
    for node in (root, *nodes.find(nodes.Call, root)):
        if builtin := builtin_of(node):
            more, applies = builtin.sometimes
            effects |= builtin.effects | (more if more and applies(node) else Effect.NONE)
    return effects


def any_has(statements: Iterable[Statement], effects: Effect) -> bool:
    """Parsing is slow, so only statements with a word that may bring one of these are parsed."""
    words = _words_with(effects)
    return any(
        not words.isdisjoint(statement.words) and effects_of(statement) & effects
        for statement in statements
    )


def may_wait(layout: Layout, pc: int) -> bool:
    """Whether a statement may have to wait. With pc 0, the body of any DEF FN."""
    statements = layout.statements[pc : pc + 1]
    if not pc or "FN" in statements[0].words:
        statements += layout.definitions
    return any_has(statements, Effect.WAITS)


@cache
def statement_heads() -> set[tuple[str, str]]:
    """Each statement's rule in the grammar, with each word that it may start with."""
    ends = (state[END][1] for state in grammar().table.values() if END in state)
    rules = (rule for rule in ends if rule.origin.name == "statement")
    return {(str(rule.alias), grammar().words.get(rule.expansion[0].name, "")) for rule in rules}


@cache
def _words_with(effects: Effect) -> frozenset[str]:
    heads = [(word, STATEMENTS[rule]) for rule, word in statement_heads() if rule in STATEMENTS]
    builtins = (*heads, *FUNCTIONS.items())
    return frozenset(word for word, b in builtins if (b.effects | b.sometimes[0]) & effects)
