"""Property tests in two tiers: a few examples in every run, and all of them in the statistical tier."""

import inspect

import pytest
from hypothesis import given, settings

#: An ordinary run tries one example in this many.
THINNING = 5


def given_in_tiers(*strategies, n_examples=100):
    """Stand in for Hypothesis's `given`, and make a test for each tier."""

    def decorate(test):
        few = pytest.param(n_examples // THINNING, id="few")
        many = pytest.param(n_examples, id="many", marks=pytest.mark.statistical)

        @pytest.mark.parametrize("max_examples", [few, many])
        def in_one_tier(max_examples, **arguments):
            settings(max_examples=max_examples)(given(*strategies)(test))(**arguments)

        # pytest reads the signature, to pass the arguments that no strategy fills.
        tier = inspect.signature(in_one_tier).parameters["max_examples"]
        others = list(inspect.signature(test).parameters.values())[: -len(strategies)]
        in_one_tier.__signature__ = inspect.Signature([tier, *others])
        return in_one_tier

    return decorate
