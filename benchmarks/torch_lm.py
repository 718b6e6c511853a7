"""A whole `fit`, against the same fit with torch-levenberg-marquardt as the trainer."""

import logging
from functools import partial
from importlib.util import find_spec

import numpy as np

from benchmarks.fit import reference_fit
from benchmarks.measure import WORKLOADS, best_seconds, geometric_mean, header, model, parts, row
from flipecoc.core.support.types import Array


def torch_lm(start: Array, X: Array, targets: Array, nodes: int, epochs: int) -> Array:
    """In double precision, with Cholesky (its fastest solver) and our damping schedule."""
    import torch
    import torch_levenberg_marquardt as tlm

    torch.set_num_threads(1)
    # X ends in the 1 for the bias, so the weights are laid out as ours are.
    layers = torch.nn.Linear(X.shape[1], nodes, bias=False), torch.nn.Tanh(), torch.nn.Linear(nodes, 1)
    net = torch.nn.Sequential(*layers).double()
    torch.nn.utils.vector_to_parameters(torch.tensor(start), net.parameters())
    # It divides JᵀJ by the number of rows.
    damping = tlm.damping.StandardDampingStrategy(
        1e-3 / len(X), min_value=1e-20 / len(X), max_value=1e10 / len(X)
    )
    trainer = tlm.training.LevenbergMarquardtModule(net, tlm.loss.MSELoss(), damping, 1.0, 31, "cholesky")
    inputs, wanted = torch.tensor(X), torch.tensor(targets[:, None])
    for _ in range(epochs):
        if trainer.training_step(inputs, wanted)[2]:
            break
    return torch.nn.utils.parameters_to_vector(net.parameters()).detach().numpy()


def main() -> None:
    if not find_spec("torch_levenberg_marquardt"):
        print("Not run: it needs `pip install torch-levenberg-marquardt`.")
        return
    logging.disable()  # It logs each failed factorisation, which is an ordinary event.
    torch_lm(np.ones(4), np.eye(2), np.ones(2), 1, 1)  # Its imports are not timed.
    header("Data set", "Nodes", "Torch (ms)", "Ours (ms)", "Ratio")
    ratios = []
    for name, nodes in WORKLOADS:
        X, y, _, _ = parts(name)
        contenders = partial(reference_fit, torch_lm, X, y, nodes), partial(model(nodes).fit, X, y)
        theirs, mine = best_seconds(*contenders, rounds=1)
        ratios.append(theirs / mine)
        row(name, nodes, f"{1000 * theirs:.0f}", f"{1000 * mine:.0f}", f"{ratios[-1]:.1f}")
    print(f"\nGeometric mean {geometric_mean(ratios):.1f}×, least {min(ratios):.1f}×.")
