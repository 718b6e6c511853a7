"""Keeps text in a CSV from being run as a formula, by the apostrophe that spreadsheets use for that."""

_RISKY = ("=", "+", "-", "@", "\t", "\r", "'")


def as_text(cell: str) -> str:
    return f"'{cell}" if cell.startswith(_RISKY) else cell


def from_text(cell: str) -> str:
    """The inverse of `as_text`."""
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_RISKY) else cell
