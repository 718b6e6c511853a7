"""Messages that may hold users' text, shown as typed. Streamlit's own messages read Markdown."""

import re
from html import escape
from typing import Literal

import pandas as pd
import streamlit as st


def say(
    message: str, kind: Literal["info", "warning", "error", "caption", "title", "text", "status"] = "info"
) -> None:
    # HTML, not escaped Markdown: Streamlit still turns addresses into links and "->" into arrows there.
    role = {
        "status": ' role="status"',
        "error": ' role="alert"',
        "warning": ' role="alert"',
        "title": ' role="heading" aria-level="1"',
    }
    st.html(f'<div class="fe-say fe-{kind}"{role.get(kind, "")}>{escape(message)}</div>')


def table(frame: pd.DataFrame) -> None:
    """A small table of text, which wraps."""
    st.html(f'<div class="fe fe-table fe-static">{frame.to_html(index=False, border=0, escape=True)}</div>')


def plain(label: str) -> str:
    """For a widget's label, where Markdown cannot be turned off."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", label)
