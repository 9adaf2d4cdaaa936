"""IR to object code, by LLVM. Run as a program, it does one job, as `worker` describes.

llvmlite is imported only when it is used, since that alone takes a tenth of a second.
"""

import importlib
import marshal
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

from gwbasic.native import unit_cache


class Job(NamedTuple):
    """Some IR, and the modules whose functions it calls."""

    text: str
    imports: list[str]


class CompiledUnit(NamedTuple):
    """The functions of one module. See `subset.units.Unit`."""

    code: bytes
    #: Its small functions, for others to put in line.
    bitcode: bytes
    exports: list[str]
    imports: list[str]
    objects: dict[str, tuple[str, str]]


class Product(NamedTuple):
    """A job's object code, and all the units that it needs."""

    code: bytes
    units: dict[str, CompiledUnit]


#: For a region, further passes take longer than they save.
_PASSES = (
    *("always_inliner", "global_dead_code_eliminate", "sroa", "simplify_cfg"),
    *("instruction_combine", "jump_threading", "simplify_cfg"),
)
#: A function of up to so many instructions is put in line.
_SMALL = 90
#: These processors run a jump slowly if it lies across a boundary of 32 bytes.
_SKYLAKES = "skylake", "skylake-avx512", "cascadelake", "cooperlake"

_units: dict[str, CompiledUnit] = {}
_begun: set[str] = set()


@cache
def llvm() -> Any:
    """Raises ImportError or OSError."""
    from llvmlite import binding

    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    if binding.get_host_cpu_name() in _SKYLAKES:
        binding.set_option("", "-x86-branches-within-32B-boundaries")
    return binding


@cache
def _processor() -> tuple[str, str]:
    try:
        return llvm().get_host_cpu_name(), llvm().get_host_cpu_features().flatten()
    except RuntimeError:
        return llvm().get_host_cpu_name(), ""


def _tools() -> object:
    return llvm().llvm_version_info, _processor()


def new_target(level: int = 1) -> Any:
    """Higher levels take longer, and their code is no faster."""
    target = llvm().Target.from_triple(llvm().get_process_triple())
    return target.create_target_machine(*_processor(), level, jit=True)


_target = cache(new_target)


@contextmanager
def _parsed(text: str) -> Iterator[tuple[Any, Any]]:
    """A module and its context. LLVM never frees a context's constants, so none is shared."""
    with llvm().create_context() as context, llvm().parse_assembly(text, context) as module:
        module.triple, module.data_layout = _target().triple, str(_target().target_data)
        module.verify()
        yield module, context


@contextmanager
def _optimised(job: Job, *, thoroughly: bool) -> Iterator[Any]:
    """A module, with the small functions that it calls put in line."""
    target = _target()
    with _parsed(job.text) as (module, context):
        for unit in filter(None, map(_unit, job.imports)):
            module.link_in(llvm().parse_bitcode(unit.bitcode, context))
        options = llvm().create_pipeline_tuning_options(2)
        options.loop_vectorization = options.slp_vectorization = options.loop_unrolling = False
        passes = llvm().create_new_module_pass_manager()
        for name in _PASSES:
            getattr(passes, f"add_{name}_pass")()
        # A builder may serve only one run of passes, which leaves callbacks in it.
        passes.run(module, llvm().create_pass_builder(target, options))
        if thoroughly:
            builder = llvm().create_pass_builder(target, options)
            builder.getModulePassManager().run(module, builder)
        yield module


def _small_functions(text: str) -> bytes:
    """Bitcode in which the others are only declared."""

    def cut_down(match: re.Match[str]) -> str:
        head, attributes, body = match.groups()
        if body.count("\n  ") > _SMALL or re.search(rf"{attributes} = .*noinline", text):
            return f"declare {head} nounwind"
        return f"define available_externally {head} alwaysinline {attributes} {{{body}\n}}"

    cut = re.sub(r"(?s)define ([^\n]*\))[^\n]* (#\d+)[^\n]*\{(\n.*?)\n\}", cut_down, text)
    with llvm().create_context() as context, llvm().parse_assembly(cut, context) as module:
        return bytes(module.as_bitcode())


def _unit(name: str) -> CompiledUnit | None:
    """None while it is itself being compiled, for modules whose functions call each other."""
    if name not in _units and name not in _begun:
        _begun.add(name)
        try:
            stored = unit_cache.fetch(name, _tools(), lambda: tuple(_compile_unit(name)))
        finally:
            _begun.remove(name)
        _units[name] = CompiledUnit(*stored)
    return _units.get(name)


def _compile_unit(name: str) -> CompiledUnit:
    from gwbasic.native.subset.modules import unit_of

    importlib.import_module("gwbasic.library")  # A method is compiled for each class that has it.
    unit = unit_of(name)
    imports = sorted(unit.imports - {name})
    with _optimised(Job(unit.text(), imports), thoroughly=True) as module:
        bitcode, code = _small_functions(str(module)), _target().emit_object(module)
    return CompiledUnit(code, bitcode, [*unit.definitions], imports, unit.objects)


def _needed(job: Job) -> dict[str, CompiledUnit]:
    units, wanted = {}, [*job.imports]
    for name in wanted:
        if name not in units and (unit := _unit(name)):
            units[name] = unit
            wanted += unit.imports
    return units


def draft_region(job: Job) -> Product:
    """Code that is made in a tenth of the time, and runs at about a third of the speed."""
    with _parsed(job.text) as (module, _):
        return Product(_target(0).emit_object(module), _needed(job))


def compile_region(job: Job) -> Product:
    with _optimised(job, thoroughly=False) as module:
        return Product(_target().emit_object(module), _needed(job))


def _serve() -> None:
    unit_cache.folder_for(_tools())  # All that can be done while the job is still being written.
    job = Job(*marshal.load(sys.stdin.buffer))
    for make in (draft_region, compile_region):
        code, units = make(job)
        marshal.dump((code, {name: tuple(unit) for name, unit in units.items()}), sys.stdout.buffer)
        sys.stdout.flush()


if __name__ == "__main__":
    _serve()
