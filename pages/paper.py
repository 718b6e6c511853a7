"""Paper: its experiment, done again."""

import streamlit as st

from flipecoc.ui import paper
from flipecoc.ui.widgets import components, export
from flipecoc.ui.widgets.text import say, table
from flipecoc.views.charts import claims
from flipecoc.views.charts import paper as paper_charts

components.address({})
toolbar = st.container(horizontal=True, vertical_alignment="center")
with st.sidebar:
    gain = st.radio("Gain", ["In points", "Relative"], help="The paper's wording allows either.")
    relative = gain == "Relative"
    intervals = st.toggle("Show 95% intervals")
    st.divider()
    recomputed = paper.recompute()

points, tested = paper.points_and_claims(recomputed)
with toolbar:
    say("The paper, run again", "title")
    paper.csv_button(recomputed)
    export.button(paper_charts.paper_report(points, intervals=intervals))
paper.source_note(points, recomputed)

st.subheader("Its claims", anchor=False)
table(claims.table(tested))
for caveat in claims.CAVEATS:
    say(caveat, "caption")

st.subheader("Figure 1: gain against epochs", anchor=False)
gains = paper_charts.figure_1(points, relative=relative, intervals=intervals)
components.charts("figure-1", gains, height=230)

st.subheader("Figure 2: both accuracies against epochs", anchor=False)
components.charts("figure-2", paper_charts.figure_2(points, intervals=intervals), height=260)

st.subheader("The figures behind the verdicts", anchor=False)
components.charts("evidence", [claim.chart for claim in tested], height=230)

st.subheader("Table 1: the data sets", anchor=False)
table(paper_charts.table_1())
say("Where the paper prints another figure, docs/method.md says why, under “Errata in the paper”.", "caption")
