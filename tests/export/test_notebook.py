import base64
import io
import json
import warnings
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from PIL import Image

from flipecoc.export.notebook import mime_bundle
from tests.helpers import AWKWARD_NAMES, ignore_matplotlibs_own_deprecations, renamed

AWKWARD_FILE = '"><script>x.csv'


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))


@pytest.fixture(scope="module")
def shown(default_run):
    """The bundle of a run with awkward names, one of which the print font lacks, and its warnings."""
    run = renamed(default_run, ["猫", *AWKWARD_NAMES[1:]])
    run = replace(run, settings=replace(run.settings, data=AWKWARD_FILE))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        ignore_matplotlibs_own_deprecations()
        return mime_bundle(run), caught


def test_the_html_shows_the_picture_without_its_script_and_keeps_names_as_text(shown):
    bundle, _ = shown
    tags = Tags(bundle["text/html"]).found
    assert [tag for tag, _ in tags] == ["div", "img", "script"]
    image = dict(tags)["img"]
    assert image["src"] == f"data:image/png;base64,{bundle['image/png']}"
    assert AWKWARD_FILE in image["alt"]
    assert image["class"] == "nostretch"  # Else Quarto's slides keep the image alone.
    assert Image.open(io.BytesIO(base64.b64decode(bundle["image/png"]))).size == (1280, 720)


def test_the_default_runs_output_is_under_half_a_megabyte(default_run):
    assert len(json.dumps(mime_bundle(default_run))) < 500_000


def test_a_name_that_the_picture_cannot_draw_puts_no_warning_above_the_player(shown):
    _, caught = shown
    assert [str(warning.message) for warning in caught] == []
