import pytest

from flipecoc import load_dataset

SHAPES = {
    "glass": (214, 9, 6, 0),
    "dermatology": (358, 34, 6, 0),
    "segmentation": (2310, 19, 7, 2100),
    "landsat": (6435, 36, 6, 2000),
    "yeast": (1484, 8, 10, 0),
    "letter": (20000, 16, 26, 0),
    "iris": (150, 4, 3, 0),
    "wine": (178, 13, 3, 0),
    "digits": (1797, 64, 10, 0),
}


@pytest.mark.parametrize("name", SHAPES)
def test_each_set_has_its_published_shape(name):
    data = load_dataset(name)
    assert (*data.data.shape, data.target.nunique(), data.is_test.sum()) == SHAPES[name]


def test_a_caller_cannot_change_the_cached_set():
    mine = load_dataset("glass").data
    before = mine.to_numpy().tolist()
    mine.iloc[0, 0] = 0
    assert load_dataset("glass").data.to_numpy().tolist() == before
