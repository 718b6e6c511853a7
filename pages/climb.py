"""Climb: one run, played step by step."""

import streamlit as st

from flipecoc.experiments.catalogue import built_in
from flipecoc.ui import climb, export, links, runs, sidebar
from flipecoc.ui.state import visit
from flipecoc.ui.text import say
from flipecoc.views.report import run_report
from flipecoc.views.words import describe

climb.read_link()
sidebar.run_settings()
climb.write_link()
settings = visit().settings.effective()

toolbar = st.container(horizontal=True, vertical_alignment="center")
with toolbar:
    say(describe(settings), "title")

with st.container():
    run = runs.run_or_offer(settings, built_in(settings))
    if run:
        climb.check_step(run)
    links.show_problems()

if run:
    with toolbar:
        climb.offer_weaker_nets(run)
        export.button(run_report(run, visit().step))
    climb.player(run)
