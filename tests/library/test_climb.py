import io

import matplotlib
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image

from flipecoc import run_experiment
from flipecoc.errors import UserError


@pytest.fixture(scope="module")
def result():
    return run_experiment("glass", columns=5)


def words_of(figure):
    return " ".join(text.get_text() for text in figure.findobj(Text))


@pytest.mark.parametrize(
    ("name", "options", "flags"),
    [
        ("a.png", {"panel": "c", "step": 1, "size": "column"}, "--panel c --step 1 --size column"),
        ("a.PNG", {"panel": "a", "greyscale": True, "caption": False}, "--panel a --greyscale --no-caption"),
        ("a.csv", {}, ""),
        ("a.tex", {"step": 1}, "--step 1"),
        ("a.py", {}, ""),
    ],
)
def test_save_writes_what_the_command_writes(result, cli, tmp_path, name, options, flags):
    result.save(str(tmp_path / name), **options)
    cli("export", "glass", "--columns", 5, *flags.split(), "--out", tmp_path / f"command-{name}")
    assert (tmp_path / name).read_bytes() == (tmp_path / f"command-{name}").read_bytes()


def test_plot_draws_the_panel_at_the_step_and_leaves_pyplot_alone(result):
    before = pyplot.get_fignums(), dict(matplotlib.rcParams.copy())
    figure = result.plot("C", step=2)
    assert isinstance(figure, Figure)
    assert "C: the code matrix" in words_of(figure)
    assert f"step 2 of {result['proposed']}" in words_of(figure)
    assert (pyplot.get_fignums(), dict(matplotlib.rcParams.copy())) == before


def test_a_figure_shows_itself_in_a_notebook_that_has_not_used_pyplot(result):
    picture, shown = result.plot("c", size="column")._repr_png_()
    assert Image.open(io.BytesIO(picture)).width == 2 * shown["width"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"panel": "regions"}, "no panel 'regions': choose from overview, a, c"),
        ({"step": -1}, "no step -1: give one from 0"),
        ({"step": 1.5}, "no step 1.5"),
        ({"size": "poster"}, "choose from column, page, slide"),
    ],
)
def test_a_wrong_choice_is_refused_with_the_right_ones(result, tmp_path, options, message):
    with pytest.raises(UserError, match=message):
        result.plot(**options)
    with pytest.raises(UserError, match=message):
        result.save(tmp_path / "a.png", **options)


def test_a_name_without_a_format_is_refused(result, tmp_path):
    with pytest.raises(UserError, match="must end in a format: png"):
        result.save(tmp_path / "climb.jpg")
