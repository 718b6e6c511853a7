"""Data sets, the reader for users' tables, and splits."""
