"""Every builtin is declared, and its declaration is what the tools go by."""

import pytest
from basic import numbered

from gwbasic.program.declarations import FUNCTIONS, STATEMENTS, Effect
from gwbasic.program.effects import any_has, effects_of, statement_heads
from gwbasic.program.flow import successors
from gwbasic.session.session import Session
from gwbasic.syntax import keywords


def layout_of(source):
    session = Session(engine="tree")
    session.load_bytes(numbered(source), "T.BAS")
    return session.machine.program.layout


def test_every_rule_of_the_grammar_has_a_builtin():
    def plain(name):
        return getattr(name, "__name__", name).lower().replace("_", "")

    rules = {plain(rule) for rule, _ in statement_heads()}
    assert rules - set(map(plain, STATEMENTS)) == set()


def test_every_function_has_a_builtin():
    assert {*keywords.FUNCTIONS, *keywords.READINGS} - set(FUNCTIONS) == set()


@pytest.mark.parametrize(
    ("source", "effects"),
    [
        ("A=1", Effect.NONE),
        ("PRINT 1", Effect.TEXT),
        ("PRINT#1,TIMER", Effect.TEXT | Effect.FILES | Effect.CLOCK),
        ("SCREEN 0", Effect.NONE),
        ("SCREEN N", Effect.SCREEN),
        ("DEF SEG=0", Effect.NONE),
        ("DEF SEG=&HB800", Effect.SCREEN),
        ("GET 1", Effect.FILES),
        ("GET(0,0)-(1,1),A", Effect.SCREEN | Effect.ARRAY),
        ("IF 1+FRE(0) THEN", Effect.ADDRESSES),
        ('NAME "A" AS "B"', Effect.DISK),
    ],
)
def test_effects(source, effects):
    statement = layout_of(source).statements[1]
    assert effects_of(statement) == effects
    assert {effect for effect in Effect if any_has([statement], effect)} == set(effects)


@pytest.mark.parametrize(
    ("source", "following"),
    [
        ("GOTO 30", {3}),
        ("GOSUB 30", {2, 3}),
        ("ON ERROR GOTO 0", {2}),
        ("ON KEY(1) GOSUB 30", {2, 3}),
        ("RESTORE 30", {2}),
        ("RETURN", set()),
        ("FOR I=1 TO 2", {2, 3}),
    ],
)
def test_successors(source, following):
    assert set(successors(layout_of(f"{source}\nNEXT\nEND"), 1)) == following
