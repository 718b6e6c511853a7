"""Every scene of every lesson as JSON, so that the browser only has to pick one."""

from functools import cache

from flipecoc.views.browser import samples
from flipecoc.views.browser.figures import Json, figure, to_json
from flipecoc.views.grammar.chart import Chart
from flipecoc.views.lesson import course
from flipecoc.views.lesson.example import example
from flipecoc.views.lesson.parts import DecodedWord, Scene


class _Shared:
    """Scenes have most of their parts in common. Each part is sent once, and scenes hold its number."""

    def __init__(self) -> None:
        self.parts: list[Json] = []
        self._numbers: dict[str, int] = {}

    def number_of(self, part: Json) -> int:
        text = to_json(part)
        if text not in self._numbers:
            self._numbers[text] = len(self.parts)
            self.parts.append(part)
        return self._numbers[text]

    def chart(self, chart: Chart) -> int:
        """A figure whose `traces`, `outlines` and `layout` are numbers of parts too."""
        whole = figure(chart)
        numbered = {
            "traces": [self.number_of(trace) for trace in whole["traces"]],
            "outlines": [self.number_of(outline) for outline in whole["outlines"]],
            "layout": self.number_of(whole["layout"]),
        }
        return self.number_of(whole | numbered)

    def word(self, word: DecodedWord) -> list[int]:
        """In three parts, which the browser joins: many points have the same code, bits or outcome."""
        code = {"title": word.title, "promise": word.promise, "code": word.code.tolist()}
        bits = {"said": word.said.tolist(), "reading": samples.reading(word.costs)}
        outcome = {"truth": word.truth, "outcome": word.outcome, "text": word.text}
        return [self.number_of(part) for part in (code, bits, outcome)]


def _scene(scene: Scene, shared: _Shared) -> Json:
    """What a scene does not have is left out."""
    fields = {
        "text": scene.text,
        "why": scene.why,
        "verdict": scene.verdict,
        "line": scene.line,
        "charts": [shared.chart(chart) for chart in scene.charts],
        "words": [shared.word(word) for word in scene.words],
    }
    return {name: value for name, value in fields.items() if value}


def _lesson(number: int, shared: _Shared) -> Json:
    lesson = course.lesson(number)
    scenes = {}
    for chosen in lesson.every_choice():
        key = ",".join(map(str, chosen))
        scenes[key] = _scene(lesson.scene(*chosen), shared)
    return {
        "controls": lesson.controls,
        "name": lesson.name,
        "title": lesson.title,
        # Plain and bold stretches take turns, beginning with a plain one.
        "intro": lesson.intro.split("**"),
        "fileName": course.file_name(number),
        "choices": [choice._asdict() for choice in lesson.choices],
        "pickable": lesson.pickable,
        "gallery": [shared.chart(chart) for chart in lesson.gallery],
        "listing": lesson.listing,
        "runs": [{"name": run.name, "about": run.about, "query": run.query()} for run in lesson.runs],
        "scenes": scenes,
    }


@cache
def payload() -> str:
    """What `web/lesson.js` shows, as JSON. A scene's key is the values of its choices, such as "1,2"."""
    shared = _Shared()
    lessons = [_lesson(number, shared) for number in range(1, course.N_LESSONS + 1)]
    return to_json({"classes": example().dataset.classes, "lessons": lessons, "parts": shared.parts})
