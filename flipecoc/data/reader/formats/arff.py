"""Weka's ARFF files, which declare each column as an attribute."""

import re

from flipecoc.data.reader.formats.raw_table import NO_SHEET, Declaration, RawTable, cells_of_values
from flipecoc.data.reader.formats.user_file import START_CHARACTERS, UserFile
from flipecoc.errors import UserError

_ATTRIBUTE_LINE = re.compile(r"^\s*@attribute\s", re.IGNORECASE | re.MULTILINE)


def is_arff(file: UserFile) -> bool:
    return bool(_ATTRIBUTE_LINE.search(file.text[:START_CHARACTERS]))


def read_arff(file: UserFile) -> dict[str, RawTable]:
    import arff

    text = "\n".join(file.text.splitlines())
    try:
        # Sparse rows, in braces, are read by the same generator.
        relation = arff.loads(text, return_type=arff.DENSE_GEN)
        cells = cells_of_values(relation["data"])
    except arff.ArffException as error:
        fault = str(error).rstrip(".")
        raise UserError(f"This ARFF file has a fault ({fault}): mend it and try again.") from None
    declarations = [_declaration(name, arff_type) for name, arff_type in relation["attributes"]]
    # The last columns may be missing in every row.
    cells = cells.reindex(columns=range(len(declarations)), fill_value="")
    return {NO_SHEET: RawTable(cells, declarations=declarations)}


def _declaration(name: str, arff_type: str | list[str]) -> Declaration:
    """The type is a word such as REAL, or else the list of the attribute's categories."""
    return Declaration(name, nominal=isinstance(arff_type, list))
