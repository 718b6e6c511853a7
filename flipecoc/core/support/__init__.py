"""Plumbing that is no part of the method: types, random streams, progress and threads."""
