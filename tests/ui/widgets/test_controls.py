import pytest
import streamlit as st

from flipecoc.ui.widgets import controls


@pytest.fixture
def box(monkeypatch, new_session):
    """The named arguments of the last box that was drawn."""
    given = {}
    monkeypatch.setattr(st, "selectbox", lambda label, options, index, **arguments: given.update(arguments))
    return given


def test_a_control_shows_its_value_and_reports_the_visitor_s(box):
    reported = []
    st.session_state["nodes"] = 1
    controls.one_of("Nodes", [1, 2, 3], 2, reported.append, key="nodes")
    assert st.session_state[box["key"]] == 2
    st.session_state["nodes"] = 3
    box["on_change"]()
    assert reported == [3]


def test_a_choice_comes_back_when_it_is_offered_again(box):
    assert controls.remembered("Axis", ["epochs", "nodes"], "axis") == "epochs"
    st.session_state[box["key"]] = "nodes"
    box["on_change"]()
    assert controls.remembered("Axis", ["columns", "epochs"], "axis") == "columns"
    box["on_change"]()  # A late rerun reports the fallback.
    assert controls.remembered("Axis", ["epochs", "nodes"], "axis") == "nodes"


@pytest.mark.parametrize("name", ["climb", "explore", "compare", "data"])
def test_a_browser_that_missed_the_first_run_of_a_page_draws_the_same_values(open_dashboard, name):
    page = open_dashboard(data="rings", noise=0, columns=12, decoder="loss", seed=3)
    page.go_to(name)
    page.run()
    assert page.app.selectbox
    for each in page.app.selectbox:
        assert (each.proto.default if each.proto.HasField("default") else None) == each.index, each.label
    for each in page.app.multiselect:
        assert list(each.proto.default) == each.indices, each.label
    for each in page.app.slider:
        assert list(each.proto.default) == [each.value], each.label
    for each in page.app.number_input:
        assert each.proto.default == each.value, each.label
