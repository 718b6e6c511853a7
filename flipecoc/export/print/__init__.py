"""Figures for paper, drawn with matplotlib."""
