"""Puts the interpreter, some files and the page's scripts into one file of HTML."""

import base64
import html
import importlib.metadata
import io
import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

import lark

from gwbasic.support.installation import PACKAGE, PROGRAMS
from gwbasic.syntax.grammar import grammar, tables_name

PYODIDE_VERSION = "314.0.8"
PYODIDE = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
#: Where the files lie in Pyodide's file system.
DISKS = "/disks"

_ASSETS = PACKAGE / "frontends" / "web" / "assets"
_SCRIPTS = ("screen", "sound", "panel", "keys", "files", "page")
#: What only a desktop runs.
_LEFT_OUT = re.compile(
    r".*__pycache__|gwbasic/(life|tools/lsp|programs)/|lark/(tools|__pyinstaller|grammars)/"
    r"|gwbasic/frontends/(window|terminal|web/assets|debugger/dap)/"
)


def build_page(title: str, arguments: list[str], files: dict[str, bytes], pyodide: str) -> bytes:
    """`arguments` are the command's in the page. With no `title` it is a playground."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=9) as archive:
        for name, data in (*_interpreter(), *((f"{DISKS[1:]}/{n}", d) for n, d in files.items())):
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)
    address = urlsplit(pyodide)
    settings = {
        "arguments": arguments,
        "pyodide": pyodide,
        "disks": DISKS,
        "programs": [] if title else sorted(path.stem for path in PROGRAMS.glob("*.BAS")),
        "worker": _asset("worker.js"),
        "archive": base64.b64encode(packed.getvalue()).decode(),
    }
    parts = {
        "title": html.escape(title or "GW-BASIC"),
        "source": html.escape(
            f"{address.scheme}://{address.netloc}" if address.netloc else "'self'"
        ),
        "style": _asset("page.css"),
        # With no < in it, nothing in a name or a key can end the element.
        "settings": json.dumps(settings).replace("<", "\\u003c"),
        "script": "".join(_unlinked(_asset(f"{name}.js")) for name in _SCRIPTS),
    }
    page = re.sub(r"\{\{(\w+)\}\}", lambda match: parts[match[1]], _asset("page.html"))
    return page.encode(errors="replace")


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text("utf-8")


def _unlinked(script: str) -> str:
    """The modules become one, since a single file has no others to import."""
    return re.sub(r"^import [^;]*;\n|^export ", "", script, flags=re.M)


def _interpreter() -> Iterator[tuple[str, bytes]]:
    for name, folder in (("gwbasic", PACKAGE), ("lark", Path(lark.__file__).parent)):
        for path in sorted(folder.rglob("*")):
            member = f"{name}/{path.relative_to(folder).as_posix()}"
            if path.is_file() and not _LEFT_OUT.match(member) and "/." not in member:
                yield f"app/{member}", path.read_bytes()
    for path in sorted(PROGRAMS.iterdir()):
        if path.suffix in (".BAS", ".toml"):
            yield f"app/gwbasic/programs/{path.name}", path.read_bytes()
    for file in importlib.metadata.files("lark") or ():
        if file.name == "LICENSE":
            yield "app/lark/LICENSE", file.read_binary()
    yield f"cache/gwbasic/{tables_name()}", grammar().tables()
