"""The lines of an ARFF file above @data. KEEL adds @inputs and @outputs, and ranges after the types."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from flipecoc.data.reader import limits
from flipecoc.data.reader.formats.arff_words import Mark, Word, comma_words, weka_words
from flipecoc.data.reader.formats.declaration import Declaration, Kind, Role, told_apart
from flipecoc.data.reader.names import listed

#: A string may hold categories, ids or prose, so its kind is guessed.
_KINDS = {
    "numeric": Kind.NUMBERS,
    "real": Kind.NUMBERS,
    "integer": Kind.NUMBERS,
    "date": Kind.DATES,
    "relational": Kind.OTHER,
    "string": None,
}


class ArffFault(Exception):
    """What is wrong with the line that is being read, and how to mend it."""


@dataclass(frozen=True)
class Attribute:
    name: str
    kind: Kind | None
    #: The text of a cell for each declared category, in their order.
    categories: dict[str, str] = field(default_factory=dict)

    @property
    def zero(self) -> str:
        """The cell that a sparse row means by leaving this attribute out."""
        return next(iter(self.categories.values()), "0")


@dataclass
class Header:
    attributes: list[Attribute] = field(default_factory=list)
    inputs: set[str] = field(default_factory=set)
    outputs: set[str] = field(default_factory=set)

    def declarations(self) -> list[Declaration]:
        return [Declaration(each.name, each.kind, self._role(each.name)) for each in self.attributes]

    def _role(self, name: str) -> Role | None:
        if name in self.outputs:
            return Role.CLASS
        if not self.inputs or name in self.inputs:
            return None
        if self.outputs:
            return Role.IGNORED
        return Role.CLASS


def read_header(lines: Iterator[str]) -> Header:
    """Takes the lines up to @data, and leaves the rest."""
    header = Header()
    for line in lines:
        keyword, *words = weka_words(line) or [""]
        keyword = str(keyword).lower()
        if keyword == "@data":
            return header
        if keyword == "@attribute":
            attribute = _attribute(words, line)
            header.attributes.append(attribute)
            limits.check_shape(n_rows=0, n_columns=len(header.attributes))
            if attribute.kind is Kind.OTHER:
                _pass_inner_attributes(lines, attribute.name)
        elif keyword in ("@inputs", "@input"):
            header.inputs |= _declared_names(words, header)
        elif keyword in ("@outputs", "@output"):
            header.outputs |= _declared_names(words, header)
    raise ArffFault("no @data line comes before the end; put one above the rows")


def _attribute(words: list[Word], line: str) -> Attribute:
    if len(words) < 2:
        raise ArffFault("an attribute lacks its name or its type; give it both")
    name, type_word, *rest = words
    if isinstance(name, Mark):
        name = name.value
    if type_word is Mark.OPEN:
        return Attribute(name, Kind.CATEGORIES, _categories(rest, line))
    type_name, _, _range = str(type_word).lower().partition("[")
    if type_name not in _KINDS:
        raise ArffFault(
            f"{listed([name])} has no known type; give it numeric, string, date or categories in braces, "
            "and put quotes around a name that has spaces"
        )
    return Attribute(name, _KINDS[type_name])


def _categories(words: list[Word], line: str) -> dict[str, str]:
    """A row may be split in either of two ways, so the categories of both are known."""
    in_braces = line.partition("{")[2].rpartition("}")[0]
    by_commas = [word for word in comma_words(in_braces) if isinstance(word, str)]
    if Mark.CLOSE not in words:  # A % in a category has hidden the brace.
        return told_apart(by_commas)
    by_weka = [word for word in words if isinstance(word, str)]
    return told_apart([*by_weka, *by_commas])


def _pass_inner_attributes(lines: Iterator[str], name: str) -> None:
    """A relational attribute has attributes of its own, up to a line that ends it by name."""
    for line in lines:
        words = weka_words(line)
        if words[1:2] == [name] and str(words[0]).lower() == "@end":
            return
    raise ArffFault(f"{listed([name])} is relational and has no @end line; add one")


def _declared_names(words: list[Word], header: Header) -> set[str]:
    names = set(map(str, words))
    unknown = names - {attribute.name for attribute in header.attributes}
    if unknown:
        raise ArffFault(f"no attribute above is called {listed(sorted(unknown))}; mend the name")
    return names
