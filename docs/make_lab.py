"""Make the student's copy of the lab from the one with the answers: `python docs/make_lab.py`.

A line of code that ends in `# answer` is left out, and so is a cell that starts with `**Answer.**`.
"""

import json
import re
from pathlib import Path

ANSWERS = Path(__file__).with_name("lab-answers.ipynb")
LAB = Path(__file__).with_name("lab.ipynb")

_ANSWER_VALUE = re.compile(r"^(\w+) = .*  # answer$", re.MULTILINE)
_ANSWER_BODY = re.compile(r"^( +).*  # answer$(\n .*  # answer$)*", re.MULTILINE)


def without_answers(source: str) -> str:
    source = _ANSWER_VALUE.sub(r"\1 = ...  # Your answer.", source)
    return _ANSWER_BODY.sub(r"\1...  # Your code.", source)


def students_copy() -> str:
    notebook = json.loads(ANSWERS.read_text(encoding="utf-8"))
    cells = []
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        if source.startswith("**Answer.**"):
            continue
        if cell["cell_type"] == "code":
            # Outputs would show the answers, if their notebook was saved after a run.
            cell.update(source=without_answers(source).splitlines(True), outputs=[], execution_count=None)
        cells.append(cell)
    return json.dumps(notebook | {"cells": cells}, indent=1, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    LAB.write_text(students_copy(), encoding="utf-8")
