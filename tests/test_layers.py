"""The layers of docs/architecture.md."""

import ast
from pathlib import Path

import pytest

import flipecoc

LAYERS = ["errors", "core", "data", "experiments", "views", "export", "ui", "cli"]
FIRST_USER = {"matplotlib": "export", "PIL": "export", "streamlit": "ui"}


@pytest.mark.parametrize("layer", LAYERS[1:])
def test_imports_point_down(layer):
    forbidden = [f"flipecoc.{name}" for name in LAYERS[LAYERS.index(layer) + 1 :]]
    forbidden += [
        library for library, first in FIRST_USER.items() if LAYERS.index(layer) < LAYERS.index(first)
    ]
    imported = set()
    for path in (Path(flipecoc.__file__).parent / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                imported |= {
                    f"{getattr(node, 'module', '')}.{alias.name}".lstrip(".") for alias in node.names
                }
    assert imported and not {name for name in imported if name.startswith(tuple(forbidden))}
