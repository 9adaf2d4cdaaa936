"""The command as an exported page runs it, in the browser's worker."""

import os
from pathlib import Path
from typing import Any

from gwbasic.cli.loading import load
from gwbasic.cli.options import for_dropped, parse_options
from gwbasic.devices.disks import dosnames
from gwbasic.devices.disks.disk import is_archive
from gwbasic.errors import BasicError, LoadError, Quit
from gwbasic.frontends.frontend import Frontend
from gwbasic.frontends.settings import load_settings
from gwbasic.frontends.stopper import Stopper
from gwbasic.frontends.view import Closed
from gwbasic.frontends.web.link import Link, Message, WorkerLink
from gwbasic.frontends.web.page import WebPage
from gwbasic.frontends.web.storage import Storage
from gwbasic.syntax.source import read_source

#: A link's listing is a stranger's, so it gets a drive C: of its own.
_LINKED = "linked"
_ENDED = "The program has ended. Restart runs it again."
_NAP = 1.0


def main(port: Any, root: str, start: Any) -> None:
    """What worker.js calls. It never returns."""
    Visit(WorkerLink(port), Path(root), start.to_py()).serve()


class Visit:
    """One program after another, on the disks below `root`."""

    def __init__(self, link: Link, root: Path, start: Message) -> None:
        self._link = link
        self._storage = Storage(link, root)
        self._storage.restore(dict(start["stored"]))
        words, folder = start["arguments"], root / "C"
        if start["listing"]:
            words, folder = ["LINK.BAS"], root / _LINKED
        folder.mkdir(parents=True, exist_ok=True)
        os.chdir(folder)
        if start["listing"]:
            Path("LINK.BAS").write_bytes(start["listing"])
        self._first = self._options = parse_options(["--engine=tree", *words])
        self._next: Frontend | None = None

    def serve(self) -> None:
        self._open({"name": "", "files": []}, replacing=False)
        while True:
            if frontend := self._next:
                self._next = None
                self._run(frontend)
            else:
                self._storage.tick()
                for message in self._link.receive(_NAP):
                    if message["kind"] == "open":
                        self._open(message, replacing=False)

    def _run(self, frontend: Frontend) -> None:
        session, options = frontend.session, self._options
        settings = load_settings(session.path, frontend.notice)
        page = WebPage(frontend, settings, self._link, self._storage.tick, self._open)
        frontend.show(page, options.speed or settings.speed)
        try:
            try:
                with frontend.safekeeper, page:
                    if session.path:
                        session.start()
                    page.drive(options.debug)
            finally:
                session.close()
        except Quit as ending:
            self._link.send("status", hint=_ENDED, message=ending.reason, pace="")
        except Exception as error:
            self._link.send("status", hint=_ENDED, message=f"Internal error: {error!r}", pace="")

    def _open(self, message: Message, replacing: bool = True) -> None:
        """Run a bundled program by its `name`, or one of some `files`, or else the same again."""
        try:
            paths = [_take(name, bytes(data)) for name, data in message["files"]]
            program = Path(message["name"]) if message["name"] else _runnable(paths)
            if paths and not program:
                raise LoadError(f"Copied to drive C: {', '.join(path.name for path in paths)}")
            options = for_dropped(self._first, program) if program else self._options
            self._next, self._options = load(options, Stopper()), options
        except (LoadError, Quit, BasicError, OSError) as error:
            self._link.send("notice", text=str(error))
            return
        if replacing:
            raise Closed


def _take(name: str, data: bytes) -> Path:
    """Put a dropped file on drive C:."""
    path = Path(dosnames.tidy(Path(name).name))
    path.write_bytes(data)
    return path


def _runnable(paths: list[Path]) -> Path | None:
    """A disk goes before a batch file, and that before a listing."""
    choices = [path for path in paths if is_archive(path)]
    for suffix in (".BAT", ".BAS"):
        choices += [path for path in paths if path.suffix.upper() == suffix]
    if len(paths) == 1 and not choices:
        source = read_source(paths[0].name, paths[0].read_bytes(), forgiving=True)
        choices = paths if source.lines and not source.stopped else []
    return next(iter(choices), None)
