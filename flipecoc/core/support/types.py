"""Names for the types that every layer passes around."""

from typing import Any, TypeAlias, TypeVar

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
T = TypeVar("T")
