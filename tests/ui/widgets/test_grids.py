import pytest

from flipecoc.data.plane import plane
from flipecoc.errors import UserError
from flipecoc.experiments.settings import Settings
from flipecoc.ui.session.links import Link
from flipecoc.ui.session.state import visit
from flipecoc.ui.widgets import grids

pytestmark = pytest.mark.usefixtures("new_session")
START = {"data": ("glass",), "columns": (10, 25)}


def opened(**query):
    grid = grids.new("explore", START)
    grids.read_link(grid, Link(query))
    return grid


def test_a_link_gives_every_combination_of_its_values():
    grid = opened(nodes="4", repeats="2")
    assert grids.combinations(grid) == [
        Settings("glass", columns=10, nodes=4, repeat=0),
        Settings("glass", columns=10, nodes=4, repeat=1),
        Settings("glass", columns=25, nodes=4, repeat=0),
        Settings("glass", columns=25, nodes=4, repeat=1),
    ]


def test_a_grid_s_link_opens_the_same_runs_for_another_visitor(new_session):
    grid = opened(data="own.csv,glass", target="kind", code="custom", matrix="pn.np", repeats="3")
    runs = grids.combinations(grid)
    assert runs[0] == Settings("own.csv", target="kind", code="custom", matrix="pn.np")
    query = grids.query(grid)
    new_session()
    assert grids.combinations(opened(**query)) == runs


def test_a_link_leaves_out_the_matrix_and_file_that_its_runs_do_not_use():
    visit().change(matrix="pn.np", target="kind")
    assert not {"matrix", "target"} & set(grids.query(opened()))


def test_a_page_neither_reads_nor_writes_a_setting_that_it_does_not_offer():
    link = Link({"search": "margin"})
    grid = grids.new("compare", START, offered=["data"])
    grids.read_link(grid, link)
    assert "search" in link.unread
    assert grids.query(grid) == {"data": "glass", "repeats": "10"}


def test_a_setting_with_no_values_is_named():
    grid = opened()
    grid.values["nodes"] = ()
    with pytest.raises(UserError, match="at least one value for nodes"):
        grids.combinations(grid)


def test_too_many_data_sets_are_refused_before_one_is_made():
    noise = ",".join(str(step / 4000) for step in range(3700))
    runs = grids.combinations(opened(data="blobs", columns="10", noise=noise, repeats="1"))
    before = plane.cache_info()
    with pytest.raises(UserError, match="3,700 data sets"):
        grids.planned_runs(runs)
    assert plane.cache_info() == before


def test_a_loaded_sweep_gets_the_smallest_grid_that_has_its_runs():
    visit().change(target="the visitor's", sheet="2")
    runs = [
        Settings("own.csv", nodes=4, target="kind"),
        Settings("own.csv", nodes=8, target="kind", repeat=1),
    ]
    grid = grids.covering(opened(), runs)
    assert set(grids.combinations(grid)) == {
        Settings("own.csv", nodes=nodes, target="kind", repeat=repeat)
        for nodes in (4, 8)
        for repeat in (0, 1)
    }
    assert grids.query(grid)["target"] == "kind"


def test_a_larger_grid_shrinks_to_a_loaded_sweep():
    run = Settings("glass", columns=25)
    assert grids.combinations(grids.covering(opened(repeats="5"), [run])) == [run]


@pytest.mark.parametrize("name", ["marks, 2024.csv", "a.csv,b.csv", "50%2C.csv"])
def test_a_link_keeps_a_file_s_name_whole(name):
    grid = grids.new("explore", {"data": (name, "glass")})
    assert opened(**grids.query(grid)).values["data"] == (name, "glass")
