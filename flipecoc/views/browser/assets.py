"""The files that run in the browser."""

import re
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

WEB = Path(__file__).parent / "web"
#: What a server calls plotly.js. With the version in the name, a browser need fetch it only once.
PLOTLY_FILE = f"plotly-{version('plotly')}.min.js"

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)


@cache
def linked(entry: Path) -> str:
    """Return an expression whose value holds what a module exports.

    A page on disk, and a notebook's output, cannot import files. So the module and all that it imports become
    one text, in which each keeps a scope of its own. Only named imports and exported declarations are read.
    """
    names: dict[Path, str] = {}
    definitions: list[str] = []

    def link(path: Path) -> str:
        if path in names:
            return names[path]
        source = path.read_text(encoding="utf-8")
        source = _IMPORT.sub(
            lambda found: f"const {found[1]} = {link((path.parent / found[2]).resolve())};", source
        )
        exports = ", ".join(name for _, name in _EXPORT.findall(source))
        body = _EXPORT.sub(r"\1", source)
        names[path] = f"${path.stem}_{len(names)}"
        definitions.append(f"const {names[path]} = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();\n")
        return names[path]

    result = link(entry.resolve())
    return f'(() => {{\n"use strict";\n{"".join(definitions)}return {result};\n}})()'


@cache
def style(folder: Path = WEB) -> str:
    """Return the style sheets in a folder, and then those in its folders."""
    paths = sorted(folder.rglob("*.css"), key=lambda path: (len(path.parts), path))
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def plotly_js() -> Path:
    """Return the copy of plotly.js that the Python package ships."""
    spec = find_spec("plotly")
    assert spec and spec.origin
    return Path(spec.origin).parent / "package_data" / "plotly.min.js"
