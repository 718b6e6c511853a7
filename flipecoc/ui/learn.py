"""The Learn page. The lessons run in the browser; this reads their link and exports them."""

from typing import Any

from flipecoc.experiments.spec import Spec
from flipecoc.ui.session import links
from flipecoc.ui.widgets import components, export
from flipecoc.views.lesson import course
from flipecoc.views.lesson.payload import payload

LESSON = Spec(0, "Lesson", "", limits=(0, course.LAST_LESSON))


class LearnPage:
    def __init__(self) -> None:
        #: The view of the last link, and a count that tells that link from earlier ones.
        self._view: dict[str, Any] = {}
        self._n_links = 0
        #: The view that the reader wants to export. A callback may not open the dialog itself.
        self._to_export: dict[str, Any] | None = None

    def read_link(self) -> None:
        if link := links.arriving():
            self._view = {"lesson": link.value("lesson", LESSON), "presenting": link.is_on("present")}
            self._n_links += 1
            link.finish()

    def _ask_to_export(self, view: dict[str, Any]) -> None:
        self._to_export = view

    def lessons(self) -> None:
        to_export, self._to_export = self._to_export, None
        components.lessons(payload(), str(self._n_links), self._view, on_export=self._ask_to_export)
        if to_export:
            export.dialog(course.report(to_export["lesson"], to_export["chosen"]))
