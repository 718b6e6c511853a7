"""What a static site needs for Flip it yourself, where no Python answers a click.

The browser (`web/hand_*.js`) decodes and counts, and draws the usual picture from its own numbers.
"""

import numpy as np

from flipecoc.core.support.types import Array
from flipecoc.experiments.record import Record
from flipecoc.views.browser import player
from flipecoc.views.browser.figures import Json
from flipecoc.views.browser.plane import boundaries
from flipecoc.views.charts.regions import Plane


def pack_bits(outputs: Array) -> list[str]:
    """Return a hexadecimal text for each net, with a bit for each row that is set where the net says +1.

    Base 64 would be shorter, but not once it is compressed.
    """
    return [np.packbits(says_plus).tobytes().hex() for says_plus in (outputs >= 0).T]


def _row_order(outputs: Array, y: Array) -> Array:
    """Order the rows by class, and then by what the nets say, so that their bits compress well."""
    return np.lexsort([*(outputs >= 0).T, y])


def _rows(outputs: Array, y: Array, n_classes: int) -> Json:
    """Pack the rows class by class, so that the sizes of the classes tell each row's class."""
    order = _row_order(outputs, y)
    return {"bits": pack_bits(outputs[order]), "classSizes": np.bincount(y, minlength=n_classes).tolist()}


def _plane(run: Record) -> Json:
    """Return the bits of the plane's squares, every net's boundary, and the rows that are drawn as points."""
    plane = Plane(run)
    validation = run.validation
    place_of_row = np.argsort(_row_order(validation.outputs, validation.y))
    return {
        "bits": pack_bits(plane.outputs),
        "boundaries": boundaries(plane, range(run.trace.initial_code.shape[1])),
        "rows": place_of_row[plane.shown].tolist(),
    }


def hand_data(run: Record) -> Json | None:
    """Return what `web/hand_run.js` needs, or None if the decoder is not Hamming's, the one that it knows."""
    if run.options.decoder != "hamming":
        return None
    n_classes = len(run.classes)
    return {
        "validation": _rows(run.validation.outputs, run.validation.y, n_classes),
        "test": _rows(run.test_outputs, run.test_y, n_classes),
        "plane": _plane(run) if run.two_features else None,
        "opening": player.by_hand_opening(run),
        "testHidden": player.by_hand_words(run, with_test=False),
        "testShown": player.by_hand_words(run, with_test=True),
        "most": player.MOST_FLIPS,
    }
