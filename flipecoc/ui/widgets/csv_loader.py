"""The control that loads a CSV of runs, which the Explore and Compare pages share."""

from collections.abc import Callable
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
            files = workspaces.current().files
            upload = self._uploader.take()
            if upload is None:
                return
            try:
                self.file = RunsFile(upload.name, read(upload))
            except UserError as error:
                self._problem = str(error)
            else:
                self._problem = ""
                files[self._key] = self.file

        self._uploader.draw(label, on_change=receive)

    def close(self) -> None:
        self.file = None
        self._problem = ""
        workspaces.current().files.pop(self._key, None)

    def show_problem(self) -> None:
        if self._problem:
            say(self._problem, "warning")

    def read_link(self, link: Link) -> None:
        self.file = None
        self._problem = ""
        name = link.unread.pop("loaded", None)
        kept = workspaces.current().files.get(self._key)
        if kept and kept.name == name:
            self.file = kept
        elif name is not None:
            self._problem = (
                f"This link showed the file {name[:LONGEST_QUOTE]}. Load it, or do its runs again."
            )

    def query(self) -> dict[str, str]:
        return {"loaded": self.file.name} if self.file else {}
