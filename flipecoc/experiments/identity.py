"""A digest of all that decides what a user's function or classifier does, so that a sweep can resume safely.

It covers a function's code and the values that it uses, and so on through the user's other functions and
classes. Code from an installed package counts by its name and version. Files, line numbers and addresses
do not count, so the digest is the same in another process or notebook. A pickle would have those, and would
know a function in a module only by its name.
"""

import copyreg
import dis
import hashlib
import os
import site
import sys
import sysconfig
from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from pathlib import Path
from pickle import PickleError
from types import CodeType, FunctionType, ModuleType
from typing import Any
from uuid import uuid4

DIGITS = 12
_FOLDERS = (*site.getsitepackages(), site.getusersitepackages(), sysconfig.get_path("stdlib"))
#: How the name of a file starts if it is part of Python, of an installed package or of flipecoc.
_INSTALLED = (*(f"{folder}{os.sep}" for folder in (*_FOLDERS, Path(__file__).parents[1])), "<frozen")
_PLAIN = (type(None), bool, int, float, complex, str, bytes)


def identity_of(value: Any) -> str:
    """Return the digest. What cannot be looked into gets one of its own each time, and so is run again."""
    try:
        description = _Describer().describe(value)
    except (ImportError, TypeError, ValueError, RuntimeError, PickleError):
        return uuid4().hex[:DIGITS]
    return hashlib.sha256(repr(description).encode()).hexdigest()[:DIGITS]


def with_identity(name: str, identity: str) -> str:
    """Tell a name from others like it. A row from before identities were stored has only the name."""
    return name if identity == name else f"{name} #{identity[: DIGITS // 2]}"


def _is_installed(module_name: str | None) -> bool:
    if module_name in sys.builtin_module_names:
        return True
    file = getattr(sys.modules.get(module_name or ""), "__file__", None)
    return file is not None and file.startswith(_INSTALLED)


def _by_name(module_name: str, name: str) -> tuple[str, ...]:
    package = sys.modules.get(module_name.partition(".")[0])
    return module_name, name, str(getattr(package, "__version__", ""))


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """Yield those of the code and of its inner functions."""
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


class _Describer:
    """Turns any value into nested tuples of plain values."""

    def __init__(self) -> None:
        #: The values that are being described, outermost first. A function may call itself.
        self.open: list[int] = []
        #: What the function that is being described may take from a module.
        self.names: list[str] = []

    def describe(self, value: Any) -> Any:
        if type(value) in _PLAIN:
            return hashlib.sha256(value).digest() if isinstance(value, bytes) else value
        if id(value) in self.open:
            return "again", self.open.index(id(value))
        self.open.append(id(value))
        description = self._parts(value)
        self.open.pop()
        return description

    def _each(self, *values: Any) -> tuple[Any, ...]:
        return tuple(map(self.describe, values))

    def _parts(self, value: Any) -> Any:
        if type(value) in (list, tuple):
            return self._each(*value)
        if type(value) is dict:
            return self._each(*value.items())
        match value:
            case set() | frozenset():
                return sorted(map(repr, self._each(*value)))
            case FunctionType():
                return self._function(value)
            case CodeType():
                signature = value.co_varnames, value.co_argcount, value.co_kwonlyargcount
                return self._each(value.co_code, value.co_consts, value.co_names, signature)
            case ModuleType() if _is_installed(value.__name__):
                return _by_name(value.__name__, "")
            case ModuleType():
                return self._used(vars(value))
            case type() if _is_installed(value.__module__):
                return _by_name(value.__module__, value.__qualname__)
            case type():
                return self._each(value.__name__, value.__bases__, _members(value))
            case property():
                return self._each(value.fget, value.fset)
            case cached_property():
                return self.describe(value.func)
        if hasattr(value, "__wrapped__") and not hasattr(value, "__self__"):  # As a cache or a compiler has.
            return self._each(type(value), value.__wrapped__)
        return self._state(value)

    def _function(self, function: FunctionType) -> Any:
        captured = [cell.cell_contents for cell in function.__closure__ or ()]
        bound = captured, function.__defaults__, function.__kwdefaults__
        if function.__code__.co_filename.startswith(_INSTALLED):
            name = _by_name(function.__globals__.get("__name__", ""), function.__code__.co_qualname)
            return name, self.describe(bound)
        instructions = list(_instructions(function.__code__))
        names = [each.argval for each in instructions if each.opcode in dis.hasname]
        imported = [import_module(each.argval) for each in instructions if each.opname == "IMPORT_NAME"]
        outer_names, self.names = self.names, list(dict.fromkeys(names))
        own_parts = self._each(function.__code__, bound, vars(function), imported)
        description = own_parts, self._used(function.__globals__)
        self.names = outer_names
        return description

    def _used(self, namespace: dict[str, Any]) -> Any:
        return self._each(*((name, namespace[name]) for name in self.names if name in namespace))

    def _state(self, value: Any) -> Any:
        """Describe an object by what pickle would store of it."""
        reducer = copyreg.dispatch_table.get(type(value))
        reduced = reducer(value) if reducer else value.__reduce_ex__(4)
        if isinstance(reduced, str):
            return _by_name(getattr(value, "__module__", None) or "", reduced)
        return self._each(*(list(part) if isinstance(part, Iterator) else part for part in reduced))


def _members(kind: type) -> dict[str, Any]:
    """Return a class's methods and constants, without what Python keeps there for itself."""
    return {
        name: member
        for name, member in vars(kind).items()
        if isinstance(member, FunctionType) or not name.startswith(("__", "_abc_"))
    }
