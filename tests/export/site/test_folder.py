import json
import shutil
from itertools import count
from pathlib import Path

import pytest

from flipecoc.errors import UserError
from flipecoc.export.site.folder import MANIFEST, SiteFolder
from tests.programs import missing
from tests.site_files import contents

OLD = {"index.html": b"old\npage", "data/old.js": b"old run", "data/kept.js": b"same"}
NEW = {"index.html": b"new\npage", "data/new.js": b"new run", "data/kept.js": b"same"}


def files_in(folder):
    found = contents(folder)
    return {name: content for name, content in found.items() if name not in (MANIFEST, "data")}


@pytest.fixture
def site(tmp_path):
    SiteFolder(tmp_path / "site").write(OLD)
    return tmp_path / "site"


def make_link(link, folder):
    try:
        link.symlink_to(folder, target_is_directory=True)
    except OSError as error:  # Windows allows it only to administrators, and in developer mode.
        missing(f"cannot make a symbolic link: {error}")


def assert_refused(folder, cause, files=NEW):
    before = contents(folder.parent)
    with pytest.raises(UserError, match=cause):
        SiteFolder(folder).write(files)
    assert contents(folder.parent) == before


def test_an_old_site_is_replaced_and_what_the_user_added_stays(site):
    added = {"notes.txt": b"mine", "data/mine.js": b"mine too"}
    for name, content in added.items():
        (site / name).write_bytes(content)
    SiteFolder(site).write(NEW)
    assert files_in(site) == NEW | added


@pytest.mark.parametrize("name", ["notes.txt", "index.html", ".env"])
def test_a_folder_that_holds_other_things_is_refused(tmp_path, name):
    folder = tmp_path / "mine"
    folder.mkdir()
    (folder / name).write_text("mine")
    assert_refused(folder, f"holds other things .{name}")


def test_an_empty_repository_for_github_pages_may_be_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    for name in (".git/HEAD", "CNAME", ".nojekyll", ".DS_Store"):
        (tmp_path / name).write_text(name)
    before = contents(tmp_path)
    monkeypatch.chdir(tmp_path)
    SiteFolder(Path(".")).write(OLD)
    SiteFolder(Path(".")).write(NEW)
    assert files_in(Path(".")) == NEW | before


@pytest.mark.parametrize("name", ["index.html", "data/old.js", "data/new.js"])
def test_a_file_that_the_user_wrote_is_neither_replaced_nor_deleted(site, name):
    (site / name).write_text("mine")
    assert_refused(site, "would be lost")


def test_line_ends_that_git_changed_are_no_edit(site):
    (site / "index.html").write_bytes(b"old\r\npage")
    SiteFolder(site).write(NEW)
    assert files_in(site) == NEW


def test_a_link_to_a_folder_stays_a_link(site):
    link = site.with_name("link")
    make_link(link, site)
    SiteFolder(link).write(NEW)
    assert link.is_symlink()
    assert files_in(site) == NEW


def test_nothing_is_written_through_a_link_inside_the_folder(site):
    elsewhere = (site / "data").rename(site.with_name("elsewhere"))
    make_link(site / "data", elsewhere)
    assert_refused(site, "leads to another place")


def test_a_manifest_cannot_have_a_file_outside_the_folder_deleted(site):
    digests = json.loads((site / MANIFEST).read_text())["files"]
    site.with_name("outside").write_bytes(OLD["data/old.js"])
    (site / MANIFEST).write_text(json.dumps({"files": digests | {"../outside": digests["data/old.js"]}}))
    assert_refused(site, "leads to another place")


@pytest.mark.parametrize("text", ["", "[]", '{"files": 3}'])
def test_a_damaged_manifest_is_named(site, text):
    (site / MANIFEST).write_text(text)
    assert_refused(site, "damaged")


def test_a_file_or_a_missing_parent_is_refused(site):
    assert_refused(site / "index.html", "is not a folder")
    assert_refused(site / "no" / "such", "does not exist")


def fail_once(monkeypatch, method, call_number, error):
    """The call does its work first, as when Ctrl-C comes just after it."""
    real = getattr(Path, method)
    calls = count()

    def failing(*arguments):
        real(*arguments)
        if next(calls) == call_number:
            raise error

    monkeypatch.setattr(Path, method, failing)


@pytest.mark.parametrize(("method", "error"), [("write_bytes", OSError), ("rename", KeyboardInterrupt)])
@pytest.mark.parametrize("name", ["site", "new"])
def test_a_failure_at_any_point_leaves_all_as_it_was(site, monkeypatch, method, error, name):
    before = contents(site.parent)
    for call_number in count():
        with monkeypatch.context() as patch:
            fail_once(patch, method, call_number, error)
            try:
                SiteFolder(site.with_name(name)).write(NEW)
                break
            except error:
                assert contents(site.parent) == before
    assert call_number > len(NEW)


def after_each(monkeypatch, method, action):
    real = getattr(Path, method)

    def watched(path, *arguments):
        real(path, *arguments)
        action(path)

    monkeypatch.setattr(Path, method, watched)


@pytest.mark.parametrize("is_first", [True, False])
def test_a_build_that_is_killed_at_any_point_is_cleared_by_the_next(tmp_path, monkeypatch, is_first):
    site = tmp_path / "site"
    added = {}
    if not is_first:
        SiteFolder(site).write(OLD)
        added["notes.txt"] = b"mine"
        (site / "notes.txt").write_bytes(b"mine")

    # A kill leaves the folder as it is at that moment.
    copies = []

    def copy_the_folder(_):
        copies.append(shutil.copytree(site, tmp_path / f"killed-{len(copies)}"))

    with monkeypatch.context() as patch:
        for method in ("mkdir", "write_bytes", "rename"):
            after_each(patch, method, copy_the_folder)
        SiteFolder(site).write(NEW)

    assert len(copies) > 2 * len(NEW)
    for copy in copies:
        SiteFolder(copy).write(OLD)
        assert files_in(copy) == OLD | added


def test_the_scratch_folder_of_an_earlier_release_is_cleared(tmp_path):
    scratch = tmp_path / ".flipecoc-x_3kq9zt"
    scratch.mkdir()
    (scratch / "new-0").write_bytes(b"half a pa")
    SiteFolder(tmp_path).write(NEW)
    assert files_in(tmp_path) == NEW


@pytest.mark.parametrize("name", [".flipecoc-settings/notes.txt", ".flipecoc-mine/new-1"])
def test_a_users_folder_with_a_name_like_the_scratch_folders_stays(site, name):
    (site / name).parent.mkdir()
    (site / name).write_bytes(b"mine")
    SiteFolder(site).write(NEW)
    assert (site / name).read_bytes() == b"mine"


def test_files_are_made_in_a_folder_that_is_no_more_private_than_the_site(site, monkeypatch):
    # On Windows a file takes its permissions from the folder in which it is made, and keeps them in a move.
    modes = set()
    after_each(monkeypatch, "write_bytes", lambda file: modes.add(file.parent.stat().st_mode))
    SiteFolder(site).write(NEW)
    assert modes == {site.stat().st_mode}
