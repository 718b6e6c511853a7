import numpy as np

from flipecoc.views.browser.player import payload
from flipecoc.views.story import story_of
from flipecoc.views.text.notes import notes
from flipecoc.views.text.trees import decoder_advice
from flipecoc.views.text.words import percent, quoted
from tests.helpers import run_with


def test_the_opening_names_the_smaller_side_of_the_first_column():
    run = run_with("dermatology", code="discriminant")
    column = run.trace.initial_code[:, 0]
    smaller_sign = 1 if column.sum() <= 0 else -1
    opening = story_of(run, 0).why
    assert all(fact in opening for fact in ("a tree", "training examples", "net 1 "))
    assert [quoted(name) in opening for name in run.dataset.classes] == (column == smaller_sign).tolist()
    assert f"from the other {np.sum(column != smaller_sign)}," in opening


def test_a_forest_that_runs_out_says_so_and_is_captioned_with_its_own_length():
    shown = payload(run_with("iris", code="forest", columns=10))
    assert shown["caption"].startswith("iris, 6 columns,")
    assert "3 classes have only 6 splits" in shown["steps"][0]["why"]
    assert "have only" not in story_of(run_with("iris", code="forest", columns=6), 0).why


def test_the_advised_decoder_starts_where_the_note_says():
    settings = {"data": "segmentation", "code": "discriminant", "epochs": 10}
    hamming = run_with(**settings)
    attenuated = run_with(**settings, decoder="attenuated")
    figures = f"{percent(attenuated.standard.validation)} in place of {percent(hamming.standard.validation)}"
    assert [note.first_step for note in notes(hamming) if figures in note.text] == [0]
    assert decoder_advice(attenuated) == ""
    assert decoder_advice(run_with("segmentation", code="sparse", columns=20)) == ""
