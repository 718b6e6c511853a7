"""What the player takes from plotly.js beyond its public calls: see `plot_area.js` and `plotly.css`."""

import re

import pytest

from flipecoc.views.browser import assets

PRIVATE = ("_fullLayout", "main-svg", "plot-container", "modebar-container", "nsewdrag")


def test_only_two_files_name_them():
    for path in assets.WEB.iterdir():
        text = path.read_text(encoding="utf-8")
        if path.name not in ("plot_area.js", "plotly.css"):
            assert not re.search("|".join([*PRIVATE, r"\._[a-z]"]), text), path.name


def test_each_still_does_what_the_player_expects(visit):
    plot = visit().locator('[data-chart="c"] .fe-plot')
    # `_fullLayout._size` places the overlay, and `.nsewdrag` is the area that takes the pointer.
    assert plot.locator(".fe-overlay").bounding_box() == pytest.approx(
        plot.locator(".nsewdrag").bounding_box(), abs=1
    )
    # The first `.main-svg` is the drawing, and a later one has the hover labels.
    assert plot.locator(".plot-container .main-svg:has(.heatmaplayer) + .fe-overlay").count() == 1
    assert plot.locator(".fe-overlay ~ .main-svg:has(.hoverlayer)").count() == 1
    assert plot.locator(".modebar-container .modebar").count() == 1
