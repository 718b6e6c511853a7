"""Plain text as LaTeX that compiles with no package, under any engine."""

import re
import unicodedata

from flipecoc.export.characters import printable

_COMMANDS = {
    "&": r"\&",
    "%": r"\%",
    "$": r"\$",
    "#": r"\#",
    "_": r"\_",
    "{": r"\{",
    "}": r"\}",
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",  # After the \\ that ends a row, [ and * would be read as its options.
    "*": "{*}",
    "`": r"\textasciigrave{}",
    "−": "$-$",
    "→": r"$\to$",
    "×": r"$\times$",
    "±": r"$\pm$",
    "≤": r"$\leq$",
    "≥": r"$\geq$",
    "–": r"\textendash{}",
    "—": r"\textemdash{}",
    "‘": r"\textquoteleft{}",
    "’": r"\textquoteright{}",
    "“": r"\textquotedblleft{}",
    "”": r"\textquotedblright{}",
    "…": r"\ldots{}",
    "\N{NO-BREAK SPACE}": "~",
    "\n": " ",
    "ß": r"\ss{}",
    "æ": r"\ae{}",
    "Æ": r"\AE{}",
    "œ": r"\oe{}",
    "Œ": r"\OE{}",
    "ø": r"\o{}",
    "Ø": r"\O{}",
    "ł": r"\l{}",
    "Ł": r"\L{}",
    "ı": r"\i{}",
}

#: The accents that LaTeX's default fonts can put on a letter.
_ACCENTS = {
    "\N{COMBINING GRAVE ACCENT}": "`",
    "\N{COMBINING ACUTE ACCENT}": "'",
    "\N{COMBINING CIRCUMFLEX ACCENT}": "^",
    "\N{COMBINING TILDE}": "~",
    "\N{COMBINING MACRON}": "=",
    "\N{COMBINING BREVE}": "u",
    "\N{COMBINING DOT ABOVE}": ".",
    "\N{COMBINING DIAERESIS}": '"',
    "\N{COMBINING RING ABOVE}": "r",
    "\N{COMBINING DOUBLE ACUTE ACCENT}": "H",
    "\N{COMBINING CARON}": "v",
    "\N{COMBINING DOT BELOW}": "d",
    "\N{COMBINING CEDILLA}": "c",
}

#: What only the font encoding T1 has. A document that does not use it would stop at these.
_T1_COMMANDS = {
    "«": r"\guillemotleft",
    "»": r"\guillemotright",
    "‹": r"\guilsinglleft",
    "›": r"\guilsinglright",
    "‚": r"\quotesinglbase",
    "„": r"\quotedblbase",
    "ð": r"\dh",
    "Ð": r"\DH",
    "þ": r"\th",
    "Þ": r"\TH",
    "đ": r"\dj",
    "Đ": r"\DJ",
    "ŋ": r"\ng",
    "Ŋ": r"\NG",
    "˛": r"\k{}",
}
_T1_COMMANDS |= {
    hooked: rf"\k{{{letter}}}" for hooked, letter in zip("ąĄęĘįĮǫǪųŲ", "aAeEiIoOuU", strict=True)
}

#: The Greek letters that mathematics has a command for.
_GREEK_NAMES = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho varsigma sigma tau "
    "upsilon varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
)
_GREEK = dict(zip("αβγδεζηθικλμνξπρςστυφχψωΓΔΘΛΞΠΣΥΦΨΩ", _GREEK_NAMES.split(), strict=True))

_FALLBACK = r"\ecocchar"
# pdfLaTeX stops at a character that the document has not set up. It names those that are "u8:" and the
# character. Only XeLaTeX and LuaLaTeX have \Umathchar, and they take any character.
_FALLBACK_DEFINITION = [
    rf"% {_FALLBACK} prints a character if the document can, and else its number in Unicode.",
    rf"\providecommand{{{_FALLBACK}}}[2]{{\ifdefined\Umathchar#2\else",
    r"  \ifcsname u8:\detokenize{#2}\endcsname#2\else{[U+#1]}\fi\fi}",
]


def _escape_character(character: str) -> str:
    if character in _COMMANDS:
        return _COMMANDS[character]
    if character in _T1_COMMANDS:
        return rf"\UseTextSymbol{{T1}}{{{_T1_COMMANDS[character]}}}"
    if character.isascii():
        return character
    if character in _GREEK:
        return f"$\\{_GREEK[character]}$"
    parts = unicodedata.normalize("NFD", character)
    letter = parts[0]
    accent = parts[1:]
    if letter.isascii() and letter.isalpha() and accent in _ACCENTS:
        return f"\\{_ACCENTS[accent]}{{{letter}}}"
    return f"{_FALLBACK}{{{ord(character):04X}}}{{{character}}}"


def escape(text: str) -> str:
    composed = unicodedata.normalize("NFC", printable(text))
    escaped = "".join(_escape_character(character) for character in composed)
    return re.sub("-(?=-)", "-{}", escaped)  # Two hyphens would become a dash.


def definitions(lines: list[str]) -> list[str]:
    """Return the definitions that must stand before these lines of escaped text."""
    if any(_FALLBACK in line for line in lines):
        return _FALLBACK_DEFINITION
    return []
