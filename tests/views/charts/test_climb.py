import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist

from flipecoc.experiments.catalogue import built_in
from flipecoc.experiments.run import run
from flipecoc.ui.widgets.sidebar import PRESETS
from flipecoc.views.charts import climb
from flipecoc.views.charts.distances import column_distance_charts, row_distance_charts
from flipecoc.views.text import sentences


def test_a_and_the_marks_follow_the_step(default_run):
    trace, chart = default_run.trace, climb.accuracy_matrix(default_run)
    validation = default_run.trained.validation
    for step in range(len(trace) + 1):
        now, code = chart.at(step), trace.code_at(step)
        agrees = np.where(validation.outputs >= 0, 1, -1) == code[validation.y]
        np.testing.assert_allclose(
            now.heatmap.values, [agrees[validation.y == i].mean(axis=0) for i in range(7)]
        )
        marks = {layer.name: set(zip(layer.y, layer.x - 1, strict=True)) for layer in now.layers[1:4]}
        assert marks == {
            "candidate": {(s.row, s.column) for s in trace.steps[step:]},
            "accepted": {(s.row, s.column) for s in trace.steps[:step] if s.accepted},
            "rejected": {(s.row, s.column) for s in trace.steps[:step] if not s.accepted},
        }


@pytest.mark.parametrize("columns", [False, True])
def test_distances_follow_the_step(default_run, columns):
    now, since, curve = (column_distance_charts if columns else row_distance_charts)(default_run)
    for step in range(len(default_run.trace) + 1):
        words, start = (
            default_run.trace.code_at(n).T if columns else default_run.trace.code_at(n) for n in (step, 0)
        )
        expected, pairs = cdist(words, words, "cityblock") / 2, pdist(words, "cityblock") / 2
        np.testing.assert_array_equal(now.at(step).heatmap.values, expected)
        np.testing.assert_array_equal(
            since.at(step).heatmap.values, expected - cdist(start, start, "cityblock") / 2
        )
        pairs = np.minimum(pairs, 7 - pairs) if columns else pairs
        assert [line.y[step] for line in curve.layers[:2]] == pytest.approx([pairs.mean(), pairs.min()])


def test_a_sentence_gives_the_facts_of_its_step(default_run):
    step = default_run.trace.steps[4]
    text = sentences.sentence(default_run, 5)
    assert text.startswith("Step 5 of 18") and text.endswith("rejected, because accuracy fell.")
    for fact in (
        f"net {step.column + 1} ",
        default_run.dataset.classes[step.row],
        f"A = {step.cell_accuracy:.2f}",
        f"from {step.validation_before:.1%} to {step.validation_after:.1%}",
        f"fixed, {step.broken} broken",
    ):
        assert fact in text


@pytest.mark.parametrize(
    ("preset", "explanation"),
    [
        ("Strong nets: nothing to flip", "No cell has A below 0.5"),
        ("A class is lost", "“mitochondrial” is lost"),
        ("Overfitting: test falls", "Test accuracy fell"),
    ],
)
def test_presets_show_what_they_promise(preset, explanation):
    result = run(PRESETS[preset], built_in(PRESETS[preset]))
    assert explanation in " ".join(sentences.explanations(result))
