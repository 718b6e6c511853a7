"""Messages that may hold users' text, shown as typed. Streamlit's own messages read Markdown."""

from html import escape
from typing import Literal

import streamlit as st


def say(message: str, kind: Literal["info", "warning", "error", "caption", "title"] = "info") -> None:
    # HTML, not escaped Markdown: Streamlit still turns addresses into links and "->" into arrows there.
    role = {"error": ' role="alert"', "warning": ' role="alert"', "title": ' role="heading" aria-level="1"'}
    st.html(f'<div class="fe-say fe-{kind}"{role.get(kind, "")}>{escape(message)}</div>')
