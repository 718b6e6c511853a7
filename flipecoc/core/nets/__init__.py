"""The classifier of one column: the paper's net, its training, and the other learners."""

# Stored pickles look for these two here.
from flipecoc.core.nets.training import Nets, Scaler

__all__ = ["Nets", "Scaler"]
