"""Writes LLVM IR as text, which is many times quicker than building it from objects."""

import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

INT, FLOAT, BOOL, BYTE, SHORT, POINTER, VOID = "i64", "double", "i1", "i8", "i16", "ptr", "void"

_TYPES = {float: FLOAT, float | None: FLOAT, bool: BOOL, None: VOID}
_INT_OPERATIONS = {
    **{"+": "add", "-": "sub", "*": "mul", "/": "sdiv", "%": "srem"},
    **{"&": "and", "|": "or", "^": "xor", "<<": "shl", ">>": "ashr"},
    **{"==": "icmp eq", "!=": "icmp ne", "<": "icmp slt", "<=": "icmp sle"},
    **{">": "icmp sgt", ">=": "icmp sge", "below": "icmp ult"},
}
_FLOAT_OPERATIONS = {
    **{"+": "fadd", "-": "fsub", "*": "fmul", "/": "fdiv"},
    **{"==": "fcmp oeq", "!=": "fcmp une", "<": "fcmp olt", "<=": "fcmp ole"},
    **{">": "fcmp ogt", ">=": "fcmp oge"},
}
#: What a kernel function returns in place of raising. Neither is a BASIC value.
FAILURES = {INT: -(1 << 63), FLOAT: float("nan")}


class Term(NamedTuple):
    """A register or a constant."""

    type: str
    text: str

    def __str__(self) -> str:
        return f"{self.type} {self.text}"


Operand = Term | int | float
Routine = Callable[..., Any]


def term(operand: Operand) -> Term:
    if isinstance(operand, Term):
        return operand
    if isinstance(operand, bool):
        return Term(BOOL, str(operand).lower())
    if isinstance(operand, int):
        return Term(INT, f"{operand:d}")
    return Term(FLOAT, "0x" + struct.pack(">d", operand).hex())


def symbol(routine: Routine) -> str:
    """A function's name in object code."""
    return getattr(routine, "symbol", None) or f"{routine.__module__}.{routine.__name__}"


def signature(routine: Routine) -> tuple[dict[str, str], str]:
    """The types of a function's parameters and of its result. Addresses are integers."""
    types = {name: _TYPES.get(hint, INT) for name, hint in routine.__annotations__.items()}
    result = types.pop("return")
    return types, result


class Function:
    """The body of one function, written from top to bottom."""

    def __init__(self) -> None:
        #: The functions that it calls.
        self.callees: dict[Routine, None] = {}
        self.lines: list[str] = []
        self._variables: list[str] = []
        self._count = 0

    def text(self, name: str, result: str, parameters: list[Term], linkage: str = "") -> str:
        head = f"define {linkage} {result} @{name}({', '.join(map(str, parameters))}) nounwind"
        return "\n".join((head + " {", *self._variables, *self.lines, "}\n"))

    def label(self) -> str:
        self._count += 1
        return f"b{self._count}"

    def emit(self, type: str, instruction: str) -> Term:
        self._count += 1
        self.lines.append(f"%v{self._count} = {instruction}")
        return Term(type, f"%v{self._count}")

    def variable(self, type: str) -> Term:
        """Room for a value that changes. LLVM turns it into a register."""
        self._count += 1
        self._variables.append(f"%v{self._count} = alloca {type}")
        return Term(POINTER, f"%v{self._count}")

    def cast(self, operation: str, value: Operand, type: str) -> Term:
        return self.emit(type, f"{operation} {term(value)} to {type}")

    def convert(self, value: Operand, type: str) -> Term:
        """As Python's bool(), int() or float()."""
        if not isinstance(value, Term):
            return term({BOOL: bool, INT: int, FLOAT: float}[type](value))
        if value.type == type:
            return value
        if type == BOOL:
            return self.op(value, "!=", 0)
        if value.type == BOOL:
            return self.convert(self.cast("zext", value, INT), type)
        return self.cast("sitofp" if type == FLOAT else "fptosi", value, type)

    def op(self, left: Operand, operator: str, right: Operand) -> Term:
        """Integer division rounds towards zero, and `below` compares without sign."""
        a, b = self._alike(left, right)
        operation = (_FLOAT_OPERATIONS if a.type == FLOAT else _INT_OPERATIONS)[operator]
        return self.emit(BOOL if "cmp" in operation else a.type, f"{operation} {a}, {b.text}")

    def select(self, test: Term, chosen: Operand, other: Operand) -> Term:
        a, b = self._alike(chosen, other)
        return self.emit(a.type, f"select {test}, {a}, {b}")

    def _alike(self, left: Operand, right: Operand) -> tuple[Term, Term]:
        types = term(left).type, term(right).type
        type = FLOAT if FLOAT in types else INT if INT in types else BOOL
        return self.convert(left, type), self.convert(right, type)

    def within(self, value: Operand, low: int, high: int) -> Term:
        return self.op(self.op(value, "-", low) if low else value, "below", high - low + 1)

    def succeeded(self, result: Term) -> Term:
        if result.type == FLOAT:
            return self.op(result, "==", result)
        return self.op(result, "!=", FAILURES[INT])

    def load(self, type: str, base: Term, offset: Operand = 0) -> Term:
        return self.emit(type, f"load {type}, {self._pointer(base, offset)}")

    def store(self, value: Operand, base: Term, offset: Operand = 0) -> None:
        self.lines.append(f"store {term(value)}, {self._pointer(base, offset)}")

    def _pointer(self, base: Term, offset: Operand) -> Term:
        if base.type != POINTER:
            base = self.cast("inttoptr", base, POINTER)
        return self.emit(POINTER, f"getelementptr i8, {base}, {term(offset)}") if offset else base

    def call(self, routine: Routine, *arguments: Operand) -> Term:
        types, result = signature(routine)
        pairs = zip(arguments, types.values(), strict=True)
        given = [self.convert(argument, type) for argument, type in pairs]
        if instruction := getattr(routine, "instruction", None):
            return self.emit(result, instruction.format(*given))
        self.callees[routine] = None
        instruction = f"call {result} @{symbol(routine)}({', '.join(map(str, given))})"
        if result != VOID:
            return self.emit(result, instruction)
        self.lines.append(instruction)
        return Term(VOID, "")

    def begin(self, label: str) -> None:
        """Start a block. The one before must have ended in a jump or a return."""
        self.lines.append(f"{label}:")

    def jump(self, label: str) -> None:
        self.lines.append(f"br label %{label}")

    def branch(self, test: Term, then: str, otherwise: str, *, likely: bool = False) -> None:
        weights = ', !prof !{!"branch_weights", i32 2000, i32 1}' if likely else ""
        self.lines.append(f"br {test}, label %{then}, label %{otherwise}{weights}")

    def switch(self, value: Term, cases: dict[int, str], otherwise: str) -> None:
        listed = " ".join(f"{INT} {case}, label %{label}" for case, label in cases.items())
        self.lines.append(f"switch {value}, label %{otherwise} [{listed}]")

    def require(self, test: Term, otherwise: str) -> None:
        """Go on if the test holds, as it nearly always does."""
        following = self.label()
        self.branch(test, following, otherwise, likely=True)
        self.begin(following)

    @contextmanager
    def when(self, test: Term) -> Iterator[None]:
        then, after = self.label(), self.label()
        self.branch(test, then, after)
        self.begin(then)
        yield
        self.jump(after)
        self.begin(after)

    def give(self, value: Operand | None) -> None:
        self.lines.append("ret void" if value is None else f"ret {term(value)}")


def declaration(routine: Routine) -> str:
    types, result = signature(routine)
    return f"declare {result} @{symbol(routine)}({', '.join(types.values())}) nounwind\n"
