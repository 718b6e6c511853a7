"""A visitor's file of rows to label. Like their other files, it lives in their session alone."""

from dataclasses import dataclass, field

from flipecoc.data.dataset import Dataset
from flipecoc.data.reader.formats import read_raw_tables
from flipecoc.data.reader.second.new_rows import NewRows, lacking_class, read_new_file
from flipecoc.errors import UserError
from flipecoc.experiments.predict import Labelled, label
from flipecoc.experiments.run import Run
from flipecoc.experiments.settings import Settings
from flipecoc.ui.session import uploads
from flipecoc.ui.session.own_files import OwnData
from flipecoc.ui.session.state import visit
from flipecoc.ui.widgets.uploader import OneShotUploader
from flipecoc.views.text.labelled import class_from_lack


@dataclass
class NewFile:
    name: str
    content: bytes
    #: The visitor's choice for this file; None has it follow their table's.
    encoding: str | None = None
    sheet: str = ""
    #: Only the latest reading, by its data set and options, as each is as large as the file.
    _rows: dict[tuple[str, str, str], NewRows] = field(default_factory=dict, init=False)
    _labelled: dict[tuple[Settings, NewRows], Labelled] = field(default_factory=dict, init=False)

    @property
    def encoding_in_use(self) -> str:
        return visit().settings.effective().encoding if self.encoding is None else self.encoding

    def rows(self, dataset: Dataset) -> NewRows:
        key = (dataset.identity, self.encoding_in_use, self.sheet)
        rows = self._rows.get(key)
        if rows is None:
            rows = read_new_file(self.content, self.name, self.encoding_in_use, dataset, self.sheet)
            self._rows = {key: rows}
        return rows

    def labelled(self, run: Run, rows: NewRows) -> Labelled:
        key = (run.settings, rows)
        labelled = self._labelled.get(key)
        if labelled is None:
            labelled = label(run, rows)
            self._labelled = {key: labelled}
        return labelled


class NewFileSlot:
    """The file in use, and the last one that was refused. A refused file changes nothing."""

    def __init__(self) -> None:
        self.uploader = OneShotUploader("new-file")
        self.file: NewFile | None = None
        #: It is kept, with the reason, so that the visitor can try another encoding.
        self.refused: tuple[NewFile, UserError] | None = None

    def receive(self) -> None:
        if upload := self.uploader.take():
            self.offer(NewFile(upload.name, upload.content))

    def offer(self, file: NewFile) -> None:
        """Put the file in use if it fits the data, with the column that it lacks as the class."""
        given = uploads.current()
        own = given.in_use()
        try:
            target = _lacking_class(own, file) if own else ""
            if own and target:
                file.rows(own.read_with(target=target).dataset)
                given.start_afresh()
                given.read_again(own.file, target=target)
                given.notices.append(class_from_lack(target))
            file.rows(given.dataset(visit().settings))
        except UserError as error:
            self.refused = (file, error)
        else:
            self.file = file
            self.refused = None

    def remove(self) -> None:
        self.file = None
        self.refused = None


def _lacking_class(own: OwnData, file: NewFile) -> str:
    """Name the column that should take the place of a class column that was only guessed, if any."""
    if own.reading.target or own.table is None:
        return ""
    raw_tables = read_raw_tables(file.content, file.name, file.encoding_in_use)
    lacking = lacking_class(own.table, own.reading.features, raw_tables, file.sheet)
    return "" if lacking == own.dataset.target else lacking
