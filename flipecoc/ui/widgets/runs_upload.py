"""The control that loads a CSV of runs, which the Explore and Compare pages share."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from flipecoc.errors import UserError
from flipecoc.experiments.spec import LONGEST_QUOTE
from flipecoc.ui.session.links import Link

#: The parameter of a link that names the file.
IN_LINK = "loaded"


@dataclass
class RunsUpload:
    #: The start of the uploader's key.
    key: str
    #: Why the last file that was given or linked to is not shown.
    problem: str = ""
    #: A new uploader takes each file, so that none goes on naming a file that was refused or closed.
    n_uploads: int = 0

    def widget(self, label: str, take: Callable[[bytes, str], None]) -> None:
        """`take` gets a file's content and name, and may refuse them with a `UserError`."""
        key = f"{self.key}-{self.n_uploads}"

        def receive() -> None:
            upload = st.session_state.get(key)
            if upload is None:
                return
            self.problem = ""
            try:
                take(upload.getvalue(), upload.name)
            except UserError as error:
                self.problem = str(error)
            self.n_uploads += 1

        st.file_uploader(label, key=key, on_change=receive)

    def is_linked(self, link: Link, kept_name: str | None) -> bool:
        """Tell whether the link names the file that the workspace has, as it does after a reload."""
        self.problem = ""
        name = link.unread.pop(IN_LINK, None)
        if name is None:
            return False
        if name != kept_name:
            self.problem = f"This link showed the file {name[:LONGEST_QUOTE]}. Load it, or do its runs again."
        return name == kept_name
