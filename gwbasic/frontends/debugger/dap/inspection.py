"""The requests that look at a stopped program, or say where it is to stop."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from gwbasic.debug import state
from gwbasic.debug.breakpoints import is_only_array
from gwbasic.debug.engine import Debugger
from gwbasic.debug.problem import Problem
from gwbasic.debug.values import literal
from gwbasic.frontends.debugger.completion import completions
from gwbasic.frontends.debugger.dap.sources import Sources, terms
from gwbasic.frontends.debugger.dap.wire import Json, field
from gwbasic.numbers.kinds import Kind

_VARIABLES, _STACK, _FIRST_PART = 1, 2, 3


class _Subarray(NamedTuple):
    """An array, or what is left of it when its first subscripts are fixed."""

    name: str
    subscripts: tuple[int, ...] = ()


def _variable(name: str, value: str, reference: int = 0) -> Json:
    return {"name": name, "value": value, "variablesReference": reference}


class Inspection:
    def __init__(self, debugger: Debugger, sources: Sources) -> None:
        self._debugger = debugger
        self._machine = debugger.machine
        self._sources = sources
        self._parts: list[_Subarray] = []
        self.handlers: dict[str, Callable[[Json], Json]] = {
            "stackTrace": self._stack_trace,
            "scopes": self._scopes,
            "variables": self._variables,
            "setVariable": self._set_variable,
            "source": self._source,
            "exceptionInfo": self._exception,
            "completions": self._completions,
            "dataBreakpointInfo": self._watchable,
            "setDataBreakpoints": self._set_watches,
            "setBreakpoints": lambda arguments: {"breakpoints": sources.set_breakpoints(arguments)},
        }

    def evaluate(self, text: str) -> Json:
        name = text.strip().upper().removesuffix("()")
        is_name = name[:1].isalpha() and name.isascii() and name.rstrip("$%!#").isalnum()
        if is_name and is_only_array(self._machine, name):
            found = self._part("", _Subarray(self._machine.variables.full_name(name)))
        else:
            found = self._value("", *self._debugger.evaluator.value(text))
        del found["name"]
        return {"result": found.pop("value"), **found}

    def _stack_trace(self, arguments: Json) -> Json:
        here = self._debugger.statement
        calls = [level.statement for level in state.levels(self._machine) if level.is_call]
        statements = [here, *calls] if here else calls
        start = max(0, field(arguments, "startFrame", int, 0))
        end = start + (max(0, field(arguments, "levels", int, 0)) or len(statements))
        frames = [
            {
                "id": number,
                "name": f"{each.line.number} {state.source(each, self._machine.devices.codepage)}",
            }
            | self._sources.locate(each)
            for number, each in list(enumerate(statements, 1))[start:end]
        ]
        return {"stackFrames": frames, "totalFrames": len(statements)}

    def _scopes(self, arguments: Json) -> Json:
        scopes = (("Variables", _VARIABLES), ("GOSUBs and loops", _STACK))
        return {
            "scopes": [{"name": n, "variablesReference": r, "expensive": False} for n, r in scopes]
        }

    def _variables(self, arguments: Json) -> Json:
        machine, reference = self._machine, field(arguments, "variablesReference", int)
        if reference == _VARIABLES:
            found = [
                self._value(name := state.short_name(machine, v.name), v.kind, v.value, name)
                for v in state.scalars(machine)
            ]
            found += [
                self._part(state.short_name(machine, array.name) + "()", _Subarray(array.name))
                for array in state.arrays(machine)
            ]
        elif reference == _STACK:
            found = [
                _variable(f"{depth}. line {level.place}", level.text)
                for depth, level in enumerate(islice(state.levels(machine), 1000), 1)
            ]
        else:
            found = self._elements(reference, arguments)
        return {"variables": found}

    def _elements(self, reference: int, arguments: Json) -> list[Json]:
        name, fixed = self._part_for(reference)
        array = self._machine.variables.array(name)
        if len(fixed) >= len(array.sizes) or field(arguments, "filter", str, "") == "named":
            return []
        start, count = field(arguments, "start", int, 0), field(arguments, "count", int, 0)
        found = []
        for subscript in state.subscripts(array, len(fixed))[start:][: count or None]:
            place = (*fixed, subscript)
            label = f"({','.join(map(str, place))})"
            if len(place) < len(array.sizes):
                found.append(self._part(label[:-1] + ",...)", _Subarray(name, place)))
            else:
                found.append(
                    self._value(label, *self._debugger.evaluator.value(name + label), name + label)
                )
        return found

    def _part(self, label: str, part: _Subarray) -> Json:
        if part not in self._parts:
            self._parts.append(part)
        array = self._machine.variables.array(part.name)
        value = "" if part.subscripts else state.dimensions(self._machine, array)
        found = _variable(label, value, _FIRST_PART + self._parts.index(part))
        return found | {"indexedVariables": array.sizes[len(part.subscripts)]}

    def _part_for(self, reference: int) -> _Subarray:
        if not 0 <= reference - _FIRST_PART < len(self._parts):
            raise Problem(f"There is no variables reference {reference}")
        return self._parts[reference - _FIRST_PART]

    def _named(self, arguments: Json) -> str:
        """The BASIC name of what a request means by a reference and a name."""
        reference = field(arguments, "variablesReference", int, _VARIABLES) or _VARIABLES
        array = "" if reference == _VARIABLES else self._part_for(reference).name
        return array + field(arguments, "name", str)

    def _set_variable(self, arguments: Json) -> Json:
        name, value = self._named(arguments), field(arguments, "value", str)
        self._debugger.evaluator.value(name)
        self._debugger.evaluator.value(value)
        self._debugger.execute(f"{name}={value}")
        return {"value": self._debugger.evaluator.literal(name)}

    def _source(self, arguments: Json) -> Json:
        return {"content": self._sources.text(field(arguments, "sourceReference", int))}

    def _exception(self, arguments: Json) -> Json:
        ending = self._debugger.timeline.ended
        if not (ending and ending.failure):
            raise Problem("The program has not stopped at an error")
        number, text = ending.failure.number, ending.failure.report()
        return {"exceptionId": f"Error {number}", "description": text, "breakMode": "unhandled"}

    def _completions(self, arguments: Json) -> Json:
        text = field(arguments, "text", str)[: field(arguments, "column", int) - 1]
        return {"targets": [{"label": word} for word in completions(self._machine, text)[1]]}

    def _watchable(self, arguments: Json) -> Json:
        try:
            name = self._debugger.make_watch(self._named(arguments)).name
        except Problem as problem:
            return {"dataId": None, "description": str(problem)}
        return {"dataId": name, "description": name, "accessTypes": ["write"], "canPersist": True}

    def _set_watches(self, arguments: Json) -> Json:
        watches, results = [], []
        for wanted in field(arguments, "breakpoints", list):
            try:
                if field(wanted, "accessType", str, "write") == "read":
                    raise Problem("Only a change can stop the program, not a read")
                watch = self._debugger.make_watch(field(wanted, "dataId", str), *terms(wanted))
                # The editor sends them all again when one changes, and the others keep their hits.
                known = {(w.name, w.trigger.terms): w for w in self._debugger.watches}
                watches.append(known.get((watch.name, watch.trigger.terms), watch))
                results.append({"verified": True, "message": watches[-1].name})
            except Problem as problem:
                results.append({"verified": False, "message": str(problem)})
        self._debugger.set_watches(watches)
        return {"breakpoints": results}

    def _value(self, label: str, kind: Kind, value: object, name: str = "") -> Json:
        shown = literal(kind, value, self._machine.devices.codepage)
        found = _variable(label, shown) | {"type": kind.name.lower()}
        return found | ({"evaluateName": name} if name else {})
