"""Which texts name a user's file.

Flags, links and CSVs hold only text, so there its spelling has to say what it is. The functions here read
that spelling once, where the text comes in. From then on, the type says it: see `FileName`.
"""

from pathlib import Path

from flipecoc.data.bundled import BUNDLED
from flipecoc.data.plane import SHAPES
from flipecoc.errors import UserError
from flipecoc.experiments import custom_code
from flipecoc.experiments.spec import LONGEST_QUOTE

BUILT_IN_NAMES = (*BUNDLED, *SHAPES)
LONGEST_FILE_NAME = 255
#: Parameters that mail programs, social sites and advertisers add to a link. Python and a site's JavaScript
#: both match a name against this pattern.
TRACKING_PARAMETER = (
    r"^(.*clid|.*clkid|(utm|mtm|pk|mc|gad|hsa|vero|oly)_.*|_.*"
    r"|gbraid|wbraid|gclsrc|srsltid|igsh|igshid|mibextid|mkt_tok|li_fat_id|trk|si|ref|ref_src)$"
)


class FileName(str):
    """The name or path of a user's file. It is text too, so it is shown and stored as it stands."""

    __slots__ = ()


class FrameName(FileName):
    """Stands where a file's name would, for a DataFrame. It is shown as it is, and is no path."""

    __slots__ = ()


DATA_FRAME = FrameName("DataFrame")


def data_file(name: str) -> FileName:
    """Name a file of data. It is given a dot if it has none, so that `stored_data` will know it again."""
    if "." in name:
        return FileName(name)
    return FileName(f"./{name}")


def stored_data(text: str) -> str | FileName:
    """Read the data as a sweep's CSV spells it: a file's name has a dot, and no built-in set's has."""
    if text == DATA_FRAME:
        return DATA_FRAME
    if "." in text:
        return FileName(text)
    return text


def linked_data(text: str) -> str | FileName:
    """Read the data as a link spells it. A link may have been edited by hand, so it is checked."""
    name = text.strip().lower()
    if name in BUILT_IN_NAMES:
        return name
    data = stored_data(text)
    if isinstance(data, FileName) and len(data) <= LONGEST_FILE_NAME:
        return data
    raise UserError(f"data cannot be {text[:LONGEST_QUOTE]!r}: choose from {', '.join(BUILT_IN_NAMES)}.")


def typed_data(text: str) -> str | FileName:
    """Read the data that a command or a function is given: whatever is not a built-in set is a path."""
    name = text.lower()
    if name in BUILT_IN_NAMES:
        return name
    if Path(text).anchor:  # Nothing can be put before a path from the root.
        return FileName(text)
    return data_file(text)


def typed_matrix(text: str) -> str | FileName:
    """Read the matrix that a command or a function is given: its own letters, or else a path.

    Links and CSVs never come this way, since they must not be able to open a file.
    """
    if custom_code.has_only_code_letters(text):
        return text
    return FileName(text)
