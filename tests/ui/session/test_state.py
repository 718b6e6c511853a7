import pytest

from flipecoc.experiments.settings import Settings
from flipecoc.ui.session.state import ManualFlips, Visit, visit

pytestmark = pytest.mark.usefixtures("new_session")


def test_each_visitor_keeps_their_own_visit(new_session):
    visit().change(columns=25)
    assert visit().settings == Settings(columns=25)
    new_session()
    assert visit().settings == Settings()


def test_a_change_starts_the_run_again_and_keeps_the_other_settings():
    now = Visit(Settings(nodes=4), step=7, flips=[(0, 1)], test_shown=True, presenting=True)
    now.change(columns=25)
    left_behind = ManualFlips(Settings(nodes=4), step=7, flips=[(0, 1)])
    assert now == Visit(Settings(nodes=4, columns=25), moves=1, presenting=True, set_aside=left_behind)


def test_the_file_that_a_link_waits_for_keeps_its_step_and_flips():
    linked = Settings("own.csv", columns=25, target="kind")
    now = Visit(linked, step=7, flips=[(0, 1)])
    now.use_source(Settings("own.csv", target="kind"))
    assert now == Visit(linked, step=7, flips=[(0, 1)])


def test_another_file_is_read_its_own_way_from_the_first_step():
    now = Visit(Settings("own.csv", columns=25, target="kind"), step=7)
    now.use_source(Settings("other.csv", header="none"))
    assert now == Visit(Settings("other.csv", columns=25, header="none"), moves=1)
