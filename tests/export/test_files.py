import io
import zipfile
from dataclasses import replace

import pytest

from flipecoc.export.files import File, files, save
from flipecoc.export.print.look import Look
from flipecoc.views.run_report import run_report


def test_the_zip_holds_every_other_file_and_reports_its_progress(default_run):
    report = replace(run_report(default_run, 4), name="run", figures={}, run=None)
    *members, everything = files(report, Look())
    shares = []
    archive = zipfile.ZipFile(io.BytesIO(everything.make(shares.append)))
    endings = ["steps.csv", "a.csv", "c.csv", "summary.tex", "summary.md", "paper.bib"]
    assert archive.namelist() == [f"run-{ending}" for ending in endings]
    for member in members:
        assert archive.read(member.name(report)) == member.make(lambda share: None)
    assert shares == pytest.approx([0, 1 / 6, 2 / 6, 3 / 6, 4 / 6, 5 / 6])


def test_a_file_that_cannot_be_put_in_place_is_named_and_leaves_no_draft(tmp_path):
    folder = tmp_path / "taken.csv"
    folder.mkdir()
    with pytest.raises(OSError) as refusal:
        save(File("steps", "csv", lambda _: b"1"), folder)
    assert refusal.value.filename == str(folder)
    assert list(tmp_path.iterdir()) == [folder]
