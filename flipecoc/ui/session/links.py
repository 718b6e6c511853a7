"""Links. A page reads its link once, on entry; after that the address bar follows the page."""

import re
from collections.abc import Mapping
from typing import Any

import streamlit as st

from flipecoc.errors import UserError
from flipecoc.experiments.settings import RUN_SPECS, Settings
from flipecoc.experiments.spec import LONGEST_QUOTE, Spec
from flipecoc.experiments.spelling import TRACKING_PARAMETER, linked_data
from flipecoc.ui.widgets.text import say

#: A link can have any number of parameters that mean nothing. The warning names only the first few.
MAX_UNKNOWN_SHOWN = 3
_SWITCH = Spec(0, "Switch", "", limits=(0, 1))


def _parse(name: str, spec: Spec, text: str) -> Any:
    if name == "data":
        return linked_data(text)
    return spec.parse(name, text)


class Link:
    """The parameters of a link, which collects what is wrong with them instead of failing."""

    def __init__(self, query: Mapping[str, str]) -> None:
        self.unread = dict(query)
        self.problems: list[str] = []

    def value(self, name: str, spec: Spec) -> Any:
        """The default, if the link has no such parameter or one that cannot be used."""
        if name not in self.unread:
            return spec.default
        text = self.unread.pop(name)
        try:
            return _parse(name, spec, text)
        except UserError as error:
            self.problems.append(str(error))
            return spec.default

    def is_on(self, name: str) -> bool:
        return bool(self.value(name, _SWITCH))

    def values(self, name: str, spec: Spec, default: tuple[Any, ...]) -> tuple[Any, ...]:
        """Several values, with commas between them. One that is repeated counts once."""
        if name not in self.unread:
            return default
        texts = self.unread.pop(name).split(",")
        try:
            values = [_parse(name, spec, text) for text in texts]
        except UserError as error:
            self.problems.append(str(error))
            return default
        return tuple(dict.fromkeys(values))

    def settings(self) -> Settings:
        """What a link leaves out is at its default, whatever the visitor had set before."""
        values = {name: self.value(name, spec) for name, spec in RUN_SPECS.items()}
        return Settings(**values)

    def finish(self) -> None:
        """Keep the problems for `show_problems`. A parameter that the page did not read is one."""
        names = list(self.unread)[:MAX_UNKNOWN_SHOWN]
        unknown = [f"There is no setting called {name[:LONGEST_QUOTE]!r}." for name in names]
        st.session_state["link_problems"] = self.problems + unknown


def arriving() -> Link | None:
    """The link, if the visitor has just come to this page by one."""
    arrival = st.session_state.pop("arrival", {})
    query = {name: text for name, text in arrival.items() if not re.match(TRACKING_PARAMETER, name)}
    return Link(query) if query else None


def show_problems() -> None:
    problems = st.session_state.get("link_problems")
    if problems:
        say(f"Some settings could not be used, and were passed over. {' '.join(problems)}", "warning")


def forget_problems() -> None:
    st.session_state.pop("link_problems", None)


def add_problem(text: str) -> None:
    st.session_state.setdefault("link_problems", []).append(text)
