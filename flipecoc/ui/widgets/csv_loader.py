"""The control that loads a CSV of runs, which the Explore and Compare pages share."""

from collections.abc import Callable
from secrets import token_hex
from typing import Generic

from flipecoc.errors import UserError
from flipecoc.experiments.spec import LONGEST_QUOTE
from flipecoc.ui.session import workspaces
from flipecoc.ui.session.links import Link
from flipecoc.ui.session.workspaces import Runs, RunsFile
from flipecoc.ui.widgets.text import say
from flipecoc.ui.widgets.uploader import OneShotUploader, UploadedFile


class CsvLoader(Generic[Runs]):
    """The file that a page shows. The workspace has it too, so that the link finds it after a reload."""

    def __init__(self, key: str) -> None:
        self._key = key
        self._uploader = OneShotUploader(key)
        self.file: RunsFile[Runs] | None = None
        #: Why the last file that was given or linked to is not shown.
        self._problem = ""

    def draw(self, label: str, read: Callable[[UploadedFile], Runs]) -> None:
        """Draw the uploader. `read` may refuse a file with a `UserError`, which leaves the one shown."""

        def receive() -> None:
            workspace = workspaces.current()
            upload = self._uploader.take()
            if upload is None:
                return
            try:
                file = RunsFile(upload.name, read(upload), token=f"{self._key}-{token_hex(4)}")
            except UserError as error:
                self._problem = str(error)
            else:
                if self.file:  # Its Stop button goes with it.
                    workspace.stop_adding_to(self.file)
                workspace.keep(file)
                self.file = file
                self._problem = ""

        self._uploader.draw(label, on_change=receive)

    def close(self) -> None:
        if self.file:
            workspaces.current().forget(self.file)
        self.file = None
        self._problem = ""

    def show_problem(self) -> None:
        if self._problem:
            say(self._problem, "warning")

    def read_link(self, link: Link) -> None:
        name = link.unread.pop("loaded", None)
        # A link without the token gets this page's newest file of that name.
        token = link.unread.pop("upload", "")
        files = [file for file in workspaces.current().files if file.token.startswith(self._key)]
        found = [file for file in files if file.name == name and token in ("", file.token)]
        self.file = found[-1] if found else None
        self._problem = ""
        if name is not None and not found:
            self._problem = (
                f"This link showed the file {name[:LONGEST_QUOTE]}. Load it, or do its runs again."
            )

    def query(self) -> dict[str, str]:
        return {"loaded": self.file.name, "upload": self.file.token} if self.file else {}
