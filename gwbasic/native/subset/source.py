"""What is learnt from a module's source: the trees of functions, and the types of attributes."""

import ast
import inspect
import sys
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain
from typing import Any, ClassVar, Final, get_args, get_origin, get_type_hints

from gwbasic.native.subset.types import Type, Unsupported, hints, known


@cache
def _definitions(module: str) -> dict[str, ast.FunctionDef | ast.ClassDef]:
    """By qualified name."""
    found: dict[str, ast.FunctionDef | ast.ClassDef] = {}
    for node in ast.parse(inspect.getsource(sys.modules[module])).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            found[node.name] = node
        if isinstance(node, ast.ClassDef):
            methods = [method for method in node.body if isinstance(method, ast.FunctionDef)]
            # A property's setter comes after it, with the same name.
            found |= {f"{node.name}.{method.name}": method for method in reversed(methods)}
    return found


def tree_of(function: Callable[..., Any]) -> ast.FunctionDef:
    node = _definitions(function.__module__).get(function.__qualname__)
    if not isinstance(node, ast.FunctionDef):
        raise Unsupported(f"the nested function {function.__name__}")
    return node


def evaluate(node: ast.expr, names: dict[str, Any]) -> Any:
    return eval(ast.unparse(node), names)


def has_attribute(owner: type, name: str) -> bool:
    return hasattr(owner, name) or any(
        name in inspect.get_annotations(base) or name in _assignments(base)
        for base in owner.__mro__
    )


def is_class_constant(owner: type, name: str) -> bool:
    return any(get_origin(inspect.get_annotations(b).get(name)) is ClassVar for b in owner.__mro__)


@cache
def attribute_type(owner: type, name: str) -> tuple[Type, bool]:
    """Its type, and whether it is Final. As for mypy, its first assignment decides."""
    bases = owner.__mro__[:-1]
    declared = [
        get_type_hints(base)[name] for base in bases if name in inspect.get_annotations(base)
    ]
    assigned = (_assignments(base)[name]() for base in bases[::-1] if name in _assignments(base))
    for type_ in chain(declared, assigned):
        is_final = get_origin(type_) in (Final, ClassVar)
        return get_args(type_)[0] if is_final else type_, is_final
    if not callable(default := getattr(owner, name, print)):
        return known(default).type, False
    raise Unsupported(f"the attribute {owner.__name__}.{name}, which is never assigned")


@cache
def _assignments(owner: type) -> dict[str, Callable[[], Type]]:
    found: dict[str, Callable[[], Type]] = {}
    is_python = owner.__module__ not in ("builtins", "typing")
    tree = _definitions(owner.__module__).get(owner.__qualname__) if is_python else None
    for method in tree.body if tree else ():
        if isinstance(method, ast.FunctionDef):
            assigned = (pair for node in ast.walk(method) for pair in _pairs(node))
            for target, value in sorted(assigned, key=lambda pair: pair[0].lineno):
                match target:
                    case ast.Attribute(ast.Name("self"), name):
                        found.setdefault(name, _Inference(owner, method.name, name, value))
    return found


def _pairs(node: ast.AST) -> Iterator[tuple[ast.expr, ast.AST]]:
    if isinstance(node, ast.AnnAssign):
        yield node.target, node
    for target in node.targets if isinstance(node, ast.Assign) else ():
        value: ast.expr = node.value  # type: ignore[attr-defined]
        if isinstance(target, ast.Tuple):
            values = value.elts if isinstance(value, ast.Tuple) else [node] * len(target.elts)
            yield from zip(target.elts, values, strict=False)
        else:
            yield target, value


class _Inference:
    def __init__(self, owner: type, method: str, name: str, value: ast.AST) -> None:
        self._owner, self._method, self._name, self._value = owner, method, name, value

    def __call__(self) -> Type:
        names = vars(sys.modules[self._owner.__module__])
        parameters = hints(vars(self._owner)[self._method])
        match self._value:
            case ast.AnnAssign(annotation=annotation):
                return evaluate(annotation, names)
            case ast.Constant(value) if value is not None:
                return type(value)
            case ast.Name(name) if name in parameters or name in names:
                return parameters.get(name) or known(names[name]).type
            case ast.Call(ast.Name() as callee) if isinstance(
                made := evaluate(callee, names), type
            ):
                return made
        raise Unsupported(f"the attribute {self._owner.__name__}.{self._name} with no annotation")
