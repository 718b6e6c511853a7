from flipecoc.core.search.searches import SEARCHES
from flipecoc.experiments.settings import RUN_SPECS
from flipecoc.ui.widgets.sidebar import SECTIONS


def test_every_variant_has_its_line_and_a_section_to_stand_in():
    for spec in RUN_SPECS.values():
        if spec.choices:
            assert all(spec.about[choice] for choice in spec.choices)
            assert spec.section in SECTIONS


def test_advanced_explains_the_choice_that_is_made_and_hides_an_idle_section(open_dashboard):
    page = open_dashboard(data="iris")
    [advanced] = page.app.sidebar.expander
    assert {"Seed", "Repeat"} <= {box.label for box in advanced.number_input}
    assert page.said("section") == ["The rows", "The nets", "The decoding", "The search", "Chance"]

    page.choose("Search", "repeated")
    assert SEARCHES["repeated"].about in page.said("hint")
    assert SEARCHES["hill_climb"].about not in page.said("hint")

    page.choose("Decoder", "centroid")
    assert "The search" not in page.said("section")


def test_the_data_page_shows_the_split_that_the_judging_rows_make(open_dashboard):
    page = open_dashboard(data="iris")
    page.go_to("data")
    assert "Split: 68 train, 67 validation, 15 test." in page.said("text")[0]

    page.choose("Flips are judged on", "training")
    assert "Split: 135 train, 15 test; flips are judged on the training examples." in page.said("text")[0]
    assert list(page.app.dataframe[1].value) == ["Class", "Rows", "Train", "Test"]
