"""A whole `fit`, against the same fit with torch-levenberg-marquardt as the trainer."""

import logging
from functools import partial
from importlib.util import find_spec

import numpy as np

from benchmarks.fit import reference_fit
from benchmarks.measure import WORKLOADS, best_seconds, geometric_mean, header, model, parts, row
from flipecoc.core.nets.levenberg_marquardt import MU_FLOOR, MU_START, MU_STOP
from flipecoc.core.support.types import Array

#: Enough for μ to climb from its floor to where training stops, a factor of 10 at a time.
TRIES_PER_EPOCH = 31


def torch_lm(start: Array, X: Array, targets: Array, nodes: int, epochs: int) -> Array:
    """In double precision, with Cholesky (its fastest solver) and our damping schedule."""
    import torch
    import torch_levenberg_marquardt as tlm

    torch.set_num_threads(1)
    # X ends in the 1 for the bias, so the weights are laid out as ours are.
    n_rows, n_inputs = X.shape
    hidden_layer = torch.nn.Linear(n_inputs, nodes, bias=False)
    output_layer = torch.nn.Linear(nodes, 1)
    net = torch.nn.Sequential(hidden_layer, torch.nn.Tanh(), output_layer).double()
    torch.nn.utils.vector_to_parameters(torch.tensor(start), net.parameters())

    # It divides JᵀJ by the number of rows, so μ is divided too.
    damping = tlm.damping.StandardDampingStrategy(
        MU_START / n_rows, min_value=MU_FLOOR / n_rows, max_value=MU_STOP / n_rows
    )
    trainer = tlm.training.LevenbergMarquardtModule(
        net,
        tlm.loss.MSELoss(),
        damping,
        learning_rate=1.0,
        attempts_per_step=TRIES_PER_EPOCH,
        solve_method="cholesky",
    )

    inputs = torch.tensor(X)
    wanted = torch.tensor(targets[:, None])
    for _ in range(epochs):
        _, _, gave_up, _ = trainer.training_step(inputs, wanted)
        if gave_up:
            break
    return torch.nn.utils.parameters_to_vector(net.parameters()).detach().numpy()


def main() -> None:
    if not find_spec("torch_levenberg_marquardt"):
        print("Not run: it needs `pip install torch-levenberg-marquardt`.")
        return
    logging.disable()  # It logs each failed factorisation, which is an ordinary event.
    torch_lm(np.ones(4), np.eye(2), np.ones(2), nodes=1, epochs=1)  # Its imports are not timed.
    header("Data set", "Nodes", "Torch (ms)", "Ours (ms)", "Ratio")
    ratios = []
    for name, nodes in WORKLOADS:
        X, y, _, _ = parts(name)
        torch_fit = partial(reference_fit, torch_lm, X, y, nodes)
        our_fit = partial(model(nodes).fit, X, y)
        torch_seconds, our_seconds = best_seconds(torch_fit, our_fit, rounds=1)
        ratio = torch_seconds / our_seconds
        ratios.append(ratio)
        row(name, nodes, f"{1000 * torch_seconds:.0f}", f"{1000 * our_seconds:.0f}", f"{ratio:.1f}")
    print(f"\nGeometric mean {geometric_mean(ratios):.1f}×, least {min(ratios):.1f}×.")
