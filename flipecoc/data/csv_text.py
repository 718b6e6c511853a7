"""Keeps text in a CSV from being run as a formula, by the apostrophe that spreadsheets use for that."""

#: How a formula can start. The apostrophe is here so that text which starts with one reads back as it was.
_RISKY = ("=", "+", "-", "@", "\t", "\r", "'")


def as_text(field: str) -> str:
    if field.startswith(_RISKY):
        return f"'{field}"
    return field


def from_text(field: str) -> str:
    """The inverse of `as_text`."""
    if field.startswith("'") and field[1:].startswith(_RISKY):
        return field[1:]
    return field
