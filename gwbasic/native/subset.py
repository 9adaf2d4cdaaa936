"""Compiles a small subset of Python to LLVM IR, so that the kernel can be written in Python.

An `int` has 64 bits and wraps round. A variable keeps the type that it is first given. Whatever
mentions no variable is worked out now, and a tuple of numbers becomes the address of a table.
The limit of a `range` is worked out on each turn.
`raise` returns a failure (see `ir.FAILURES`), which every caller passes on; so a `try` is allowed
only if its handlers raise too. Anything else outside the subset is a NotImplementedError.
"""

import ast
import inspect
import math
from collections.abc import Iterable, Mapping
from functools import cache
from types import ModuleType
from typing import Any

from gwbasic.native import ir
from gwbasic.native.ir import BOOL, FLOAT, INT, POINTER, VOID, Operand, Routine, Term
from gwbasic.native.kernel import primitives

_OPERATORS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.LShift: "<<", ast.RShift: ">>"},
    **{ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.Eq: "==", ast.NotEq: "!="},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
}
#: A function may return a pair of ints. The second is left here.
_SECOND = Term(POINTER, "@second")


def compile_functions(roots: Iterable[Routine], substitutes: Mapping[Any, Routine]) -> str:
    """A module with these functions and all that they call, some replaced by substitutes."""
    module = _Module(list(roots), substitutes)
    for root in module.roots:
        module.include(root)
    return "".join(module.parts)


@cache
def _definitions(module: ModuleType) -> dict[str, ast.FunctionDef]:
    body = ast.parse(inspect.getsource(module)).body
    return {node.name: node for node in body if isinstance(node, ast.FunctionDef)}


class _Module:
    def __init__(self, roots: list[Routine], substitutes: Mapping[Any, Routine]) -> None:
        self.roots = roots
        self.substitutes = substitutes
        self.parts = [f"{_SECOND.text} = internal global {INT} 0\n"]
        self._fails: dict[Routine, bool] = {}

    def include(self, routine: Routine) -> bool:
        """Whether the function can fail."""
        if routine not in self._fails:
            is_primitive = hasattr(routine, "symbol") or hasattr(routine, "instruction")
            self._fails[routine] = not is_primitive  # What a recursive call must assume.
            if not is_primitive:
                body = _Body(self, routine)
                self.parts.append(body.text())
                self._fails[routine] = body.fails
            elif hasattr(routine, "symbol"):
                self.parts.append(ir.declaration(routine))
        return self._fails[routine]

    def table(self, numbers: tuple[float, ...]) -> Term:
        """Its length, and then its items."""
        items = [ir.term(number) for number in (len(numbers), *numbers)]
        name, types = f"@table{len(self.parts)}", ", ".join(item.type for item in items)
        self.parts.append(
            f"{name} = private constant {{{types}}} {{{', '.join(map(str, items))}}}\n"
        )
        return Term(INT, f"ptrtoint (ptr {name} to {INT})")


class _Body:
    def __init__(self, module: _Module, routine: Routine) -> None:
        self.fails = False
        self._module, self._routine = module, routine
        self._f = ir.Function()
        self._variables: dict[str, tuple[Term, str]] = {}
        self._loop_ends: list[str] = []
        self._parameters, self._result = ir.signature(routine)

    def text(self) -> str:
        f, home = self._f, inspect.getmodule(self._routine)
        assert home
        parameters = [Term(type, f"%{name}") for name, type in self._parameters.items()]
        for name, parameter in zip(self._parameters, parameters, strict=True):
            self._assign(name, parameter)
        self._statements(_definitions(home)[self._routine.__name__].body)
        f.lines.append("ret void" if self._result == VOID else "unreachable")
        if self.fails:
            f.begin("failed")
            f.give(ir.FAILURES[self._result])
        for callee in f.callees:
            self._module.include(callee)
        linkage = "" if self._routine in self._module.roots else "internal"
        return f.text(ir.symbol(self._routine), self._result, parameters, linkage)

    def _statements(self, nodes: list[ast.stmt]) -> None:
        for node in nodes:
            self._statement(node)

    def _statement(self, node: ast.stmt) -> None:
        f = self._f
        match node:
            case ast.Expr(ast.Call() as call):
                self._value(call)
            case ast.Expr(ast.Constant()):
                pass
            case ast.Assign([ast.Name(name)], value):
                self._assign(name, self._value(value))
            case ast.Assign([ast.Tuple(targets)], value):
                for target, part in zip(targets, self._parts(value), strict=True):
                    self._assign(ast.unparse(target), part)
            case ast.AugAssign(ast.Name(name) as target, operator, value):
                self._assign(name, self._binary(self._value(target), operator, self._value(value)))
            case ast.If(test, body, other):
                then, otherwise, after = f.label(), f.label(), f.label()
                f.branch(self._test(test), then, otherwise)
                for label, nodes in ((then, body), (otherwise, other)):
                    f.begin(label)
                    self._statements(nodes)
                    f.jump(after)
                f.begin(after)
            case ast.While(test, body, []):
                self._loop(test, body)
            case ast.For(ast.Name(name), ast.Call(ast.Name("range"), [count]), body, []):
                self._assign(name, -1)
                step = f"({name} := {name} + 1) < {ast.unparse(count)}"
                self._loop(ast.parse(step, mode="eval").body, body)
            case ast.Try(body, handlers, [], []) if all(
                isinstance(handler.body[-1], ast.Raise) for handler in handlers
            ):
                self._statements(body)
            case ast.Return(value):
                f.give(f.convert(self._value(value), self._result) if value else None)
                f.begin(f.label())
            case ast.Raise() | ast.Break():
                self.fails |= isinstance(node, ast.Raise)
                f.jump("failed" if isinstance(node, ast.Raise) else self._loop_ends[-1])
                f.begin(f.label())
            case _:
                raise NotImplementedError(ast.unparse(node))

    def _loop(self, test: ast.expr, body: list[ast.stmt]) -> None:
        f = self._f
        head, inside, after = f.label(), f.label(), f.label()
        f.jump(head)
        f.begin(head)
        f.branch(self._test(test), inside, after)
        f.begin(inside)
        self._loop_ends.append(after)
        self._statements(body)
        self._loop_ends.pop()
        f.jump(head)
        f.begin(after)

    def _assign(self, name: str, value: Operand) -> None:
        given = ir.term(value).type
        if name not in self._variables:
            self._variables[name] = self._f.variable(given), given
        variable, type = self._variables[name]
        if given == FLOAT != type:
            raise NotImplementedError(f"{name} changes its type")
        self._f.store(self._f.convert(value, type), variable)

    def _parts(self, node: ast.expr) -> list[Operand]:
        match node:
            case ast.Tuple(items):
                return [self._value(item) for item in items]
            case ast.Call(function, [argument]) if self._evaluate(function) is math.frexp:
                x = self._value(argument)
                return [self._f.call(part, x) for part in (primitives.fraction, primitives.binade)]
            case ast.Call():
                return [self._value(node), self._f.load(INT, _SECOND)]
        raise NotImplementedError(ast.unparse(node))

    def _test(self, node: ast.expr) -> Term:
        return self._f.convert(self._value(node), BOOL)

    def _value(self, node: ast.expr) -> Operand:
        f = self._f
        if self._is_constant(node):
            value: Any = node.value if isinstance(node, ast.Constant) else self._evaluate(node)
            if isinstance(value, tuple):
                return self._module.table(value)
            return math.nan if value is None else value
        match node:
            case ast.Name(name):
                variable, type = self._variables[name]
                return f.load(type, variable)
            case ast.BinOp(left, operator, right):
                return self._binary(self._value(left), operator, self._value(right))
            case ast.UnaryOp(ast.Not(), operand):
                return f.op(self._test(operand), "^", True)
            case ast.UnaryOp(ast.USub(), operand):
                return f.op(self._value(operand), "*", -1)
            case ast.BoolOp(operator, [first, *rest]):
                more = ast.BoolOp(operator, rest) if rest[1:] else rest[0]
                if isinstance(operator, ast.And):
                    return self._choice(first, more, ast.Constant(False), BOOL)
                return self._choice(first, ast.Constant(True), more, BOOL)
            case ast.Compare(left, [ast.Is()], [ast.Constant(None)]):
                x = self._value(left)
                return f.op(x, "!=", x)
            case ast.Compare(left, operators, others):
                values = [self._value(operand) for operand in (left, *others)]
                holds = ir.term(True)
                for a, relation, b in zip(values, operators, values[1:], strict=False):
                    holds = f.op(holds, "&", self._binary(a, relation, b))
                return holds
            case ast.NamedExpr(ast.Name(name), inner):
                self._assign(name, result := self._value(inner))
                return result
            case ast.Tuple([first, second]):
                result = self._value(first)
                f.store(self._value(second), _SECOND)
                return result
            case ast.IfExp(test, body, other):
                return self._choice(test, body, other)
            case ast.Call(function, arguments, []):
                return self._call(self._evaluate(function), [self._value(a) for a in arguments])
        raise NotImplementedError(ast.unparse(node))

    def _binary(self, a: Operand, operator: ast.AST, b: Operand) -> Term:
        f = self._f
        is_float = FLOAT in (ir.term(a).type, ir.term(b).type)
        match operator:
            case ast.Div():
                return f.op(f.convert(a, FLOAT), "/", b)
            case ast.Mod() if is_float:
                return f.op(a, "-", f.op(f.call(primitives.floor, f.op(a, "/", b)), "*", b))
            case ast.Mod() | ast.FloorDiv() if not is_float:  # Of numbers that are not negative.
                return f.op(a, "%" if isinstance(operator, ast.Mod) else "/", b)
        return f.op(a, _OPERATORS[type(operator)], b)

    def _choice(self, test: ast.expr, body: ast.expr, other: ast.expr, type: str = "") -> Term:
        """The result is of the type given, or else of that of `body`."""
        f = self._f
        then, otherwise, after = f.label(), f.label(), f.label()
        f.branch(self._test(test), then, otherwise)
        result = None
        for label, node in ((then, body), (otherwise, other)):
            f.begin(label)
            value = self._value(node)
            type = type or ir.term(value).type
            result = result or f.variable(type)
            f.store(f.convert(value, type), result)
            f.jump(after)
        f.begin(after)
        assert result
        return f.load(type, result)

    def _call(self, function: Any, arguments: list[Operand]) -> Term:
        f, first = self._f, ir.term(arguments[0]) if arguments else None
        if first and function in (int, float):
            return f.convert(first, INT if function is int else FLOAT)
        if first and function is abs:
            if first.type == FLOAT:
                return f.call(primitives.magnitude, first)
            return f.select(f.op(first, "<", 0), f.op(0, "-", first), first)
        if function in (min, max):
            a, b = arguments
            return f.select(f.op(a, "<" if function is min else ">", b), a, b)
        if function is math.floor:
            return f.convert(f.call(primitives.floor, *arguments), INT)
        routine = self._module.substitutes.get(function, function)
        if routine in primitives.ACCESSORS:
            return primitives.ACCESSORS[routine](f, *map(ir.term, arguments))
        result = f.call(routine, *arguments)
        if self._module.include(routine):
            self.fails = True
            f.require(f.succeeded(result), "failed")
        return result

    def _is_constant(self, node: ast.expr) -> bool:
        parts = list(ast.walk(node))
        if any(isinstance(part, ast.Name) and part.id in self._variables for part in parts):
            return False
        called = (self._evaluate(part.func) for part in parts if isinstance(part, ast.Call))
        return not any(function.__module__.startswith(__package__) for function in called)

    def _evaluate(self, node: ast.expr) -> Any:
        return eval(compile(ast.Expression(node), "<kernel>", "eval"), self._routine.__globals__)
