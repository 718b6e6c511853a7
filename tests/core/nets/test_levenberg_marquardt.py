import numpy as np
import pytest

from flipecoc.core.nets import levenberg_marquardt
from flipecoc.core.nets.systems import System, choose_system
from flipecoc.core.support.progress import no_progress
from tests.core.nets.problems import problem, starting_weights, with_bias


class Scripted(System):
    """Gives one net the steps of a script, and records the μ of each try."""

    def __init__(self, script):
        super().__init__(inputs=np.ones((1, 1)), n_nodes=1)
        self.script = iter(script)
        self.mus = []

    def linearise(self, slopes, hidden, errors):
        def find_steps(nets, mu):
            self.mus.append(mu[0])
            return np.array([[0, 0, next(self.script)]])

        return find_steps


def follow(script, n_epochs):
    """The μ of each try, and c after each epoch, for a net whose output c goes from 0 towards 100."""
    system = Scripted(script)
    history = levenberg_marquardt.train(system, np.zeros((1, 3)), np.array([[100.0]]), n_epochs, no_progress)
    return system.mus, history[:, 0, -1].tolist()


@pytest.mark.parametrize(
    "failed_step", [-1, 0, np.nan, 1e300], ids=["worse", "equal", "unsolved", "overflow"]
)
def test_mu_rises_after_a_failed_step_and_falls_after_a_good_one(failed_step):
    mus, outputs = follow([failed_step, failed_step, 1, 2], n_epochs=2)
    np.testing.assert_allclose(mus, [1e-3, 1e-2, 1e-1, 1e-2])
    assert outputs == [1, 3]


def test_mu_has_a_floor():
    mus, _ = follow([1] * 25, n_epochs=25)
    assert mus[-5:] == [1e-20] * 5


def test_a_net_gives_up_for_good_when_mu_passes_its_limit():
    mus, outputs = follow([-1] * 14 + [1] * 3, n_epochs=3)
    np.testing.assert_allclose(mus, np.logspace(-3, 10, 14))
    assert outputs == [0, 0, 0]


def test_the_starting_weights_are_left_as_they_were():
    X, targets = problem(n_rows=30, n_features=2)
    start = starting_weights(n_features=2, n_nodes=2)
    system = choose_system(with_bias(X).T.copy(), n_nodes=2, stacked=True)
    levenberg_marquardt.train(system, start, targets, 2, no_progress)
    np.testing.assert_array_equal(start, starting_weights(n_features=2, n_nodes=2))
