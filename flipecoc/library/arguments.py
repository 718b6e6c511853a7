"""From the Python values that the library is given to the values of settings."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd

from flipecoc.core.codes import as_code
from flipecoc.core.own import KINDS, as_choice, own_learner
from flipecoc.errors import UserError, worded
from flipecoc.experiments import custom_code
from flipecoc.experiments.api import parse_setting
from flipecoc.experiments.spelling import FRAME_NAMES, Frame


def parse_argument(name: str, given: Any) -> dict[str, Any]:
    """Give the settings that an argument stands for. A code that is a matrix, or its file, is two."""
    if name in FRAME_NAMES and is_frame(given):
        return {name: Frame(FRAME_NAMES[name], as_pandas(given))}
    if name == "learner" and not isinstance(given, str):
        return {name: own_learner(given)}
    if name in KINDS and callable(given):
        return {name: as_choice(name, given)}
    if name == "code" and isinstance(given, os.PathLike):
        return {"code": "custom", "matrix": Path(given)}
    if name == "code" and not isinstance(given, str):
        return {"code": "custom", "matrix": custom_code.to_text(as_code(given))}
    return parse_setting(name, _as_text(name, given), shown_name=name)


def without_none(settings: Mapping[str, Any]) -> dict[str, Any]:
    """To give None is to leave a setting out. But `header=None` means no header, as it does to pandas."""
    return {name: given for name, given in settings.items() if given is not None or name == "header"}


def _as_text(name: str, given: Any) -> str:
    """Spell an argument as it would be typed after its flag."""
    if name in ("data", "test"):
        if not isinstance(given, str | os.PathLike):
            raise TypeError(
                f"{name} must be a name, a path or a pandas DataFrame that has the class as a column, "
                f"not {type(given).__name__}."
            )
        return os.fspath(given)
    if name == "features" and isinstance(given, Iterable) and not isinstance(given, str):
        from flipecoc.data.reader.features import join_names

        names = [str(column) for column in given]
        if not names:  # As a setting, that would mean all of them.
            raise UserError("features is empty: name some columns, or leave it out to use all that are fit.")
        return join_names(names)
    if name == "target" and isinstance(given, pd.Series):
        raise TypeError("target must be the name of the class column, not its values.")
    return str(given)


def is_frame(given: Any) -> bool:
    """Tell whether it is a pandas DataFrame, or a table that can become one, as those of polars can."""
    return isinstance(given, pd.DataFrame) or (hasattr(given, "to_pandas") and hasattr(given, "columns"))


def as_pandas(frame: Any) -> pd.DataFrame:
    return frame if isinstance(frame, pd.DataFrame) else frame.to_pandas()


def as_argument(name: str) -> str:
    """Name a setting as the library's messages do."""
    return f"{name}=..."


@contextmanager
def advice_for_python() -> Iterator[None]:
    """Reword an error that asks for a change to a setting, so that it names the argument."""
    try:
        yield
    except UserError as error:
        raise UserError(worded(error, as_argument)) from None
