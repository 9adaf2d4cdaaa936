"""Keeps the program that runs in step with the listing as the user has changed it."""

import re
from contextlib import suppress
from pathlib import Path

from gwbasic.debug.drafts import Draft
from gwbasic.debug.live_edit import LiveEdit
from gwbasic.debug.problem import Problem, typed_line
from gwbasic.debug.timeline import Timeline
from gwbasic.program.layout import Origin
from gwbasic.support.codepages import CodePage
from gwbasic.syntax.lines import Line, differences, merged
from gwbasic.syntax.tokeniser import MAX_LINE_NUMBER

_NUMBERED = re.compile(r"[0-9]+\s*(?:$|(?!(?:AND|OR|XOR|EQV|IMP|MOD)\b)[A-Z'?:])", re.I)


def is_numbered(text: str) -> bool:
    """Whether it is a line of a program. `2*3` and `7 MOD 2` are not."""
    return bool(_NUMBERED.match(text))


def numbered_line(text: str, page: CodePage) -> Line:
    """Raises Problem."""
    line = typed_line(text, page)
    if int(re.findall("[0-9]+", text)[0]) > MAX_LINE_NUMBER:
        raise Problem(f"Line numbers end at {MAX_LINE_NUMBER}")
    return line


class Edits:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._machine = timeline.machine
        self._program = timeline.machine.program
        #: One for each program that has been changed, since a run may CHAIN to others.
        self._drafts: dict[Origin, Draft] = {}
        self._told = ""

    @property
    def lines(self) -> list[Line]:
        """The present program as the user wants it."""
        draft = self._drafts.get(self._program.origin)
        return draft.lines if draft else self._program.lines()

    @property
    def copies(self) -> list[Path]:
        """Where unsaved listings are kept."""
        return [draft.copy.path for draft in self._drafts.values() if draft.copy.path]

    def change(self, changes: list[Line]) -> list[str]:
        """Take typed lines, and say what the user should know. Raises Problem."""
        draft = self._draft()
        notes = self._apply(changes)
        had_copy = draft.copy.path
        try:
            draft.change(changes, in_file=False)
        except OSError as error:
            return [*notes, f"No copy of the listing can be kept ({error.strerror}), so `save` it"]
        if draft.copy.path != had_copy:
            notes.append(f"Until `save`, the changed listing is kept in {draft.copy.path}")
        return notes

    def take_from_file(self, changes: list[Line]) -> list[str]:
        """The same for lines that the file has. If they are refused, they wait for a later stop."""
        draft = self._draft()
        with suppress(OSError):  # An older copy still has what was typed here.
            draft.change(changes, in_file=True)
        try:
            return self._apply(waiting) if (waiting := self._waiting()) else []
        except Problem as problem:
            return [self._postponed(problem)]

    def catch_up(self) -> str:
        """Apply the changes that the program lacks at this moment, or say once why not."""
        try:
            if not self._timeline.has_failed and (waiting := self._waiting()):
                self._apply(waiting)
        except Problem as problem:
            told = self._told
            return "" if self._postponed(problem) == told else self._told
        self._told = ""
        return ""

    def save(self, target: Path | None) -> list[Path]:
        """Write the present program, and each other that has unsaved changes. Raises Problem."""
        own, disk = self._draft(), self._machine.devices.disk
        others = [draft for draft in self._drafts.values() if not draft.is_saved]
        if target and own.is_saved and others:  # It is meant for a program that has been left.
            return [others[0].save(disk, target)]
        written = [own.save(disk, target)] if target or not (own.is_saved and others) else []
        return written + [draft.save(disk, None) for draft in others if not draft.is_saved]

    def reload(self, path: Path) -> None:
        """Read a program's file again, and keep the changes that it lacks. Raises LoadError."""
        self._timeline.session.load(path)
        program = self._program
        for origin, draft in self._drafts.items():
            if draft.path == program.origin.path:
                draft.lines = merged(program.lines(), draft.ahead.values())
                self._drafts[program.origin] = self._drafts.pop(origin)
                break

    def _draft(self) -> Draft:
        origin, page = self._program.origin, self._machine.devices.codepage
        return self._drafts.setdefault(origin, Draft(origin.path, self._program.lines(), page))

    def _waiting(self) -> list[Line]:
        draft = self._drafts.get(self._program.origin)
        return differences(self._program.lines(), draft.lines) if draft else []

    def _postponed(self, problem: Problem) -> str:
        self._told = f"The run has the old lines until the changes fit. {problem}"
        return self._told

    def _apply(self, changes: list[Line]) -> list[str]:
        timeline, control = self._timeline, self._machine.control
        ending, moment = timeline.ended, timeline.now
        timeline.file_changes = self._machine.devices.files.changes
        pc = control.pc
        if timeline.has_failed:
            # The statement that failed gets another try, with what it had half done undone.
            pc, ending = control.resume or pc, None
            if moment > timeline.history.floor:
                timeline.seek(moment - 1)
                pc = control.pc
        try:
            edit = LiveEdit(self._machine, changes, pc)
        except Problem:
            if timeline.now != moment:
                timeline.seek(moment)
            raise
        edit.carry_out()
        timeline.amend(ending)
        return edit.notes
