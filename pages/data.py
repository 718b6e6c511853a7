"""Data: look at a data set, or bring your own."""

import streamlit as st

from flipecoc.data.splits import split
from flipecoc.ui import climb, data
from flipecoc.ui.session import links, uploads
from flipecoc.ui.session.state import visit
from flipecoc.ui.widgets import components, export, sidebar
from flipecoc.ui.widgets.text import say
from flipecoc.views.charts import data as data_charts
from flipecoc.views.text.words import count

climb.read_link()
sidebar.data_settings()
settings = visit().settings
components.address(settings.in_effect())

toolbar = st.container(horizontal=True, vertical_alignment="center")
with toolbar:
    say(f"Data: {settings.data}", "title")
with st.container():
    links.show_problems()
    data.uploaders()
    data.reading_options()

dataset = uploads.dataset(settings)
parts = split(dataset, settings.seed, settings.repeat)
with toolbar:
    st.page_link("pages/climb.py", label="Watch it climb", icon=":material/arrow_forward:")
    export.button(data_charts.data_report(dataset, parts))

sizes = [
    count(len(dataset.y), "row"),
    count(dataset.features.shape[1], "feature"),
    count(len(dataset.classes), "class"),
]
shares = ", ".join(f"{len(rows):,} {name}" for name, rows in parts._asdict().items())
say(
    f"{dataset.about} {', '.join(sizes)} in “{dataset.target}”. Split: {shares}. {dataset.credit}".strip(),
    "text",
)
if dataset.notes:
    say("\n".join(dataset.notes))
components.charts(
    "data-charts", [data_charts.counts_chart(dataset), data_charts.projection(dataset, parts)], height=260
)

rows, classes = st.tabs(["First rows", "Split by class"])
rows.dataframe(data_charts.preview(dataset), hide_index=True)
classes.dataframe(data_charts.class_counts(dataset, parts), hide_index=True)
