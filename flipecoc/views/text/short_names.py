"""Names for variants that fit an axis or the head of a column."""

from collections.abc import Sequence

from flipecoc.errors import UserError
from flipecoc.experiments.sweeps.variants import changes, label

_LONGEST = 26


def _brief(variant: str) -> str:
    """Return the label, or if that is too long, only its choices: "margin, loss, training"."""
    if len(label(variant)) <= _LONGEST:
        return label(variant)
    try:
        changed = changes(variant)
    except UserError:  # A name from outside has no parts to leave out.
        return label(variant)
    parts = []
    for name, value in changed.items():
        speaks_for_itself = isinstance(value, str) and value != "none" and name != "yardstick"
        parts.append(value.replace("_", " ") if speaks_for_itself else label(f"{name}:{value}"))
    return ", ".join(parts)


def short_names(variants: Sequence[str]) -> dict[str, str]:
    """Give each variant a short name. One that has none goes by its place, which `names_key` explains."""
    briefs = [_brief(variant) for variant in variants]
    names = {}
    for place, (variant, brief) in enumerate(zip(variants, briefs, strict=True), start=1):
        will_do = len(brief) <= _LONGEST and briefs.count(brief) == 1
        names[variant] = brief if will_do else f"Variant {place}"
    return names


def names_key(variants: Sequence[str]) -> str:
    """Spell out each name that was shortened, or return "" if none was."""
    names = short_names(variants).items()
    return " ".join(f"“{name}” is {label(variant)}." for variant, name in names if name != label(variant))
