from flipecoc.views.browser.figures import figure
from flipecoc.views.grammar.chart import Axis, Chart


def test_long_names_are_shortened_but_never_to_the_same_text():
    ending = "wall, in the first episode of care, with no complications"
    names = [f"Infarction of the {side} {ending}" for side in ("anterior", "inferior")]
    chart = Chart("", "", Axis("Rows"), Axis.of("Class", names))
    first, second = figure(chart)["layout"]["yaxis"]["ticktext"]
    assert first == "Infarction of the an…with no complications"
    assert second == "Infarction of the in…with no complications"
