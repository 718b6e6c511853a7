"""Keeps text in a CSV from being run as a formula, by the apostrophe that spreadsheets use for that."""

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def looks_like_formula(field: str) -> bool:
    return field.lstrip(" ").startswith(_FORMULA_STARTS)


def as_text(field: str) -> str:
    """Guard a field so that `from_text` gives it back. One that looks guarded already is guarded again."""
    if looks_like_formula(field) or from_text(field) != field:
        return f"'{field}"
    return field


def from_text(field: str) -> str:
    if field.startswith("''") or (field.startswith("'") and looks_like_formula(field[1:])):
        return field[1:]
    return field
