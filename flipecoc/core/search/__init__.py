"""Searches for a code that suits the trained nets better. Nets are never retrained.

Read `judge` first: it scores a change to one cell and keeps the record. Then `algorithm_1`, the paper's
search. Every other search has a file of its own, which ends with its `wording`, and an entry in the
table of `searches`.
"""
