"""Climb: one run, played step by step."""

import streamlit as st

from flipecoc.ui import by_hand, climb
from flipecoc.ui.session import links, runs, uploads
from flipecoc.ui.session.state import visit
from flipecoc.ui.widgets import export, sidebar
from flipecoc.ui.widgets.text import say
from flipecoc.views.run_report import by_hand_report, run_report
from flipecoc.views.text.words import describe

climb.read_link()
sidebar.run_settings()
climb.write_link()
now = visit()
settings = now.settings.effective()

with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
    say(describe(settings), "title")
    actions = st.container(horizontal=True, width="content", gap="xsmall")
    climb.presenting()

# What comes and goes is kept in one container, so that the player under it stays mounted.
with st.container():
    try:
        run = runs.run_or_offer(settings, uploads.dataset(settings))
        if run:
            climb.check_link(run)
    finally:
        links.show_problems()
    own = by_hand.controls(run) if run and now.flips is not None else None

if run:
    with actions:
        climb.offer_weaker_nets(run)
        by_hand.switch(run)
        if not own:
            export.button(run_report(run, now.step))
        elif now.test_shown:
            export.button(by_hand_report(own, now.step))
    if own:
        by_hand.player(run, own)
        climb.follow_sample(own, len(own.trace))
    else:
        climb.player(run)
        climb.follow_sample(run, now.step)
