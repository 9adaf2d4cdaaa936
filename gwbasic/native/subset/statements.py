"""Statements."""

import ast
from collections.abc import Callable
from contextlib import suppress

from gwbasic.native import ir
from gwbasic.native.kernel import objects, primitives, text
from gwbasic.native.subset.expressions import SIGNS, ExpressionEmitter
from gwbasic.native.subset.source import evaluate
from gwbasic.native.subset.types import Typed, Unsupported, class_of, known
from gwbasic.native.subset.units import KERNEL, Unit
from gwbasic.native.subset.values import NONE, Unreachable, word

_LEAVING = ast.Return, ast.Break, ast.Continue


class StatementEmitter(ExpressionEmitter):
    def __init__(self, unit: Unit) -> None:
        super().__init__(unit)
        #: For each loop that encloses the code: where `continue` and `break` go.
        self._loops: list[tuple[str, str]] = []

    def body(self, nodes: list[ast.stmt]) -> None:
        """A function's. What it returns is left in the scope's `results`."""
        self.block(nodes)
        self.arrive(self.scope.results, NONE)

    def block(self, nodes: list[ast.stmt]) -> None:
        with suppress(Unreachable):
            for node in nodes:
                if self.code.is_reachable:
                    self._statement(node)

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Pass() | ast.Expr(ast.Constant()):
                pass
            case ast.Expr(value):
                self.spend(self.expression(value))
            case ast.Assign(targets, value):
                self._assignment(targets, value)
            case ast.AnnAssign(ast.Name(name), annotation, ast.expr() as value):
                self.set_name(name, self.expression(value), evaluate(annotation, self.scope.names))
            case ast.AugAssign(target, sign, value) if type(sign) in SIGNS:
                self._augment(target, SIGNS[type(sign)], value)
            case ast.Return(value):
                self.alternatives(value or ast.Constant(None), self.scope.results)
            case ast.If(test, chosen, other):
                self._if(test, chosen, other)
            case ast.While(test, nodes, []):
                self._loop(lambda go_on, done: self.condition(test, go_on, done), nodes)
            case ast.For(target, items, nodes, []):
                self._for(target, items, nodes)
            case ast.Continue() | ast.Break():
                self.code.jump(self._loops[-1][isinstance(node, ast.Break)])
            case ast.Raise(error):
                self.throw(error)
            case ast.Try(nodes, [handler], [], []):
                self._except(nodes, handler)
            case ast.Try(nodes, [], [], ending):
                self._finally(nodes, ending)
            case _:
                raise Unsupported(f"this form of {type(node).__name__}")

    def _assignment(self, targets: list[ast.expr], node: ast.expr) -> None:
        match targets, node:
            case [ast.Tuple(places)], ast.Tuple(parts) if len(places) == len(parts):
                for place, value in zip(places, [*map(self.expression, parts)], strict=True):
                    self._assign(place, value)
            case _:
                value = self.expression(node)
                for target in targets:
                    self._assign(target, value._replace(loan=0) if targets[1:] else value)

    def _assign(self, target: ast.expr, value: Typed) -> None:
        match target:
            case ast.Name(name):
                self.set_name(name, value)
            case ast.Attribute(subject, name):
                self.set_attribute(self.expression(subject), name, value)
            case ast.Subscript(whole, ast.Slice() as bounds):
                self.set_slice(self.expression(whole), *self.bounds(bounds), value)
            case ast.Subscript(whole, index):
                self.set_item(self.expression(whole), self.expression(index), value)
            case ast.Tuple(places) if len(parts := self.parts(value)) == len(places):
                for place, part in zip(places, parts, strict=True):
                    self._assign(place, part)
            case _:
                raise Unsupported(f"assigning this {type(target).__name__}")

    def _augment(self, target: ast.expr, sign: str, node: ast.expr) -> None:
        def changed(old: Typed) -> Typed:
            operand = self.expression(node)
            if class_of(old.type) is not bytearray or sign != "+":
                return self.binary(old, sign, operand)
            self.require_object(old)
            self.change(may_free=False)
            self.call(text.extend, self.boxed(old), self.convert(operand, bytes))
            return old

        match target:
            case ast.Name(name):
                self.set_name(name, changed(self.name(name)))
            case ast.Attribute(owner, name):
                subject = self.expression(owner)
                old = self.attribute(subject._replace(loan=0), name)
                if (new := changed(old)) is not old:
                    self.set_attribute(subject, name, new)
            case ast.Subscript(owner, place) if not isinstance(place, ast.Slice):
                whole, index = self.expression(owner), self.expression(place)
                self.set_item(whole, index, changed(self.item(whole._replace(loan=0), index)))
            case _:
                raise Unsupported(f"{sign}= on a slice")

    def _if(self, test: ast.expr, chosen: list[ast.stmt], other: list[ast.stmt]) -> None:
        code = self.code
        then, otherwise, after = code.label(), code.label(), code.label()
        self.condition(test, then, otherwise)
        self.conditions += 1
        for label, nodes in ((then, chosen), (otherwise, other)):
            code.begin(label)
            self.block(nodes)
            code.jump(after)
        self.conditions -= 1
        code.begin(after)

    def _loop(
        self,
        test: Callable[[str, str], None],
        nodes: list[ast.stmt],
        first: Callable[[], object] = int,
    ) -> None:
        code = self.code
        top, inside, done = code.label(), code.label(), code.label()
        code.begin(top)
        freeings = self.freeings
        test(inside, done)
        code.begin(inside)
        first()
        self._loops.append((top, done))
        self.block(nodes)
        self._loops.pop()
        code.jump(top)
        if self.freeings != freeings:  # What is borrowed late in a round lasts into the next.
            self.change(may_free=True)
        code.begin(done)

    def _for(self, target: ast.expr, items: ast.expr, nodes: list[ast.stmt]) -> None:
        code, whole = self.code, None
        match items:
            case ast.Call(ast.Name("range"), limits) if "range" not in self.scope.names:
                given = [self.convert(self.expression(limit), int) for limit in limits]
                start, stop, step = (*[known(0)][len(given) > 1 :], *given, known(1))[:3]
                if not (step.is_known and step.known):
                    raise Unsupported("a range whose step is not a constant")
            case _:
                whole, start, step = self.expression(items)._replace(loan=0), known(0), known(1)
                if class_of(whole.type) not in (list, tuple, bytes, bytearray):
                    raise Unsupported(f"a loop over a {whole.type}")
        counter = code.variable(ir.INT)
        code.store(self.term(start), counter)

        def test(go_on: str, done: str) -> None:
            end = self.term(self.length(whole) if whole else stop)
            sign = "<" if step.known > 0 else ">"
            code.branch(code.op(code.load(ir.INT, counter), sign, end), go_on, done)

        def advance() -> None:
            index = word(code.load(ir.INT, counter))
            code.store(code.op(index.term, "+", step.known), counter)
            self._assign(target, self.item(whole, index) if whole else index)

        self._loop(test, nodes, advance)

    def throw(self, node: ast.expr | None) -> None:
        """Python makes the exception, so its arguments need not keep to the subset."""
        scope, module = self.scope, self.scope.names.get("__name__", "")
        if node:
            used = sorted(
                {n.id for n in ast.walk(node) if isinstance(n, ast.Name)} & {*scope.locals}
            )
            is_class = isinstance(node, ast.Name | ast.Attribute) and not used
            is_class = is_class and isinstance(evaluate(node, scope.names), type)
            source = f"lambda {', '.join(used)}: {ast.unparse(node)}{'()' * is_class}"
            make = known(eval(source, scope.names), (module, source))
            with self.out_of_line():
                given = self.vector([*map(self.name, used)])
                self.call(objects.throw_new, self.boxed(make), *given)
        elif not module.startswith(KERNEL):
            raise Unsupported("a bare raise")
        self.code.jump(self.failure())

    def _attempt(self, nodes: list[ast.stmt]) -> str:
        """Returns the label to which an exception leads."""
        self.handlers.append(self.code.label())
        self.block(nodes)
        return self.handlers.pop()

    def _except(self, nodes: list[ast.stmt], handler: ast.ExceptHandler) -> None:
        code, failed, after = self.code, self._attempt(nodes), self.code.label()
        code.jump(after)
        if code.begin(failed):
            wanted = self.expression(handler.type or ast.Name("BaseException"))
            if wanted.known is not BaseException:
                matches = self.invoke(known(primitives.error_matches), [self.boxed(wanted)], {})
                code.require(self.truth(matches), self.failure())
            error = self.call(objects.catch)
            if handler.name:
                caught = wanted.known if isinstance(wanted.known, type) else BaseException
                self.set_name(handler.name, error._replace(type=caught))
            self.block(handler.body)
        code.begin(after)

    def _finally(self, nodes: list[ast.stmt], ending: list[ast.stmt]) -> None:
        if any(isinstance(part, _LEAVING) for node in nodes for part in ast.walk(node)):
            raise Unsupported("return, break or continue before a finally")
        code, failed, after = self.code, self._attempt(nodes), self.code.label()
        self.block(ending)
        code.jump(after)
        if code.begin(failed):
            error = self.call(objects.catch)
            self.block(ending)
            self.call(objects.throw, error)
            code.jump(self.failure())
        code.begin(after)
