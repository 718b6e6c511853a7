"""Links. A page reads its link once, on entry; after that the address bar follows the page."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from flipecoc.errors import UserError
from flipecoc.experiments.catalogue import check_data_name
from flipecoc.experiments.settings import SPECS, Settings
from flipecoc.experiments.spec import Spec
from flipecoc.ui.widgets.text import say


class Link:
    """The parameters of a link, which collects what is wrong with them instead of failing."""

    def __init__(self, query: Mapping[str, str]) -> None:
        self.unread = dict(query)
        self.problems: list[str] = []

    def value(self, name: str, spec: Spec) -> Any:
        if name in self.unread:
            try:
                return self._parse(name, spec, self.unread.pop(name))
            except UserError as error:
                self.problems.append(str(error))
        return spec.default

    def values(self, name: str, spec: Spec, default: tuple[Any, ...]) -> tuple[Any, ...]:
        """Several values, with commas between them."""
        if name in self.unread:
            try:
                texts = self.unread.pop(name).split(",")
                return tuple(dict.fromkeys(self._parse(name, spec, text) for text in texts))
            except UserError as error:
                self.problems.append(str(error))
        return default

    def settings(self) -> Settings:
        """What a link leaves out is at its default, whatever the visitor had set before."""
        return replace(
            Settings(), **{n: self.value(n, spec) for n, spec in SPECS.items() if spec.group != "sweep"}
        )

    def finish(self) -> None:
        """Keep the problems for `show_problems`."""
        unknown = [f"There is no setting called {name[:40]!r}." for name in list(self.unread)[:3]]
        st.session_state["link_problems"] = self.problems + unknown

    @staticmethod
    def _parse(name: str, spec: Spec, text: str) -> Any:
        return check_data_name(text) if name == "data" else spec.parse(name, text)


def arriving() -> Link | None:
    """The link, if the visitor has just come to this page by one."""
    query = st.session_state.pop("arrival", None)
    return Link(query) if query else None


def show_problems() -> None:
    if problems := st.session_state.get("link_problems"):
        say(f"Some settings could not be used, and were passed over. {' '.join(problems)}", "warning")


def forget_problems() -> None:
    st.session_state.pop("link_problems", None)


def add_problem(text: str) -> None:
    st.session_state.setdefault("link_problems", []).append(text)
