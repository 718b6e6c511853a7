"""A visitor does things at random. What the pages then say is in use must be what they run.

The test reads the names of the files and the choices off the page, and gives those to `run_experiment`.
"""

import json
import random

import pytest

from flipecoc import run_experiment
from flipecoc.data.reader.features import join_names
from flipecoc.errors import UserError
from flipecoc.experiments.spelling import BUILT_IN_NAMES
from tests.ui import own_files
from tests.ui.dashboard import MATRIX, TABLE, TEST_FILE
from tests.ui.own_files import named_matrix, table

N_ACTIONS = 20
RENAMED = ("width", "length")
BIRDS = ("auk", "jay", "owl")
GOOD_TABLES = [table(), table(features=RENAMED), table(1, n_rows=72), table(2, classes=BIRDS)]
BAD_TABLES = [own_files.PICTURE, own_files.MEASUREMENTS]
TEST_FILES = [table(3, n_rows=18), table(4, n_rows=27), table(5, features=RENAMED), own_files.PICTURE]
MATRICES = [named_matrix(), named_matrix(BIRDS), own_files.UNNAMED_MATRIX, own_files.SHORT_MATRIX]


class Walk:
    def __init__(self, dashboard, seed, folder):
        self.dashboard = dashboard
        self.random = random.Random(seed)
        #: Has the last file of each name that the page did not refuse.
        self.folder = folder

    def give(self, label, name, content):
        """Whether the page took the file."""
        self.dashboard.upload(label, name, content)
        refused = any(error.startswith(name) for error in self.dashboard.said("error"))
        if not refused:
            (self.folder / name).write_bytes(content)
        return not refused

    def give_table(self):
        self.dashboard.go_to("data")
        name = self.random.choice(["one.csv", "two.csv"])
        assert self.give(TABLE, name, self.random.choice(GOOD_TABLES))
        assert self.dashboard.after("Table in use: ") == name

    def give_bad_table(self):
        self.dashboard.go_to("data")
        before = self.dashboard.link
        assert not self.give(TABLE, "one.csv", self.random.choice(BAD_TABLES))
        assert self.dashboard.link == before

    def give_test_file(self):
        self.dashboard.go_to("data")
        if not self.dashboard.after("Table in use: "):
            self.give_table()
        before = self.dashboard.link
        if self.give(TEST_FILE, "held.csv", self.random.choice(TEST_FILES)):
            assert self.dashboard.after("Test file in use: ") == "held.csv"
        else:
            assert self.dashboard.link == before

    def give_matrix(self):
        self.dashboard.go_to("climb")
        self.dashboard.choose("Code", "custom")
        before = self.dashboard.link
        if self.give(MATRIX, "code.csv", self.random.choice(MATRICES)):
            assert self.dashboard.after("Matrix in use: ") == "code.csv"
        else:
            assert self.dashboard.link == before

    def change_a_reading_option(self):
        self.dashboard.go_to("data")
        label = self.random.choice(["Class column", "Class column", "Header row", "Features"])
        control = self.dashboard.control("selectbox", label) or self.dashboard.control("multiselect", label)
        if control and control.options:
            option = self.random.choice(control.options[:4])
            self.dashboard.choose(label, [option] if label == "Features" else option)

    def remove_something(self):
        labels = [button.label for button in self.dashboard.app.button if button.label.startswith("Remove")]
        if labels:
            self.dashboard.press(self.random.choice(labels))

    def choose_data(self):
        self.dashboard.go_to(self.random.choice(["climb", "data"]))
        first = self.dashboard.control("selectbox", "Data set").options[0]
        self.dashboard.choose("Data set", self.random.choice([first, first, "iris"]))

    def choose_random_code(self):
        self.dashboard.go_to("climb")
        self.dashboard.choose("Code", "random")

    def switch_page(self):
        self.dashboard.go_to(self.random.choice(["climb", "data", "explore"]))

    def act(self):
        often = [self.give_table, self.give_test_file, self.give_matrix, self.change_a_reading_option]
        seldom = [self.give_bad_table, self.remove_something, self.choose_data, self.choose_random_code]
        action = self.random.choice([*often, *often, *seldom, self.switch_page])
        print(action.__name__)  # pytest shows the walk if it fails.
        action()

    def shown_data(self):
        """The data and the settings that the Data page shows, as `run_experiment` takes them."""
        page = self.dashboard
        page.go_to("data")
        if page.control("button", "Give up"):
            page.press("Give up")
        name = page.chosen("Data set")
        if name in BUILT_IN_NAMES:
            assert not page.says("in use: ")
            return name, {}
        assert page.after("Table in use: ") == name
        settings = {
            "header": page.chosen("Header row"),
            "target": page.chosen("Class column"),
            "features": join_names(page.chosen("Features")),
        }
        test_name = page.after("Test file in use: ")
        if test_name:
            settings["test"] = self.folder / test_name
        return self.folder / name, settings

    def check(self):
        page = self.dashboard
        data, settings = self.shown_data()
        [summary] = page.said("text")
        page.go_to("climb")
        settings["code"] = page.chosen("Code")
        if page.says("code.csv is not used"):
            with pytest.raises(UserError):
                run_experiment(data, **settings, matrix=self.folder / "code.csv")
        if page.after("Matrix in use: "):
            settings["matrix"] = self.folder / page.after("Matrix in use: ")
        elif settings["code"] == "custom":
            assert page.player is None
            assert "matrix" not in page.link
            return

        expected = run_experiment(data, **settings)
        assert page.chosen("Data set") == expected["dataset"]["name"]
        assert f"{expected['dataset']['n_rows']:,} rows" in summary
        assert f"in “{expected['dataset']['target']}”" in summary
        check_player(json.loads(page.player["run"]), expected)
        for name in ("data", "test", "matrix"):
            assert page.link.get(name) == expected["settings"].get(name)


def check_player(played, expected):
    assert played["classes"] == expected["dataset"]["classes"]
    assert len(played["steps"]) == expected["proposed"] + 1
    assert f"{expected['standard']['validation']:.1%}" in played["steps"][0]["sentence"]
    accuracies = f"{expected['standard']['test']:.1%} → {expected['flipped']['test']:.1%}"
    assert accuracies in played["ending"]["detail"]


@pytest.mark.parametrize("seed", range(2))
def test_what_shows_is_what_runs_whatever_a_visitor_does(open_dashboard, tmp_path, seed):
    walk = Walk(open_dashboard(data="iris"), seed, tmp_path)
    for _ in range(N_ACTIONS):
        walk.act()
        # A check switches pages too, so some actions must follow each other without one.
        if walk.random.random() < 0.6:
            walk.check()
    walk.check()
