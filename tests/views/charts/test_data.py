from dataclasses import replace

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from flipecoc.data.bundled import bundled
from flipecoc.data.splits import split
from flipecoc.views.charts import data


def test_the_projection_agrees_with_scikit_learn():
    glass = bundled("glass")
    parts = split(glass, 0, 0)
    pca = PCA(2)
    expected = pca.fit_transform(scale(glass.features.to_numpy()[parts.train]))
    chart = data.projection(glass, parts)
    assert [series.name for series in chart.layers] == list(glass.classes)
    for index, series in enumerate(chart.layers):
        # The sign of a component is arbitrary.
        own = expected[glass.y[parts.train] == index]
        np.testing.assert_allclose(np.abs([series.x, series.y]).T, np.abs(own), atol=1e-4)
    assert chart.y.title == f"Component 2 ({pca.explained_variance_ratio_[1]:.0%})"


def test_constant_features_are_projected_onto_one_point():
    glass = bundled("glass")
    constant = replace(glass, features=glass.features * 0)
    chart = data.projection(constant, split(constant, 0, 0))
    assert chart.x.title == "Component 1 (0%)"
    assert {x for series in chart.layers for x in series.x} == {0}


def test_class_counts_add_up_by_class_and_by_part():
    glass = bundled("glass")
    parts = split(glass, 0, 0)
    table = data.class_counts(glass, parts)
    assert sorted(table["Rows"]) == [9, 13, 17, 29, 70, 76]
    assert table["Test"].sum() == len(parts.test)
    assert table["Train"].sum() == len(parts.train)


@pytest.mark.parametrize(("n_rows", "kept"), [(0, []), (3, [0, 1, 2]), (4, [0, 2]), (9, [0, 3, 6])])
def test_thinning_keeps_evenly_spaced_rows_within_the_limit(n_rows, kept):
    assert data.thinned(np.arange(n_rows), most=3).tolist() == kept
