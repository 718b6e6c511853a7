import numpy as np
from sklearn.metrics import confusion_matrix, recall_score

from flipecoc.views.charts.confusion import confusion_charts, recall
from tests.oracles import decode


def test_confusion_and_recall_agree_with_scikit_learn_at_each_step(default_run):
    standard, flipped, recalls = confusion_charts(default_run)
    truth, outputs = default_run.trained.test_y, default_run.trained.test_outputs
    at_start = decode(default_run.trace.initial_code, outputs)
    for step in range(len(default_run.trace) + 1):
        predicted = decode(default_run.trace.code_at(step), outputs)
        np.testing.assert_array_equal(standard.at(step).heatmap.values, confusion_matrix(truth, at_start))
        np.testing.assert_array_equal(flipped.at(step).heatmap.values, confusion_matrix(truth, predicted))
        expected = [100 * recall_score(truth, each, average=None) for each in (at_start, predicted)]
        np.testing.assert_allclose(recalls.at(step).heatmap.values.T, expected)


def test_a_class_with_no_test_rows_has_no_recall():
    np.testing.assert_array_equal(recall(np.array([[3, 1], [0, 0]])), [75, np.nan])
