"""The scripts keep to the forms that `linked` reads. tests/integration/test_javascript.py runs its result."""

import re
from pathlib import Path

import flipecoc
from flipecoc.views.browser import assets, player
from flipecoc.views.grammar import palette

SCRIPTS = sorted(Path(flipecoc.__file__).parent.rglob("*.js"))
UNREAD = re.compile(r"^\s*(?:import|export)\b.*|^\s*[^\s/*].*\bimport\s*[(.].*", re.MULTILINE)


def source(name):
    return (assets.WEB / name).read_text(encoding="utf-8")


def test_every_module_links_whole():
    assert len(SCRIPTS) > 50
    for path in SCRIPTS:
        text = assets.linked(path)
        assert UNREAD.findall(text) == [], path
        # A renamed import is no pattern that `const` takes, and an end tag would end a page's script.
        assert not re.search(r"const \{[^}]* as [^}]*\} = \$", text), path
        assert "</script" not in text.lower(), path


def test_the_scripts_have_the_palettes_colours():
    colours = {
        name: tuple(re.findall(r"#\w{6}", value))
        for name, value in re.findall(r"export const (\w+) = (.*);", source("svg/colours.js"))
    }
    assert colours["ACCURACY_STOPS"] == palette.ACCURACY.colours
    assert colours["CODE_COLOURS"] == palette.CODE.colours
    same = {"GOOD": palette.GREEN, "TRIAL": palette.MAGENTA, "BLUE": palette.BLUE, "GREY": palette.GREY}
    assert {name: colours[name][0] for name in same} == same


def test_a_link_can_name_just_the_views_that_the_player_has():
    table = source("picture/slides.js").split("export const VIEWS = {")[1].split("\n};")[0]
    assert tuple(re.findall(r"^  (\w+): \{", table, re.MULTILINE)) == player.VIEWS
