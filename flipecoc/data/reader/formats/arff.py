"""Weka's ARFF files."""

from flipecoc.data.reader.formats.raw_table import RawTable, collect, spelled
from flipecoc.errors import UserError


def read_arff(text: str) -> dict[str, RawTable]:
    import arff

    try:
        # Sparse rows, in braces, are read by the same generator.
        relation = arff.loads("\n".join(text.splitlines()), return_type=arff.DENSE_GEN)
        cells, _ = collect(map(spelled, relation["data"]))
    except arff.ArffException as error:
        raise UserError(
            f"This ARFF file has a fault ({str(error).rstrip('.')}): mend it and try again."
        ) from None
    names, kinds = zip(*relation["attributes"], strict=True)
    nominal = frozenset(j for j, kind in enumerate(kinds) if isinstance(kind, list))
    return {
        "": RawTable(cells.reindex(columns=range(len(names)), fill_value=""), names=names, nominal=nominal)
    }
