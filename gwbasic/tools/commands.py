"""`--check`, `--repair`, `--list` and `--convert`: each gives a status, or raises LoadError."""

from pathlib import Path

from gwbasic.devices.disks.hostfiles import replace_file
from gwbasic.errors import WRONG_CALL, BasicError, LoadError
from gwbasic.frontends.messages import harmless, tell
from gwbasic.frontends.stream import write_stdout
from gwbasic.session.failure import caret
from gwbasic.session.finder import find_program, read_bytes
from gwbasic.session.settings_file import Setup
from gwbasic.support.codepages import US, CodePage, code_page
from gwbasic.syntax import formats
from gwbasic.syntax.lines import Line
from gwbasic.syntax.patching import lines_of
from gwbasic.syntax.source import Source, read_source
from gwbasic.tools.repair import repair
from gwbasic.tools.review import Review


def _page(path: Path, codepage: int | None) -> CodePage | None:
    return code_page(codepage) if codepage else Setup().with_file(path, tell).codepage


def _read(name: str | Path, codepage: int | None) -> Source:
    path = find_program(str(name))
    return read_source(str(path), read_bytes(path), forgiving=True, codepage=_page(path, codepage))


def _lines(source: Source) -> list[Line]:
    source.require_whole()
    for warning in source.notices:
        tell(warning)
    return lines_of(source)


def check(names: list[str], codepage: int | None = None) -> int:
    """0 if there are at most warnings, 1 for errors, and 2 if a file cannot be read."""
    status = 0
    for name in names:
        try:
            status = max(status, _check(_read(name, codepage)))
        except LoadError as error:
            tell(str(error))
            status = WRONG_CALL
    return status


def _check(source: Source) -> int:
    reports = Review(source).reports
    for (row, start, _), text, is_error, _ in reports:
        number, column = row.place(start)
        _say(source.name, number, column, text if is_error else f"warning: {text}")
        if row.text:
            write_stdout(caret(row.text, start, source.codepage or US) + "\n")
    return int(any(report.is_error for report in reports))


def _say(name: str, row: int, column: int, text: str) -> None:
    write_stdout(harmless(f"{name}:{row}:{column + 1}: {text}") + "\n")


def repair_program(name: str, target: Path, codepage: int | None = None) -> int:
    """0, or 1 if errors are left that it has no sure cure for."""
    path = find_program(name)
    data, changes = repair(str(path), read_bytes(path), _page(path, codepage))
    source = read_source(str(target), data, forgiving=True)
    if not source.lines:
        source._replace(name=str(path)).require_whole()
    if changes and target.exists() and target.samefile(path):
        raise LoadError(f"{name}: a cure may be wrong, so --output must name another file")
    _write(target, data)
    for change in changes:
        _say(str(path), *change)
    errors = sum(report.is_error for report in Review(source).reports)
    if errors:
        tell(f"{target}: errors left: {errors}; --check shows them")
    elif not changes:
        tell(f"{path}: nothing to mend")
    return int(errors > 0)


def list_program(name: str, codepage: int | None = None) -> int:
    """Control characters are shown as the PC's pictures for them, which load as they were."""
    source = _read(name, codepage)
    for line in _lines(source):
        rows = (
            "\t".join(map((source.codepage or US).to_text, row.split(b"\t")))
            for row in line.text.split(b"\n")
        )
        write_stdout("\n\r".join(rows) + "\n")
    return 0


def convert(name: str, target: Path, form: str, codepage: int | None = None) -> int:
    source = _read(name, codepage)
    lines = _lines(source)
    if source.doubts and target.exists() and target.samefile(source.name):
        raise LoadError(f"{name}: some of it may be lost, so --output must name another file")
    _write(target, formats.write(lines, form))
    return 0


def _write(target: Path, data: bytes) -> None:
    try:
        replace_file(Path(target), data)
    except (OSError, BasicError) as error:
        reason = error.strerror if isinstance(error, OSError) else error.detail or error
        raise LoadError(f"cannot write {target}: {reason}") from None
