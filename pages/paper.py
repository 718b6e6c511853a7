"""Paper: its experiment, done again."""

import streamlit as st

from flipecoc.experiments.sweeps import csv_file, paper, stats
from flipecoc.ui.paper import recompute
from flipecoc.ui.widgets import components, export
from flipecoc.ui.widgets.text import say, table
from flipecoc.views.charts import paper as paper_charts

components.address({})
toolbar = st.container(horizontal=True, vertical_alignment="center")
with st.sidebar:
    relative = (
        st.radio("Gain", ["In points", "Relative"], help="The paper's wording allows either.") == "Relative"
    )
    intervals = st.toggle("Show 95% intervals")
    st.divider()
    own = recompute()

runs = paper.with_relative_gain(stats.frame(own)) if own else paper.shipped_runs()
with toolbar:
    say("The paper, run again", "title")
    st.download_button(
        "Results CSV",
        lambda: csv_file.to_csv(own) if own else paper.shipped_csv(),
        "flipecoc-paper.csv",
        on_click="ignore",
    )
    export.button(paper_charts.paper_report(runs, intervals=intervals))
source = "recomputed here" if own else f"made by `{paper.COMMAND}` and shipped with flipecoc"
st.caption(
    "Zor, Yanikoglu, Windeatt and Alpaydin, *FLIP-ECOC: A Greedy Optimization of the ECOC Matrix*. "
    f"Our figures come from {len(runs):,} runs, {source}. Brackets are {stats.METHOD}"
)

st.subheader("Its claims", anchor=False)
table(paper.claims(runs))

st.subheader("Figure 1: gain against epochs", anchor=False)
components.charts("figure-1", paper_charts.figure_1(runs, relative=relative, intervals=intervals), height=230)

st.subheader("Figure 2: both accuracies against epochs", anchor=False)
components.charts("figure-2", paper_charts.figure_2(runs, intervals=intervals), height=260)

st.subheader("Table 1: the data sets", anchor=False)
table(paper_charts.table_1())
