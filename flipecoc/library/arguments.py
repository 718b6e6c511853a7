"""From the Python values that the library is given to the values of settings."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import pandas as pd

from flipecoc.core.codes import as_code
from flipecoc.core.own import KINDS, variant_name
from flipecoc.errors import UserError, worded
from flipecoc.experiments import custom_code
from flipecoc.experiments.api import typed_value
from flipecoc.experiments.own_learner import OwnLearner
from flipecoc.experiments.spelling import DATA_FRAME, FileName, FrameName, matrix_in_code_flag, typed_data

_FRAME_NAMES = {"data": DATA_FRAME, "test": FrameName("test DataFrame")}


class Arguments:
    """Turns arguments into settings. Those hold only a name for a DataFrame, so the frames are kept here."""

    def __init__(self) -> None:
        #: For `load_runs`.
        self.frames: dict[str, pd.DataFrame] = {}

    def values(self, name: str, given: Any) -> dict[str, Any]:
        """Give the settings that an argument stands for. A code that is a matrix, or its file, is two."""
        matrix = _matrix(given) if name == "code" else None
        if matrix is None:
            return {name: self._value(name, given)}
        return {"code": "custom", "matrix": matrix}

    def _value(self, name: str, given: Any) -> Any:
        """The value of the setting `name`."""
        if name in _FRAME_NAMES and is_frame(given):
            self.frames[_FRAME_NAMES[name]] = as_pandas(given)
            return _FRAME_NAMES[name]
        if name == "data":
            return typed_data(_path(name, given))
        if name == "test":
            return _path(name, given)
        if name in KINDS and callable(given):
            return variant_name(name, given)
        if name == "learner" and not isinstance(given, str):
            return OwnLearner(given)
        if name == "features" and isinstance(given, Iterable) and not isinstance(given, str):
            return _feature_names(given)
        if name == "target" and isinstance(given, pd.Series):
            raise TypeError("target must be the name of the class column, not its values.")
        return typed_value(name, str(given), shown_name=name)


def _matrix(code: Any) -> str | None:
    """Spell a code as the setting `matrix`; None if it is a function, or the name of a kind of code."""
    if isinstance(code, str):
        return matrix_in_code_flag(code)
    if isinstance(code, os.PathLike):
        return FileName(os.fspath(code))
    if callable(code):
        return None
    return custom_code.to_text(as_code(code))


def is_frame(given: Any) -> bool:
    """Tell whether it is a pandas DataFrame, or a table that can become one, as those of polars can."""
    return isinstance(given, pd.DataFrame) or (hasattr(given, "to_pandas") and hasattr(given, "columns"))


def as_pandas(frame: Any) -> pd.DataFrame:
    return frame if isinstance(frame, pd.DataFrame) else frame.to_pandas()


def _path(name: str, given: Any) -> str:
    if not isinstance(given, str | os.PathLike):
        raise TypeError(
            f"{name} must be a name, a path or a pandas DataFrame that has the class as a column, "
            f"not {type(given).__name__}."
        )
    return os.fspath(given)


def _feature_names(columns: Iterable[Any]) -> str:
    from flipecoc.data.reader.features import join_names

    names = [str(column) for column in columns]
    if not names:  # As a setting, that would mean all of them.
        raise UserError("features is empty: name some columns, or leave it out to use all that are fit.")
    return join_names(names)


def as_argument(name: str) -> str:
    """A setting, as the library's messages name it."""
    return f"{name}=..."


@contextmanager
def advice_for_python() -> Iterator[None]:
    """An error that asks for a change to a setting names it as an argument."""
    try:
        yield
    except UserError as error:
        raise UserError(worded(error, as_argument)) from None
