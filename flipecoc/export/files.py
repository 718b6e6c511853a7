"""Every file that a report can become, each made only when it is asked for."""

import io
import os
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from flipecoc.core.support.progress import Progress, no_progress, part
from flipecoc.export import animation, text
from flipecoc.export.print.look import FIGURE_FORMATS, Look
from flipecoc.views.report import Report


class File(NamedTuple):
    #: The panel or table that it holds.
    part: str
    suffix: str
    make: Callable[[Progress], bytes]

    def name(self, report: Report) -> str:
        return f"{report.name}-{self.part}.{self.suffix}"


def files(report: Report, look: Look) -> list[File]:
    """For each suffix, the first file is the default."""

    def figure(name: str, suffix: str) -> File:
        def make(progress: Progress) -> bytes:
            from flipecoc.export.print import figure as pages

            return pages.render(report.figures[name](), report.caption, look, suffix)

        return File(name, suffix, make)

    def table(name: str) -> File:
        return File(name, "csv", lambda _: text.csv(report.tables[name]()))

    def archive(progress: Progress) -> bytes:
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as bundle:
            for i, each in enumerate(single):
                progress(i / len(single))
                own = part(progress, i / len(single), (i + 1) / len(single))
                bundle.writestr(each.name(report), each.make(own))
        return file.getvalue()

    caption = report.caption if look.caption else ""
    single = [figure(name, suffix) for name in report.figures for suffix in FIGURE_FORMATS]
    single += [table(name) for name in report.tables]
    single += [
        File("summary", "tex", lambda _: text.latex(report.summary(), caption)),
        File("summary", "md", lambda _: text.markdown(report.summary(), caption)),
        File("paper", "bib", lambda _: text.BIBTEX.encode()),
    ]
    if run := report.run:
        single += [
            File("script", "py", lambda _: text.script(run.settings)),
            File("player", "html", lambda _: animation.html(run, report.step)),
            File("animation", "gif", lambda progress: animation.gif(run, look, progress)),
        ]
    return [*single, File("all", "zip", archive)]


def save(file: File, path: Path, progress: Progress = no_progress) -> None:
    """Write the whole file or nothing: a failure leaves what was at `path` as it was."""
    content, target = file.make(progress), path.resolve()
    draft = target.with_name(f".flipecoc-{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)
