"""Tables and other text files. Each format is escaped so that a name stays the text that it was."""

import re

import pandas as pd

from flipecoc.data.csv_text import as_text
from flipecoc.experiments.settings import Settings

BIBTEX = r"""@misc{zor-flip-ecoc,
  author = {Zor, Cemre and Yanikoglu, Berrin and Windeatt, Terry and Alpaydin, Ethem},
  title  = {{FLIP-ECOC}: A Greedy Optimization of the {ECOC} Matrix},
}
"""

_LATEX = {character: "\\" + character for character in "&%$#_{}"} | {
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
}


def csv(table: pd.DataFrame) -> bytes:
    safe = table.map(lambda cell: as_text(cell) if isinstance(cell, str) else cell).rename(columns=as_text)
    # The byte-order mark is how Excel knows that it is UTF-8.
    return safe.to_csv(index=False, lineterminator="\n").encode("utf-8-sig")


def _latex(text: object) -> str:
    return re.sub("-(?=-)", "-{}", str(text).translate(str.maketrans(_LATEX)))


def latex(table: pd.DataFrame, caption: str) -> bytes:
    head, *body = (" & ".join(map(_latex, row)) + r" \\" for row in [table.columns, *table.to_numpy()])
    # Columns of sentences wrap; the first is names, and the others are figures.
    longest = [table[name].map(str).str.len().max() for name in table]
    wraps = [n > 20 and max(longest) > 45 for n in longest]
    share = max(0.2, (0.87 - 0.15 * wraps.count(False)) / max(1, sum(wraps)))
    kinds = [rf"p{{{share:.2f}\linewidth}}" if wrap else "r" if i else "l" for i, wrap in enumerate(wraps)]
    lines = [
        r"% Needs \usepackage{booktabs}.",
        r"\begin{table}",
        r"\centering",
        *([rf"\caption{{{_latex(caption)}}}"] if caption else []),
        rf"\begin{{tabular}}{{{''.join(kinds)}}}",
        *(r"\toprule", head, r"\midrule", *body, r"\bottomrule"),
        r"\end{tabular}",
        r"\end{table}",
    ]
    return ("\n".join(lines) + "\n").encode()


def _markdown(text: object) -> str:
    return re.sub(r"([\\`*_\[\]<>|$&~!#@]|:(?=\S)|(?<=www)\.)", r"\\\1", str(text))


def markdown(table: pd.DataFrame, caption: str) -> bytes:
    head, *body = (
        "| " + " | ".join(map(_markdown, row)) + " |" for row in [table.columns, *table.to_numpy()]
    )
    lines = [head, "|---" * table.shape[1] + "|", *body, *(["", _markdown(caption)] if caption else [])]
    return ("\n".join(lines) + "\n").encode()


def script(settings: Settings) -> bytes:
    values = settings.in_effect()
    arguments = [repr(values.pop("data")), *(f"{name}={value!r}" for name, value in values.items())]
    listed = "".join(f"    {argument},\n" for argument in arguments)
    return f'''"""Repeats one FLIP-ECOC run. Run it beside any data file that it names."""

from flipecoc import run_experiment

result = run_experiment(
{listed})
for code in ("standard", "flipped"):
    print(f"{{code}}: validation {{result[code]['validation']}}, test {{result[code]['test']}}")
print(f"accepted {{result['accepted']}} of {{result['proposed']}} flips")
'''.encode()
