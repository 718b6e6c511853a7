from flipecoc.ui.session import workspaces
from flipecoc.ui.session.sweeper import Sweeper
from flipecoc.ui.session.workspaces import MAX_FILES, RunsFile, Workspace, Workspaces

MINUTE = 60
HOUR = 60 * MINUTE


def nobody_connected(session):
    return False


def with_results(everyone, token, n_results, now=0):
    workspace = everyone.enter(token, f"tab of {token}", now)
    workspace.keep(RunsFile("sweep.csv", [None] * n_results, "file"))
    return workspace


def is_kept(everyone, token, workspace):
    return everyone.enter(token, "another tab", now=0) is workspace


def test_a_sweep_stops_only_when_its_visitor_has_been_away_for_ten_minutes():
    everyone = Workspaces()
    workspace = with_results(everyone, "ann", 1)
    sweeper = workspace.sweepers["explore"] = Sweeper()
    everyone.tidy(lambda session: session == "tab of ann", now=5 * HOUR)
    everyone.tidy(nobody_connected, now=5 * HOUR + 9 * MINUTE)
    assert not sweeper.stopping.is_set()
    everyone.tidy(nobody_connected, now=5 * HOUR + 11 * MINUTE)
    assert sweeper.stopping.is_set()
    assert is_kept(everyone, "ann", workspace)


def test_results_are_forgotten_after_a_day_away_and_an_empty_workspace_sooner():
    everyone = Workspaces()
    early = with_results(everyone, "early", 1, now=0)
    late = with_results(everyone, "late", 1, now=2 * HOUR)
    empty = with_results(everyone, "empty", 0, now=24 * HOUR)
    everyone.tidy(nobody_connected, now=25 * HOUR)
    assert is_kept(everyone, "late", late)
    assert not is_kept(everyone, "early", early)
    assert not is_kept(everyone, "empty", empty)


def test_when_room_runs_out_the_first_to_leave_is_forgotten_and_nobody_who_is_there(monkeypatch):
    monkeypatch.setattr(workspaces, "MAX_RESULTS_AWAY", 10)
    everyone = Workspaces()
    tokens = ["here", "first", "second", "third"]
    made = {token: with_results(everyone, token, 4, now) for now, token in enumerate(tokens)}
    everyone.tidy(lambda session: session == "tab of here", now=5)
    assert [token for token in tokens if is_kept(everyone, token, made[token])] == ["here", "second", "third"]


def test_the_oldest_file_makes_room_and_its_sweep_stops():
    workspace = Workspace()
    sweeper = workspace.sweepers["0"] = Sweeper()
    for number in range(MAX_FILES + 1):
        workspace.keep(RunsFile("sweep.csv", [None], str(number)))
    assert [file.token for file in workspace.files] == ["1", "2", "3", "4"]
    assert sweeper.stopping.is_set() and not workspace.sweepers
