"""Searches for a better code, and the judge that scores their proposals."""
