"""What the Compare page offers for export, and what is said of a comparison outside the dashboard."""

from collections.abc import Sequence
from functools import partial

from flipecoc.experiments.sweeps import stats
from flipecoc.experiments.sweeps.variants import CHANGEABLE, Comparison, Source
from flipecoc.views.charts import compare as compare_charts
from flipecoc.views.charts.ranks import rank_chart
from flipecoc.views.grammar.chart import Chart
from flipecoc.views.report import Captioned, FigureContent, Report
from flipecoc.views.text import standings
from flipecoc.views.text.words import count, describe_runs, joined, left_out


def _subject(comparison: Comparison, *, names_the_sets: bool = True) -> str:
    """Say what was compared, on which runs."""
    runs = comparison.groups.of(comparison.reference)
    if comparison.source is Source.SIZES:
        runs = comparison.groups.runs.assign(**{name: runs[name].iloc[0] for name in CHANGEABLE})
    if not names_the_sets:
        runs = runs.assign(data=count(runs["data"].nunique(), "data set"))
    if comparison.source is Source.OUTSIDE:
        repeats = count(stats.count_repeats(runs), "repeat")
        score = comparison.metric.label + standings.direction(comparison)
        subject = f"Methods by {score}, on {', '.join(runs['data'].unique())}; {repeats}."
    else:
        subject = f"Variants of FLIP-ECOC by test {comparison.metric.label}, on {describe_runs(runs)}."
    return joined(subject, caveats(comparison))


def headline(comparison: Comparison) -> str:
    if comparison.spans_data_sets:
        return standings.answer(comparison)
    return compare_charts.answer(comparison)


def caveats(comparison: Comparison) -> str:
    """Say which runs are missing or left out, or "" if none are."""
    return joined(left_out(comparison.groups), compare_charts.unfinished(comparison))


def tabs(comparison: Comparison) -> dict[str, Captioned]:
    """Give the page's tables by their titles, each with its note."""
    averages = Captioned(partial(compare_charts.table, comparison), stats.method(comparison.groups.runs))
    if not comparison.spans_data_sets:
        return {"Averages": averages}
    scores_note = standings.by_data_set_note(comparison)
    return {
        "Ranking": Captioned(partial(standings.ranking, comparison), ""),
        "By data set": Captioned(partial(standings.by_data_set, comparison), scores_note),
        "Pairs": Captioned(partial(standings.pairs, comparison), standings.tests_note(comparison)),
        "Averages": averages,
    }


def compare_report(comparison: Comparison, matrices: Sequence[Chart]) -> Report:
    """Report a comparison of two or more variants, whose sweep is not running."""
    charts = compare_charts.charts(comparison)
    figures = {"overview": partial(FigureContent, charts), "difference": partial(FigureContent, charts[:1])}
    if matrices:
        figures["matrices"] = partial(FigureContent, matrices)
    summary = partial(compare_charts.table, comparison)
    tables = {"comparison": summary}
    more_summaries = {}

    if comparison.spans_data_sets:
        # These have captions of their own, since their unit is the data set and not the repeat.
        of_tests = joined(_subject(comparison), standings.tests_note(comparison))
        scores_note = standings.by_data_set_note(comparison)
        of_scores = joined(_subject(comparison, names_the_sets=False), scores_note)
        scores = partial(standings.by_data_set, comparison)
        figures = {"ranks": partial(FigureContent, [rank_chart(comparison)], caption=of_tests), **figures}
        tables["by-data-set"] = partial(standings.scores_table, comparison)
        tables["pairs"] = partial(standings.pairs, comparison)
        more_summaries["by-data-set"] = Captioned(scores, of_scores, standings.N_FOOTER_ROWS)
        more_summaries["pairs"] = Captioned(tables["pairs"], of_tests)

    name = comparison.metric.in_file_name("flipecoc-compare")
    caption = joined(_subject(comparison), stats.method(comparison.groups.runs))
    return Report(name, caption, figures, tables, summary, more_summaries)
