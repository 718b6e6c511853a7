from flipecoc.core.nets import cost
from flipecoc.ui.session import runs
from tests.test_wide_tables import WIDE
from tests.ui.dashboard import TABLE


def test_a_slow_wide_run_offers_the_fast_learner(open_dashboard, monkeypatch):
    monkeypatch.setattr(cost, "SLOW_SECONDS", 0)
    monkeypatch.setattr(runs, "QUICK_SECONDS", 0)
    page = open_dashboard()
    page.go_to("data")
    page.upload(TABLE, "wide.csv", WIDE.to_csv(index=False).encode())
    page.go_to("climb")
    assert page.says("With 120 features")
    page.press("Use lm_cg")
    assert not page.says("With 120 features")
    page.press("Train")
    assert page.player
    assert (page.link["learner"], page.link["nodes"]) == ("lm_cg", "16")
